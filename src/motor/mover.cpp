#include "motor/mover.hpp"

#include <algorithm>

#include "motor/depenetrate.hpp"

namespace surefoot::detail {
namespace {

/// While this object lives, the near set holds only one mover, and the hull has the orientation that it had
/// relative to that mover at the given time.
class MoverSpace {
 public:
  MoverSpace(const MotorBody& body, const Mover& mover, double time)
      : set_{body.set()}, mover_{mover}, frame_{set_.frame()} {
    lift_ = set_.direction_to_world(body.shape().centre);
    if (time != 1 && mover.from.rotation != mover.to.rotation) {
      turn_ = normalized(mover.to.rotation * inverse(mover.pose_at(time).rotation));
      set_.set_frame(turn_ * frame_);
    }
    set_.ask({.only = mover.id});
  }
  MoverSpace(const MoverSpace&) = delete;
  MoverSpace(MoverSpace&&) = delete;
  MoverSpace& operator=(const MoverSpace&) = delete;
  MoverSpace& operator=(MoverSpace&&) = delete;
  ~MoverSpace() {
    set_.set_frame(frame_);
    set_.ask({});
  }

  /// The hull does not turn with a mover, so the point that is carried is the hull's centre.
  [[nodiscard]] Vec3 feet(Vec3 world_feet, double time) const {
    return mover_.carry(world_feet + lift_, time, 1) - rotate(turn_, lift_);
  }
  [[nodiscard]] Vec3 direction_to_world(Vec3 direction) const { return rotate(inverse(turn_), direction); }

 private:
  NearSet& set_;
  const Mover& mover_;
  Quat frame_;
  Quat turn_{};
  Vec3 lift_{};
};

}  // namespace

double MoverSweep::max_turn() const {
  // The hull's ends then move under half a radius about its middle, and a chord is within 0.2% of its arc's
  // radius.
  constexpr double max_angle = 0.125;
  constexpr double min_angle = 1.0 / 64;
  return std::clamp<double>(body_.radius() / (body_.height() + 2 * body_.shape().spine), min_angle,
                            max_angle);
}

bool MoverSweep::overlaps(const Mover& mover, Vec3 feet, double time) const {
  const MoverSpace space{body_, mover, time};
  return probe_.overlap(body_.hull(), space.feet(feet, time)).has_value();
}

std::optional<Obstacle> MoverSweep::sweep(const Mover& mover, const Leg& leg) {
  was_wedged_ = false;
  const int pieces =
      std::max(1, static_cast<int>(std::ceil(mover.turn() * (leg.end - leg.start) / max_turn())));
  for (int piece = 0; piece < pieces; ++piece) {
    const double first = static_cast<double>(piece) / pieces;
    const double last = static_cast<double>(piece + 1) / pieces;
    const Leg part{leg.at(first), leg.at(last), leg.time_at(first), leg.time_at(last)};
    if (std::optional<Obstacle> met = sweep_straight(mover, part)) {
      met->limit.distance /= last;
      return Obstacle{first + met->share / pieces, last, met->limit, met->travel * pieces};
    }
  }
  return std::nullopt;
}

std::optional<Obstacle> MoverSweep::sweep_straight(const Mover& mover, const Leg& leg) {
  const MoverSpace space{body_, mover, leg.end};
  Vec3 from = space.feet(leg.from, leg.start);
  const Vec3 to = space.feet(leg.to, leg.end);
  if (mover.from.rotation == mover.to.rotation && length(to - from) < tolerance::min_move) {
    return std::nullopt;
  }
  // A sweep must start free, and a mover that tilts may have leaned into the hull.
  const Float3 start = body_.set().start_at(from);
  const Depenetration freed = depenetrate(body_, start, WayOut::near);
  if (freed.stuck) {
    was_wedged_ = true;
    return std::nullopt;
  }
  from += body_.set().direction_to_world(freed.feet - start);
  const std::optional<Hit> hit = probe_.sweep(body_.hull(), from, to - from);
  if (!hit) {
    return std::nullopt;
  }
  const Vec3 normal = normalized(hit->normal);
  const double depth = dot(from - to, normal) * (1 - hit->fraction);
  const HalfSpace limit{space.direction_to_world(normal), depth, mover.id, true, mover.one_way};
  return Obstacle{hit->fraction, 1, limit, length(to - from)};
}

}  // namespace surefoot::detail
