#include "navigation/crossing.hpp"

#include <algorithm>

#include "navigation/caution.hpp"
#include "navigation/steering.hpp"

namespace surefoot::detail::nav {
namespace {

using Phase = Crossing::Phase;
using Outcome = CrossingStep::Outcome;

// Time limits (s).
constexpr double longest_run_up = 3;
constexpr double longest_turn = 0.35;
constexpr double longest_wind_up = 0.6;
constexpr double longest_crossing = 40;
constexpr double longest_lift_wait = 120;
/// A character that holds on may pause for this much longer than the patience, as between a hang and a climb.
constexpr double holding_pause = 0.8;
/// The second button of a flight stays down for this long.
constexpr double second_press = 0.6;
/// A swing is let go when its forward speed has fallen to this share of the highest.
constexpr double release_share = 0.7;
/// The cosine of the largest angle between the body and the heading at a take-off.
constexpr double facing_cosine = 0.85;

bool came_to_harm(const Character& character) {
  const Events& events = character.events();
  return std::any_of(events.begin(), events.end(), [](const Event& event) {
    return event.type == EventType::killed || event.type == EventType::fell_out ||
           event.type == EventType::crushed || event.type == EventType::stuck ||
           (event.type == EventType::trigger_entered &&
            (event.name == Name{"teleport"} || event.name == Name{"gravity"}));
  });
}

class Crosser {
 public:
  Crosser(const Graph& graph, const NavLink& link, Crossing& crossing, const Character& character,
          const GeometrySource& world, double dt)
      : graph_{graph},
        repertoire_{graph.repertoire},
        link_{link},
        inputs_{link.inputs},
        crossing_{crossing},
        character_{character},
        world_{world},
        position_{character.position()},
        dt_{dt} {}

  CrossingStep run_up() {
    const double along = dot(position_ - link_.take_off, link_.heading);
    const double next = along + dot(character_.velocity(), link_.heading) * dt_;
    const bool is_there = next >= (character_.last_move().hit_wall ? -graph_.cell() / 2 - repertoire_.overhang
                                                                   : -graph_.cell() / 10);
    const bool faces = dot(character_.view().forward(), link_.heading) > facing_cosine;
    if (is_there && (faces || crossing_.seconds > longest_turn + repertoire_.turning_time)) {
      begin(Phase::flight);
      return fly();
    }
    if (crossing_.seconds > longest_run_up + repertoire_.turning_time) {
      return {Outcome::failed};
    }
    const Vec3 ahead = link_.take_off + link_.heading * (std::min(along, 0.0) + 1.5 * graph_.cell());
    const double speed = is_there ? inputs_.run_speed / 8 : inputs_.run_speed;
    return go(normalized(flat(ahead - position_)) * speed, link_.heading, inputs_.gait_before);
  }

  CrossingStep fly() {
    const bool supported = is_supported(character_);
    crossing_.left_ground = crossing_.left_ground || !supported;
    const bool is_away =
        !inputs_.button && dot(position_ - link_.take_off, link_.heading) > 1.5 * graph_.cell();
    if (supported && (crossing_.left_ground || is_away)) {
      if (graph_.node_under(position_, crossing_.left_ground ? 1 : 0) != no_node && sees_its_node()) {
        return touch_down();
      }
    }
    if (!crossing_.left_ground && in_phase() > (inputs_.button ? longest_wind_up : longest_run_up)) {
      return {Outcome::failed};
    }
    const std::size_t gait = crossing_.left_ground ? inputs_.gait_after : inputs_.gait_before;
    const bool homes = inputs_.steering == LinkSteering::homing;
    const Vec3 toward = flat(inputs_.aim - position_);
    const bool turns = homes && !character_.view().held() && dot(toward, link_.heading) > graph_.cell();
    Vec3 velocity = link_.heading * (crossing_.left_ground ? repertoire_.top_speed : inputs_.run_speed);
    if (homes) {
      velocity = supported ? normalized(toward) * inputs_.run_speed : homing_velocity(toward);
    }
    CrossingStep step = go(velocity, turns ? toward : link_.heading, gait);
    if (inputs_.steering == LinkSteering::coast && !supported && !character_.view().held()) {
      step.input.move = {};
    }
    if (!is_clinging(character_)) {
      crossing_.held_speed = 0;
      press_for_flight(inputs_, crossing_, character_, step.input);
    } else if (inputs_.steering == LinkSteering::ahead && inputs_.button && is_on_upswing()) {
      step.input.hold(inputs_.button);
    }
    return step;
  }

  /// Waits for the lift, walks onto it, stands on it, and walks off.
  CrossingStep ride() {
    const LinkRide& ride = link_.ride;
    const bool is_aboard = character_.grounded() && character_.state().foothold.collider == ride.collider;
    const Vec3 near = is_aboard ? position_ : (crossing_.phase == Phase::leave ? ride.to : ride.from);
    const std::optional<Collider> lift = Probe{world_, near}.collider(ride.collider, near);
    const Vec3 deck = lift ? to_world(lift->pose, ride.deck) : near;
    advance_ride(lift, is_aboard && flat_distance(position_, deck) < graph_.cell());
    const bool stands = crossing_.phase == Phase::wait || crossing_.phase == Phase::ride;
    if (stands) {
      crossing_.moved_at = crossing_.seconds;
    }
    const bool is_left_behind =
        !lift || (character_.grounded() && !is_aboard && length(position_ - deck) > 2 * graph_.cell());
    if (in_phase() > (stands ? longest_lift_wait : longest_run_up) ||
        (crossing_.phase == Phase::ride && is_left_behind)) {
      return {Outcome::failed};
    }
    if (crossing_.phase == Phase::leave && character_.grounded() && !is_aboard &&
        graph_.node_under(position_, 0) != no_node) {
      return touch_down();
    }
    const bool is_on_way = crossing_.phase == Phase::board || crossing_.phase == Phase::ride;
    const Vec3 target = is_on_way ? deck : (crossing_.phase == Phase::wait ? link_.start : link_.landing);
    const Vec3 way = flat(target - position_);
    const double speed = stands && length(way) < graph_.cell() / 2
                             ? 0
                             : std::min(repertoire_.top_speed, std::sqrt(repertoire_.braking * length(way)));
    return go(normalized(way) * speed, way * speed, 0);
  }

 private:
  /// Whether a character that holds on is rising, and has lost enough speed that it should let go.
  bool is_on_upswing() {
    const double speed = dot(character_.velocity(), link_.heading);
    crossing_.held_speed = std::max(crossing_.held_speed, speed);
    return character_.velocity().y > 0 && speed > 0 && speed < release_share * crossing_.held_speed;
  }

  [[nodiscard]] bool is_at(const std::optional<Collider>& lift, Vec3 stop) const {
    if (!lift) {
      return false;
    }
    const Vec3 deck = to_world(lift->pose, link_.ride.deck);
    const double step = std::max(character_.view().settings().motor.settings.step_height, graph_.cell() / 4);
    // A lift that is already leaving the stop may be gone before the character is across.
    const bool leaves =
        lift->moved && length(deck - stop) > length(to_world(lift->previous_pose, link_.ride.deck) - stop);
    return !leaves && std::fabs(deck.y - stop.y) < step * 0.8 &&
           flat_distance(deck, stop) < graph_.cell() / 2;
  }

  void advance_ride(const std::optional<Collider>& lift, bool is_on_deck) {
    if (crossing_.phase == Phase::run_up) {
      begin(Phase::wait);
    }
    if (crossing_.phase == Phase::wait && is_at(lift, link_.ride.from)) {
      begin(Phase::board);
    } else if (crossing_.phase == Phase::board && is_on_deck) {
      begin(Phase::ride);
    } else if (crossing_.phase == Phase::ride && is_at(lift, link_.ride.to)) {
      begin(Phase::leave);
    }
  }

  /// The nearest node may be on the other side of a thin floor, such as under a ramp that has no nodes on
  /// top.
  [[nodiscard]] bool sees_its_node() const {
    const Vec3 eye = position_ + Vec3{0, character_.hull().radius, 0};
    return !CharacterProbe{character_, world_}.ray(eye, graph_.position(graph_.snap(position_)) - position_);
  }

  [[nodiscard]] double in_phase() const { return crossing_.seconds - crossing_.phase_began; }
  void begin(Phase phase) {
    crossing_.phase = phase;
    crossing_.phase_began = crossing_.seconds;
  }

  [[nodiscard]] CrossingStep go(Vec3 velocity, Vec3 facing, std::size_t gait) const {
    const std::size_t stance = repertoire_.gaits[gait].swims ? 0 : gait;
    return {Outcome::going, no_node, steer(repertoire_, character_, {velocity, facing, stance, true}, dt_)};
  }

  /// The crossing ends once the character can stop before the next drop. Until then it brakes.
  [[nodiscard]] CrossingStep touch_down() const {
    // The next path will start from this node.
    const NodeId node = graph_.snap(position_);
    if (can_stop(graph_, node, flat(character_.velocity()))) {
      return {Outcome::landed, node};
    }
    return go({}, {}, graph_.nodes[node].gait);
  }

  /// The velocity that arrives over the aim just as the fall reaches its height.
  [[nodiscard]] Vec3 homing_velocity(Vec3 toward) const {
    constexpr double shortest_time = 0.1;
    constexpr double hovering_time = 0.4;
    const double gravity = character_.view().gravity();
    const double rise = character_.velocity().y;
    const double spare = rise * rise + 2 * gravity * (position_.y - inputs_.aim.y);
    const bool has_more = inputs_.second_button && !crossing_.past_apex;
    if (inputs_.thrusts) {
      return limited(toward / hovering_time, repertoire_.top_speed);
    }
    if (spare < 0 || gravity <= 0 || has_more) {
      return normalized(toward) * repertoire_.top_speed;
    }
    return toward / std::max((rise + std::sqrt(spare)) / gravity, shortest_time);
  }

  const Graph& graph_;
  const Repertoire& repertoire_;
  const NavLink& link_;
  const LinkInputs& inputs_;
  Crossing& crossing_;
  const Character& character_;
  const GeometrySource& world_;
  Vec3 position_;
  double dt_;
};

}  // namespace

void press_for_flight(const LinkInputs& inputs, Crossing& crossing, const Character& character,
                      Input& input) {
  const double rise = character.velocity().y;
  if (inputs.thrusts) {
    const double gravity = character.view().gravity();
    const double apex = character.position().y + (rise > 0 && gravity > 0 ? rise * rise / (2 * gravity) : 0);
    const bool is_over_aim = flat_distance(character.position(), inputs.aim) < character.hull().radius &&
                             character.position().y > inputs.aim.y;
    if (!crossing.left_ground || (!is_over_aim && apex < inputs.aim.y + character.hull().height / 3)) {
      input.hold(inputs.button);
    }
  } else if (crossing.past_apex) {
    // A move that lasts while its button is down, such as a glide, goes on until the landing.
    const Ability* current = character.view().current();
    const bool is_sustained = current != nullptr && current->keys.stop == Stop::button_up &&
                              (current->links.buttons & character.state().buttons) != 0;
    if (inputs.second_button && (is_sustained || crossing.seconds - crossing.apex_at < second_press)) {
      input.hold(inputs.second_button);
    }
  } else if (crossing.left_ground && rise <= 0) {
    // No button is down in this tick, so that the second press is a new one.
    crossing.past_apex = true;
    crossing.apex_at = crossing.seconds;
  } else if (inputs.button) {
    input.hold(inputs.button);
  }
}

CrossingStep cross(const Graph& graph, const NavLink& link, Crossing& crossing, const Character& character,
                   const GeometrySource& world, double dt, double patience) {
  const Vec3 position = character.position();
  if (crossing.seconds == 0 || length(position - crossing.moved_to) > graph.cell() / 8) {
    crossing.moved_to = position;
    crossing.moved_at = crossing.seconds;
  }
  const bool is_lift = link.kind == LinkKind::lift;
  const bool may_be_turning = dot(character.view().forward(), link.heading) < facing_cosine;
  const double pause = patience + (character.view().held() ? holding_pause : 0) +
                       (may_be_turning ? graph.repertoire.turning_time : 0);
  if ((crossing.seconds > 0 && came_to_harm(character)) || crossing.seconds - crossing.moved_at > pause ||
      (!is_lift &&
       (crossing.seconds > longest_crossing || position.y < graph.lowest - 2 * graph.repertoire.height()))) {
    return {Outcome::failed};
  }
  Crosser crosser{graph, link, crossing, character, world, dt};
  const CrossingStep step = is_lift                           ? crosser.ride()
                            : crossing.phase == Phase::run_up ? crosser.run_up()
                                                              : crosser.fly();
  crossing.seconds += dt;
  return step;
}

bool lands_well(const Graph& graph, const NavLink& link, NodeId node) {
  const NodeId promised = graph.node_under(link.landing, 0);
  const double tolerance = 4 * graph.cell() + length(link.landing - link.take_off) / 8;
  return node != no_node && promised != no_node && length(graph.position(node) - link.landing) < tolerance &&
         graph.leads_into(node, promised);
}

}  // namespace surefoot::detail::nav
