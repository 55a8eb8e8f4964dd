#include "motor/squeeze.hpp"

namespace surefoot::detail {

Squeeze::Squeeze(const MotorBody& body, Vec3 position) : body_{body}, position_{position} {
  NearSet& set = body.set();
  const Volume hull = body.at(set.start_at(position));
  for (LocalOverlap overlap = set.overlap(hull); overlap && overlaps_.push(overlap);
       overlap = set.overlap(hull)) {
    ids_.push(overlap.piece.owner.id);
    set.ask({.without = crushers()});
  }
  set.ask({});
}

LocalHit Squeeze::solid_toward(Float3 direction) const {
  NearSet& set = body_.set();
  set.ask({.without = crushers()});
  // A foot may stand a little clear of its floor, and a crushed hull may have slid along a slanted wall.
  const LocalHit hit = body_.sweep(set.start_at(position_), direction * (body_.radius() / 2));
  set.ask({});
  return hit;
}

ColliderId Squeeze::backstop() const {
  SUREFOOT_ASSERT(!ids_.empty());
  for (const Float3 direction : {overlaps_[0].normal, -overlaps_[0].normal}) {
    if (const LocalHit hit = solid_toward(direction)) {
      return hit.piece.owner.id;
    }
  }
  return ids_.size() > 1 ? ids_[1] : no_collider;
}

bool Squeeze::leads_to_far_side(Float3 way_out) const {
  // A surface at a shallower angle than 30 degrees to the way out is beside the hull, not behind it.
  constexpr float min_opposition = 0.5F;
  const Float3 way = normalized(way_out);
  const LocalHit behind = solid_toward(-way);
  return behind && dot(behind.normal, way) > min_opposition;
}

void Squeeze::find_limits(bool grounded) {
  // A normal that leans less than this from vertical (as a sine) does not stop a level move.
  constexpr float min_slant = 1e-3F;
  for (const LocalOverlap& overlap : overlaps_) {
    const Float3 normal = grounded ? horizontal(overlap.normal) : overlap.normal;
    if (length(normal) > min_slant) {
      limits_.add(normalized(normal));
      if (leads_to_far_side(overlap.normal)) {
        limits_.add(-normalized(normal));
      }
    }
    // From inside a solid, the shortest way out says nothing of where the hull came in.
    if (overlap.buried) {
      limits_.add(up);
      limits_.add(-up);
    }
  }
}

bool Squeeze::allows(Vec3 position) const {
  if (position == position_) {
    return true;
  }
  NearSet& set = body_.set();
  const Float3 start = set.start_at(position_);
  const Float3 end = set.to_local(position);
  bool allowed = true;
  for (std::size_t i = 0; i < ids_.size() && allowed; ++i) {
    set.ask({.only = ids_[i]});
    allowed = set.overlap(body_.at(end)).depth <= overlaps_[i].depth + tolerance::touch &&
              (overlaps_[i].buried || !body_.ray(body_.at(start).centre, end - start));
  }
  set.ask({});
  return allowed;
}

}  // namespace surefoot::detail
