#include "surefoot/presentation/inertializer.hpp"

#include "presentation/blend.hpp"

namespace surefoot::presentation {
namespace {

/// A critically damped spring that starts at rest is halfway home when its rate times the time is this.
constexpr double half_way = 1.678347;
/// When the same product is this, a ten-thousandth is left, and the blend ends.
constexpr double settled = 12;

/// The modified Rodrigues parameters of a rotation, which can be scaled and added without trigonometry.
Vec3 parameters_of(const Quat& q) { return Vec3{q.x, q.y, q.z} / (1 + q.w); }

Quat rotation_of(Vec3 p) {
  const double squared = length_squared(p);
  const double factor = 1 / (1 + squared);
  return {2 * p.x * factor, 2 * p.y * factor, 2 * p.z * factor, (1 - squared) * factor};
}

/// The same rotation, with the sign that is nearer to `other`.
Quat beside(const Quat& q, const Quat& other) { return dot(q, other) < 0 ? Quat{-q.x, -q.y, -q.z, -q.w} : q; }

}  // namespace

Inertializer::Inertializer(std::size_t bone_count)
    : springs_(bone_count), last_(bone_count), before_last_(bone_count) {}

void Inertializer::transition(double half_life) {
  is_pending_ = recorded_ > 0 && is_finite(half_life) && half_life > 0;
  rate_ = is_pending_ ? half_way / half_life : 0;
  time_left_ = 0;
}

void Inertializer::reset() {
  recorded_ = 0;
  time_left_ = 0;
  is_pending_ = false;
}

void Inertializer::start(std::span<const Pose> pose) {
  const double per_second = recorded_ > 1 && last_dt_ > 0 ? 1 / last_dt_ : 0;
  for (std::size_t i = 0; i < pose.size(); ++i) {
    const Quat back = inverse(pose[i].rotation);
    const Quat turn = beside(last_[i].rotation * back, {});
    const Vec3 now = parameters_of(turn);
    const Vec3 before = parameters_of(beside(before_last_[i].rotation * back, turn));
    springs_[i] = {
        {last_[i].position - pose[i].position, (last_[i].position - before_last_[i].position) * per_second},
        {now, is_finite(before) ? (now - before) * per_second : Vec3{}}};
    // A number that is not finite would pass from each blend to the next.
    for (Spring* spring : {&springs_[i].position, &springs_[i].rotation}) {
      *spring = is_finite(spring->offset) && is_finite(spring->velocity) ? *spring : Spring{};
    }
  }
  time_left_ = settled / rate_;
  is_pending_ = false;
}

void Inertializer::apply(std::span<Pose> pose, double dt) {
  pose = pose.first(std::min(pose.size(), springs_.size()));
  dt = is_finite(dt) ? std::max(dt, 0.0) : 0;
  if (is_pending_) {
    start(pose);
  }
  time_left_ -= dt;
  if (time_left_ > 0) {
    const double left = decay(rate_ * dt);
    for (std::size_t i = 0; i < pose.size(); ++i) {
      for (Spring* spring : {&springs_[i].position, &springs_[i].rotation}) {
        const Vec3 drive = (spring->velocity + spring->offset * rate_) * dt;
        *spring = {(spring->offset + drive) * left, (spring->velocity - drive * rate_) * left};
      }
      pose[i].position += springs_[i].position.offset;
      pose[i].rotation = rotation_of(springs_[i].rotation.offset) * pose[i].rotation;
    }
  }
  if (dt > 0 || recorded_ == 0) {
    last_.swap(before_last_);
    last_dt_ = dt;
    recorded_ = std::min(recorded_ + 1, 2);
  }
  std::copy(pose.begin(), pose.end(), last_.begin());
}

}  // namespace surefoot::presentation
