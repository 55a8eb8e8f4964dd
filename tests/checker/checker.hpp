#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <ostream>

#include "checker/surroundings.hpp"
#include "surefoot/ground.hpp"

/// Watches a character, tick by tick, for broken promises. It never calls the library's collision code.
///
///     checker::Checker checker{world};
///     // At the start, and after each tick:
///     const auto fault = checker.check({.body = {hull, feet}, .velocity = v, .grounded = g, .dt = dt});
namespace surefoot::checker {

enum class FaultKind : std::uint8_t {
  non_finite,
  overlap,      ///< Over 1 mm inside a solid.
  tunnel,       ///< No way leads from the last place to this one, past static geometry or a mover.
  drift,        ///< Moved 0.1 mm while at rest.
  gap,          ///< At rest over 5 mm from everything.
  added_speed,  ///< Faster, or rising faster, than with nothing in the way.
  hanging,      ///< In the air at one height for 2 s.
  pinned,       ///< Did not move in 3 s of trying every direction and a jump, though it had room to.
  warp,         ///< Moved further than its speed and the movers near it explain.
};

struct Fault {
  FaultKind kind{};
  /// In metres, metres a second or seconds, as suits the kind.
  double amount = 0;
  Vec3 feet{};
  ColliderId collider = no_collider;

  friend bool operator==(const Fault&, const Fault&) = default;
};

const char* to_string(FaultKind kind);
std::ostream& operator<<(std::ostream& out, const Fault& fault);

/// What a tick would have done with nothing in the way.
struct FreeMove {
  Vec3 displacement{};
  Vec3 velocity{};
};

/// Why a hull may be inside a solid. The reason holds until the hull has been free.
enum class Misplaced : std::uint8_t {
  no,
  grown,  ///< It was forced to stand. Its feet must still pass through nothing.
  put,    ///< It was spawned or teleported there. Only non-finite values are checked.
};

/// A character after a tick, and what it was asked to do in it.
struct Sample {
  Body body{};
  Vec3 velocity{};
  bool grounded = false;
  double dt = 0;
  /// The direction of the input in the world. Zero, with no jump, means that it should stay at rest.
  Vec3 wish{};
  bool jump = false;
  /// An ability holds it or keeps it afloat, so it need not rest, fall or obey its input.
  bool carried = false;
  /// Without it, added speed is not checked.
  std::optional<FreeMove> free{};
  /// A move such as a roll goes on without input, so it need not stay at rest.
  bool acting = false;
  /// What it stands on. Rest and speed are measured against it.
  ColliderId support = no_collider;
  /// It reports a crush, so it may overlap a mover and be passed by one.
  bool crushed = false;
  Misplaced misplaced = Misplaced::no;
  /// It is in a kinematic climb, which movers do not push. They may overlap it and pass it.
  bool kinematic = false;
  /// It met walkable ground in this tick, which it may have left again.
  bool touched_down = false;
  /// The most velocity that a change of its reference frame can have handed to it (m/s).
  double handover = 0;
  /// When there is no `free` move: the fastest that it may have moved by itself (m/s).
  std::optional<double> speed_limit{};
  /// It steers into a steep face by Quake's rules, which are meant to hold it at one height.
  bool surfing = false;
  /// A layered move runs, which may hold it at one height too.
  bool layered = false;
  /// Its round base rests on an edge, and not on the face of its floor.
  bool on_edge = false;
  /// It hit something other than the ground that it walks on.
  bool deflected = false;
  /// The cosine of the slope that it stands on.
  double floor_cosine = 1;
  /// Where it touches what it stands on.
  std::optional<Vec3> contact{};
};

/// The character's settings that change what is promised.
struct Rules {
  Footing footing = Footing::round;
  double step_height = 0.3;
  bool ramp_launch = false;
  double probe_distance = 0.05;
  /// False when the settings may leave it too weak to fall or to walk, as with no gravity or no speed.
  bool agile = true;
};

class Checker {
 public:
  /// For a level that never changes.
  explicit Checker(const Scenery& scenery, const Rules& rules = {}) : around_{scenery}, rules_{rules} {}
  /// Follows a world as its colliders move, come and go.
  explicit Checker(const World& world, const Rules& rules = {}) : around_{world}, rules_{rules} {}

  /// The first promise that this tick broke.
  std::optional<Fault> check(const Sample& now);
  /// Call it after a teleport or respawn.
  void forget() { last_.reset(); }
  /// Takes the character as a call between ticks has left it, for the start of the next tick.
  void resume(const Sample& start);
  void set_rules(const Rules& rules) { rules_ = rules; }
  [[nodiscard]] Surroundings& surroundings() { return around_; }
  /// Of movers, in the tick that was checked last.
  [[nodiscard]] const Influence& influence() const { return influence_; }

 private:
  /// A place, and what has happened since the character was last far from it.
  struct Stay {
    Vec3 feet{};
    double seconds = 0;
    unsigned tried = 0;
  };

  /// How far it has moved over its support since it came to rest, and how much of that the support's tilting
  /// explains.
  struct Drift {
    Vec3 way{};
    double allowed = 0;
    /// How long an end of a long body has been coming down to the ground.
    double settling_seconds = 0;
  };

  void start_afresh(Vec3 feet);
  std::optional<Fault> check_sole(const Sample& last, const Sample& now);
  std::optional<Fault> check_tick(const Sample& last, const Sample& now, double gap);
  std::optional<Fault> check_path(const Sample& last, const Sample& now, const Influence& movers);
  std::optional<Fault> check_ends(const Sample& last, const Sample& now, double detour);
  double touched_cosine(const Sample& now);
  std::optional<Fault> check_rest(const Sample& last, const Sample& now, const Influence& movers, double gap);
  [[nodiscard]] std::optional<Fault> check_speed(const Sample& last, const Sample& now,
                                                 const Influence& movers) const;
  [[nodiscard]] std::optional<Fault> check_warp(const Sample& last, const Sample& now,
                                                const Influence& movers) const;
  std::optional<Fault> check_hanging(const Sample& now, const Influence& movers);
  std::optional<Fault> check_pinned(const Sample& now);

  Surroundings around_;
  Rules rules_;
  Influence influence_;
  std::optional<Sample> last_;
  Drift drift_;
  std::array<Vec3, 4> tried_ways_{};
  Stay hanging_;
  Stay pinned_;
};

}  // namespace surefoot::checker
