#include "checker/watch.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "surefoot/movement.hpp"
#include "surefoot/probe.hpp"

namespace surefoot::checker {
namespace {

/// A tick that keeps its velocity and goes no further than that takes it, to this rounding, has gained
/// nothing.
constexpr double steady_rounding = 1e-5;

/// With a lower terminal speed, a character can stay at one height in the air (m/s).
constexpr double min_fall_speed = 2;

template <class Test>
bool any_running(const Character& hero, const Test& test) {
  const auto abilities = hero.blueprint().abilities();
  for (AbilityMask left = hero.state().active; left != 0; left &= left - 1) {
    if (test(*hero.view().ability(Name{abilities[std::countr_zero(left)]}))) {
      return true;
    }
  }
  return false;
}

/// A clip or a constraint may be concurrent, and then moves a character whose current ability is passive.
bool is_acting(const Character& hero) {
  static constexpr NameSet moving{"clip", "constraint"};
  constexpr NameSet passive{"idle", "locomotion", "fall"};
  const Ability* current = hero.view().current();
  return (current != nullptr && !passive.contains(current->links.kind)) ||
         any_running(hero, [](const Ability& ability) { return moving.contains(ability.links.kind); });
}

bool is_afloat_or_dead(const Character& hero) {
  constexpr NameSet floating{"swim", "underwater", "fly", "death"};
  const Ability* current = hero.view().current();
  return current != nullptr && floating.contains(current->links.kind);
}

bool is_kinematic(const Character& hero) {
  return any_running(hero, [](const Ability& ability) { return ability.traits.kinematic; });
}

bool is_walkable(const Character& hero, Vec3 normal) {
  return slope_degrees(normal, hero.view().up()) <= hero.view().settings().motor.settings.slope_limit + 0.1;
}

bool rests_on_an_edge(const Character& hero) {
  constexpr double min_offset = 0.01;
  const Foothold& foothold = hero.state().foothold;
  const Vec3 off_the_face = Vec3(foothold.offset) + Vec3(foothold.tangent_normal) * hero.hull().radius;
  // A long body may rest on an edge with one end, whatever the other reports.
  return hero.hull().length > 0 || (hero.hull().shape != HullShape::box &&
                                    length(without(off_the_face, hero.view().up())) > min_offset);
}

Sample sample_of(const Character& hero) {
  const CharacterState& state = hero.state();
  return {.body = {hero.hull(), state.position, state.frame, state.attitude()},
          .velocity = hero.velocity(),
          .grounded = hero.grounded(),
          .carried = hero.view().held() || is_afloat_or_dead(hero),
          .support = state.foothold.collider,
          .crushed = state.has(CharacterState::crushed),
          .kinematic = is_kinematic(hero),
          .on_edge = rests_on_an_edge(hero),
          .floor_cosine = hero.grounded() ? dot(state.foothold.tangent_normal, hero.view().up()) : 1,
          .contact = hero.grounded() ? std::optional{state.position + state.foothold.offset} : std::nullopt};
}

bool surfs(const Character& hero, Vec3 wish) {
  const auto contacts = hero.contacts();
  return hero.view().movement().kind == Name{"quake"} &&
         std::any_of(contacts.begin(), contacts.end(), [&](const Contact& contact) {
           return dot(contact.normal, wish) < 0 && dot(contact.normal, hero.view().up()) > 0;
         });
}

/// The speed of the fastest water that may carry a swimmer in this tick. A solid that holds the swimmer back
/// from moving water may also keep it in that water's current.
double water_speed(const CharacterState& before, const World& world, Vec3 centre, double dt,
                   bool is_blocked) {
  double speed = 0;
  for (const TriggerVisit& visit : before.triggers) {
    const Collider* water = visit.zone == Name{"water"} ? world.collider(visit.collider) : nullptr;
    if (water != nullptr && water->moved) {
      const Vec3 carried = to_world(water->pose, to_local(water->previous_pose, centre)) - centre;
      speed = std::max(speed, length(carried) / dt + (is_blocked ? length(water->zone.vector) : 0));
    }
  }
  return speed;
}

/// Whether the last tick began a hold, which it may also have ended.
bool took_hold(const Character& hero) {
  return std::any_of(hero.events().begin(), hero.events().end(), [&](const Event& event) {
    const Ability* started =
        event.type == EventType::ability_started ? hero.view().ability(event.name) : nullptr;
    return started != nullptr && started->traits.has_handhold;
  });
}

/// Whether a solid has changed the reference frame in a way that affects how the character steers.
bool frame_changes_steering(const CharacterState& before, const Character& hero) {
  const bool changed = before.ground_velocity != hero.state().ground_velocity;
  if (before.foothold.grounded) {
    // Ground gives a skid when it takes over a flight's frame, or changes its speed just after a landing.
    return before.has(CharacterState::drifting) || (changed && before.has(CharacterState::just_landed));
  }
  // With `ramp_launch`, the steering that a steep face allows depends on the velocity within the frame.
  return changed && before.foothold.found && !before.foothold.walkable &&
         hero.view().settings().motor.settings.ramp_launch;
}

std::span<const LayeredMove> layered_moves_of(const CharacterState& state) {
  return std::span{state.layered_moves}.first(state.layered_move_count);
}

/// The most that a state's layered moves can add to the speed.
double layered_speed(const CharacterState& state) {
  double sum = 0;
  for (const LayeredMove& move : layered_moves_of(state)) {
    sum += std::abs(move.speed) + length(move.vector);
  }
  return sum;
}

bool jumped_after_its_move(const Events& events) {
  const Event* after_move = std::find_if(events.begin(), events.end(), [](const Event& event) {
    return event.type == EventType::landed || event.type == EventType::trigger_entered;
  });
  return std::any_of(after_move, events.end(),
                     [](const Event& event) { return event.type == EventType::jumped; });
}

/// Whether two ticks made the same decisions. Meeting and leaving the ground are no decisions.
bool same_decisions(const Events& one, const Events& other) {
  const auto is_decision = [](const Event& event) {
    return event.type != EventType::landed && event.type != EventType::left_ground &&
           event.type != EventType::crushed && event.type != EventType::stuck;
  };
  const Event* a = one.begin();
  const Event* b = other.begin();
  for (;; ++a, ++b) {
    a = std::find_if(a, one.end(), is_decision);
    b = std::find_if(b, other.end(), is_decision);
    if (a == one.end() || b == other.end()) {
      return a == one.end() && b == other.end();
    }
    if (*a != *b) {
      return false;
    }
  }
}

struct SpeedBound {
  double speed = 0;
  double acceleration = 0;

  [[nodiscard]] double within(double dt) const { return std::max(speed, acceleration * dt); }
};

/// A generous bound: the greatest speed and acceleration that a setting names or that a timed move needs,
/// times every multiplier.
SpeedBound top_speed_of(const Settings& settings) {
  // No built-in move that has a duration covers more by default, and nor does a climb to any ledge (m).
  constexpr double usual_distance = 4;
  double speed = 0;
  double acceleration = 0;
  double factor = 1;
  double distance = usual_distance;
  double duration = Range::limit;
  for (const Setting& row : settings.table()) {
    const double value = std::abs(row.value.number());
    if (row.unit == "m/s" && !row.key.ends_with("max_fall_speed")) {
      speed = std::max(speed, value);
    } else if (row.unit == "m/s²") {
      acceleration = std::max(acceleration, value);
    } else if (row.key.ends_with("multiplier")) {
      factor *= std::max(value, 1.0);
    } else if (row.key.ends_with(".distance") || (row.key.ends_with(".height") && row.key != "hull.height")) {
      distance = std::max(distance, value);
    } else if ((row.key.ends_with(".duration") || row.key.ends_with(".time_to_apex")) && value > 0) {
      duration = std::min(duration, value);
    }
  }
  return {std::max(speed, 2 * distance / duration) * factor, acceleration * factor};
}

/// To read a settings table takes as long as a thousand ticks, so the last few answers are kept.
SpeedBound top_speed_of(const Blueprint& blueprint) {
  constexpr std::size_t kept = 4;
  thread_local std::vector<std::pair<Blueprint, SpeedBound>> known;
  for (const auto& [other, speed] : known) {
    if (&other.compiled() == &blueprint.compiled()) {
      return speed;
    }
  }
  if (known.size() == kept) {
    known.erase(known.begin());
  }
  return known.emplace_back(blueprint, top_speed_of(blueprint.settings())).second;
}

}  // namespace

void Watch::TriggersOnly::gather(const Bounds& box, Gatherer& out) const {
  if (out.wants_triggers()) {
    world_->gather(box, out);
  }
}

Watch::Watch(const World& world, const Character& hero) : checker_{world}, triggers_{world}, twin_{hero} {}

Watch::Watch(const World& world, const Scenery& scenery, const Character& hero)
    : checker_{scenery}, triggers_{world}, twin_{hero} {}

void Watch::before(const Character& hero) {
  if (&hero.blueprint().compiled() != &twin_.blueprint().compiled()) {
    twin_ = hero;
  }
  before_ = hero.state();
  was_acting_ = is_acting(hero);
  start_ = sample_of(hero);
  // A climb that a mover has run into may end inside it.
  if ((start_.kinematic || end_.kinematic) && surroundings().mover_clearance(start_.body).distance < 0) {
    excuse();
  }
  start_.misplaced = misplaced_;
  checker_.resume(start_);
}

bool Watch::has_a_twin(const Character& hero) {
  // A hold and a nudge round a corner need their solids, and a jump pad aims from wherever the tick ends.
  const Ability* nudge = hero.view().ability_of_kind("corner_nudge");
  const bool nudges =
      nudge != nullptr && ((before_.active | hero.state().active) >> nudge->links.id & 1U) != 0;
  if (hero.view().held() || took_hold(hero) || nudges || hero.view().in_zone("jump_pad") ||
      !before_.has(CharacterState::sensed)) {
    return false;
  }
  // A constraint removes the velocity across its plane, and a solid may first have turned some into the
  // plane. It also undoes a mover's carry across the plane, and nothing carries the twin. A wall
  // may stop its return to the plane, which the motor does not report as a contact.
  const Collider* support = triggers_.world().collider(before_.foothold.collider);
  const bool is_carried = support != nullptr && support->pose != support->previous_pose;
  const auto is_at_a_wall = [&] {
    constexpr double lift = 0.02;
    Body body = sample_of(hero).body;
    body.feet += hero.view().up() * lift;
    return surroundings().clearance(body, lift).distance < lift / 10;
  };
  if (any_running(hero, [](const Ability& ability) { return ability.links.kind == Name{"constraint"}; }) &&
      (!hero.contacts().empty() || is_carried || is_at_a_wall())) {
    return false;
  }
  // A layered move with a point aims from where the movers have left the character, and the twin has none.
  if (std::ranges::any_of(layered_moves_of(before_),
                          [](const LayeredMove& move) { return move.action != Action::move_at; })) {
    return false;
  }
  // A large turn of up may find ground under a character in the air, and the twin would find none.
  if (!before_.foothold.grounded && before_.frame != hero.state().frame &&
      hero.events().find(EventType::left_ground) != nullptr) {
    return false;
  }
  // It may also find a steep face, which limits how a character with `ramp_launch` steers.
  constexpr double cos_small_turn = 0.996;
  const bool turned_far = dot(rotate(before_.frame, {0, 1, 0}), hero.view().up()) < cos_small_turn;
  if (const Motor& motor = hero.view().settings().motor; turned_far && motor.settings.ramp_launch) {
    const double reach = motor.ground.probe_distance;
    if (surroundings().clearance(start_.body, reach).distance < reach) {
      return false;
    }
  }
  // A turn of up may shift the hull off a solid, and so into or out of a current.
  if (before_.frame != hero.state().frame && hero.view().in_zone("water") && !hero.contacts().empty()) {
    return false;
  }
  if (frame_changes_steering(before_, hero)) {
    return false;
  }
  // On the ground, a large turn of up makes it look for its ground again, and the twin would find none. In
  // the air, the floor decides which way a hull grows.
  return hero.grounded() ? !turned_far : hero.hull() == start_.body.hull;
}

std::optional<FreeMove> Watch::free_move(const Character& hero, const Input& input, double dt) {
  if (!has_a_twin(hero)) {
    return std::nullopt;
  }
  // The checker adds the ground's travel itself. Its turn is given to the twin, whose steering depends on it.
  CharacterState start = before_;
  start.ground_velocity = start.foothold.grounded ? Vec3f{} : start.ground_velocity;
  if (const Collider* ground = triggers_.world().collider(start.foothold.collider);
      ground != nullptr && start.foothold.grounded &&
      ground->pose.rotation != ground->previous_pose.rotation) {
    Probe probe{triggers_.world(), start.position, start.frame};
    probe.set_attitude(start.attitude());
    const double yaw = hero.view().motor().ride(probe, start.position, start.foothold, dt).yaw;
    start.yaw = wrap_degrees(start.yaw + yaw);
    start.view_yaw = wrap_degrees(start.view_yaw + yaw);
  }
  twin_.restore(start);
  const bool was_held = twin_.view().held();
  const Events& events = twin_.step(triggers_, input, dt);
  if (was_held || twin_.state().active != hero.state().active || twin_.state().frame != hero.state().frame ||
      !same_decisions(hero.events(), events)) {
    return std::nullopt;
  }
  // A long body that has no room to turn heads another way than its twin, and may steer at another speed.
  if (hero.hull().length > 0 && twin_.yaw() != hero.yaw()) {
    return std::nullopt;
  }
  return FreeMove{twin_.position() - before_.position, twin_.velocity()};
}

std::optional<Fault> Watch::after(const Character& hero, const Input& input, double dt) {
  const Events& events = hero.events();
  end_ = sample_of(hero);
  end_.dt = dt;
  end_.wish = hero.view().from_local({input.move.right, 0, -input.move.forward}, hero.state().view_yaw);
  end_.jump = input.buttons.contains("jump") || !hero.grounded() || events.find(EventType::jumped) != nullptr;
  end_.deflected = !hero.contacts().empty();
  end_.touched_down = hero.ground().walkable ||
                      (hero.ground().found && is_walkable(hero, hero.ground().tangent_normal)) ||
                      std::any_of(hero.contacts().begin(), hero.contacts().end(),
                                  [&](const Contact& contact) { return is_walkable(hero, contact.normal); });
  end_.kinematic = end_.kinematic || start_.kinematic;
  // A jump pad sets the velocity on every tick, even of a hull that a ceiling keeps on the pad.
  end_.carried = end_.carried || start_.carried || hero.view().in_zone("jump_pad");
  end_.acting = was_acting_ || is_acting(hero) || events.find(EventType::ability_started) != nullptr ||
                hero.view().in_zone("jump_pad") || input.root_motion || start_.body.hull != end_.body.hull ||
                before_.momentum != Vec3{} || before_.layered_move_count > 0;
  // A hull that a call has resized settles onto a slope in the next tick.
  end_.acting = std::exchange(was_resized_, false) || end_.acting;
  end_.surfing = surfs(hero, end_.wish);
  end_.layered = before_.layered_move_count > 0;
  const Vec3 old_frame = before_.ground_velocity;
  const Vec3 new_frame = hero.state().ground_velocity;
  // Just after a landing, a jump or a turn of up, the old frame's velocity has yet to be handed over.
  const bool kept_its_ground = start_.grounded && end_.grounded &&
                               events.find(EventType::jumped) == nullptr &&
                               !before_.has(CharacterState::just_landed) &&
                               start_.velocity == before_.velocity && end_.velocity == hero.state().velocity;
  end_.handover = kept_its_ground ? length(new_frame - old_frame) : length(old_frame) + length(new_frame);
  end_.handover += water_speed(before_, triggers_.world(), centre_of(start_.body), dt, end_.deflected);
  // A slope turns a fall into level speed, which a jump that comes after the move keeps.
  if (end_.deflected && jumped_after_its_move(events)) {
    end_.handover += std::max(-dot(start_.velocity, hero.view().up()), 0.0);
  }
  // Ground that changes its speed just after a landing leaves the character with a skid.
  end_.acting = end_.acting || (before_.has(CharacterState::just_landed) && new_frame != old_frame);
  const double speed = std::max(length(start_.velocity), length(end_.velocity));
  const bool within_its_speed = length(end_.body.feet - start_.body.feet) <= speed * dt + steady_rounding;
  if (events.find(EventType::respawned) != nullptr) {
    excuse();
    checker_.forget();
  } else if (!within_its_speed || end_.velocity != start_.velocity) {
    end_.free = free_move(hero, input, dt);
  }
  if (!end_.free && !within_its_speed) {
    end_.speed_limit = top_speed_of(hero.blueprint()).within(dt) * std::max(hero.view().scale(), 1.0) +
                       layered_speed(before_) + speed;
  }
  // After a tick, a hull that was put inside a solid must be free, or else say that it is stuck.
  return judge(hero, events.find(EventType::respawned) != nullptr || hero.state().has(CharacterState::stuck));
}

std::optional<Fault> Watch::after_call(const Character& hero, double distance, bool may_walk) {
  end_ = sample_of(hero);
  was_resized_ = was_resized_ || end_.body.hull != start_.body.hull;
  end_.touched_down = may_walk;
  end_.acting = end_.carried = true;
  end_.dt = 1e-9;
  end_.speed_limit = distance / end_.dt;
  return judge(hero, true);
}

std::optional<Fault> Watch::judge(const Character& hero, bool may_be_inside) {
  const CoreSettings& core = hero.view().settings();
  checker_.set_rules(
      {core.motor.ground.footing, core.motor.settings.step_height, core.motor.settings.ramp_launch,
       core.motor.ground.probe_distance,
       agile_ && core.gravity > 0 && (core.max_fall_speed == 0 || core.max_fall_speed > min_fall_speed)});
  misplaced_ = may_be_inside ? misplaced_ : Misplaced::no;
  end_.misplaced = misplaced_;
  return checker_.check(end_);
}

}  // namespace surefoot::checker
