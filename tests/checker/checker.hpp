#pragma once

#include <cstdint>
#include <optional>
#include <ostream>

#include "checker/scenery.hpp"
#include "surefoot/ground.hpp"

/// Watches a character, tick by tick, for broken promises. It never calls the library's collision code.
///
///     const checker::Scenery scenery{world};
///     checker::Checker checker{scenery};
///     // At the start, and after each tick:
///     const auto fault = checker.check({.body = {hull, feet}, .velocity = v, .grounded = g, .dt = dt});
namespace surefoot::checker {

enum class FaultKind : std::uint8_t {
  non_finite,
  overlap,      ///< Over 1 mm inside a solid.
  tunnel,       ///< No way leads from the last place to this one.
  drift,        ///< Moved 0.1 mm while at rest.
  gap,          ///< At rest over 5 mm from everything.
  added_speed,  ///< Faster, or rising faster, than with nothing in the way.
  hanging,      ///< In the air at one height for 2 s.
  pinned,       ///< Did not move in 3 s of trying every direction and a jump.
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

/// A character after a tick, and what it was asked to do in it.
struct Sample {
  Body body{};
  Vec3 velocity{};
  bool grounded = false;
  double dt = 0;
  /// The direction of the input in the world. Zero, with no jump, means that it should stay at rest.
  Vec3 wish{};
  bool jump = false;
  /// Something other than its legs and gravity moves or holds it, such as a ladder or a mover. Only overlap,
  /// tunnelling and non-finite values are checked.
  bool carried = false;
  /// Without it, added speed is not checked.
  std::optional<FreeMove> free{};
  /// A move such as a roll goes on without input, so it need not stay at rest.
  bool acting = false;
};

/// The character's settings that change what is promised.
struct Rules {
  Footing footing = Footing::round;
  double step_height = 0.3;
  bool ramp_launch = false;
};

class Checker {
 public:
  explicit Checker(const Scenery& scenery, const Rules& rules = {}) : gauge_{scenery}, rules_{rules} {}

  /// The first promise that this tick broke.
  std::optional<Fault> check(const Sample& now);
  /// Call it after a teleport or respawn.
  void forget() { last_.reset(); }

 private:
  /// A place, and what has happened since the character was last far from it.
  struct Stay {
    Vec3 feet{};
    double seconds = 0;
    unsigned tried = 0;
  };

  std::optional<Fault> check_motion(const Sample& last, const Sample& now, double gap);
  std::optional<Fault> check_path(const Sample& last, const Sample& now);
  std::optional<Fault> check_rest(const Sample& last, const Sample& now, double gap);
  [[nodiscard]] std::optional<Fault> check_speed(const Sample& last, const Sample& now) const;
  std::optional<Fault> check_hanging(const Sample& now);
  std::optional<Fault> check_pinned(const Sample& now);

  Gauge gauge_;
  Rules rules_;
  std::optional<Sample> last_;
  Vec3 resting_place_{};
  Stay hanging_;
  Stay pinned_;
};

}  // namespace surefoot::checker
