#include <algorithm>
#include <cmath>
#include <tuple>

#include "character/riding/kinds.hpp"
#include "character/riding/riding.hpp"
#include "collision/near_set.hpp"
#include "surefoot/limits.hpp"

namespace surefoot {
namespace detail {
namespace {

/// A hull this near to a seat on a mover is in it (m).
constexpr double seat_tolerance = 0.02;
/// Input with more than this share to one side chooses the side to get off on.
constexpr double min_side_input = 0.5;

/// While this object lives, a probe does not see one collider.
class Unseen {
 public:
  Unseen(Probe& probe, ColliderId id) : set_{probe.set()}, id_{id} { set_.ask({.without = {&id_, 1}}); }
  Unseen(const Unseen&) = delete;
  Unseen(Unseen&&) = delete;
  Unseen& operator=(const Unseen&) = delete;
  Unseen& operator=(Unseen&&) = delete;
  ~Unseen() { set_.ask({}); }

 private:
  NearSet& set_;
  ColliderId id_;
};

/// The next point on the way to a seat: straight there if that is free, and otherwise up, across and down.
Vec3 waypoint_to(const Context& context, Vec3 feet, Vec3 seat) {
  const Vec3 up = context.up();
  const double rise = dot(seat - feet, up);
  if (!context.probe().sweep(context.hull(), feet, seat - feet) ||
      length(without(seat - feet, up)) < seat_tolerance * context.scale()) {
    return seat;
  }
  return rise > 0 ? feet + up * (rise + seat_tolerance * context.scale() / 2) : seat - up * rise;
}

Refusal find_way_to(const Context& context, Vec3 seat) {
  constexpr int max_legs = 3;
  Vec3 feet = context.position();
  for (int leg = 0; leg < max_legs; ++leg) {
    feet = context.motor().slide(context.probe(), feet, waypoint_to(context, feet, seat));
  }
  if (length(seat - feet) <= seat_tolerance * context.scale()) {
    return {};
  }
  const std::optional<Hit> blocker = context.probe().sweep(context.hull(), feet, seat - feet);
  return {Reason::no_clearance, blocker ? blocker->surface.collider : no_collider};
}

class Ride final : public AbilityWithMemory<Seat> {
 public:
  Ride() {
    keys.priority = 95;
    keys.inputs = {"mount"};
    keys.start = Start::button_down;
    keys.stop = Stop::button_toggle;
    keys.index = animator_index::ride;
    traits.family = ride_family;
    traits.holds = true;
    traits.has_handhold = true;
  }

  void declare(Fields& fields) override {
    fields.number("reach", reach_, "m", {0, limits::max_reach},
                  "The widest gap between the hull and a mount's side, or between the hull and a seat.");
    fields.number("max_speed", max_speed_, "m/s", at_least(0),
                  "The character gets on or off a mount only if that is no faster than this.");
    fields.number(
        "max_drop", max_drop_, "m", {0, limits::max_reach},
        "The character gets off only on to ground that is at most this far below the mount's feet.");
    fields.number("transition", transition_, "s", {0.01, 10},
                  "The time that the character takes to get on or off.");
  }

  Status prepare() override {
    return keys.concurrent ? Error{"concurrent: a ride cannot run alongside other ways of moving"} : Status{};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override { return choose(context).refusal; }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    return choose(context).refusal;
  }

  [[nodiscard]] Refusal can_stop(const Context& context) const override {
    const Seat seat = recall(context);
    // An ability that takes over, such as Death, does not wait for a place to get off.
    if (seat.side == 0 || is_lost(context, seat) || context.successor() != nullptr) {
      return {};
    }
    return seat.is_fast != 0 ? Refusal{Reason::too_fast, seat.hold.collider}
                             : find_exit(context, seat).refusal;
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    return is_lost(context, recall(context));
  }
  [[nodiscard]] bool allows_exit(const Context& /*context*/, const Ability& /*next*/) const override {
    return false;
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.links.id > links.id;
  }
  [[nodiscard]] bool stops(const Ability& other) const override {
    return other.traits.family == speed_change_family;
  }
  [[nodiscard]] bool can_sleep(const View& view) const override {
    return !view.running(*this) && recall(view).leap == Vec3f{};
  }

  void start(Context& context) const override {
    const Seat seat = choose(context).seat;
    const Vec3 from = context.position();
    remember(context, seat);
    context.drive({}, {});
    context.leave_ground();
    if (seat.side != 0) {
      Riding::load(context, *Riding::mounts(context)->member(seat.hold.collider));
      Riding::sit(context);
      note_leap(context, recall(context), from);
    }
  }

  void stop(Context& context) const override {
    const Seat seat = recall(context);
    const Vec3 from = context.position();
    if (seat.side != 0 && !context.state().has(CharacterState::teleported)) {
      const Exit exit = find_exit(context, seat);
      context.set_position(exit.refusal ? from : exit.feet);
    }
    context.drive({}, {});
    note_leap(context, {}, from);
  }

  void ride_along(Context& context, RideResult& ride) const override {
    if (ride.pushed_by != no_collider) {
      lose(context);
    }
  }

  void update(Context& context, Motion& motion) const override {
    if (recall(context).side == 0) {
      settle_on_mover(context, motion);
    } else {
      const Character* mount = Riding::sit(context);
      Seat seat = recall(context);
      seat.is_fast = mount != nullptr && length(mount->state().velocity) > max_speed_ ? 1 : 0;
      remember(context, seat);
      motion.position = context.position();
    }
    context.drive({}, {});
    motion.airborne = true;
    // With `stop = "manual"`, the scheduler does not ask whether the ride has finished.
    if (recall(context).is_lost != 0) {
      context.try_request({Action::force_stop, links.name});
    }
  }

  /// The hull gets on and off a mount at once. The model follows it along `Marks::root`.
  void observe(Context& context) const override {
    Seat seat = recall(context);
    if (seat.leap == Vec3f{}) {
      return;
    }
    const double left = 1 - context.age(*this) / transition_;
    if (left > 0) {
      context.marks().root = context.position() + context.from_local(seat.leap, context.state().yaw) *
                                                      (left * left * (3 - 2 * left));
    } else {
      seat.leap = {};
      remember(context, seat);
    }
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_int_data = recall(view).side < 0 ? 1 : (recall(view).side > 0 ? 2 : 0);
    animator.ability_float_data = std::min(view.age(*this) / transition_, 1.0);
    animator.forward = animator.sideways = 0;
    animator.moving = false;
  }

  /// A mount's hull holds its rider's, and stands for both.
  void describe(const View& view, Condition& condition) const override {
    condition.solid = condition.solid && recall(view).side == 0;
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const Seat seat = recall(view);
    const auto is_length = [](double size) { return size >= 0 && size <= 2 * limits::max_hull_height; };
    return is_finite(length(seat.hold.point)) && std::abs(seat.hold.yaw) <= 360 &&
           is_length(length(seat.leap)) && is_length(seat.exit_distance) && is_length(seat.exit_drop) &&
           seat.side >= -1 && seat.side <= 1;
  }

 private:
  struct Choice {
    Refusal refusal{Reason::no_mount};
    Seat seat{};
    /// The gap to the mount's side (m).
    double gap = 0;
  };
  struct Exit {
    Refusal refusal{};
    Vec3 feet{};
  };

  [[nodiscard]] static bool is_lost(const Context& context, const Seat& seat) {
    if (seat.side != 0) {
      // A rider that is stepped outside its crowd has no mount to follow.
      return seat.is_lost != 0 || (context.dt() > 0 && Riding::mounts(context) == nullptr);
    }
    return seat.is_lost != 0 || (!context.probe().collider(seat.hold.collider, seat.hold.point) &&
                                 !context.probe().trigger(seat.hold.collider, seat.hold.point));
  }

  void lose(Context& context) const {
    Seat seat = recall(context);
    seat.is_lost = 1;
    remember(context, seat);
  }

  /// A leap from far away, as when a character is put on its mount, is not drawn.
  void note_leap(Context& context, Seat seat, Vec3 from) const {
    const Vec3 way = from - context.position();
    const Vec3 right = context.from_local({1, 0, 0}, context.state().yaw);
    const Vec3 leap{dot(way, right), dot(way, context.up()), -dot(way, context.forward())};
    const bool is_drawn = way != Vec3{} && length(way) < 2 * full_height(context.hull());
    seat.leap = is_drawn ? narrow(leap) : Vec3f{};
    remember(context, seat);
  }

  [[nodiscard]] Choice choose(const Context& context) const {
    const Request* request = context.current_request();
    const Mounts* mounts = Riding::mounts(context);
    if (request != nullptr && request->collider != no_collider) {
      const bool is_member = mounts != nullptr && mounts->member(request->collider) != nullptr;
      return is_member ? judge_mount(context, request->collider, request->action == Action::force_start)
                       : judge_seat(context, *request);
    }
    Choice best;
    auto consider = [&](ColliderId id) {
      // A mount that can be ridden beats one that is only within reach. After that, the nearer one wins.
      const auto rank = [](const Choice& choice) {
        return std::tuple{choice.refusal.reason == Reason::no_mount, choice.refusal.refused(), choice.gap,
                          choice.seat.hold.collider};
      };
      const Choice choice = judge_mount(context, id, false);
      best = rank(choice) < rank(best) ? choice : best;
    };
    if (mounts != nullptr) {
      const Vec3 feet = context.position();
      mounts->visit_members_near(
          grown(Bounds{feet, feet}, reach_ + context.hull().radius + full_height(context.hull())),
          {&consider, [](void* own, ColliderId id) { (*static_cast<decltype(consider)*>(own))(id); }});
    }
    return best;
  }

  /// A mount that a forced start names may be anywhere.
  [[nodiscard]] Choice judge_mount(const Context& context, ColliderId id, bool from_anywhere) const {
    const Character& mount = *Riding::mounts(context)->member(id);
    const Hull hull = mount.hull();
    const Vec3 local = to_local(mount.pose(), context.position());
    const double half = std::max(hull.length / 2, hull.radius);
    const double gap = length(Vec3{local.x, 0, std::max(std::abs(local.z) - (half - hull.radius), 0.0)}) -
                       hull.radius - context.hull().radius;
    const bool is_beside = gap <= reach_ && std::abs(local.z) <= half &&
                           std::abs(local.x) >= hull.radius / 2 && local.y < hull.height &&
                           local.y > -full_height(context.hull());
    if (!is_beside && !from_anywhere) {
      return {};
    }
    Choice choice{Riding::test_load(context, mount), {.hold = {.collider = id}}, gap};
    choice.seat.side = static_cast<std::int8_t>(local.x < 0 ? -1 : 1);
    if (choice.refusal || from_anywhere) {
      return choice;
    }
    const Unseen unseen{context.probe(), id};
    choice.refusal = length(mount.state().velocity) > max_speed_
                         ? Refusal{Reason::too_fast, id}
                         : find_way_to(context, Riding::seat_on(mount));
    return choice;
  }

  [[nodiscard]] Choice judge_seat(const Context& context, const Request& request) const {
    const Vec3 way = request.point - context.position();
    if (!context.probe().collider(request.collider, request.point) &&
        !context.probe().trigger(request.collider, request.point)) {
      return {};
    }
    if (length(without(way, context.up())) > reach_ + 2 * context.hull().radius ||
        std::abs(dot(way, context.up())) > full_height(context.hull())) {
      return {{Reason::out_of_reach, request.collider}};
    }
    const Vec3 facing = without(request.direction, context.up());
    const double yaw = facing != Vec3{} ? context.yaw_of(facing) : context.state().yaw;
    return {find_way_to(context, request.point),
            {{request.point, static_cast<float>(yaw), request.collider}}};
  }

  /// Slides the hull into a seat on a mover, and keeps it there.
  void settle_on_mover(Context& context, Motion& motion) const {
    const Handhold hold = recall(context).hold;
    const Vec3 feet = context.position();
    const Hull hull = context.hull();
    // The longest way in is up the hull's height and across the reach.
    const double max_step = (full_height(hull) + reach_ + 2 * hull.radius) / transition_ * context.dt();
    const Vec3 way = waypoint_to(context, feet, hold.point) - feet;
    motion.position = context.motor().slide(
        context.probe(), feet, length(way) > max_step ? feet + normalized(way) * max_step : feet + way);
    const double max_turn = 180 / transition_ * context.dt();
    context.set_yaw(context.state().yaw +
                    std::clamp(wrap_degrees(hold.yaw - context.state().yaw), -max_turn, max_turn));
    if (context.age(*this) > 2 * transition_ + 3 * context.dt() &&
        length(*motion.position - hold.point) > hull.radius) {
      lose(context);
    }
  }

  /// Tries the side that the input points to, or else the side that the rider got on from, and then the
  /// other.
  [[nodiscard]] Exit find_exit(const Context& context, const Seat& seat) const {
    const Vec3 right = context.from_local({1, 0, 0}, context.state().yaw);
    const double wanted = dot(context.wish(), right);
    const bool to_the_right = std::abs(wanted) > min_side_input ? wanted > 0 : seat.side > 0;
    const Vec3 across = right * (to_the_right ? seat.exit_distance : -seat.exit_distance);
    const Unseen unseen{context.probe(), seat.hold.collider};
    const Exit first = exit_toward(context, seat, across);
    const Exit second = first.refusal ? exit_toward(context, seat, -across) : first;
    return second.refusal ? first : second;
  }

  [[nodiscard]] Exit exit_toward(const Context& context, const Seat& seat, Vec3 across) const {
    Probe& probe = context.probe();
    const Hull hull = context.hull();
    const Vec3 down = context.up() * -1;
    Vec3 feet = context.position();
    if (const std::optional<Overlap> inside = probe.overlap(hull, feet)) {
      return {{Reason::no_clearance, inside->surface.collider}};
    }
    double drop = seat.exit_drop + max_drop_;
    if (probe.sweep(hull, feet, across)) {
      // The way out may be under a roof that is lower than the rider's head.
      const std::optional<Hit> floor = probe.sweep(hull, feet, down * seat.exit_drop);
      const double lowered =
          std::max(seat.exit_drop * (floor ? floor->fraction : 1) - seat_tolerance * context.scale(), 0.0);
      feet += down * lowered;
      drop -= lowered;
      if (const std::optional<Hit> blocker = probe.sweep(hull, feet, across)) {
        return {{Reason::no_clearance, blocker->surface.collider}};
      }
    }
    feet += across;
    const std::optional<Hit> floor = probe.sweep(hull, feet, down * drop);
    const Vec3 landing = floor ? feet + down * (drop * floor->fraction) : feet;
    if (const std::optional<Collider> hazard = probe.zone("kill", hull, landing)) {
      return {{Reason::no_landing, hazard->id}};
    }
    if (floor && context.motor().sense(probe, landing).walkable) {
      return {{}, landing};
    }
    const bool can_swim = context.ability_of_kind("swim") != nullptr && probe.zone("water", hull, feet);
    return {can_swim ? Refusal{} : Refusal{Reason::no_landing, floor ? floor->surface.collider : no_collider},
            feet};
  }

  double reach_ = 0.8;
  double max_speed_ = 2.5;
  double max_drop_ = 0.7;
  double transition_ = 0.4;
};

}  // namespace
}  // namespace detail

AbilityKind ride_kind() {
  return ability_kind<detail::Ride>(
      "ride", "Rides a member of the crowd that has a `saddle`, or sits on a mover that a request names.");
}

}  // namespace surefoot
