#include "abilities/moves.hpp"

namespace surefoot {
namespace {

/// A surface is a wall, and does not block a rise, if the downward part of its normal is less than this.
constexpr double min_overhang = 0.05;
/// The number of bisection steps. The nudge is longer than necessary by at most 1/64 of the reach.
constexpr int refinements = 6;
/// This margin lets the nudge clear an overlap of exactly the reach (m).
constexpr double clearance = 0.002;

class CornerNudge final : public Ability {
 public:
  CornerNudge() {
    // The priority is above the jumps', so that this ability sees the speed that they have set.
    keys.priority = 58;
    keys.concurrent = true;
    traits.needs_air = true;
  }

  void declare(Fields& fields) override {
    fields.number("reach", reach_, "radii", {0, 2}, "The furthest that the hull is moved aside.");
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    return finished(context) ? Refusal{Reason::not_rising} : Refusal{};
  }
  [[nodiscard]] bool finished(const Context& context) const override {
    return context.grounded() || context.vertical_speed() <= 0;
  }

  void update(Context& context, Motion& motion) const override {
    const Vec3 up = context.up();
    const double rise = context.vertical_speed() * context.dt();
    if (rise <= 0 || motion.position || context.held()) {
      return;
    }
    const auto hit = context.probe().sweep(context.hull(), context.position(), up * rise);
    if (!hit || dot(hit->normal, up) > -min_overhang) {
      return;
    }
    // For a round hull, the contact normal gives the way out. For a box it does not, so the frame's axes are
    // tried too.
    std::optional<Vec3> best;
    for (const Vec3 way : {normalized(without(hit->normal, up)), context.from_local({1, 0, 0}, 0),
                           context.from_local({-1, 0, 0}, 0), context.from_local({0, 0, 1}, 0),
                           context.from_local({0, 0, -1}, 0)}) {
      const auto nudge =
          way != Vec3{} && !opposes(motion.wish, way) ? shortest(context, way, rise) : std::nullopt;
      best = nudge && (!best || length_squared(*nudge) < length_squared(*best)) ? nudge : best;
    }
    if (best) {
      context.set_position(context.position() + *best);
      context.raise({EventType::custom, links.name, length(*best), hit->surface.collider});
    }
  }

 private:
  /// Whether a direction is within 60 degrees of opposite to the input.
  static bool opposes(Vec3 wish, Vec3 way) { return dot(normalized(wish), way) < -0.5; }

  [[nodiscard]] std::optional<Vec3> shortest(const Context& context, Vec3 way, double rise) const {
    const Hull hull = context.hull();
    // A round head is past the corner only once its widest part is.
    const Vec3 climb = context.up() * (rise + (hull.shape == HullShape::box ? 0 : hull.radius));
    const auto clears = [&](double distance) {
      return !context.probe().sweep(hull, context.position() + way * distance, climb);
    };
    double enough = reach_ * hull.radius + clearance;
    if (const auto wall = context.probe().sweep(hull, context.position(), way * enough)) {
      enough *= wall->fraction;
    }
    if (!clears(enough)) {
      return std::nullopt;
    }
    double too_little = 0;
    for (int i = 0; i < refinements; ++i) {
      const double middle = (too_little + enough) / 2;
      (clears(middle) ? enough : too_little) = middle;
    }
    return way * enough;
  }

  double reach_ = 1;
};

}  // namespace

AbilityKind corner_nudge_kind() {
  return ability_kind<CornerNudge>(
      "corner_nudge", "Moves a rising character round a ceiling's corner that it would just clip.");
}

}  // namespace surefoot
