#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "surefoot/nav_graph.hpp"

namespace surefoot {

namespace detail::nav {
class Planner;
}

/// Why there is no path.
enum class NavReason : std::uint8_t {
  none,
  not_finite,
  no_ground_at_start,
  no_ground_at_goal,
  not_connected,
  forbidden,
  blocked,
};

/// The enumerator's name, such as "not_connected".
const char* to_string(NavReason reason);
/// The reason as a sentence.
const char* explain_path(NavReason reason);

/// Makes a tag, a kind of zone or a kind of link dearer or cheaper.
struct NavCost {
  static constexpr double forbidden = std::numeric_limits<double>::max();

  Name name{};
  /// The time spent there counts this many times. It must be 0.01 or more.
  double factor = 1;
};

inline constexpr std::uint32_t no_link = 0xffffffffU;

/// The end of one straight stretch of a path, or of one link.
struct Waypoint {
  Vec3 position{};
  /// The planned time from the start of the path.
  float seconds = 0;
  /// The highest speed at which the character can pass and still follow the path (m/s).
  float speed = 0;
  /// The index in `NavGraph::links` of the link that leads here, or `no_link` for a straight stretch.
  std::uint32_t link = no_link;
  /// The index in `NavGraph::gaits` of the gait for the stretch that leads here.
  std::uint8_t gait = 0;
  /// The point is beside a drop or a hazard.
  bool exposed = false;
  bool submerged = false;
  std::uint8_t unused = 0;
};

struct NavPath {
  /// The first is the start. There are none after a refusal.
  std::vector<Waypoint> waypoints;
  NavReason reason = NavReason::none;

  [[nodiscard]] bool found() const { return reason == NavReason::none; }
  [[nodiscard]] double seconds() const { return waypoints.empty() ? 0 : waypoints.back().seconds; }
};

/// What a character has learned that its graph does not know.
struct NavDetours {
  /// Links to leave out.
  std::span<const std::uint32_t> links{};
  /// Places where the way was blocked. Within 8 cells of each, a place counts only if the hull fits there in
  /// `world`. A place within one cell of two of them does not count at all.
  std::span<const Vec3> blockages{};
  const GeometrySource* world = nullptr;
};

/// Searches a graph. It keeps its working memory between searches, so give each thread one of its own.
class NavQuery {
 public:
  explicit NavQuery(NavGraph graph);
  NavQuery(const NavQuery& other);
  NavQuery(NavQuery&& other) noexcept;
  NavQuery& operator=(const NavQuery& other);
  NavQuery& operator=(NavQuery&& other) noexcept;
  ~NavQuery();

  [[nodiscard]] const NavGraph& graph() const;
  /// Switches to another graph, such as the result of a rebake, and keeps the costs.
  void set_graph(NavGraph graph);
  /// Replaces the costs. Where several match, their factors are multiplied. On an error nothing changes.
  Status set_costs(std::vector<NavCost> costs);

  /// Finds the quickest path. The result is valid until the next search.
  const NavPath& find_path(Vec3 from, Vec3 to, const NavDetours& detours = {});
  /// Returns `none` if there is a path. It is cheaper than finding one.
  NavReason why_not_reachable(Vec3 from, Vec3 to);
  bool can_reach(Vec3 from, Vec3 to) { return why_not_reachable(from, to) == NavReason::none; }
  /// The place nearest to `to` that can be reached. It is empty if there is no ground at `from`.
  std::optional<Vec3> nearest_reachable(Vec3 from, Vec3 to);

 private:
  std::unique_ptr<detail::nav::Planner> planner_;
};

}  // namespace surefoot
