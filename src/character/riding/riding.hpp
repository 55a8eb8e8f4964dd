#pragma once

#include <optional>

#include "character/compiled.hpp"
#include "collision/batch.hpp"
#include "surefoot/character.hpp"

// A rider and its mount are two members of a crowd. The rider's `ride` ability names the mount, and the
// mount's `saddle` names the rider, so the link is all in their states. If the two disagree, it ends.
namespace surefoot::detail {

inline constexpr Name ride_family{"surefoot.ride"};
inline constexpr Name saddle_family{"surefoot.saddle"};

/// The memory of a `ride`.
struct Seat {
  /// The place of the feet, the facing, and the mount or the mover.
  Handhold hold{};
  /// From the feet to where they were before the character got on or off a mount, in the body's own space.
  Vec3f leap{};
  /// How far to the side a rider must get off to clear its mount, and its height above the mount's feet (m).
  float exit_distance = 0;
  float exit_drop = 0;
  /// The side that the rider got on from: 1 is the mount's right, and -1 its left. It is 0 on a mover.
  std::int8_t side = 0;
  /// It is 1 if the seat has gone, or the character has been pushed out of it.
  std::uint8_t is_lost = 0;
  /// It is 1 if the mount is moving too fast to get off.
  std::uint8_t is_fast = 0;
  std::uint8_t unused = 0;
};

/// What a crowd offers a rider during its tick. Every mount has finished its own tick by then.
class Mounts {
 public:
  struct Visitor {
    void* context;
    void (*visit)(void* context, ColliderId id);
  };

  Mounts() = default;
  Mounts(const Mounts&) = delete;
  Mounts(Mounts&&) = delete;
  Mounts& operator=(const Mounts&) = delete;
  Mounts& operator=(Mounts&&) = delete;
  virtual ~Mounts() = default;

  /// The world without the crowd.
  [[nodiscard]] virtual const GeometrySource& world() const = 0;
  [[nodiscard]] virtual ColliderId rider_id() const = 0;
  /// It is null if the crowd has no such member.
  [[nodiscard]] virtual Character* member(ColliderId id) const = 0;
  virtual void visit_members_near(const Bounds& box, Visitor visitor) const = 0;
};

/// The parts of riding that reach inside a character.
class Riding {
 public:
  // For a crowd.
  /// Whether a character has a `ride` or a `saddle`.
  static bool takes_part(const Character& character) {
    return has_long_bodies && (character.body_.compiled->rides | character.body_.compiled->saddles) != 0;
  }
  /// The member that a character rides. Unlike `Character::seat`, it is never a mover.
  static ColliderId mount_of(const Character& character);
  /// Whether this tick's input could start the character's `ride`.
  static bool may_mount(const Character& character, const Input& input);
  /// The input of a ridden mount: its rider's controls, and its own requests and animation.
  static Input input_of_mount(const Character& mount, const Input& own, const Character& rider,
                              const Input& controls);
  /// Runs the tick of a character that rides or may start to.
  static void step_rider(Character& rider, const GeometrySource& around, const Input& input, double dt,
                         Mounts& mounts);
  /// Stops the saddle of a mount that has lost its rider, before the mount's tick.
  static void unload(Character& mount, const GeometrySource& world);

  // For a rider's tick.
  static Mounts* mounts(const Context& context) { return context.body_->mounts; }
  /// Why a mount could not take the character as its rider. It changes nothing.
  static Refusal test_load(const Context& context, const Character& mount);
  static void load(const Context& context, Character& mount);
  /// Where a rider's feet would be on a mount that has a saddle.
  static Vec3 seat_on(const Character& mount);
  /// Puts a mounted character in its seat, and returns its mount. If the seat is lost, it notes that, and
  /// returns null.
  static const Character* sit(Context& context);
  /// Does the same at the start of a tick, and returns how far the mount has carried the character.
  static std::optional<Vec3> follow_mount(Context& context);

 private:
  static Request load_request(const Context& context, const Character& mount);
  /// Makes a request of a mount whose tick is over, so that the events count as that tick's.
  static void request_late(Character& mount, const GeometrySource& world, const Request& request);
};

/// The hull with a rider on top, given the hull without one. The character must have a saddle.
Hull loaded_hull(const Body& body, const Hull& own);

/// The hull that a character has while these abilities run.
SUREFOOT_INLINE Hull hull_for(const Body& body, AbilityMask active) {
  const Hull own = body.compiled->hull_for(active, body.state.requested_overlays);
  return has_long_bodies && unlikely((active & body.compiled->saddles) != 0) ? loaded_hull(body, own) : own;
}

}  // namespace surefoot::detail
