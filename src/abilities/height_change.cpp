#include "abilities/kinds.hpp"

namespace surefoot {
namespace {

/// How far the feet may move for each metre that the radius changes. A sphere on 60 degrees needs all of it.
constexpr double max_lift = 1;

struct HeightChangeMemory {
  std::uint8_t adjusted = 0;
};

class HeightChange final : public AbilityWithMemory<HeightChangeMemory> {
 public:
  HeightChange() {
    keys.priority = 10;
    keys.concurrent = true;
    keys.group = "stance";
    keys.inputs = {"crouch"};
    keys.start = Start::button_down;
    keys.stop = Stop::button_toggle;
    keys.overlay = "crouch";
    keys.index = animator_index::height_change;
    keys.int_data = 1;
    traits.family = stance_family;
    traits.height_adjustment = -0.4;
  }

  void declare(Fields& fields) override {
    fields.number("height", height_, "", at_least(-1),
                  "The animator's `height` while the stance runs. -1 leaves it unchanged.");
    fields.number("height_adjustment", traits.height_adjustment, "m", {-100, 100},
                  "Added to the hull's height, or to a sphere's diameter. The feet stay in place. It is "
                  "ignored when end caps are given.");
    fields.number("speed_multiplier", speed_multiplier_, "", {0, 100},
                  "Multiplies the movement speed while the stance runs.");
    fields.flag("allow_speed_change", allow_speed_change_,
                "If false, the stance stops a run, and keeps one from starting.");
    fields.flag("allow_in_air", allow_in_air_, "The stance can start in the air.");
    fields.flag("air_tuck", air_tuck_,
                "With `allow_in_air`, the feet move in the air and the head stays in place.");
    fields.flag("stand_when_clear", traits.retries_stop,
                "After a refused stop, the character stands on the first tick with room. `button_up` always "
                "does this.");
  }

  Status prepare() override {
    traits.needs_ground = !allow_in_air_;
    if (traits.height_adjustment == 0) {
      return Error{
          "height_adjustment: is zero, so the hull would not change; a crouch takes a negative number, such "
          "as -0.4"};
    }
    return {};
  }

  Status check_beside(const Ability& other, const std::string& its_name) const override {
    if (other.traits.family == stance_family && keys.enabled && other.keys.enabled &&
        (links.buttons & other.links.buttons) != 0) {
      return Error{"inputs: the stance '" + its_name + "' has the same input, and each stance needs its own"};
    }
    return {};
  }

  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return stops(other);
  }
  [[nodiscard]] bool stops(const Ability& other) const override {
    return other.traits.family == stored_input_family ||
           (other.traits.family == speed_change_family && !allow_speed_change_);
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override { return room_to_grow(context); }
  [[nodiscard]] Refusal can_stop(const Context& context) const override { return room_to_grow(context); }
  [[nodiscard]] bool can_sleep(const View& view) const override {
    return view.running(*this) && view.settings().extra.empty();
  }

  void start(Context& context) const override {
    remember(context, Memory{1});
    // A stance that this one replaces has moved the feet already.
    if (context.hull() == context.hull_with(nullptr)) {
      context.set_position(feet_after(context));
    }
    context.raise({EventType::height_adjusted, links.name, traits.height_adjustment});
  }

  void stop(Context& context) const override {
    if (recall(context).adjusted != 0) {
      context.set_position(feet_after(context));
      context.raise({EventType::height_adjusted, links.name, -traits.height_adjustment});
    }
    remember(context, Memory{});
  }

  void update(Context& /*context*/, Motion& motion) const override {
    motion.speed_scale *= speed_multiplier_;
  }

  void animate(const View& /*view*/, Animator& animator) const override {
    animator.height = height_ != -1 ? height_ : animator.height;
  }

 private:
  [[nodiscard]] Vec3 feet_after(const Context& context) const {
    if (context.held() || context.input().end_caps) {
      return context.position();
    }
    if (context.grounded()) {
      return feet_on_ground(context);
    }
    // A stuck hull may reach through a roof, and its feet must not follow.
    const bool tucks = allow_in_air_ && air_tuck_ && !context.state().has(CharacterState::stuck);
    return tucks ? feet_in_tuck(context) : context.position();
  }

  /// On a slope a wider hull rests higher and a narrower one lower, as a sphere does.
  static Vec3 feet_on_ground(const Context& context) {
    const Hull after = context.hull_after();
    const double widening = after.radius - context.hull().radius;
    if (widening == 0 || (widening > 0 && !context.probe().overlap(after, context.position()))) {
      return context.position();
    }
    const Vec3 drop = context.up() * (-std::abs(widening) * max_lift);
    const Vec3 from = widening > 0 ? context.position() - drop : context.position();
    const auto floor = context.probe().sweep(after, from, drop);
    const Vec3 feet = floor ? from + drop * floor->fraction : context.position();
    // The floor that was found may be the top of a shelf over a small hull.
    const bool is_cut_off =
        widening > 0 && context.probe().sweep(context.hull(), context.position(), feet - context.position());
    return is_cut_off ? context.position() : feet;
  }

  /// The head stays in place, so the feet rise, or drop as far as the floor allows.
  static Vec3 feet_in_tuck(const Context& context) {
    const double growth = context.hull_after().height - context.hull().height;
    const Vec3 shift = context.up() * -growth;
    const auto floor =
        growth > 0 ? context.probe().sweep(context.hull(), context.position(), shift) : std::nullopt;
    return context.position() + shift * (floor ? floor->fraction : 1);
  }

  [[nodiscard]] Refusal room_to_grow(const Context& context) const {
    const Hull after = context.hull_after();
    const Hull now = context.hull();
    // End caps may have enlarged the hull already, but a stop still needs room for the extra shapes.
    const bool shrinks = after.shape == now.shape && after.height < now.height && after.radius <= now.radius;
    return shrinks ? Refusal{} : context.clearance(after, feet_after(context));
  }

  double height_ = 1;
  double speed_multiplier_ = 1;
  bool allow_speed_change_ = false;
  bool allow_in_air_ = false;
  bool air_tuck_ = false;
};

}  // namespace

AbilityKind height_change_kind() {
  return ability_kind<HeightChange>(
      "height_change", "A crouch or a crawl: shortens the hull, and stands only when there is room.");
}

}  // namespace surefoot
