#include "motor/support.hpp"

#include "motor/footing.hpp"
#include "motor/ledge.hpp"
#include "motor/long_body/contacts.hpp"
#include "motor/planes.hpp"
#include "motor/slide.hpp"

namespace surefoot::detail {
namespace {

/// The direction in which the hull slides off a surface that is not standable.
Float3 way_off(const MotorBody& body, Float3 feet, const LocalHit& hit) {
  Float3 away = horizontal(hit.normal);
  if (is_level(hit.normal)) {
    body.set().describe({hit.point, hit.point}, {.only = hit.piece.owner.id}, [&](const Collider& collider) {
      away = horizontal(feet - body.set().to_local(collider.pose.position));
    });
  }
  return length(away) > tolerance::square ? normalized(away) : Float3{1, 0, 0};
}

/// Decides whether one contact supports a hull that rests on it.
void classify_contact(const MotorBody& body, Float3 feet, const LocalHit& hit, Support& support) {
  feet = feet_at_contact(body, feet, hit);
  support.found = true;
  support.normal = support.floor = hit.normal;
  support.point = hit.point;
  support.piece = hit.piece;
  if (!hit.piece.owner.standable) [[unlikely]] {
    support.slip = body.walkable(hit.normal) ? way_off(body, feet, hit) : Float3{};
  } else if (!hit.flush()) {
    classify_corner(body, feet, hit, support);
  } else if (body.walkable(hit.normal)) {
    support.walkable = true;
    if (body.sensor().footing == Footing::point) {
      apply_point_footing(body, feet, hit, support);
    }
  } else if (is_part_of_a_step(body, feet, hit)) {
    support.walkable = true;
    support.normal = support.floor = up;
  }
}

/// Slides a copy of the hull a little way down from a contact that does not support it. The copy may reach
/// ground at once, as at the foot of a bank, or be wedged and unable to descend.
class TrialSlide {
 public:
  TrialSlide(const MotorBody& body, Float3 feet, const LocalHit& first, Support& support)
      : body_{body}, start_{feet}, feet_{feet}, slip_{support.slip}, first_{first}, support_{support} {
    planes_.add(first.normal);
  }

  void run() { collide_and_slide(body_, feet_, *this); }

  Float3 next_move(float /*left*/) {
    // A level top that is not standable supports the hull only if walls keep it from slipping off.
    if (const Float3 off = planes_.slide(slip_); is_level(first_.normal) && length(off) > min_slip) {
      // The slip follows the walls, or a push along one of them could cancel it.
      support_.slip = planes_.size() > 1 ? normalized(horizontal(off)) : slip_;
      return off * sweep_length;
    }
    const Float3 way = planes_.way_down();
    const Float3 floor = planes_.equivalent_floor();
    if (planes_.size() > 1 ? body_.walkable(floor) : way.y() == 0 && first_.piece.owner.standable) {
      wedge(floor);
      return {};
    }
    return way.y() < 0 ? way * sweep_length : Float3{};
  }

  bool on_hit(const LocalHit& hit) {
    if (sweep_length * hit.fraction > max_slide || !planes_.add(hit.normal)) {
      return false;
    }
    Support other;
    if (hit.normal.y() > tolerance::square) {
      classify_contact(body_, feet_, hit, other);
    }
    if (other.walkable) {
      rest_on(other);
    }
    return !other.walkable && planes_.size() <= max_planes;
  }

 private:
  /// A hit that is further away than this does not count (m).
  static constexpr float max_slide = 4e-3F;
  /// An edge beside the path is hit only once the hull is some way into it, so the sweep is as long as a slow
  /// tick's fall from rest. Otherwise a tapering crack could stop that fall and not support the hull (m).
  static constexpr float sweep_length = 0.05F;
  /// A slip is blocked if walls leave less than this share of it.
  static constexpr float min_slip = 0.1F;
  static constexpr unsigned max_planes = 4;

  void wedge(Float3 floor) {
    support_.slip = way_out_of_a_wedge(body_, feet_, first_);
    if (length_squared(support_.slip) == 0) {
      support_.walkable = support_.wedged = true;
      support_.normal = support_.floor = floor;
      rest_on(support_);
    }
  }

  void rest_on(Support rest) {
    rest.drop = support_.drop + start_.y() - feet_.y();
    rest.shift = horizontal(feet_ - start_);
    support_ = rest;
  }

  const MotorBody& body_;
  Float3 start_;
  Float3 feet_;
  Float3 slip_;
  const LocalHit& first_;
  Support& support_;
  Planes planes_;
};

}  // namespace

Support find_first_support(const MotorBody& body, Float3 feet, const SupportSearch& search) {
  const LocalHit hit = body.sweep(feet, vertical(-search.reach));
  const float drop = search.reach * hit.fraction;
  Support support;
  if (hit) {
    classify_contact(body, feet - vertical(drop), hit, support);
    // A hull that has sunk into a face by rounding comes up again, slowly enough to need no sweep.
    const bool sunk = hit.on_face && unlikely(hit.gap < -tolerance::touch) && support.walkable;
    support.drop = sunk ? max(hit.gap, -2 * tolerance::touch) : drop;
  }
  // A hull that rests on a walkable face has no edge to look for.
  if (unlikely(body.sensor().footing == Footing::flat) &&
      !(support.walkable && drop < tolerance::resting && hit.flush())) {
    apply_flat_footing(body, feet, hit, search, support);
  }
  if (hit && unlikely(!support.walkable) &&
      !(hit.piece.owner.standable && length_squared(support.slip) > 0)) {
    TrialSlide{body, feet - vertical(drop), hit, support}.run();
  }
  return support;
}

}  // namespace surefoot::detail
