#include "surefoot/display.hpp"

#include "rollback/display_space.hpp"

namespace surefoot {

DisplayState display_of(const Character& character, std::uint32_t tick, const ColliderPoses& poses) {
  // Further from a collider's origin than this, a position would need more bits than one in the world does
  // (m).
  const double max_offset = 4000 * character.view().scale();
  const Presentation& shown = character.state().presentation;
  const Vec3 up = character.view().up();
  const Vec3 feet = character.position() + up * character.step_offset();
  std::optional<Pose> mover = poses(shown.frame_collider);
  mover = mover && length(feet - mover->position) < max_offset ? mover : std::nullopt;
  const bool is_carried = mover && character.grounded() && character.state().ground_velocity != Vec3f{};
  const Vec3 floor = is_carried ? Vec3(character.state().foothold.tangent_normal) : Vec3{};
  const Pose space = mover.value_or(Pose{});
  const Vec3 forward = rotate(inverse(detail::frame_for(up)), character.view().forward());
  const std::optional<Vec3>& hand = character.marks().hit;
  const Condition condition = character.condition();
  const auto wrapped = [](std::uint8_t count) { return static_cast<std::uint8_t>(count % 4); };
  return {.tick = tick,
          .mover = mover ? shown.frame_collider : no_collider,
          .position = to_local(space, feet - detail::floor_to_feet(character.hull(), up, floor)),
          .floor = rotate(inverse(space.rotation), floor),
          .up = up,
          .yaw = wrap_degrees(atan2_degrees(-forward.x, -forward.z) - detail::heading_of(space, up)),
          .height = full_height(character.hull()),
          .animator = character.animator(),
          .hand = hand ? std::optional{to_local({feet, character.pose().rotation}, *hand)} : std::nullopt,
          .active = character.state().active,
          .grounded = character.grounded(),
          .solid = condition.solid,
          .invulnerable = condition.invulnerable,
          .landing_speed = character.grounded() ? shown.landing_speed : 0,
          .counts = {wrapped(shown.jumps), wrapped(shown.landings), wrapped(shown.teleports),
                     wrapped(shown.respawns), wrapped(shown.ability_changes)},
          .body_pitch = character.body_pitch()};
}

}  // namespace surefoot
