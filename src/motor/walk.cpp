#include <optional>

#include "motor/ledge.hpp"
#include "motor/motion.hpp"
#include "motor/planes.hpp"

// A move on the ground keeps its level part and takes its height from the floor: along ramps, up steps, and
// then down onto whatever is below.
namespace surefoot::detail {
namespace {

/// Two unit normals with a greater dot product are those of one surface.
constexpr float same_direction = 0.9999F;

class Stride {
 public:
  Stride(const MotorBody& body, Motion& motion, bool may_step)
      : body_{body},
        motion_{motion},
        start_{motion.feet},
        walls_{motion.support.floor},
        may_step_{may_step} {}

  /// Returns the share of the wish that is left for the next stride.
  float advance(Float3 wish) {
    float left = 1;
    for (int slide = 0; slide < max_slides; ++slide) {
      const Float3 level = walls_.slide(wish * left);
      if (length_squared(level) < tolerance::least_move * tolerance::least_move) {
        if (enter_groove(wish)) [[unlikely]] {
          continue;
        }
        return 0;
      }
      const Float3 move = at_height(level, rise_along(walls_.floor(), level));
      const LocalHit hit = body_.sweep(motion_.feet, move);
      motion_.feet = motion_.feet + move * hit.fraction;
      if (!hit) {
        return 0;
      }
      left *= 1 - hit.fraction;
      if (get_over(hit)) {
        continue;
      }
      // What is no step from the last floor may be one from this step's top.
      if (lift_ > 0 && length(horizontal(motion_.feet - lifted_at_)) > tolerance::edge_outset) [[unlikely]] {
        return left;
      }
      if (!walls_.add(hit.normal)) {
        return 0;
      }
      motion_.touch(body_, hit);
    }
    motion_.result.limited = true;
    return 0;
  }

  /// Comes down onto the ground. False when a step or a groove led to nowhere to stand.
  bool settle() {
    const Float3 travel = horizontal(motion_.feet - start_);
    const bool moved = length_squared(travel) > 0;
    if (!moved) {
      motion_.feet = start_;
      lift_ = 0;
    }
    Support support = find_support(body_, motion_.feet, {lift_ + body_.probe_distance(), 0, true});
    if (!support.found && moved) [[unlikely]] {
      support = look_further_down(length(travel));
    }
    if ((lift_ > 0 || in_groove_) && !support.walkable) [[unlikely]] {
      return false;
    }
    if (!moved && abs(support.drop) < tolerance::resting) {
      support.drop = 0;  // At rest, nothing moves the feet by a little.
    }
    deflect_velocities();
    if (!support.walkable || launches_off(support)) [[unlikely]] {
      motion_.support = support.drop <= body_.probe_distance() ? support : Support{};
      motion_.grounded = false;
      return true;
    }
    const Float3 floor_before = motion_.support.floor;
    motion_.stand_on(support);
    count_step(floor_before);
    return true;
  }

 private:
  [[nodiscard]] float floor_height_at(Float3 point) const {
    const Support& ground = motion_.support;
    return ground.point.y() + rise_along(ground.floor, point - ground.point);
  }

  /// Turns the move up a ramp or lifts the hull onto a step, if the obstacle is either.
  bool get_over(const LocalHit& hit) {
    const float floor_height = floor_height_at(hit.point);
    // A box meets a rising edge a little higher after each lift, so lifts to the point of contact never clear
    // it.
    const bool edge_rises = body_.is_box() && lift_ > 0 && dot(hit.normal, last_obstacle_) > same_direction;
    last_obstacle_ = hit.normal;
    if (body_.walkable(hit)) {
      if (!hit.flush()) {
        // The round foot would roll over a kerb that is higher than a step.
        if (hit.point.y() > floor_height + body_.step_height() &&
            !floor_below(body_, hit.point, normalized(horizontal(hit.normal)))) {
          return false;
        }
        if (!edge_rises && lift_to(hit.point.y())) {
          return true;
        }
      }
      walls_.set_floor(hit.normal);
      return true;
    }
    const std::optional<float> top =
        may_step_ ? step_top(body_, motion_.feet, hit, floor_height) : std::nullopt;
    return top && ((!edge_rises && lift_to(*top)) ||
                   (*top > floor_height + tolerance::resting &&
                    lift_to(floor_height + body_.step_height() - tolerance::step_margin)));
  }

  /// Where the floor sinks between walls that bear the hull, their crease is the floor from there on. One
  /// that rises is not, or a passage that narrows between leaning walls would lift the hull.
  bool enter_groove(Float3 wish) {
    if (!may_step_ || in_groove_ || walls_.floor().y() == 1) {
      return false;
    }
    const Float3 way = walls_.crease(wish);
    if (way.y() > tolerance::square || dot(way, walls_.floor()) < tolerance::square) {
      return false;
    }
    walls_.set_floor(normalized(up - way * way.y()));
    in_groove_ = true;
    return true;
  }

  /// Lifting no higher than the step needs lets the hull pass under a low ceiling.
  bool lift_to(float height) {
    const float wanted = height + tolerance::step_margin - motion_.feet.y();
    if (!may_step_ || wanted < tolerance::edge_slop) {
      return false;
    }
    const float gained = wanted * body_.sweep(motion_.feet, vertical(wanted)).fraction;
    if (gained < tolerance::edge_slop) {
      return false;
    }
    motion_.feet += vertical(gained);
    lift_ += gained;
    lifted_at_ = motion_.feet;
    walls_.set_floor(up);
    return true;
  }

  /// The snap is measured floor to floor, so a round foot that has sunk over an edge gains nothing by it.
  [[nodiscard]] Support look_further_down(float travel) const {
    const float lowest = motion_.support.point.y() - static_cast<float>(body_.settings().snap_distance) -
                         travel * body_.steepest_gradient() - tolerance::step_margin;
    const float reach =
        min(motion_.feet.y() - lowest + body_.radius(), static_cast<float>(tolerance::local_range));
    if (reach <= 0) {
      return {};
    }
    const Support support = find_support(body_, motion_.feet, {reach, 0, true});
    const float floor_height = max(support.point.y(), motion_.feet.y() - support.drop);
    return support.walkable && floor_height >= lowest ? support : Support{};
  }

  void deflect_velocities() {
    const Float3 floor = motion_.support.floor;
    const bool launch = body_.settings().ramp_launch;
    if (!walls_.empty() || launch || motion_.velocity.y() != 0 || motion_.momentum.y() != 0) {
      motion_.deflect([&](Float3 v) {
        const Float3 level = walls_.slide(horizontal(v));
        return at_height(level, launch ? rise_along(floor, level) : 0);
      });
    }
  }

  [[nodiscard]] bool launches_off(const Support& support) {
    if (!body_.settings().ramp_launch || motion_.judge_by_displacement) {
      return false;
    }
    // The velocity here is already relative to the ground.
    if (motion_.velocity.y() > 0 &&
        dot(motion_.velocity, support.floor) > static_cast<float>(body_.sensor().leave_speed)) {
      return true;
    }
    motion_.deflect([&](Float3 v) { return at_height(v, rise_along(support.floor, v)); });
    return false;
  }

  /// A change of height that neither floor's slope explains was a step.
  void count_step(Float3 floor_before) {
    const Float3 moved = motion_.feet - start_;
    if (moved.y() == 0 && floor_before.y() == 1) {
      return;
    }
    const float before = rise_along(floor_before, moved);
    const float after = rise_along(motion_.support.floor, moved);
    const float stepped = moved.y() - clamp(moved.y(), min(before, after), max(before, after));
    if (abs(stepped) > 4 * tolerance::touch) {
      motion_.result.stepped += stepped;
    }
  }

  const MotorBody& body_;
  Motion& motion_;
  Float3 start_;
  Walls walls_;
  bool may_step_;
  bool in_groove_ = false;
  float lift_ = 0;
  Float3 lifted_at_{};
  Float3 last_obstacle_{};
};

}  // namespace

float walk(const MotorBody& body, Motion& motion, Float3 wish) {
  const Float3 start = motion.feet;
  const std::uint8_t contacts = motion.result.contact_count;
  for (bool may_step = true;; may_step = false) {
    Stride stride{body, motion, may_step};
    const float left = stride.advance(wish);
    if (stride.settle()) {
      return left;
    }
    motion.feet = start;
    motion.result.contact_count = contacts;
  }
}

}  // namespace surefoot::detail
