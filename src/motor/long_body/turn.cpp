// A long body turns in steps that are too short for any part of it to pass through a surface. After each
// step it is shifted out of whatever it has swung into. A step that leaves it no room is undone.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "motor/half_spaces.hpp"
#include "motor/ledge.hpp"
#include "motor/long_body/spine.hpp"

namespace surefoot {
namespace detail {
namespace {

/// In one step, each end swings by at most this many radii.
constexpr double max_swing = 0.25;
/// The body shifts at most this many times as far as its ends swing.
constexpr float max_shift_per_swing = 2;

class Turn {
 public:
  Turn(NearSet& set, const Motor& motor, Vec3 position, bool grounded)
      : spine_{set, motor, position}, body_{spine_.body()}, grounded_{grounded} {}

  TurnResult run(double from, double to) {
    // A step that is blocked is tried again at half its size, this many times.
    constexpr int max_halvings = 4;
    const double max_step = max_swing * body_.radius() / spine_.half_length() * (180 / std::numbers::pi);
    double yaw = from;
    bool limited = body_.set().overlap(spine_.volume()).depth > tolerance::inside;
    while (yaw != to && !limited) {
      const double left = wrap_degrees(to - yaw);
      double step = std::clamp(left, -max_step, max_step);
      for (int halvings = 0; halvings <= max_halvings; ++halvings, step /= 2) {
        const double next = step == left ? to : wrap_degrees(yaw + step);
        if (try_step(next)) {
          yaw = next;
          break;
        }
        limited = true;
      }
    }
    return {spine_.position(), {yaw, spine_.pitch()}, limited};
  }

 private:
  bool try_step(double yaw) {
    const Spine::Place before = spine_.place();
    const PerEnd<Float3> start{spine_.feet(front_end), spine_.feet(back_end)};
    const SinCos turn = sin_cos_degrees(yaw);
    const Float3 forward = to_float({-turn.sin, 0, -turn.cos});
    const Float3 swing = (forward - before.forward) * spine_.half_length();
    spine_.put({before.feet, forward, before.rise});
    for (const End end : {front_end, back_end}) {
      spine_.raise(end, grounded_ ? climb(start[end], swing * end) : 0);
    }
    for (const End end : {front_end, back_end}) {
      spine_.raise(end, max(-spine_.room_to_lower(end), 0));
    }
    if (!make_room(max_shift_per_swing * length(swing) + tolerance::inside)) {
      spine_.put(before);
      return false;
    }
    if (grounded_) {
      const float drop = 2 * length(swing) * body_.max_gradient();
      spine_.settle({start.front.y() - drop, start.back.y() - drop}, 2 * tolerance::touch);
      keep_to_the_ground();
    }
    return true;
  }

  /// How far an end must rise to swing onto a slope or a step. It is 0 if the end meets a wall, or nothing.
  [[nodiscard]] float climb(Float3 feet, Float3 swing) const {
    const MotorBody& leg = spine_.leg();
    const LocalHit hit = leg.sweep(feet, swing);
    if (!hit) {
      return 0;
    }
    float wanted = length(swing) * leg.max_gradient();
    if (!leg.is_floor(hit)) {
      const float floor = floor_below(leg, hit.point, normalized(horizontal(hit.normal))).value_or(feet.y());
      const std::optional<float> top = step_top(leg, feet, hit, floor);
      if (!top) {
        return 0;
      }
      wanted = max(wanted, *top - feet.y());
    }
    wanted += tolerance::step_margin;
    const float lift = wanted * leg.sweep(feet, vertical(wanted)).fraction;
    const Float3 over = feet + vertical(lift);
    const Float3 end = over + swing * leg.sweep(over, swing).fraction;
    const Support ground = find_first_support(leg, end, {lift + tolerance::resting, 0, true});
    return ground.walkable ? clamp(lift - ground.drop, 0, lift) : 0;
  }

  /// Shifts the body out of every overlap. Floors lift it and everything else moves it sideways, so a turn
  /// neither slides it down a slope nor takes it up a steep face.
  bool make_room(float max_shift) {
    constexpr int max_rounds = 8;
    // A surface whose normal has a smaller part along the way out, such as a ceiling, cannot be shifted from.
    constexpr float min_gain = 0.1F;
    HalfSpaces limits;
    Float3 shift{};
    for (int round = 0; round < max_rounds && length(shift) <= max_shift; ++round) {
      const LocalOverlap overlap = overlap_surfaces(body_.set(), body_.at(spine_.place().feet + shift));
      if (!overlap) {
        spine_.shift(shift);
        return true;
      }
      const Float3 way = body_.walkable(overlap.normal) ? up : normalized(horizontal(overlap.normal));
      const float gain = dot(way, overlap.normal);
      limits.push({widen(way), overlap.depth / max(gain, min_gain) + dot(way, shift)});
      const std::optional<Vec3> solved = gain >= min_gain ? limits.solve({}) : std::nullopt;
      if (!solved) {
        break;
      }
      shift = to_float(*solved);
    }
    return false;
  }

  /// Snaps down if both ends have swung off what they stood on.
  void keep_to_the_ground() {
    const auto hovers = [&](End end) {
      return !spine_.ground(end).walkable || spine_.ground(end).drop > tolerance::resting;
    };
    if (hovers(front_end) && hovers(back_end)) {
      const auto reach = static_cast<float>(std::min(body_.settings().snap_distance, tolerance::local_range));
      const Support below =
          find_support(body_, spine_.place().feet, {reach + body_.probe_distance(), 0, true});
      spine_.shift(below.walkable ? at_height(below.shift, -below.drop) : Float3{});
    }
  }

  Spine spine_;
  const MotorBody& body_;
  bool grounded_;
};

}  // namespace
}  // namespace detail

TurnResult Motor::turn(Probe& probe, Vec3 position, double yaw, bool grounded) const {
  detail::NearSet& set = probe.set();
  const Attitude now = set.attitude();
  if (!detail::is_valid(hull) || !is_finite(position) || !is_finite(yaw)) {
    return {position, now, true};
  }
  if (!detail::is_long(hull) || !detail::collides_fully(settings)) {
    return {position, {wrap_degrees(yaw), now.pitch}};
  }
  const detail::AttitudeKeeper keeper{set};
  return detail::Turn{set, *this, position, grounded}.run(wrap_degrees(now.yaw), wrap_degrees(yaw));
}

}  // namespace surefoot
