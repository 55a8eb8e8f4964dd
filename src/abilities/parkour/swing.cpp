#include <algorithm>

#include "abilities/parkour/shared.hpp"
#include "surefoot/zone_line.hpp"

namespace surefoot {
namespace {

using namespace parkour;
using namespace traversal;

/// A rope that is within this of its length is taut (m).
constexpr double taut_tolerance = 0.001;
/// While a solid holds the hands this far beyond the rope's length, climbing cannot shorten it. At the second
/// distance, the character lets go (m).
constexpr double climbing_stretch = 0.05;
constexpr double max_stretch = 0.75;
/// A solid this near to the anchor is what the anchor is fixed to (m).
constexpr double anchor_size = 0.1;
/// The ground does not end a swing in its first moments, so that a grapple can start on it (s).
constexpr double ground_grace = 0.5;
/// Pumping works up to 60 degrees from the vertical, so that it cannot loop the rope. This is the cosine.
constexpr double min_pump_cosine = 0.5;

struct SwingMemory {
  /// The anchor.
  Handhold grip{};
  /// The length from the anchor to the hands, and the most that climbing down can make it (m).
  double length = 0;
  float max_length = 0;
  std::uint8_t has_let_go = 0;
  std::array<std::uint8_t, 3> unused{};
};

/// A point mass on a rope. Its position is relative to the anchor.
struct Pendulum {
  Vec3 position;
  Vec3 velocity;
  double length;

  /// One step of RATTLE. Its error in energy stays bounded, where moving the point back along the new radius
  /// would drain the swing.
  void step(Vec3 acceleration, double dt) {
    Vec3 next = position + (velocity + acceleration * (dt / 2)) * dt;
    const double excess = length_squared(next) - length * length;
    if (excess > 0) {
      const Vec3 rope = normalized(position);
      const double along = dot(next, rope);
      const bool has_root = along > 0 && along * along > excess;
      next = has_root ? next - rope * (along - std::sqrt(along * along - excess)) : normalized(next) * length;
    }
    velocity = (next - position) / dt + acceleration * (dt / 2);
    position = next;
    if (excess > 0) {
      velocity -= position * (std::max(dot(velocity, position), 0.0) / (length * length));
    }
  }
};

class Swing final : public ZoneHold<SwingMemory> {
 public:
  Swing() {
    keys.priority = 57;
    keys.index = animator_index::swing;
    keys.zones = {"rope"};
  }

  void declare(Fields& fields) override {
    fields.number("height", height_, "m", {0, probe_lengths.max}, "The height of the hands above the feet.");
    fields.number("reach", reach, "m", {0, probe_lengths.max}, "How far from the hull a rope is caught.");
    fields.number("min_length", min_length_, "m", probe_lengths, "Climbing stops this far from the anchor.");
    fields.number("max_length", max_length_, "m", {probe_lengths.min, 200},
                  "How far away the point of a request may be. A zone's rope is as long as the zone.");
    fields.number("pump", pump_, "m/s²", at_least(0), "The horizontal acceleration at full move input.");
    fields.number("drag", drag_, "1/s", {0, 100}, "The rate at which the swing loses speed.");
    fields.number("climb_speed", climb_speed_, "m/s", {0, move_speeds.max}, "The speed along the rope.");
    fields.text("up_input", up_input_, "The button or axis that climbs the rope.");
    fields.text("down_input", down_input_, "The button or axis that climbs down it.");
  }

  Status prepare() override {
    traits.reads = {up_input_, down_input_};
    return max_length_ < min_length_ ? Status{Error{"max_length: is below min_length"}} : Status{};
  }

  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    Memory rope;
    return find_rope(context, rope);
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto rope = recall(context);
    const bool has_landed =
        context.state().foothold.walkable && context.age(*this) >= ground_grace && climb_input(context) <= 0;
    return has_landed || on_jump_pad(context) || is_gone(context, rope.grip) ||
           length(hands(context) - rope.grip.point) > rope.length + max_stretch * links.scale;
  }

  void start(Context& context) const override {
    Memory rope;
    if (!find_rope(context, rope)) {
      remember(context, rope);
      // Between ticks the anchor's velocity is not known, so `ride_along` takes it off in the next tick.
      context.set_velocity(context.velocity() + context.frame_velocity() -
                           velocity_of(context, rope.grip.collider, rope.grip.point));
      context.leave_ground();
    }
  }

  /// The anchor is the reference frame. A rope is not rigid, so the character does not share its
  /// acceleration.
  void ride_along(Context& context, RideResult& ride) const override {
    const Vec3 velocity = context.velocity() + context.frame_velocity() - narrow(ride.ground_velocity);
    context.drive(rotate(rotation_about(context.up(), ride.yaw), velocity), context.state().momentum);
  }

  void update(Context& context, Motion& motion) const override {
    auto rope = recall(context);
    const Vec3 start = hands(context) - rope.grip.point;
    Pendulum mass{climb(context, rope, start), context.velocity(), rope.length};
    const int substeps = substep_count(context);
    const double dt = context.dt() / substeps;
    const double kept = decay(drag_ * dt);
    for (int i = 0; i < substeps; ++i) {
      const bool can_pump = -dot(mass.position, context.up()) >= min_pump_cosine * length(mass.position);
      mass.step(motion.wish * (can_pump ? pump_ : 0) - context.up() * motion.gravity, dt);
      mass.velocity *= kept;
    }
    // The motor makes the whole move, so the rope never pulls the hull through a solid.
    context.set_velocity(mass.velocity);
    motion.displacement = mass.position - start - mass.velocity * context.dt();
    motion.steer = false;
    motion.gravity = 0;
    motion.airborne = true;
    // The body does not turn round when the player pumps backward.
    motion.turn = dot(motion.wish, context.forward()) >= 0;
    context.marks().hit = rope.grip.point;
    draw_line(context, "swing.rope", rope.grip.point, rope.grip.point + mass.position, false);
    remember(context, rope);
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = recall(view).length;
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto rope = recall(view);
    return !view.running(*this) ||
           (is_sound(view, rope.grip) && rope.length > 0 && rope.length < Range::limit &&
            rope.max_length > 0 && rope.max_length < Range::limit);
  }

 private:
  [[nodiscard]] Vec3 hands(const View& view) const { return view.position() + view.up() * height_; }
  [[nodiscard]] double climb_input(const Context& context) const {
    return std::clamp(context.axis(Name{up_input_}) - context.axis(Name{down_input_}), -1.0, 1.0);
  }

  /// Changes the rope's length, and returns where that leaves the hands. It adds no velocity.
  Vec3 climb(const Context& context, Memory& rope, Vec3 from_anchor) const {
    const double distance = length(from_anchor);
    const double step = climb_input(context) * climb_speed_ * context.dt();
    const bool is_taut = distance >= rope.length - taut_tolerance;
    if (step > 0 && distance < rope.length + climbing_stretch * links.scale) {
      rope.length = std::max(std::min(rope.length, distance) - step, std::min(min_length_, rope.length));
    } else if (step < 0 && is_taut) {
      rope.length = std::max(std::min<double>(rope.length - step, rope.max_length), rope.length);
    }
    return distance > rope.length || (is_taut && step < 0) ? normalized(from_anchor) * rope.length
                                                           : from_anchor;
  }

  Refusal find_rope(const Context& context, Memory& rope) const {
    const Request* request = context.current_request();
    const bool has_point =
        request != nullptr && (request->point != Vec3{} || request->collider != no_collider);
    if (const Refusal refusal = has_point ? find_point(context, *request, rope) : find_zone(context, rope)) {
      return refusal;
    }
    rope.length = std::max(length(hands(context) - rope.grip.point), min_length_);
    return {};
  }

  Refusal find_point(const Context& context, const Request& request, Memory& rope) const {
    rope = {.grip = {request.point, 0, request.collider}, .max_length = static_cast<float>(max_length_)};
    if (length(request.point - hands(context)) > max_length_) {
      return {Reason::out_of_reach};
    }
    if (is_gone(context, rope.grip)) {
      return {Reason::bad_request, request.collider, "there is no such collider at its point"};
    }
    // The hands may be above the hull and inside a ceiling, so the ray starts at the hull's centre.
    const Vec3 centre = context.position() + context.up() * (full_height(context.hull()) / 2);
    const auto hit = cast_ray(context, "swing.rope", centre, request.point - centre);
    const bool is_obstructed = hit && hit->surface.collider != request.collider &&
                               length(hit->point - request.point) > anchor_size * links.scale;
    return is_obstructed ? Refusal{Reason::obstructed, hit->surface.collider} : Refusal{};
  }

  /// Follows a rope to one end, through any zones that continue it.
  [[nodiscard]] ZoneLine far_end(const Context& context, ZoneLine line) const {
    constexpr int max_pieces = 32;
    const double radius = anchor_size * links.scale;
    const Hull joint{HullShape::sphere, radius, 2 * radius};
    ZoneLine end{end_of(context.probe(), line), line.direction, line.collider};
    for (int piece = 1; piece < max_pieces; ++piece) {
      std::array<Collider, max_triggers> zones;
      const std::size_t count = context.probe().triggers(joint, end.point - context.up() * radius, zones);
      const ZoneLine last = end;
      for (const Collider& zone : std::span{zones}.first(count)) {
        if (links.zones.contains(zone.zone.kind) && zone.id != last.collider) {
          line = line_of(context.probe(), zone, last.point, radius);
          line.direction *= dot(line.direction, last.direction) < 0 ? -1 : 1;
          line.point = end_of(context.probe(), line);
          end = dot(line.point - end.point, last.direction) > radius ? line : end;
        }
      }
      if (end.collider == last.collider) {
        break;
      }
    }
    return end;
  }

  /// The rope hangs from the upper end of the zone.
  Refusal find_zone(const Context& context, Memory& rope) const {
    const std::optional<Collider> zone = zone_in_reach(context, links.zones, reach);
    if (!zone) {
      return {Reason::not_in_zone};
    }
    ZoneLine line = line_of(context.probe(), *zone, context.position(), full_height(context.hull()) + reach);
    line.direction *= dot(line.direction, context.up()) < 0 ? -1 : 1;
    const ZoneLine anchor = far_end(context, line);
    const Vec3 top = anchor.point;
    const Vec3 bottom = far_end(context, {line.point, -line.direction, line.collider}).point;
    draw_line(context, "swing.rope", top, bottom, false);
    rope = {.grip = {top, 0, anchor.collider},
            .max_length = static_cast<float>(std::max(length(top - bottom), min_length_))};
    return dot(top - hands(context), context.up()) > 0 ? Refusal{} : Refusal{Reason::out_of_reach, zone->id};
  }

  std::string up_input_ = "rope_up";
  std::string down_input_ = "rope_down";
  double height_ = 1.9;
  double min_length_ = 1;
  double max_length_ = 30;
  double pump_ = 2.5;
  double drag_ = 0.1;
  double climb_speed_ = 2;
};

}  // namespace

AbilityKind swing_kind() {
  return ability_kind<Swing>("swing", "Swings on a rope, from a zone or from the point of a request.");
}

}  // namespace surefoot
