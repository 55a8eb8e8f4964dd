#include "audit/driver.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::io::auditing {
namespace {

constexpr Name teleport_zone{"teleport"};

/// A character slower than this is at rest (m/s).
constexpr double rest_speed = 0.05;
/// Off the ground, a character is at rest once it has been still or held for this long. The apex of a jump is
/// shorter (s).
constexpr double rest_time = 0.25;
/// The time limit for coming to rest, which allows a fall of 500 m or a long slide (s).
constexpr double longest_settling = 12;
/// After this long on the ground, a player could have braked in time to stop where the character is (s).
constexpr double braking_time = 0.4;
/// The horizontal distance between the points of a trail (m).
constexpr double trail_spacing = 0.15;
/// The cell size in water and on movers (hull radii). It is larger because those places fill a volume.
constexpr double coarse_cell = 3.5;
/// A long body that shifts less than this in a turn has touched nothing (m).
constexpr double max_turn_shift = 1e-3;

}  // namespace

Driver::Driver(const SearchContext& context) : context_{context}, character_{context.fresh} {
  if (!context.movers.parts.empty()) {
    moving_world_ = context.world;
  }
}

void Driver::spawn(Vec3 feet, int yaw, PlaceId origin) {
  CharacterState state = context_.fresh.state();
  state.position = state.spawn = feet;
  state.yaw = state.view_yaw = wrap_degrees(yaw);
  state.spawn_yaw = static_cast<float>(state.yaw);
  character_.restore(state);
  character_.sense(context_.world);
  route_.spawn = feet;
  route_.yaw = yaw;
  route_.origin = origin;
  route_.segments.clear();
  tick_ = 0;
  grounded_ticks_ = context_.ticks(braking_time);
  reset_outcome();
}

void Driver::start_at(const Place& place, PlaceId id, int yaw) {
  if (!place.state) {
    spawn(place.position, yaw, id);
    return;
  }
  character_.restore(*place.state);
  route_ = place.route;
  tick_ = route_.ticks();
  grounded_ticks_ = context_.ticks(braking_time);
  reset_outcome();
}

void Driver::follow_teleporter() { spawn(destination_, 0); }

void Driver::reset_outcome() {
  outcome_ = Outcome::alive;
  trail_.assign(1, position());
}

Driver::Checkpoint Driver::checkpoint() const {
  return {character_.state(), tick_, grounded_ticks_, route_.segments.size(),
          route_.segments.empty() ? 0 : route_.segments.back().ticks};
}

void Driver::rewind(const Checkpoint& checkpoint) {
  character_.restore(checkpoint.state);
  tick_ = checkpoint.tick;
  grounded_ticks_ = checkpoint.grounded_ticks;
  route_.segments.resize(checkpoint.segments);
  if (checkpoint.segments > 0) {
    route_.segments.back().ticks = checkpoint.last_segment_ticks;
  }
  reset_outcome();
}

bool Driver::step(const Controls& controls) {
  if (outcome_ != Outcome::alive) {
    return false;
  }
  // A scenario sets the view once for each segment, and a mover may turn it afterwards.
  const bool is_new = route_.segments.empty() || route_.segments.back().controls != controls;
  if (is_new) {
    route_.segments.push_back({controls});
  }
  ++route_.segments.back().ticks;
  input_.yaw = is_new ? std::optional<double>{controls.yaw} : std::nullopt;
  input_.pitch = is_new ? std::optional<double>{controls.pitch} : std::nullopt;
  input_.move.forward = controls.forward ? 1 : 0;
  input_.buttons = {};
  for (std::size_t index = 0; (controls.buttons >> index) != 0; ++index) {
    if (((controls.buttons >> index) & 1U) != 0) {
      input_.hold(context_.button_names[index]);
    }
  }
  if (moving_world_) {
    // It fails only for a mover that has left the range of a world, which then stays where it was.
    static_cast<void>(move_parts(context_.movers, *moving_world_, tick_, context_.hz));
  }
  ++tick_;
  ++ticks_run_;
  read_events(character_.step(moving_world_ ? *moving_world_ : context_.world, input_, 1 / context_.hz));
  if (outcome_ != Outcome::alive) {
    return false;
  }
  grounded_ticks_ = character_.grounded() ? grounded_ticks_ + 1 : 0;
  if (supported()) {
    trail_.assign(1, position());
  } else if (length_squared(without(position() - trail_.back(), {0, 1, 0})) > trail_spacing * trail_spacing) {
    trail_.push_back(position());
  }
  return true;
}

void Driver::read_events(const Events& events) {
  for (const Event& event : events) {
    if (event.type == EventType::killed || event.type == EventType::fell_out) {
      outcome_ = event.type == EventType::killed ? Outcome::killed : Outcome::fell_out;
      return;
    }
    if (event.type == EventType::crushed) {
      outcome_ = Outcome::crushed;
    }
    if (event.type == EventType::trigger_entered && event.name == teleport_zone) {
      outcome_ = Outcome::teleported;
      destination_ = context_.world.collider(event.collider)->zone.vector;
    }
  }
}

bool Driver::settle() {
  const Controls idle{.yaw = route_.segments.empty() ? route_.yaw : route_.segments.back().controls.yaw};
  int rest_ticks = 0;
  for (int tick = context_.ticks(longest_settling); tick > 0; --tick) {
    const Vec3 before = position();
    if (!step(idle)) {
      return false;
    }
    const bool still = length(position() - before) * context_.hz < rest_speed;
    const bool firm = supported() && character_.state().foothold.slip == Vec3f{};
    if (firm && character_.grounded() && length(character_.velocity()) < rest_speed) {
      return true;
    }
    // In water or on a slope the character never fully stops, so being held counts as rest. A ledge climb
    // does not count, because it ends.
    rest_ticks = still || (character_.view().held() && !is_kinematic()) ? rest_ticks + 1 : 0;
    if (rest_ticks >= context_.ticks(rest_time)) {
      return true;
    }
  }
  return supported();
}

bool Driver::supported() const {
  const View view = character_.view();
  return view.held() || (view.grounded() && !is_kinematic());
}

bool Driver::is_kinematic() const {
  const Ability* current = character_.view().current();
  return current != nullptr && current->traits.kinematic;
}

bool Driver::could_have_stopped() const {
  return grounded_ticks_ >= context_.ticks(braking_time) && character_.state().foothold.slip == Vec3f{};
}

bool Driver::could_spawn_here() const {
  const CharacterState& state = character_.state();
  if (!supported() || cell().kind != Cell::Kind::ground || state.frame != context_.fresh.state().frame) {
    return false;
  }
  const Hull hull = context_.fresh.hull();
  if (character_.hull() == hull && !moving_world_ && hull.length == 0) {
    return true;
  }
  Probe probe{context_.world, state.position, state.frame, context_.filter()};
  probe.set_attitude(state.attitude());
  // A new character faces any way, so a long body needs room to turn on the spot.
  const auto turns_freely = [&](double degrees) {
    const TurnResult turned =
        context_.fresh.view().motor().turn(probe, state.position, state.yaw + degrees, true);
    return !turned.limited &&
           length(without(turned.position - state.position, character_.view().up())) < max_turn_shift;
  };
  return !probe.overlap(hull, state.position) &&
         (hull.length == 0 || (turns_freely(179) && turns_freely(-179)));
}

Cell Driver::cell() const {
  const bool on_ground = character_.grounded() && !character_.view().held();
  if (on_ground && !context_.moves(character_.state().foothold.collider)) {
    return cell_at(position(), context_.cell_width, context_.cell_height);
  }
  const double side = coarse_cell * context_.fresh.hull().radius;
  return cell_at(position(), side, side / 2, on_ground ? Cell::Kind::mover : Cell::Kind::off_ground);
}

bool Driver::touches(const Goal& goal) const {
  const Vec3 up = character_.view().up();
  const Vec3 way = goal.position - position();
  const Vec3 front =
      rotate(character_.state().frame, front_offset(character_.hull(), character_.state().attitude()));
  const auto is_near = [&](Vec3 from_feet) {
    const double along = std::clamp(dot(from_feet, up), 0.0, full_height(character_.hull()));
    return length_squared(from_feet - up * along) <= goal.radius * goal.radius;
  };
  return is_near(way) || (front != Vec3{} && (is_near(way - front) || is_near(way + front)));
}

Vec3 Driver::exit() const {
  const Vec3 lift{0, context_.fresh.hull().radius, 0};
  Vec3 exit = trail_.back();
  for (std::size_t i = trail_.size(); i-- > 0;) {
    if (const std::optional<Vec3> rim = context_.ground_under(trail_[i] + lift)) {
      return {exit.x, rim->y, exit.z};
    }
    exit = trail_[i];
  }
  return exit;
}

}  // namespace surefoot::io::auditing
