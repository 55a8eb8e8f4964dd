#include "motor/long_body/contacts.hpp"

#include "collision/long_body/trunk.hpp"
#include "motor/ledge.hpp"
#include "motor/support.hpp"

namespace surefoot::detail {
namespace {

Float3 spine_of(const MotorBody& body) { return body.set().heading() * body.shape().spine; }

/// A point's place along the spine in plan, from -1 at the back end's axis to 1 at the front end's.
float station_of(const MotorBody& body, Float3 feet, Float3 point) {
  return dot(horizontal(point - feet), body.set().heading()) / body.shape().spine;
}

/// Whether an end presses on something that is under the trunk, as when it follows the other end over an
/// edge.
bool is_between_the_ends(const MotorBody& body, Float3 feet, Float3 point, Float3 normal) {
  // The cosine of the angle, in plan, up to which the normal counts as pointing along the spine.
  constexpr float min_alignment = 0.7F;
  const float station = station_of(body, feet, point);
  const float alignment = dot(normalized(horizontal(normal)), body.set().heading());
  return abs(station) < 1 && (station > 0 ? alignment : -alignment) > min_alignment;
}

/// Lets the flat foot of either end hold the body above the support that its round bases have found.
void apply_flat_ends(const MotorBody& body, Float3 feet, const SupportSearch& search, Support& support) {
  const Motor motor = motor_of_an_end(body);
  const MotorBody end{body.set(), motor};
  const float free_drop = search.reach * body.sweep(feet, vertical(-search.reach)).fraction;
  for (const float side : {1.0F, -1.0F}) {
    Support held = find_first_support(end, feet + spine_of(body) * side,
                                      {search.reach, search.fallen, search.was_grounded});
    const bool is_higher = support.walkable ? held.drop < support.drop - tolerance::touch
                                            : held.drop < free_drop + tolerance::resting;
    if (held.walkable && !held.wedged && is_higher && length_squared(held.shift) == 0) {
      const bool may_rise =
          held.drop < 0 && search.rests_on == nullptr && !body.sweep(feet, vertical(-held.drop));
      held.drop = min(may_rise ? held.drop : max(held.drop, 0), free_drop);
      support = held;
    }
  }
}

}  // namespace

Float3 feet_of_slice(const MotorBody& body, Float3 feet, const LocalHit& hit) {
  if (hit.end != 0) {
    return feet + spine_of(body) * hit.end;
  }
  const float station = station_of(body, feet, hit.point + hit.normal * body.radius());
  return feet + spine_of(body) * station + vertical(belly_height(body.shape()));
}

float floor_before_step(const MotorBody& body, Float3 feet, const LocalHit& hit) {
  const float own = feet_at_contact(body, feet, hit).y();
  // An end may follow the other end up an edge that the trunk has already passed over.
  if (hit.end != 0 && is_between_the_ends(body, feet, hit.point, hit.normal)) {
    return max(own, feet.y() - spine_of(body).y() * hit.end);
  }
  // On stairs a round base sinks between the noses, so the tread in front of the obstacle may be higher.
  return max(own, floor_below(body, hit.point, normalized(horizontal(hit.normal))).value_or(own));
}

Support find_long_support(const MotorBody& body, Float3 feet, const SupportSearch& search) {
  // The point footing has its effect in the rule for an end over a drop.
  Motor round{present_hull(body), body.settings(), body.sensor()};
  round.ground.footing = Footing::round;
  Support support = find_first_support(MotorBody{body.set(), round}, feet, search);
  if (support.found && !support.walkable && support.piece.owner.standable &&
      is_between_the_ends(body, feet, support.point, support.normal)) {
    if (const auto top = floor_beside(body, feet, {.normal = support.normal, .point = support.point})) {
      support.walkable = true;
      support.normal = support.floor = top->normal;
    }
  }
  // A body at rest does not slide the last millimetres down a steep face that it has pitched on to.
  if (search.rests_on != nullptr && length_squared(support.shift) > 0) {
    support.shift = {};
    support.drop = support.drop > 0 ? support.drop * body.sweep(feet, vertical(-support.drop)).fraction : 0;
  }
  if (body.sensor().footing == Footing::flat) {
    apply_flat_ends(body, feet, search, support);
  }
  return support;
}

}  // namespace surefoot::detail
