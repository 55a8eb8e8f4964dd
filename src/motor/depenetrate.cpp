#include "motor/depenetrate.hpp"

#include <array>

namespace surefoot::detail {
namespace {

constexpr unsigned max_overlaps = 16;
/// A way out that is longer than this is not looked for (m).
constexpr float max_distance = 24;

/// The feet must have moved at least `distance` along the normal.
struct MinShift {
  Float3 normal;
  float distance;
};

/// Projects the shift onto each constraint in turn, repeatedly. This converges on a point that satisfies them
/// all, if there is one. Returns false if the shift stops changing while a constraint is still violated.
bool solve_shift(std::span<const MinShift> constraints, Float3& shift) {
  constexpr int max_rounds = 64;
  for (int round = 0; round < max_rounds; ++round) {
    const Float3 before = shift;
    float worst = 0;
    for (const MinShift& constraint : constraints) {
      const float lack = max(constraint.distance - dot(constraint.normal, shift), 0);
      shift = shift + constraint.normal * lack;
      worst = max(worst, lack);
    }
    if (worst < tolerance::touch) {
      break;
    }
    if (worst > tolerance::overlap && is_negligible(shift - before)) {
      return false;
    }
  }
  return true;
}

/// Whether the hull's centre would cross anything but the solid that it is leaving.
bool crosses_a_surface(const MotorBody& body, Float3 from, Float3 shift, ColliderId leaving) {
  NearSet& set = body.set();
  const Question before = set.question();
  if (leaving != no_collider) {
    Question question = before;
    question.without = {&leaving, 1};
    set.ask(question);
  }
  // The ray stops short, because the centre may start in the very surface that it is moved off.
  const Float3 short_of = shift - normalized(shift) * min(tolerance::inside, length(shift));
  const LocalHit hit = body.ray(body.at(from + shift).centre, -short_of);
  if (leaving != no_collider) {
    set.ask(before);
  }
  return hit && !hit.piece.owner.one_way;
}

}  // namespace

Depenetration depenetrate(const MotorBody& body, Float3 feet, bool was_stuck) {
  const float furthest = was_stuck ? body.radius() : max_distance;
  Depenetration freed{feet};
  std::array<MinShift, max_overlaps> constraints;
  Float3 shift{};
  ColliderId buried_in = no_collider;
  for (unsigned count = 0; count < max_overlaps && length(shift) < furthest; ++count) {
    const LocalOverlap overlap = body.set().overlap(body.at(feet + shift));
    if (!overlap) {
      if (count > 0 && crosses_a_surface(body, feet, shift, buried_in)) {
        break;
      }
      freed.feet = feet + shift;
      return freed;
    }
    const Owner& owner = overlap.piece.owner;
    freed.overlapped = true;
    if (owner.moved && freed.mover == no_collider) {
      freed.mover = owner.id;
    } else if (owner.id != freed.mover && freed.other == no_collider) {
      freed.other = owner.id;
    }
    buried_in = overlap.buried && count == 0 ? owner.id : buried_in;
    constraints[count] = {overlap.normal, overlap.depth + dot(overlap.normal, shift)};
    if (!solve_shift({constraints.data(), count + 1}, shift)) {
      break;
    }
  }
  freed.stuck = true;
  return freed;
}

bool shorten_to_fit(MotorBody& body, Float3& feet, bool was_stuck) {
  // With this much room over its head, the shortened hull can cross uneven ground (m).
  constexpr float headroom = 0.05F;
  const float full = body.height();
  body.set_height(min(full, 2 * body.radius()));
  const Depenetration freed = depenetrate(body, feet, was_stuck);
  // A gap that is lower than the hull is wide takes a narrower hull too, down to a third of the width.
  constexpr int max_shrinks = 4;
  constexpr float shrink_factor = 0.75F;
  for (int shrinks = 0; freed.stuck && body.set().overlap(body.at(feet)); ++shrinks) {
    if (shrinks == max_shrinks) {
      return false;
    }
    body.scale(shrink_factor);
  }
  feet = freed.feet;
  const float shortest = body.height();
  const float room = (full - shortest) * body.sweep(feet, vertical(full - shortest)).fraction;
  body.set_height(shortest + max(room - headroom, 0));
  return true;
}

}  // namespace surefoot::detail
