#include "surefoot/follower.hpp"

#include "math/float_mode.hpp"
#include "navigation/pursuit.hpp"

namespace surefoot {

const char* to_string(FollowStatus status) {
  constexpr std::array names{"idle", "moving", "crossing", "waiting", "arrived", "unreachable"};
  return names[static_cast<std::size_t>(status)];
}

bool Follower::go_to(Vec3 goal, const FollowOptions& options) {
  if (!is_finite(goal) || !is_finite(options.arrive_within) || !is_finite(options.max_speed)) {
    return false;
  }
  const detail::StandardFloatMode mode;
  // A goal that creeps, as in a chase, keeps the plan and the status until the next update judges them.
  const bool is_new = pursuit_.status == FollowStatus::idle || length(goal - pursuit_.goal) > 1;
  if (is_new && !pursuit_.crossing) {
    pursuit_.count = pursuit_.next = 0;
    pursuit_.link_index = no_link;
    pursuit_.planned_at = detail::nav::Pursuit{}.planned_at;
  }
  pursuit_.status = is_new ? FollowStatus::moving : pursuit_.status;
  pursuit_.reason = is_new ? NavReason::none : pursuit_.reason;
  pursuit_.goal = goal;
  pursuit_.options = options;
  return true;
}

void Follower::stop() {
  pursuit_.status = FollowStatus::idle;
  pursuit_.reason = NavReason::none;
  pursuit_.count = pursuit_.next = 0;
  pursuit_.link_index = pursuit_.crossing ? pursuit_.link_index : no_link;
}

Input Follower::update(NavQuery& query, const GeometrySource& world, const Character& character, double dt,
                       const NavTraffic* traffic) {
  const detail::StandardFloatMode mode;
  return is_finite(dt) && dt > 0 ? detail::nav::pursue(pursuit_, query, world, character, dt, traffic)
                                 : Input{};
}

double Follower::seconds_left(const Character& character) const {
  const detail::StandardFloatMode mode;
  return detail::nav::seconds_left(pursuit_, character.position());
}

NavAgent Follower::agent(const Character& character) const {
  return {character.position(),
          detail::nav::flat(character.velocity()),
          detail::nav::flat(pursuit_.wish),
          character.state().hull_radius,
          full_height(character.hull()),
          pursuit_.rank,
          pursuit_.status != FollowStatus::idle ? std::optional{pursuit_.goal} : std::nullopt,
          pursuit_.status == FollowStatus::arrived,
          pursuit_.crossing.has_value()};
}

}  // namespace surefoot
