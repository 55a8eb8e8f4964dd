#include "motor/depenetrate.hpp"

#include "motor/half_spaces.hpp"

namespace surefoot::detail {
namespace {

/// A way out that is longer than this is not looked for (m).
constexpr float max_distance = 24;

/// Whether the hull's centre would cross anything but the solid that it is leaving.
bool crosses_a_surface(const MotorBody& body, Float3 from, Float3 shift, ColliderId leaving) {
  NearSet& set = body.set();
  const Question before = set.question();
  Question question = before;
  question.without = leaving != no_collider ? std::span<const ColliderId>{&leaving, 1} : before.without;
  set.ask(question);
  // The ray stops short, because the centre may start in the very surface that it is moved off.
  const Float3 short_of = shift - normalized(shift) * min(tolerance::inside, length(shift));
  const LocalHit hit = body.ray(body.at(from + shift).centre, -short_of);
  set.ask(before);
  return hit && !hit.piece.owner.one_way;
}

bool rises_through_a_roof(const MotorBody& body, Float3 feet, Float3 shift) {
  const LocalHit hit = body.ray(feet + vertical(tolerance::edge_outset), shift);
  return hit && hit.normal.y() < -tolerance::upright;
}

}  // namespace

Depenetration depenetrate(const MotorBody& body, Float3 feet, WayOut way) {
  const float furthest = way == WayOut::any ? max_distance : body.radius();
  Depenetration freed{feet};
  HalfSpaces limits;
  Float3 shift{};
  ColliderId buried_in = no_collider;
  while (length(shift) < furthest) {
    const LocalOverlap overlap = body.set().overlap(body.at(feet + shift));
    if (!overlap) {
      if (freed.depth > 0 && (crosses_a_surface(body, feet, shift, buried_in) ||
                              (way == WayOut::under_roof && rises_through_a_roof(body, feet, shift)))) {
        break;
      }
      freed.feet = feet + shift;
      return freed;
    }
    const Owner& owner = overlap.piece.owner;
    if (freed.depth == 0) {
      freed.depth = overlap.depth;
      buried_in = overlap.buried ? owner.id : no_collider;
    }
    if (owner.moved && freed.mover == no_collider) {
      freed.mover = owner.id;
    } else if (owner.id != freed.mover && freed.other == no_collider) {
      freed.other = owner.id;
    }
    const bool has_room = limits.push({widen(overlap.normal), overlap.depth + dot(overlap.normal, shift)});
    const std::optional<Vec3> solved = has_room ? limits.solve({}) : std::nullopt;
    if (!solved) {
      break;
    }
    shift = to_float(*solved);
  }
  freed.stuck = true;
  return freed;
}

bool shorten_to_fit(MotorBody& body, Float3& feet, WayOut way) {
  // With this much room over its head, the shortened hull can cross uneven ground (m).
  constexpr float headroom = 0.05F;
  const float full = body.height();
  body.set_height(min(full, (body.is_long() ? 3.0F : 2.0F) * body.radius()));
  const Depenetration freed = depenetrate(body, feet, way);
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
