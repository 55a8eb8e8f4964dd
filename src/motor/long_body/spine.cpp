#include "motor/long_body/spine.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// The trunk is tested for overlap after an end has moved by at most this many radii, so it passes nothing.
constexpr float max_unswept = 0.25F;

}  // namespace

Spine::Spine(NearSet& set, const Motor& motor, Vec3 position)
    : body_{set, motor},
      leg_motor_{motor_of_an_end(body_)},
      leg_{set, leg_motor_},
      origin_{position},
      first_pitch_{set.attitude().pitch},
      first_{set.start_at(position), horizontal(set.heading()), set.heading().y() * half_length()},
      place_{first_} {}

Vec3 Spine::position() const { return origin_ + body_.set().direction_to_world(place_.feet - first_.feet); }

double Spine::pitch() const {
  return place_.rise == first_.rise ? first_pitch_ : atan2_degrees(place_.rise, half_length());
}

void Spine::put(const Place& place) {
  place_ = place;
  body_.set().set_attitude(body_.set().attitude(), at_height(place.forward, place.rise / half_length()));
}

void Spine::raise(End end, float by) {
  put({place_.feet + vertical(by / 2), place_.forward, place_.rise + end * by / 2});
}

float Spine::room_to_lower(End end) const {
  return 2 * (half_length() * tolerance::max_spine_gradient + place_.rise * end);
}

/// Ground is within an end's reach if walkable stairs could lead down to it from the other end.
Support Spine::sense(End end) const {
  const float reach =
      min(2 * (half_length() * body_.max_gradient() + place_.rise * end) + body_.step_height(),
          static_cast<float>(tolerance::local_range));
  Support ground = find_first_support(leg_, feet(end), {body_.probe_distance(), 0, true});
  if (!ground.found && reach > body_.probe_distance()) {
    ground = find_first_support(leg_, feet(end), {reach, 0, true});
  }
  // An end cannot slide the last millimetres down a steep face by itself.
  if (ground.walkable && length_squared(ground.shift) > 0) {
    ground.drop *= leg_.sweep(feet(end), vertical(-ground.drop)).fraction;
  }
  ground.drop = max(ground.drop, 0);
  return ground;
}

void Spine::settle(const PerEnd<float>& lowest, float min_gap, float slope_drop) {
  ground_ = {sense(front_end), sense(back_end)};
  is_held_up_ = {};
  const auto floor_height = [&](End end) {
    return ground_[end].walkable ? feet(end).y() - ground_[end].drop
                                 : -static_cast<float>(limits::max_hull_height * 4);
  };
  const float difference = floor_height(front_end) - floor_height(back_end);
  const End upper = difference >= 0 ? front_end : back_end;
  for (const End end : {upper, -upper}) {
    float allowed = feet(end).y() - lowest[end];
    allowed += ground_[end].drop < allowed + body_.step_height() + tolerance::edge_backoff ? slope_drop : 0;
    // An end is not left just above its ground, or the next move could snap the whole body down by that much.
    const bool arrives = ground_[end].drop < allowed + tolerance::edge_backoff;
    const float distance = min(arrives ? ground_[end].drop : allowed, room_to_lower(end));
    // If the trunk lies on an edge, the end on the higher ground stays planted, and the other end hangs.
    if (ground_[end].walkable && distance > min_gap) {
      lower(end, distance, end == upper && abs(difference) > body_.radius() / 4);
    }
  }
}

bool Spine::is_supported(End end) const {
  return ground_[end].walkable && !(is_held_up_[end] && ground_[end].drop > body_.step_height());
}

void Spine::lower(End end, float distance, bool may_pivot) {
  const PerEnd<float> start{feet(front_end).y(), feet(back_end).y()};
  const int parts = 1 + static_cast<int>(distance / (max_unswept * body_.radius()));
  const float part = distance / static_cast<float>(parts);
  for (int i = 0; i < parts && !is_held_up_[end]; ++i) {
    const Place before = place_;
    const float height = feet(end).y();
    raise(end, -min(part, room_to_lower(end)));
    // A gain that is smaller than this is dropped, so that a body that lies on its trunk comes to rest.
    if (!clear_the_trunk(end, may_pivot) ||
        (is_held_up_[end] && height - feet(end).y() < tolerance::resting)) {
      put(before);
      is_held_up_[end] = true;
    }
  }
  for (const End each : {front_end, back_end}) {
    ground_[each].drop += feet(each).y() - start[each];
  }
}

/// Takes the trunk out of whatever it has been lowered into, by raising the other end or else this one again.
bool Spine::clear_the_trunk(End end, bool may_pivot) {
  constexpr int max_rounds = 4;
  // The trunk does not pivot about a contact that is more than this share of the way to the end.
  constexpr float max_pivot_share = 0.8F;
  constexpr float min_lever = 0.05F;
  for (int round = 0; round < max_rounds; ++round) {
    const TrunkOverlap overlap = overlap_trunk(body_.set(), volume(), 1.25F * tolerance::edge_slop);
    if (!overlap || overlap.normal.y() < min_lever) {
      return overlap.depth <= tolerance::overlap || !collides_fully(body_.settings());
    }
    const float lift = overlap.depth / overlap.normal.y();
    const float share = (1 + end * overlap.station) / 2;
    if (const float pivot = lift / max(1 - share, min_lever);
        may_pivot && share < max_pivot_share && pivot < min(body_.radius(), room_to_lower(end)) &&
        !leg_.sweep(feet(-end), vertical(pivot))) {
      raise(-end, pivot);
    } else {
      raise(end, lift / max(share, min_lever));
      is_held_up_[end] = true;
    }
  }
  return false;
}

void Spine::level_out(double degrees) {
  const Place before = place_;
  const SinCos wanted = sin_cos_degrees(pitch() - std::clamp(pitch(), -degrees, degrees));
  const float limit = max_unswept * body_.radius();
  const float rise = static_cast<float>(wanted.sin / wanted.cos) * half_length();
  const float change = clamp(rise - before.rise, -limit, limit);
  // The end that comes down is swept too, because only a sweep meets a one-way platform.
  if (leg_.sweep(feet(before.rise > 0 ? front_end : back_end), vertical(-abs(change)))) {
    return;
  }
  put({before.feet, before.forward, abs(change) < limit ? rise : before.rise + change});
  if (collides_fully(body_.settings()) && overlap_surfaces(body_.set(), volume())) {
    put(before);
  }
}

}  // namespace surefoot::detail
