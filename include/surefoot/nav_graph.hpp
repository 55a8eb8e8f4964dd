#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "surefoot/blueprint.hpp"
#include "surefoot/debug.hpp"
#include "surefoot/jobs.hpp"
#include "surefoot/snapshot.hpp"
#include "surefoot/world.hpp"

// Where one kind of character can go in a level, as its own controller proved. docs/guides/navigation.md
// explains how to bake a graph and use it.
namespace surefoot {

namespace detail::nav {
struct Graph;
}

/// A way to cover ground: standing, in a low stance such as a crouch, or swimming.
struct NavGait {
  /// The ability that gives the stance, or that swims. It is no name for standing.
  Name ability{};
  Name button{};
  /// If true, a press switches the stance on or off. Otherwise the button is held.
  bool toggles = false;
  bool swims = false;
  Hull hull{};
  /// The speed at full stick, without sprinting (m/s).
  double speed = 0;
};

enum class LinkKind : std::uint8_t {
  walk,    ///< A squeeze or a steep stair that the lattice misses.
  drop,    ///< A walk off an edge, or a slide down a face.
  jump,    ///< A flight that a button starts, such as a jump or a jetpack.
  climb,   ///< The character holds on to a ledge, a wall, a fence or a line on the way.
  ladder,  ///< The character holds on inside a `climb` zone.
  pad,     ///< A jump pad throws the character.
  lift,    ///< A ride on a `NavLift`.
};

/// The enumerator's name, such as "jump".
const char* to_string(LinkKind kind);

/// How the stick is held after the take-off.
enum class LinkSteering : std::uint8_t {
  homing,  ///< So that the flight ends at `aim`.
  ahead,   ///< Fully, along the link's heading.
  coast,   ///< Along the heading on the ground, and not at all in the air.
};

/// The inputs that cross a link. They steer by the character's state, so they correct small errors.
struct LinkInputs {
  /// The button to press at the take-off, if any.
  Name button{};
  /// The button to press at the top of the flight, if any.
  Name second_button{};
  /// If true, the button gives thrust, and is held whenever more height is needed.
  bool thrusts = false;
  LinkSteering steering = LinkSteering::homing;
  /// The indices in `NavGraph::gaits` before and after the take-off.
  std::uint8_t gait_before = 0;
  std::uint8_t gait_after = 0;
  /// The speed that the run-up aims for (m/s).
  float run_speed = 0;
  Vec3 aim{};
};

/// The ride of a link of the kind `lift`.
struct LinkRide {
  ColliderId collider = no_collider;
  /// The place to stand, in the lift's own space.
  Vec3 deck{};
  /// Where that place is at the stops for getting on and off.
  Vec3 from{};
  Vec3 to{};
};

/// A one-way move that walking cannot make. All positions are those of the feet.
struct NavLink {
  LinkKind kind = LinkKind::walk;
  /// Where the run-up starts.
  Vec3 start{};
  Vec3 take_off{};
  Vec3 landing{};
  /// The horizontal direction of the run-up.
  Vec3 heading{};
  /// How far to the left and to the right of `take_off` the move was proved too (m).
  std::array<float, 2> span{};
  /// The horizontal speed at the take-off (m/s).
  float entry_speed = 0;
  /// The time from rest at `start` to the landing. For a lift it includes the mean wait.
  float seconds = 0;
  /// The link's kind, the kinds of the zones that it passes through, and the parkour moves that it uses.
  /// `NavCost` matches these names.
  NameSet names{};
  LinkInputs inputs{};
  LinkRide ride{};
};

/// A mover that carries characters between stops. It must not be part of the world that is baked.
struct NavLift {
  /// The id of its collider in the world in which the game is played.
  ColliderId collider = no_collider;
  Shape shape;
  /// The poses at which characters can get on and off, in the order of travel. There must be 2 to 16.
  std::vector<Pose> stops;
  /// The speed of travel (m/s).
  double speed = 1;
  /// How long a character usually waits for it (s).
  double mean_wait = 0;
};

struct NavOptions {
  /// Places where characters start. Links are searched for only on ground that they can reach from there.
  /// With no seeds, all ground is searched.
  std::vector<Vec3> seeds{};
  /// The part of the world to bake. The default is `GeometrySource::bounds`.
  std::optional<Bounds> bounds{};
  std::vector<NavLift> lifts{};
  /// The tick rate at which links are proved. Followers can run at another rate.
  double hz = 60;
  /// If null, the bake runs on the calling thread. The graph does not depend on the threads.
  JobSystem* jobs = nullptr;
  /// Called on the calling thread with an estimate of the fraction completed, which never falls.
  std::function<void(double share)> progress{};
};

/// A place where the hull can stand or float.
struct NavPlace {
  Vec3 position{};
  /// Its index in `NavGraph::gaits`.
  std::uint8_t gait = 0;
};

/// A baked graph. It never changes and copies share it, so any number of threads can query one.
class NavGraph {
 public:
  /// The most columns of the lattice that one bake or rebake samples.
  static constexpr double max_columns = 16e6;

  explicit NavGraph(std::shared_ptr<const detail::nav::Graph> data) : data_{std::move(data)} {}

  [[nodiscard]] const Blueprint& blueprint() const;
  /// The spacing of the lattice (m), which is 1.4 times the hull's radius.
  [[nodiscard]] double cell_size() const;
  /// Standing comes first, then the stances from the tallest to the lowest, and then swimming.
  [[nodiscard]] std::span<const NavGait> gaits() const;
  /// The speed of travel when standing, with the sprint button if the character has one (m/s).
  [[nodiscard]] double top_speed() const;
  [[nodiscard]] std::span<const NavLink> links() const;
  /// The places that can be reached from the seeds.
  [[nodiscard]] std::vector<NavPlace> places() const;
  /// A hash of the contents. It is the same on every platform.
  [[nodiscard]] std::uint64_t hash() const;

  /// Draws the outline of the walkable ground with the label "nav_border", and each link with its kind as the
  /// label.
  void draw(const DebugSink& sink) const;

  [[nodiscard]] const detail::nav::Graph& data() const { return *data_; }

 private:
  std::shared_ptr<const detail::nav::Graph> data_;
};

/// Finds the ground that a character can walk on, and the links that it can cross. Up must be +Y.
Result<NavGraph> bake_navigation(const GeometrySource& world, const Blueprint& blueprint,
                                 const NavOptions& options = {});

/// Returns a graph in which only what depends on the geometry inside `changed` has been baked again. Pass the
/// options of the first bake.
Result<NavGraph> rebake_navigation(const NavGraph& graph, const GeometrySource& world, const Bounds& changed,
                                   const NavOptions& options = {});

/// A hash of a world's colliders, as they were added. It does not depend on the order of adding.
std::uint64_t level_key(const World& world);

/// `key` identifies the level. It can be a `level_key`, or any number of the game's own.
Bytes write_nav_graph(const NavGraph& graph, std::uint64_t key);
/// Refuses a graph that was baked for another level or with other settings, and names the cause.
Result<NavGraph> read_nav_graph(ByteView bytes, const Blueprint& blueprint, std::uint64_t key);

}  // namespace surefoot
