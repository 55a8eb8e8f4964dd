#include "room_soak/host.hpp"

#include <fmt/core.h>

#include <array>

namespace surefoot::room_soak {

std::string text(Vec3 v) { return fmt::format("({:.5f}, {:.5f}, {:.5f})", v.x, v.y, v.z); }

/// The furthest that a hull which has grown may be moved to make room for it.
static double room_to_grow(const Hull& hull) {
  return full_height(hull) / 2 + std::max(hull.radius, hull.length / 2);
}

Vec3 Host::find_place(double time, double yaw) {
  const bool must_be_free = dice_.chance(0.95);
  Vec3 place;
  for (int attempt = 0; attempt < 20; ++attempt) {
    const Assembly& near = room_.assemblies[dice_.below(room_.assemblies.size())];
    const Vec3 offset = without(dice_.vector(0.05, 1.5), cast_.up);
    place = room_.spot_of(near, time) + (offset + cast_.up * dice_.magnitude(0.01, 1.5)) * room_.scale();
    if (!must_be_free ||
        watch_.surroundings().clearance({hero_.hull(), place, hero_.state().frame, {yaw}}).distance > 0) {
      break;
    }
  }
  return place;
}

Call Host::teleport(double time) {
  const double yaw = dice_.between(-180, 180);
  const Vec3 place = find_place(time, yaw);
  hero_.teleport(place, yaw);
  watch_.excuse();
  return {"teleport " + text(place)};
}

Call Host::respawn(double time) {
  hero_.set_spawn(find_place(time, 0));
  hero_.respawn(room_.world);
  watch_.excuse();
  return {"respawn " + text(hero_.position())};
}

Call Host::set_up() {
  const Vec3 now = hero_.view().up();
  const Vec3 up = dice_.one_of({Vec3{}, Vec3{}, dice_.direction(), -now, now + dice_.vector(0.001, 0.3)});
  hero_.set_up(up);
  return {"set_up " + text(up)};
}

Call Host::nudge() {
  const Vec3 move = dice_.vector(0.001, 3) * room_.scale();
  hero_.nudge(room_.world, move);
  // A kill zone on the way sends the character back to its spawn.
  if (hero_.position() == hero_.state().spawn) {
    watch_.excuse();
    return {"nudge " + text(move) + " into a kill zone"};
  }
  return {"nudge " + text(move), length(move), true};
}

Call Host::throw_it() {
  const Vec3 velocity = dice_.chance(0.8) ? dice_.vector(0.5, 20) : dice_.vector(20, 300);
  const bool adds = dice_.chance(0.7);
  adds ? hero_.add_impulse(velocity) : hero_.set_velocity(velocity);
  return {(adds ? "add_impulse " : "set_velocity ") + text(velocity)};
}

Call Host::change() {
  const std::size_t index = dice_.below(cast_.blueprints.size());
  hero_.change(room_.world, cast_.blueprints[index]);
  // With no room for any stance, it is made to stand.
  if (hero_.state().has(CharacterState::stuck)) {
    watch_.excuse(checker::Misplaced::grown);
  }
  return {fmt::format("change to settings {}", index), room_to_grow(hero_.hull())};
}

Call Host::request() {
  constexpr std::array names{"start", "force_start", "stop", "force_stop", "overlay_on", "overlay_off"};
  const Blueprint& blueprint = hero_.blueprint();
  const std::size_t action = dice_.below(blueprint.overlays().empty() ? 4 : 6);
  std::string target = dice_.pick(action < 4 ? blueprint.abilities() : blueprint.overlays());
  if ((action == 2 || action == 3) && dice_.chance(0.8)) {
    // Most abilities are not running, and to stop one of those does nothing.
    for (int attempt = 0; attempt < 20 && !hero_.active(Name{target}); ++attempt) {
      target = dice_.pick(blueprint.abilities());
    }
  }
  const double height = full_height(hero_.hull());
  hero_.request(room_.world, {static_cast<Action>(action), Name{target}}, {.move = {0, 1}});
  if ((action == 1 || action == 3) && full_height(hero_.hull()) > height) {
    watch_.excuse(checker::Misplaced::grown);
  }
  return {fmt::format("{} {}", names.at(action), target), room_to_grow(hero_.hull())};
}

Call Host::grapple(double time) {
  const Assembly& near = room_.assemblies[dice_.below(room_.assemblies.size())];
  const Vec3 point = room_.spot_of(near, time) + cast_.up * (dice_.between(0, 5) * room_.scale());
  const ColliderId collider = dice_.chance(0.5) ? near.parts.front().id : no_collider;
  hero_.request(room_.world,
                {.action = Action::start, .target = "swing", .point = point, .collider = collider});
  return {"swing from " + text(point), room_to_grow(hero_.hull())};
}

/// Fills the list of events, so that those of the next tick do not fit.
Call Host::flood_events() {
  for (std::size_t i = 0; i < Events::capacity; ++i) {
    hero_.start(room_.world, "no such ability");
  }
  return {"fill the list of events"};
}

Call Host::modify() {
  const Name name = dice_.one_of<Name>({"haste", "slow", "curse"});
  const auto stat = static_cast<Stat>(dice_.below(8));
  const double factor = dice_.magnitude(0.5, 2);
  const double seconds = dice_.one_of({0.0, 0.3, 3.0});
  const std::size_t kind = dice_.below(3);
  hero_.request(room_.world, std::array{requests::multiply(name, stat, factor, seconds),
                                        requests::add(name, stat, factor, seconds), requests::remove(name)}
                                 .at(kind));
  return {fmt::format("{} stat {} by {} for {} s", std::array{"multiply", "add to", "remove"}.at(kind),
                      static_cast<int>(stat), factor, seconds)};
}

Call Host::layer_move(double time) {
  const Assembly& near = room_.assemblies[dice_.below(room_.assemblies.size())];
  const Vec3 offset = dice_.vector(0.1, 4) * room_.scale();
  const bool follows = dice_.chance(0.3);
  const Request request{
      .action = dice_.one_of({Action::move_to, Action::jump_to, Action::move_at, Action::radial_push}),
      .target = dice_.one_of<Name>({"first", "second", "third"}),
      .point = follows ? room_.spot_of(near, time) : hero_.position() + offset,
      .direction = dice_.vector(0.1, 30),
      .number = dice_.magnitude(0.1, 20),
      .collider = follows ? near.parts.front().id : no_collider,
      .blend = dice_.one_of({Blend::replace, Blend::add}),
      .seconds = dice_.magnitude(0.05, 2),
      .radius = dice_.one_of({0.0, 5.0})};
  hero_.request(room_.world, request);
  return {fmt::format("layered move {} with blend {} to {} along {} for {} s",
                      static_cast<int>(request.action), static_cast<int>(request.blend), text(request.point),
                      text(request.direction), request.seconds)};
}

/// Asks for a seat beside the character, on whatever it stands on.
Call Host::sit() {
  const Vec3 point = hero_.position() + (dice_.vector(0.01, 1) + hero_.view().up() * 0.3) * room_.scale();
  hero_.request(room_.world,
                {Action::start, "ride", point, dice_.direction(), 0, hero_.state().foothold.collider});
  return {"sit at " + text(point)};
}

Call Host::any_call(double time) {
  if (hero_.view().ability("ride") != nullptr && dice_.chance(0.3)) {
    return sit();
  }
  if (cast_.is_hero && dice_.chance(0.3)) {
    return dice_.chance(0.5) ? modify() : layer_move(time);
  }
  if (hero_.view().ability("swing") != nullptr && dice_.chance(0.1)) {
    return grapple(time);
  }
  switch (dice_.below(14)) {
    case 0:
    case 1:
      return set_up();
    case 2:
    case 3:
      return nudge();
    case 4:
    case 5:
      return throw_it();
    case 6:
      return change();
    case 7:
      return dice_.chance(0.8) ? teleport(time) : respawn(time);
    case 8:
      return flood_events();
    case 9: {
      const CharacterState saved = hero_.state();
      dice_.chance(0.5) ? hero_.restore(saved) : hero_.sense(room_.world);
      return {"restore or sense"};
    }
    default:
      return request();
  }
}

}  // namespace surefoot::room_soak
