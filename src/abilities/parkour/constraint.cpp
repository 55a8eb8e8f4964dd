#include <algorithm>

#include "abilities/parkour/shared.hpp"
#include "surefoot/zone_line.hpp"

namespace surefoot {
namespace {

using namespace parkour;
using namespace traversal;

/// Feet that are this near to the plane are on it (m).
constexpr double on_plane = 0.001;
/// Move input with less than this share along the plane does not move the character.
constexpr double min_share = 0.25;
/// A contact whose normal has no greater vertical part is an upright wall.
constexpr double min_rise = 0.01;
/// A path may turn by 80 degrees at a joint. This is the cosine.
constexpr double min_joint_cosine = 0.17;

/// An upright plane. On a path, it is the plane of the piece that the character is on.
struct ConstraintMemory {
  Vec3 point{};
  /// A horizontal unit vector in the plane.
  Vec3 along{};
  /// Where the feet were before this tick's move.
  Vec3 start{};
  /// The mover that carries the plane of a request.
  ColliderId collider = no_collider;
  std::uint8_t is_on_path = 0;
  std::uint8_t is_over = 0;
  std::array<std::uint8_t, 2> unused{};
};

class Constraint final : public AbilityWithMemory<ConstraintMemory> {
 public:
  Constraint() {
    // It is below every move, so that they all see the move input after it is turned along the plane.
    keys.priority = 2;
    keys.concurrent = true;
    traits.memory_while_running = true;
    traits.needs_upright_hull = true;
  }

  void declare(Fields& fields) override {
    fields.vector(
        "normal", normal_, "",
        "The normal of a plane through the place where the ability starts. If it is zero, the character "
        "follows a path.");
    fields.text("path_zone", path_zone_, "The kind of zone that a path is made of.");
    fields.number("range", range_, "m", probe_lengths,
                  "The ability ends when the path or the plane is further than this from the feet.");
    fields.number("align_speed", align_speed_, "m/s", move_speeds,
                  "How fast a character that is off the plane returns to it.");
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override { return can_be_forced(context); }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    Memory plane;
    return find_plane(context, plane);
  }
  [[nodiscard]] bool finished(const Context& context) const override { return recall(context).is_over != 0; }

  void start(Context& context) const override {
    Memory plane;
    plane.is_over = find_plane(context, plane) ? 1 : 0;
    remember(context, plane);
  }

  void update(Context& context, Motion& motion) const override {
    auto plane = recall(context);
    if (plane.is_on_path != 0) {
      follow_path(context, plane);
    } else if (const auto mover = context.probe().collider(plane.collider, plane.point);
               mover && mover->moved && context.age(*this) > 0) {
      plane.point = to_world(mover->pose, to_local(mover->previous_pose, plane.point));
      plane.along = rotate(mover->pose.rotation * inverse(mover->previous_pose.rotation), plane.along);
    }
    plane.along = normalized(without(plane.along, context.up()));
    plane.start = context.position();
    plane.is_over = length(offset_of(context, plane, plane.start)) > range_ ? 1 : plane.is_over;
    remember(context, plane);
    if (const double share = dot(normalized(motion.wish), plane.along); plane.is_over == 0) {
      motion.wish =
          plane.along * (std::abs(share) < min_share ? 0 : length(motion.wish) * (share > 0 ? 1 : -1));
    }
  }

  void after_move(Context& context, const MoveResult& result) const override {
    auto plane = recall(context);
    // A hull that began the move inside a solid must not go back there.
    plane.start = result.recovered || result.stuck ? context.position() : plane.start;
    // A hold decides where the hull is, and the character returns to the plane afterwards.
    if (plane.is_over == 0 && !context.held()) {
      if (plane.is_on_path != 0) {
        follow_path(context, plane);
      }
      if (!is_slipping_off(context, plane, result)) {
        return_to_plane(context, plane);
      }
    }
    plane.start = {};
    remember(context, plane);
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto plane = recall(view);
    return is_finite(length(plane.point)) && length(plane.along) < 2 && is_finite(length(plane.start));
  }

 private:
  static Vec3 offset_of(const View& view, const Memory& plane, Vec3 point) {
    const Vec3 normal = cross(plane.along, view.up());
    return normal * dot(point - plane.point, normal);
  }

  [[nodiscard]] std::optional<ZoneLine> find_path(const Context& context, Vec3 heading,
                                                  double min_cosine) const {
    return find_line(context.probe(),
                     {{Name{path_zone_}}, context.position(), range_, context.up(), heading, min_cosine});
  }

  Refusal find_plane(const Context& context, Memory& plane) const {
    const Request* request = context.current_request();
    const bool is_given = request != nullptr && request->direction != Vec3{};
    if (const Vec3 normal = is_given ? request->direction : normal_; normal != Vec3{}) {
      plane = {.point = is_given ? request->point : context.position(),
               .along = normalized(cross(context.up(), normal)),
               .collider = is_given ? request->collider : no_collider};
      if (plane.along == Vec3{}) {
        return {Reason::bad_request, no_collider, "the plane's normal must not be along up"};
      }
      return length(offset_of(context, plane, context.position())) > range_ ? Refusal{Reason::out_of_reach}
                                                                            : Refusal{};
    }
    const std::optional<ZoneLine> line = find_path(context, context.forward(), 0);
    if (!line) {
      return {Reason::not_in_zone};
    }
    plane = {
        .point = line->point, .along = normalized(without(line->direction, context.up())), .is_on_path = 1};
    return {};
  }

  /// Takes the plane of the nearest piece of the path, and turns the velocity with it.
  void follow_path(Context& context, Memory& plane) const {
    const std::optional<ZoneLine> line = find_path(context, plane.along, min_joint_cosine);
    if (!line) {
      plane.is_over = 1;
      return;
    }
    const Vec3 along = normalized(without(line->direction, context.up()));
    const auto turned = [&](Vec3 velocity) {
      return velocity + (along - plane.along) * dot(velocity, plane.along);
    };
    context.drive(turned(context.velocity()), turned(context.state().momentum));
    plane.point = line->point;
    plane.along = along;
  }

  /// Whether a falling hull is on something steep beside the plane, with no way down inside the plane. It
  /// must then slip off sideways, or it would hang there.
  static bool is_slipping_off(const View& view, const Memory& plane, const MoveResult& result) {
    if (view.grounded() || view.vertical_speed() > 0) {
      return false;
    }
    const Vec3 up = view.up();
    const double max_sine = sin_cos_degrees(view.settings().motor.settings.slope_limit).sin;
    const std::span contacts = result.contacts();
    return std::any_of(contacts.begin(), contacts.end(), [&](const Contact& contact) {
      const double rise = dot(contact.normal, up);
      const double run = dot(contact.normal, plane.along);
      return rise > min_rise && std::abs(run) <= max_sine * std::sqrt(rise * rise + run * run);
    });
  }

  /// Where a hull that is off the plane gets to on its way to `goal`. It may go up walkable ground, but not
  /// back up what it has slipped off. No solid may turn it along the plane, because that would add speed.
  static Vec3 approach(Context& context, const Memory& plane, Vec3 goal) {
    const Vec3 up = context.up();
    const Vec3 start = context.position();
    const Vec3 floor = context.state().foothold.tangent_normal;
    const double rise =
        context.grounded() ? -dot(goal - start, floor) / std::max(dot(up, floor), min_rise) : 0;
    goal += up * std::max(rise, 0.0);
    const auto hit = context.probe().sweep(context.hull(), start, goal - start);
    Vec3 feet = start + (goal - start) * (hit ? hit->fraction : 1);
    if (!hit || (context.grounded() &&
                 slope_degrees(hit->normal, up) <= context.settings().motor.settings.slope_limit)) {
      const Vec3 slid = context.motor().slide(context.probe(), start, goal);
      feet = std::abs(dot(slid - start, plane.along)) <= on_plane ? slid : feet;
    }
    // The way down a slope comes last, because the hull may be on an edge above it.
    const Vec3 drop = up * std::min(rise, 0.0);
    const auto below = context.probe().sweep(context.hull(), feet, drop);
    return feet + drop * (below ? below->fraction : 1);
  }

  void return_to_plane(Context& context, const Memory& plane) const {
    const Vec3 up = context.up();
    const Vec3 normal = cross(plane.along, up);
    context.drive(without(context.velocity(), normal), without(context.state().momentum, normal));
    const Vec3 end = context.position();
    const Vec3 offset = offset_of(context, plane, end);
    const double old_distance = length(offset_of(context, plane, plane.start));
    // What this tick added is undone at once, and what was there before is closed gradually.
    const Vec3 goal =
        end - offset +
        normalized(offset) * std::clamp(old_distance - align_speed_ * context.dt(), 0.0, length(offset));
    Vec3 feet = old_distance > on_plane ? approach(context, plane, goal)
                                        : context.motor().slide(context.probe(), end, goal);
    const bool is_blocked = length(offset_of(context, plane, feet)) > on_plane && old_distance <= on_plane;
    if (is_blocked) {
      // A slanted solid has turned the move aside, so the move is made again inside the plane.
      const Vec3 move = goal - plane.start;
      feet = plane.start;
      for (const Vec3 part : {up * dot(move, up), without(move, up)}) {
        const auto hit = context.probe().sweep(context.hull(), feet, part);
        feet += part * (hit ? hit->fraction : 1);
        if (const Vec3 way = normalized(part); hit) {
          context.drive(without(context.velocity(), way), without(context.state().momentum, way));
        }
      }
    }
    context.set_position(feet);
    draw_line(context, "constraint.plane", feet - plane.along, feet + plane.along, is_blocked);
  }

  Vec3 normal_{};
  std::string path_zone_ = "path";
  double range_ = 5;
  double align_speed_ = 4;
};

}  // namespace

AbilityKind constraint_kind() {
  return ability_kind<Constraint>("constraint", "Keeps the character on a plane or a path, for a 2.5D game.");
}

}  // namespace surefoot
