#include "scenario/checks.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

using Kind = Value::Kind;

Value list_of(Vec3 v) { return Value::list({v.x, v.y, v.z}); }

const CharacterState& state(const Runner& run) { return run.character().state(); }
Vec3 up(const Runner& run) { return run.character().view().up(); }

template <auto Member>
Value animated(const Runner& run) {
  return run.character().animator().*Member;
}

Value hull_shape(const Runner& run) {
  constexpr std::array names{"capsule", "sphere", "box"};
  return names[static_cast<std::size_t>(state(run).hull_shape)];
}

Value slope(const Runner& run) {
  return state(run).foothold.found ? slope_degrees(state(run).foothold.normal, up(run)) : 0;
}

Value ground(const Runner& run) {
  return run.character().grounded() ? collider_name(run, state(run).foothold.collider) : "";
}

}  // namespace

const std::vector<Observable>& observables() {
  using Run = const Runner&;
  static const std::vector<Observable> all{
      {"position", Kind::list, [](Run run) { return list_of(state(run).position); }},
      {"x", Kind::number, [](Run run) -> Value { return state(run).position.x; }},
      {"y", Kind::number, [](Run run) -> Value { return state(run).position.y; }},
      {"z", Kind::number, [](Run run) -> Value { return state(run).position.z; }},
      {"velocity", Kind::list, [](Run run) { return list_of(state(run).velocity); }},
      {"speed", Kind::number, [](Run run) -> Value { return length(without(state(run).velocity, up(run))); }},
      {"vertical_speed", Kind::number, [](Run run) -> Value { return dot(state(run).velocity, up(run)); }},
      {"up", Kind::list, [](Run run) { return list_of(up(run)); }},
      {"yaw", Kind::number, [](Run run) -> Value { return state(run).yaw; }},
      {"view_yaw", Kind::number, [](Run run) -> Value { return state(run).view_yaw; }},
      {"pitch", Kind::number, [](Run run) -> Value { return state(run).pitch; }},
      {"body_pitch", Kind::number, [](Run run) -> Value { return run.character().body_pitch(); }},
      {"gait", Kind::text, [](Run run) -> Value { return to_string(run.character().gait()); }},
      {"grounded", Kind::flag, [](Run run) -> Value { return state(run).foothold.grounded; }},
      {"walkable", Kind::flag, [](Run run) -> Value { return state(run).foothold.walkable; }},
      {"ground_normal", Kind::list, [](Run run) { return list_of(state(run).foothold.normal); }},
      {"slope", Kind::number, slope},
      {"ground", Kind::text, ground},
      {"hull.shape", Kind::text, hull_shape},
      {"hull.radius", Kind::number, [](Run run) -> Value { return state(run).hull_radius; }},
      {"hull.height", Kind::number, [](Run run) -> Value { return state(run).hull_height; }},
      {"hull.length", Kind::number, [](Run run) -> Value { return state(run).hull_length; }},
      {"animator.forward", Kind::number, animated<&Animator::forward>},
      {"animator.sideways", Kind::number, animated<&Animator::sideways>},
      {"animator.speed", Kind::number, animated<&Animator::speed>},
      {"animator.moving", Kind::flag, animated<&Animator::moving>},
      {"animator.yaw", Kind::number, animated<&Animator::yaw>},
      {"animator.pitch", Kind::number, animated<&Animator::pitch>},
      {"animator.height", Kind::number, animated<&Animator::height>},
      {"animator.ability_index", Kind::number, animated<&Animator::ability_index>},
      {"animator.ability_int_data", Kind::number, animated<&Animator::ability_int_data>},
      {"animator.ability_float_data", Kind::number, animated<&Animator::ability_float_data>},
      {"animator.ability_changed", Kind::flag, animated<&Animator::ability_changed>},
      {"animator.state", Kind::number, animated<&Animator::state>},
      {"animator.enter_status", Kind::number, animated<&Animator::enter_status>},
      {"nav.status", Kind::text, [](Run run) -> Value { return to_string(run.follower().status()); }},
      {"nav.reason", Kind::text, [](Run run) -> Value { return to_string(run.follower().reason()); }},
      {"hash", Kind::text, [](Run run) -> Value { return fmt::format("{:016x}", hash(state(run))); }},
  };
  return all;
}

std::string collider_name(const Runner& runner, ColliderId id) {
  if (id >= runner.level().parts.size()) {
    return "";
  }
  const Part& part = runner.level().parts[id];
  return part.name.empty() ? part.label : part.name;
}

Words active_abilities(const Runner& runner) {
  const auto all = runner.character().blueprint().abilities();
  Words names{all.begin(), all.end()};
  std::erase_if(names, [&](const std::string& name) { return !runner.character().active(Name{name}); });
  return names;
}

Words active_overlays(const Runner& runner) {
  const auto all = runner.character().blueprint().overlays();
  Words names{all.begin(), all.end()};
  std::erase_if(names, [&](const std::string& name) { return !runner.character().overlay_on(Name{name}); });
  return names;
}

}  // namespace surefoot::io
