#include "settings/script_context.hpp"

#include <functional>

#include "glue/classes.hpp"
#include "glue/names.hpp"

namespace surefoot::godot {
namespace {

bool is_usable(Vec3 argument) {
  const bool usable = surefoot::is_finite(argument) && length(argument) <= Range::limit;
  if (!usable) {
    log_error("SurefootContext: a number must be finite, and at most 1e9");
  }
  return usable;
}

}  // namespace

const Context* ScriptContext::reader() const {
  if (call.reader == nullptr) {
    log_error("SurefootContext: it can be used only during the call that it was passed to");
  }
  return call.reader;
}

Context* ScriptContext::writer(Vec3 argument) const {
  if (reader() != nullptr && call.writer == nullptr) {
    log_error("SurefootContext: the character cannot be changed in _can_start, _can_stop or _is_finished");
  }
  return is_usable(argument) ? call.writer : nullptr;
}

Motion* ScriptContext::motion(Vec3 argument) const {
  if (call.motion == nullptr) {
    log_error("SurefootContext: the properties of the motion can be used only in _update");
  }
  return is_usable(argument) ? call.motion : nullptr;
}

template <auto Read>
auto ScriptContext::read() const -> decltype((std::declval<const Context&>().*Read)()) {
  if (const Context* context = reader()) {
    return std::invoke(Read, *context);
  }
  return {};
}

template <auto Write>
void ScriptContext::write(Vec3 value) {
  if (Context* context = writer(value)) {
    (context->*Write)(value);
  }
}

template <class T, T Motion::*Member>
T ScriptContext::motion_value() const {
  const Motion* own = motion();
  return own != nullptr ? own->*Member : T{};
}

template <class T, T Motion::*Member>
void ScriptContext::set_motion_value(T value) {
  Vec3 checked;
  if constexpr (std::is_same_v<T, Vec3>) {
    checked = value;
  } else {
    checked.x = value;
  }
  if (Motion* own = motion(checked)) {
    own->*Member = value;
  }
}

bool ScriptContext::is_button_down() const { return reader() != nullptr && call.reader->down(*call.ability); }

bool ScriptContext::is_button_pressed() const {
  return reader() != nullptr && call.reader->pressed(*call.ability);
}

double ScriptContext::age() const { return reader() != nullptr ? call.reader->age(*call.ability) : 0; }

double ScriptContext::axis(const std::string& name) const {
  return reader() != nullptr ? call.reader->axis(Name{name}) : 0;
}

bool ScriptContext::is_in_zone(const std::string& kind) const {
  return reader() != nullptr && call.reader->in_zone(Name{kind});
}

bool ScriptContext::is_active(const std::string& ability) const {
  const Ability* other = reader() != nullptr ? call.reader->ability(Name{ability}) : nullptr;
  return other != nullptr && call.reader->running(*other);
}

Dictionary ScriptContext::request() const {
  const Request* own = reader() != nullptr ? call.reader->current_request() : nullptr;
  if (own == nullptr) {
    return {};
  }
  return Dictionary{
      Variant::of_pairs({{"point", own->point}, {"direction", own->direction}, {"number", own->number}})};
}

Dictionary ScriptContext::cast_ray(Vec3 from, Vec3 to) const {
  const std::optional<Hit> hit =
      reader() != nullptr ? call.reader->probe().ray(from, to - from) : std::nullopt;
  return hit ? Dictionary{Variant::of_pairs({{"position", hit->point}, {"normal", hit->normal}})}
             : Dictionary{};
}

void ScriptContext::set_vertical_speed(double speed) {
  if (Context* context = writer({speed, 0, 0})) {
    context->set_vertical_speed(speed);
  }
}

void ScriptContext::set_yaw(double radians) {
  if (Context* context = writer({radians, 0, 0})) {
    context->set_yaw(to_degrees(radians));
  }
}

void ScriptContext::raise(const std::string& name, double value) {
  if (Context* context = writer({value, 0, 0})) {
    context->raise({EventType::custom, remember_name(name), value});
  }
}

void ScriptContext::register_class() {
  using Self = ScriptContext;
  ClassBuilder builder{{
      .name = "SurefootContext",
      .parent = "RefCounted",
      .summary = "What a [SurefootAbility] sees of its character.",
      .description =
          "It is valid only during the call that it is passed to. Its properties describe this tick's "
          "move, and can be used only in [method SurefootAbility._update].",
      .make = make_instance<Self>,
  }};
  builder.method<&Self::read<&Context::dt>>("get_delta",
                                            "The length of the tick (s). It is 0 between ticks.");
  builder.method<&Self::read<&Context::position>>("get_position", "The position of the feet.");
  builder.method<&Self::read<&Context::velocity>>("get_velocity", "The velocity relative to the ground.");
  builder.method<&Self::read<&Context::vertical_speed>>("get_vertical_speed", "The speed along up (m/s).");
  builder.method<&Self::read<&Context::up>>("get_up", "The character's up direction.");
  builder.method<&Self::read<&Context::forward>>("get_forward", "The direction that the body faces.");
  builder.method<&Self::read<&Context::wish>>("get_wish",
                                              "The move input as a vector in the world, of length 0 to 1.");
  builder.method<&Self::read<&Context::grounded>>("is_grounded",
                                                  "Whether the character stands on walkable ground.");
  builder.method<&Self::is_button_down>("is_button_down", "Whether one of the ability's buttons is down.");
  builder.method<&Self::is_button_pressed>("is_button_pressed",
                                           "Whether one of the ability's buttons was pressed in this tick.");
  builder.method<&Self::age>("get_age", "The seconds since the ability last started or stopped.");
  builder.method<&Self::axis>("get_axis name", "The value of an analogue input.");
  builder.method<&Self::is_in_zone>("is_in_zone kind", "Whether the character is in a zone of this kind.");
  builder.method<&Self::is_active>("is_active ability", "Whether another ability is running.");
  builder.method<&Self::request>(
      "get_request",
      "The [code]point[/code], [code]direction[/code] and [code]number[/code] of the "
      "request that is starting the ability. It is empty if there is no request.");
  builder.method<&Self::cast_ray>(
      "cast_ray from to",
      "The [code]position[/code] and [code]normal[/code] of the first surface between "
      "two points. It is empty if there is none.");
  builder.method<&Self::write<&Context::set_velocity>>("set_velocity velocity",
                                                       "Sets the character's own velocity.");
  builder.method<&Self::write<&Context::add_velocity>>("add_velocity change",
                                                       "Adds to the character's own velocity.");
  builder.method<&Self::write<&Context::add_impulse>>(
      "add_impulse change", "Adds velocity that air control and jumps do not cancel.");
  builder.method<&Self::set_vertical_speed>("set_vertical_speed speed", "Sets the speed along up (m/s).");
  builder.method<&Self::set_yaw>("set_yaw radians", "Turns the body. The view does not turn.");
  builder.method<&Self::raise>("raise name value",
                               "Emits [signal SurefootBody3D.custom_event] after the tick.", {0.0});

  const auto property = [&builder]<class T, T Motion::*Member>(const char* name, const char* help) {
    builder.property<&Self::motion_value<T, Member>, &Self::set_motion_value<T, Member>>(name, help);
  };
  property.operator()<double, &Motion::gravity>("gravity",
                                                "The downward acceleration. A negative value lifts.");
  property.operator()<double, &Motion::max_fall_speed>("max_fall_speed",
                                                       "The terminal speed. 0 is no limit.");
  property.operator()<double, &Motion::speed_scale>("speed_scale", "A factor for the movement speed.");
  property.operator()<Vec3, &Motion::wish>("steering", "The direction to steer in, of length 0 to 1.");
  property.operator()<Vec3, &Motion::displacement>("displacement", "An extra move, which collides.");
  property.operator()<bool, &Motion::steer>("steers",
                                            "If false, the move input does not change the velocity.");
  property.operator()<bool, &Motion::turn>("turns", "If false, the body does not turn by itself.");
  property.operator()<bool, &Motion::airborne>("airborne", "If true, the character is never grounded.");
}

}  // namespace surefoot::godot
