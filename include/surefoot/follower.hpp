#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/nav_query.hpp"

namespace surefoot {

/// A character as the followers around it see it.
struct NavAgent {
  Vec3 position{};
  Vec3 velocity{};
  /// The velocity that it would take if nobody were in its way.
  Vec3 wish{};
  double radius = 0;
  double height = 0;
  /// Of two that meet, the one with the lower rank goes first. A follower's rank is the time that it has left
  /// to travel.
  double rank = 0;
  std::optional<Vec3> goal{};
  bool has_arrived = false;
  bool on_link = false;
};

/// The characters that followers avoid. Fill it before the followers' updates on each tick.
class NavTraffic {
 public:
  void clear();
  /// Adds what `Follower::agent` returned.
  void add(const NavAgent& agent);
  /// Adds a character that no follower drives, such as the player. Every follower gives way to it.
  void add(const Character& character);
  /// Fills `out` with the agents within `range` of a point, horizontally, and returns how many it wrote.
  std::size_t near(Vec3 point, double range, std::span<const NavAgent*> out) const;

 private:
  void link(std::uint32_t index);

  std::vector<NavAgent> agents_;
  /// A hash table of grid cells. Each bucket is a list of agents, linked through `next_`.
  std::vector<std::uint32_t> buckets_;
  std::vector<std::uint32_t> next_;
  double cell_ = 1;
};

struct FollowOptions {
  /// The follower has arrived within this distance of the goal (m). It is at least half a cell.
  double arrive_within = 0;
  /// The highest speed between links (m/s). 0 is the character's top speed.
  double max_speed = 0;
  /// If there is no path to the goal, the follower goes to the nearest place that it can reach.
  bool go_near = true;
};

enum class FollowStatus : std::uint8_t {
  idle,         ///< It has no goal.
  moving,       ///< It is on its way.
  crossing,     ///< It is on a link.
  waiting,      ///< It waits for a lift, or for its turn at a link.
  arrived,      ///< It is at the goal, or beside others who have arrived there.
  unreachable,  ///< There is no path, and it has gone as near as it will. It tries again from time to time.
};

/// The enumerator's name, such as "arrived".
const char* to_string(FollowStatus status);

namespace detail::nav {

/// The progress along one link.
struct Crossing {
  enum class Phase : std::uint8_t { run_up, flight, wait, board, ride, leave };

  Phase phase = Phase::run_up;
  bool left_ground = false;
  bool past_apex = false;
  double seconds = 0;
  /// The values of `seconds` when the phase began, at the apex, and when the character last made headway.
  double phase_began = 0;
  double apex_at = 0;
  double moved_at = 0;
  Vec3 moved_to{};
  /// The highest speed along the link's heading since the character took hold of something.
  double held_speed = 0;
};

/// A follower's memory.
struct Pursuit {
  static constexpr std::size_t window = 10;

  Vec3 goal{};
  FollowOptions options{};
  FollowStatus status = FollowStatus::idle;
  NavReason reason = NavReason::none;
  double time = 0;

  /// The path, as far as its first link or as fits. `next` is the waypoint that is being steered for.
  std::array<Waypoint, window> waypoints{};
  std::uint32_t count = 0;
  std::uint32_t next = 0;
  /// The waypoints end at the goal, or at `link`. If neither is set, the path goes on beyond them.
  bool ends_at_goal = false;
  std::uint32_t link_index = no_link;
  NavLink link{};
  Vec3 planned_goal{};
  double planned_at = -1e9;
  double planned_seconds = 0;
  std::uint64_t graph_hash = 0;

  std::optional<Crossing> crossing{};
  /// A trial of the link from the approach failed, so the next one starts from rest.
  bool starts_from_rest = false;
  double waited = 0;

  /// When the character last made headway, where it was then, and how far it had left to go.
  double moved_at = 0;
  Vec3 moved_to{};
  double least_left = 0;
  /// Each of these lists overwrites its oldest entry, and the counts go on rising.
  std::array<std::uint32_t, 8> failed_links{};
  std::array<Vec3, 4> blockages{};
  std::uint32_t failed_link_count = 0;
  std::uint32_t blockage_count = 0;
  double detoured_at = 0;

  Vec3 wish{};
  double rank = 0;
};

}  // namespace detail::nav

/// Drives a character to a goal, through `Input` alone. It is plain data, so a copy of it saves it for a
/// rewind.
class Follower {
 public:
  /// Sets the goal. To chase something, call it on every tick. Returns false, and changes nothing, if a
  /// number is not finite.
  bool go_to(Vec3 goal, const FollowOptions& options = {});
  /// Drops the goal. A link that is being crossed is finished first.
  void stop();

  /// Returns the input for the character's next tick. The character must have the graph's blueprint, and
  /// `world` is the one in which it steps.
  Input update(NavQuery& query, const GeometrySource& world, const Character& character, double dt,
               const NavTraffic* traffic = nullptr);

  [[nodiscard]] FollowStatus status() const { return pursuit_.status; }
  /// Why the latest search found no path to the goal.
  [[nodiscard]] NavReason reason() const { return pursuit_.reason; }
  /// The waypoints ahead, as far as the next link, and at most 9.
  [[nodiscard]] std::span<const Waypoint> ahead() const {
    return std::span{pursuit_.waypoints}.subspan(pursuit_.next, pursuit_.count - pursuit_.next);
  }
  /// The link that is being crossed, or that the waypoints ahead lead to. It is null if there is none.
  [[nodiscard]] const NavLink* link() const {
    return pursuit_.link_index != no_link || pursuit_.crossing ? &pursuit_.link : nullptr;
  }
  /// The planned time to the end of the path.
  [[nodiscard]] double seconds_left(const Character& character) const;
  /// The character's entry for a `NavTraffic`.
  [[nodiscard]] NavAgent agent(const Character& character) const;

 private:
  detail::nav::Pursuit pursuit_;
};
static_assert(std::is_trivially_copyable_v<Follower>);

}  // namespace surefoot
