#include "abilities/parkour/vault_plan.hpp"

#include <algorithm>

#include "surefoot/movement.hpp"

namespace surefoot::parkour {
namespace {

using namespace traversal;

/// The limits of an obstacle's size include this much, so that one which is built to the limit counts (m).
constexpr double size_tolerance = 0.002;

class VaultPlanner {
 public:
  VaultPlanner(const Context& context, const VaultLimits& limits)
      : context_{context},
        limits_{limits},
        hull_{context.hull_after()},
        feet_{context.position()},
        up_{context.up()},
        gap_{wall_gap * context.scale()},
        heading_{context.has_move_input() && context.movement().keys.facing == Facing::view
                     ? normalized(context.wish())
                     : context.forward()},
        speed_{std::max(dot(context.velocity(), heading_), 0.0)} {}

  Refusal plan(VaultMemory& vault) {
    for (const auto stage : {&VaultPlanner::find_face, &VaultPlanner::find_top, &VaultPlanner::find_back}) {
      if (const Refusal refusal = (this->*stage)()) {
        return refusal;
      }
    }
    // A character that came slowly keeps the vault's own pace, as far as the move input asks for it.
    const double asked = dot(context_.wish(), heading_) * context_.movement().keys.speed;
    vault = {.grip = {top_.point, static_cast<float>(context_.yaw_of(heading_)), top_.surface.collider},
             .speed = static_cast<float>(std::max(speed_, std::min(asked, pace())))};
    return find_path(vault);
  }

 private:
  [[nodiscard]] double height_of(Vec3 point) const { return dot(point - feet_, up_); }
  /// The point this far along the heading, and this far above the feet.
  [[nodiscard]] Vec3 at(double along, double height) const { return feet_ + heading_ * along + up_ * height; }
  /// How far the character travels before its axis is `depth` behind the face.
  [[nodiscard]] double travel_to(double depth) const { return (face_distance_ + depth) / cosine_; }
  /// The floor behind must be at least this far below the top, or else it is part of the top.
  [[nodiscard]] double min_drop() const { return limits_.min_height / 2; }

  /// Walks ahead, so that whatever the character can step over or walk up is no obstacle.
  Refusal find_face() {
    const double lead = speed_ * limits_.lead_time * (context_.grounded() ? 1 : 0.5);
    const Vec3 ahead = heading_ * (limits_.reach + std::min(lead, probe_lengths.max));
    MoveRequest request{feet_, ahead, context_.state().foothold};
    if (!context_.grounded()) {
      // From the air, the obstacle is still measured from the floor.
      const Vec3 drop = up_ * -limits_.max_height;
      const auto floor = context_.probe().sweep(context_.hull(), feet_, drop);
      if (!floor) {
        return {Reason::not_grounded};
      }
      request = {feet_ + drop * floor->fraction, ahead};
    }
    const MoveResult walk = context_.motor().move(context_.probe(), request);
    floor_ = height_of(walk.position);
    const auto contacts = walk.contacts();
    const auto face = std::find_if(contacts.begin(), contacts.end(), [&](const Contact& contact) {
      return !walkable(context_, contact.normal) && !walkable(context_, -Vec3(contact.normal));
    });
    draw_line(context_, "vault.face", feet_, feet_ + ahead, face != contacts.end());
    if (face == contacts.end()) {
      return {Reason::no_obstacle};
    }
    obstacle_ = face->collider;
    out_ = normalized(without(face->normal, up_));
    cosine_ = -dot(out_, heading_);
    face_distance_ = dot(feet_ - face->point, out_);
    constexpr double cosine_rounding = 1e-4;
    const bool faces = cosine_ >= sin_cos_degrees(limits_.max_angle).cos - cosine_rounding;
    return faces ? Refusal{} : Refusal{Reason::not_facing_wall, obstacle_};
  }

  /// A ball as wide as the hull looks for an opening, from the greatest height down. It is then dropped on to
  /// the obstacle, so that it finds a picket or a rail that a ray could miss.
  Refusal find_top() {
    const Hull ball{HullShape::sphere, hull_.radius, 2 * hull_.radius};
    const double highest = floor_ + limits_.max_height + size_tolerance;
    const double near = std::max(travel_to(-hull_reach(context_, hull_, out_)), 0.0);
    const double far = travel_to(limits_.max_depth);
    const double step = std::max(full_height(hull_) - ball.height, limits_.max_height / 8);
    for (double level = highest; level > floor_; level -= step) {
      const auto blocker = context_.probe().sweep(ball, at(near, level), heading_ * (far - near));
      const double free = blocker ? near + (far - near) * blocker->fraction : far;
      const bool is_open = free >= travel_to(0) && !context_.probe().overlap(ball, at(near, level));
      draw_line(context_, "vault.opening", at(near, level), at(free, level), !is_open);
      if (is_open) {
        return drop_on_top(ball, level, free);
      }
    }
    // A ray gets through an opening that is too small for the hull.
    const bool is_tall = context_.probe().ray(at(near, highest), heading_ * (far - near)).has_value();
    return {is_tall ? Reason::too_high : Reason::no_clearance, obstacle_};
  }

  Refusal drop_on_top(const Hull& ball, double level, double far) {
    constexpr double max_samples = 16;
    const double near = travel_to(0);
    const int gaps = 1 + static_cast<int>(std::min((far - near) / ball.radius, max_samples));
    std::optional<Hit> top;
    for (int i = 0; i <= gaps; ++i) {
      const auto hit =
          context_.probe().sweep(ball, at(near + (far - near) * i / gaps, level), up_ * (floor_ - level));
      // Of several points at the same height, the nearest is where the hands go.
      if (hit && (!top || height_of(hit->point) > height_of(top->point) + size_tolerance)) {
        top = hit;
      }
    }
    if (!top || height_of(top->point) - floor_ < limits_.min_height - size_tolerance) {
      return {Reason::no_obstacle};
    }
    top_ = *top;
    if (height_of(top_.point) - floor_ > limits_.max_height + 2 * size_tolerance) {
      return {Reason::too_high, top_.surface.collider};
    }
    const bool is_allowed = limits_.tags.empty() || limits_.tags.intersects(top_.surface.tags);
    return is_allowed ? Refusal{} : Refusal{Reason::wrong_tag, top_.surface.collider};
  }

  Refusal find_back() {
    const double limit = limits_.max_depth + size_tolerance;
    const Vec3 behind = top_.point - out_ * (face_distance_ + limit - dot(feet_ - top_.point, out_));
    if (const auto more =
            cast_ray(context_, "vault.depth", behind + up_ * gap_, up_ * -(gap_ + min_drop()))) {
      return {Reason::too_deep, more->surface.collider};
    }
    const auto back =
        cast_ray(context_, "vault.depth", behind - up_ * std::min(gap_, min_drop()), out_ * limit);
    depth_ = back ? limit * (1 - back->fraction) : 0;
    return flies_over() ? Refusal{Reason::no_obstacle} : Refusal{};
  }

  /// Whether a character in the air will clear the obstacle anyway.
  [[nodiscard]] bool flies_over() const {
    const auto is_above_at = [this](double depth) {
      const double time = std::max(travel_to(depth), 0.0) / speed_;
      return (context_.vertical_speed() - context_.gravity() * time / 2) * time > height_of(top_.point);
    };
    return !context_.grounded() && speed_ > 0 && is_above_at(-hull_.radius) &&
           is_above_at(depth_ + hull_.radius);
  }

  /// Prefers a landing that keeps the speed, then a nearer one, and then no floor at all.
  Refusal find_path(VaultMemory& vault) const {
    const double clear = hull_reach(context_, hull_, out_) + gap_;
    const double crest = std::max(height_of(top_.point), 0.0) + gap_;
    const double run = pace() * (crest - floor_) / limits_.climb_speed;
    Refusal first;
    for (const double depth : {depth_, limits_.max_depth}) {
      const double past = travel_to(depth + clear);
      for (const double share : {1.0, 0.5, 0.0}) {
        const Vec3 above = at(past + run * share, crest);
        const Vec3 drop = up_ * (floor_ - limits_.max_height - crest);
        const auto floor = context_.probe().sweep(hull_, above, drop);
        if (floor && walkable(context_, floor->normal) && height_of(floor->point) < crest - min_drop()) {
          const Refusal refusal = try_path(vault, at(past, crest), above + drop * floor->fraction);
          if (!refusal) {
            vault.is_hurdle = 1;
            return {};
          }
          first = first ? first : refusal;
        }
      }
    }
    if (first || limits_.needs_floor) {
      return first ? first : Refusal{Reason::no_landing, obstacle_};
    }
    // With no floor, the character must be able to fall clear of the obstacle.
    const Vec3 past = at(travel_to(depth_ + clear), crest);
    const Refusal refusal = try_path(vault, past, past);
    const auto below = context_.probe().sweep(hull_, past, up_ * (floor_ - crest) / 2);
    return refusal || !below ? refusal : Refusal{Reason::no_landing, below->surface.collider};
  }

  [[nodiscard]] double pace() const { return std::max(speed_, limits_.min_speed); }

  Refusal try_path(VaultMemory& vault, Vec3 past, Vec3 end) const {
    const WallFrame frame{context_, vault.grip};
    const double near = std::max(travel_to(-hull_reach(context_, hull_, out_) - gap_), 0.0);
    const std::array stops{feet_, at(near, height_of(past)), past, end};
    VaultPath& path = vault.path;
    double time = 0;
    for (std::size_t i = 0; i < stops.size(); ++i) {
      path.stops[i] = narrow(frame.to_local(stops[i]));
      if (i > 0) {
        const Vec3 leg = stops[i] - stops[i - 1];
        time += std::max(dot(leg, heading_) / pace(), std::abs(dot(leg, up_)) / limits_.climb_speed);
        path.times[i - 1] = static_cast<float>(time);
      }
    }
    for (int i = 0; i < VaultPath::last_node; ++i) {
      const Vec3 from = frame.to_world(path.node(i));
      const Vec3 move = frame.to_world(path.node(i + 1)) - from;
      const auto hit = context_.probe().sweep(hull_, from, move);
      // The last piece ends on the floor.
      const bool is_blocked = hit && length(move) * (1 - hit->fraction) > size_tolerance;
      draw_line(context_, "vault.path", from, from + move, is_blocked);
      if (is_blocked) {
        draw_hull(context_, "vault.path", hull_, from + move * hit->fraction, true);
        return {Reason::no_clearance, hit->surface.collider};
      }
    }
    return context_.clearance(context_.hull_with(nullptr), end);
  }

  const Context& context_;
  const VaultLimits& limits_;
  Hull hull_;
  Vec3 feet_;
  Vec3 up_;
  double gap_;
  Vec3 heading_;
  double speed_;
  ColliderId obstacle_ = no_collider;
  /// The face's horizontal normal, the cosine of the approach, and the distance from the hull's axis.
  Vec3 out_{};
  double cosine_ = 1;
  double face_distance_ = 0;
  /// The height above the feet of the floor at the face.
  double floor_ = 0;
  Hit top_{};
  double depth_ = 0;
};

}  // namespace

Refusal plan_vault(const Context& context, const VaultLimits& limits, VaultMemory& vault) {
  return VaultPlanner{context, limits}.plan(vault);
}

}  // namespace surefoot::parkour
