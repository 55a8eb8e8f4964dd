#include "audit/pilot.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::io::auditing {
namespace {

constexpr Name teleport_zone{"teleport"};

/// Slower than this is at rest (m/s).
constexpr double rest_speed = 0.05;
/// Off the ground, it must be still or held for this long, which the top of a jump is not (s).
constexpr double rest_time = 0.25;
/// Time for a fall of 500 m, or for a long slide (s).
constexpr double longest_settling = 12;
/// After this long on the ground, a player could have braked in time to stop where the character is (s).
constexpr double braking_time = 0.4;
/// Between the points of a trail, seen from above (m).
constexpr double trail_spacing = 0.15;
/// Water and the paths of movers fill space rather than cover it, so their cells are larger (hull radii).
constexpr double coarse_cell = 3.5;

}  // namespace

Pilot::Pilot(const Site& site) : site_{site}, character_{site.fresh} {
  if (!site.movers.parts.empty()) {
    moving_world_ = site.world;
  }
}

void Pilot::spawn(Vec3 feet, int yaw, PlaceId origin) {
  CharacterState state = site_.fresh.state();
  state.position = state.spawn = feet;
  state.yaw = state.view_yaw = wrap_degrees(yaw);
  state.spawn_yaw = static_cast<float>(state.yaw);
  character_.restore(state);
  character_.sense(site_.world);
  route_.spawn = feet;
  route_.yaw = yaw;
  route_.origin = origin;
  route_.strokes.clear();
  tick_ = 0;
  footing_ = site_.ticks(braking_time);
  begin_leg();
}

void Pilot::start_at(const Place& place, PlaceId id, int yaw) {
  if (!place.state) {
    spawn(place.position, yaw, id);
    return;
  }
  character_.restore(*place.state);
  route_ = place.route;
  tick_ = route_.ticks();
  footing_ = site_.ticks(braking_time);
  begin_leg();
}

void Pilot::follow_teleporter() { spawn(destination_, 0); }

void Pilot::begin_leg() {
  fate_ = Fate::alive;
  trail_.assign(1, position());
}

Pilot::Mark Pilot::mark() const {
  return {character_.state(), tick_, footing_, route_.strokes.size(),
          route_.strokes.empty() ? 0 : route_.strokes.back().ticks};
}

void Pilot::rewind(const Mark& mark) {
  character_.restore(mark.state);
  tick_ = mark.tick;
  footing_ = mark.footing;
  route_.strokes.resize(mark.strokes);
  if (mark.strokes > 0) {
    route_.strokes.back().ticks = mark.last_stroke_ticks;
  }
  begin_leg();
}

bool Pilot::step(const Stick& stick) {
  if (fate_ != Fate::alive) {
    return false;
  }
  // A scenario sets the view once for each stroke, and a mover may turn it afterwards.
  const bool is_new = route_.strokes.empty() || route_.strokes.back().stick != stick;
  if (is_new) {
    route_.strokes.push_back({stick});
  }
  ++route_.strokes.back().ticks;
  input_.yaw = is_new ? std::optional<double>{stick.yaw} : std::nullopt;
  input_.pitch = is_new ? std::optional<double>{stick.pitch} : std::nullopt;
  input_.move.forward = stick.forward ? 1 : 0;
  input_.buttons = {};
  for (std::size_t index = 0; (stick.buttons >> index) != 0; ++index) {
    if (((stick.buttons >> index) & 1U) != 0) {
      input_.hold(site_.button_names[index]);
    }
  }
  if (moving_world_) {
    // It fails only for a mover that has left the range of a world, which then stays where it was.
    static_cast<void>(move_parts(site_.movers, *moving_world_, tick_, site_.hz));
  }
  ++tick_;
  ++ticks_run_;
  read_events(character_.step(moving_world_ ? *moving_world_ : site_.world, input_, 1 / site_.hz));
  if (fate_ != Fate::alive) {
    return false;
  }
  footing_ = character_.grounded() ? footing_ + 1 : 0;
  if (supported()) {
    trail_.assign(1, position());
  } else if (length_squared(without(position() - trail_.back(), {0, 1, 0})) > trail_spacing * trail_spacing) {
    trail_.push_back(position());
  }
  return true;
}

void Pilot::read_events(const Events& events) {
  for (const Event& event : events) {
    if (event.type == EventType::killed || event.type == EventType::fell_out) {
      fate_ = event.type == EventType::killed ? Fate::killed : Fate::fell_out;
      return;
    }
    if (event.type == EventType::crushed) {
      fate_ = Fate::crushed;
    }
    if (event.type == EventType::trigger_entered && event.name == teleport_zone) {
      fate_ = Fate::teleported;
      destination_ = site_.world.collider(event.collider)->zone.vector;
    }
  }
}

bool Pilot::settle() {
  const Stick idle{.yaw = route_.strokes.empty() ? route_.yaw : route_.strokes.back().stick.yaw};
  int calm = 0;
  for (int tick = site_.ticks(longest_settling); tick > 0; --tick) {
    const Vec3 before = position();
    if (!step(idle)) {
      return false;
    }
    const bool still = length(position() - before) * site_.hz < rest_speed;
    const bool firm = supported() && character_.state().foothold.slip == Vec3f{};
    if (firm && character_.grounded() && length(character_.velocity()) < rest_speed) {
      return true;
    }
    // Water and slopes never quite stop it, but a climb has an end to wait for.
    calm = still || (character_.view().held() && !steered()) ? calm + 1 : 0;
    if (calm >= site_.ticks(rest_time)) {
      return true;
    }
  }
  return supported();
}

bool Pilot::supported() const {
  const View view = character_.view();
  return view.held() || (view.grounded() && !steered());
}

bool Pilot::steered() const {
  const Ability* current = character_.view().current();
  return current != nullptr && current->traits.kinematic;
}

bool Pilot::sure_footed() const {
  return footing_ >= site_.ticks(braking_time) && character_.state().foothold.slip == Vec3f{};
}

bool Pilot::could_spawn_here() const {
  const CharacterState& state = character_.state();
  if (!supported() || cell().kind != Cell::Kind::ground || state.frame != site_.fresh.state().frame) {
    return false;
  }
  const Hull hull = site_.fresh.hull();
  return (character_.hull() == hull && !moving_world_) ||
         !Probe{site_.world, state.position, state.frame, site_.filter()}.overlap(hull, state.position);
}

Cell Pilot::cell() const {
  const bool on_ground = character_.grounded() && !character_.view().held();
  if (on_ground && !site_.moves(character_.state().foothold.collider)) {
    return cell_at(position(), site_.cell_width, site_.cell_height);
  }
  const double side = coarse_cell * site_.fresh.hull().radius;
  return cell_at(position(), side, side / 2, on_ground ? Cell::Kind::mover : Cell::Kind::off_ground);
}

bool Pilot::touches(const Goal& goal) const {
  const Vec3 up = character_.view().up();
  const Vec3 way = goal.position - position();
  const double along = std::clamp(dot(way, up), 0.0, full_height(character_.hull()));
  return length_squared(way - up * along) <= goal.radius * goal.radius;
}

Vec3 Pilot::exit() const {
  const Vec3 lift{0, site_.fresh.hull().radius, 0};
  Vec3 exit = trail_.back();
  for (std::size_t i = trail_.size(); i-- > 0;) {
    if (const std::optional<Vec3> rim = site_.ground_under(trail_[i] + lift)) {
      return {exit.x, rim->y, exit.z};
    }
    exit = trail_[i];
  }
  return exit;
}

}  // namespace surefoot::io::auditing
