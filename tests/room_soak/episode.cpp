#include "room_soak/episode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "room_soak/host.hpp"
#include "room_soak/player.hpp"
#include "room_soak/spectator.hpp"

namespace surefoot::room_soak {
namespace {

constexpr int episode_ticks = 3000;

enum Stream : std::uint8_t { room_stream = 1, player_stream, host_stream, episode_stream, spectator_stream };

Room make_room(std::uint64_t seed, const Cast& cast) {
  Dice dice{seed, room_stream};
  const Hull hull = cast.hulls.front();
  const double size = std::max(full_height(hull) / 1.8, hull.radius / 0.6);
  const double hz = dice.one_of({20, 30, 30, 60, 60, 60, 60, 125, 240});
  return {cast.up, size > 2 || size < 0.25 ? size : 1, 1 / hz, cast.has_cylinders, dice};
}

Finding finding_of(const checker::Fault& fault) {
  std::ostringstream detail;
  detail << fault;
  return {to_string(fault.kind), detail.str()};
}

class Episode {
 public:
  Episode(std::uint64_t seed, const Cast& cast, Coverage& coverage, bool trace)
      : cast_{cast},
        coverage_{coverage},
        trace_{trace},
        dice_{seed, episode_stream},
        room_{make_room(seed, cast)},
        hero_{cast.blueprints.front()},
        copy_{hero_},
        watch_{room_.world, hero_},
        promises_{cast, room_.world},
        player_{{seed, player_stream}},
        host_{cast, room_, hero_, watch_, {seed, host_stream}},
        spectator_{{seed, spectator_stream}},
        calls_a_second_{dice_.one_of({0.0, 0.5, 2.0, 10.0})} {
    watch_.set_agile(!cast.extreme);
  }

  std::optional<Finding> run() {
    if (trace_) {
      print_setup();
    }
    std::optional<Finding> finding = call([&] { return host_.respawn(0); });
    while (!finding && ticks_ < episode_ticks) {
      finding = make_calls();
      finding = finding ? finding : tick();
    }
    if (finding) {
      finding->detail = fmt::format("on tick {}: {}", ticks_, finding->detail);
    }
    return finding;
  }

 private:
  [[nodiscard]] double time() const { return ticks_ * room_.dt(); }

  template <class Make>
  std::optional<Finding> call(Make make) {
    watch_.before(hero_);
    const Call made = make();
    ++coverage_.calls;
    was_called_ = true;
    promises_.interrupt();
    if (trace_) {
      fmt::print("call: {}, to {}\n", made.text, text(hero_.position()));
    }
    const std::optional<checker::Fault> fault = watch_.after_call(hero_, made.distance, made.may_walk);
    return fault ? std::optional{finding_of(*fault)} : std::nullopt;
  }

  std::optional<Finding> make_calls() {
    const bool is_dead = hero_.active("death") || hero_.state().has(CharacterState::stuck);
    if (!room_.holds(hero_.position(), time()) || (is_dead && dice_.chance(room_.dt()))) {
      return call([&] { return host_.respawn(time()); });
    }
    std::optional<Finding> finding;
    // Calls matter most while a character holds on or is crushed, which is seldom.
    const double emphasis = hero_.view().held() || watch_.end().crushed ? 3 : 1;
    while (!finding && dice_.chance(std::min(calls_a_second_ * emphasis * room_.dt(), 0.5))) {
      finding = call([&] { return host_.any_call(time()); });
    }
    return finding;
  }

  void move_the_room() {
    room_.advance(time(), calls_a_second_ > 0 && dice_.chance(0.02));
    if (dice_.chance(calls_a_second_ * room_.dt() / 20)) {
      Assembly& assembly = room_.assemblies[dice_.below(room_.assemblies.size())];
      if (assembly.drive.moves()) {
        room_.teleport(assembly, time(), dice_.between(0, 10));
        watch_.excuse();
        if (trace_) {
          fmt::print("the {} is teleported\n", assembly.name);
        }
      }
    }
  }

  std::optional<Finding> tick() {
    ++ticks_;
    move_the_room();
    const Input& input = player_.next(hero_, room_, time());
    const CharacterState before = hero_.state();
    watch_.before(hero_);
    hero_.step(room_.world, input, room_.dt());
    const std::optional<checker::Fault> fault = watch_.after(hero_, input, room_.dt());
    count();
    if (trace_) {
      print_tick(input);
    }
    if (const auto& free = watch_.end().free; trace_ && fault && free) {
      fmt::print("with no solids it would have moved {}, to velocity {}\n", text(free->displacement),
                 text(free->velocity));
    }
    if (fault) {
      return finding_of(*fault);
    }
    if (std::exchange(was_called_, false) || dice_.chance(0.05)) {
      if (const char* field = difference_of_a_copy(before, input)) {
        return Finding{"copy_differs", field};
      }
    }
    const std::optional<Finding> finding = promises_.check(before, hero_, watch_);
    return finding || !cast_.is_viewed ? finding : spectator_.draw(hero_, room_, watch_, coverage_.frames);
  }

  /// Takes the same tick with a character that knows only the saved state.
  const char* difference_of_a_copy(const CharacterState& saved, const Input& input) {
    if (&copy_.blueprint().compiled() != &hero_.blueprint().compiled()) {
      copy_ = Character{hero_.blueprint()};
    }
    copy_.restore(saved);
    copy_.step(room_.world, input, room_.dt());
    return first_difference(copy_.state(), hero_.state());
  }

  void count() {
    const auto one_if = [](bool holds) { return holds ? 1U : 0U; };
    ++coverage_.ticks;
    coverage_.held += one_if(hero_.view().held());
    const Ability* current = hero_.view().current();
    coverage_.in_parkour += one_if(current != nullptr && current->traits.family == parkour_family);
    coverage_.in_water += one_if(hero_.view().in_zone("water"));
    coverage_.carried += one_if(watch_.influence().carry != Vec3{});
    coverage_.pushed += one_if(watch_.influence().push > 0);
    coverage_.crushed += one_if(watch_.end().crushed);
    coverage_.misplaced += one_if(watch_.end().misplaced != checker::Misplaced::no);
    coverage_.limited += one_if(hero_.last_move().limited);
  }

  void print_setup() const {
    for (std::size_t i = 0; i < cast_.recipes.size(); ++i) {
      fmt::print("settings {}: {}\n", i, cast_.recipes[i]);
    }
    fmt::print("{} Hz, scale {}\n", 1 / room_.dt(), room_.scale());
    for (const Assembly& assembly : room_.assemblies) {
      const Drive& drive = assembly.drive;
      fmt::print("colliders {} to {}: {} at {}", assembly.parts.front().id, assembly.parts.back().id,
                 assembly.name, text(room_.world.collider(assembly.parts.front().id)->pose.position));
      if (drive.moves()) {
        fmt::print(", moves {} and turns {:.1f} degrees in {:.3f} s, spins {:.1f} degrees a second",
                   text(drive.travel), drive.swing, drive.stroke, drive.spin);
      }
      fmt::print("\n");
    }
  }

  void print_tick(const Input& input) const {
    const CharacterState& state = hero_.state();
    fmt::print("{} feet {} velocity {} up {} hull {:.2f} {:.2f} move {} {}", ticks_, text(state.position),
               text(state.velocity), text(hero_.view().up()), state.hull_radius, state.hull_height,
               input.move.right, input.move.forward);
    fmt::print("{}{}{}{}", hero_.grounded() ? fmt::format(" on {}", state.foothold.collider) : " air",
               state.has(CharacterState::crushed) ? " crushed" : "",
               state.has(CharacterState::stuck) ? " stuck" : "",
               hero_.last_move().recovered ? " recovered" : "");
    if (state.hull_length > 0) {
      fmt::print(" yaw {:.4f} pitch {:.4f}", state.yaw, state.body_pitch);
    }
    if (state.foothold.found) {
      fmt::print(" floor {} at {}", text(state.foothold.tangent_normal), text(state.foothold.offset));
    }
    if (state.ground_velocity != Vec3f{}) {
      fmt::print(" frame {}", text(state.ground_velocity));
    }
    if (const checker::Influence& movers = watch_.influence(); movers.speed > 0) {
      fmt::print(" carry {:.4f} push {:.4f}", length(movers.carry), movers.push);
    }
    for (const std::string& name : hero_.blueprint().abilities()) {
      fmt::print("{}", hero_.active(Name{name}) ? " [" + name + "]" : "");
    }
    for (const Contact& contact : hero_.contacts()) {
      fmt::print(" hit {}", contact.collider);
    }
    for (const Event& event : hero_.events()) {
      if (event.type != EventType::unknown_request) {
        fmt::print(" {}({})", to_string(event.type),
                   event.collider != no_collider ? std::to_string(event.collider)
                                                 : std::string{hero_.blueprint().text(event.name)});
      }
    }
    fmt::print("\n");
  }

  const Cast& cast_;
  Coverage& coverage_;
  bool trace_;
  Dice dice_;
  Room room_;
  Character hero_;
  Character copy_;
  checker::Watch watch_;
  Promises promises_;
  Player player_;
  Host host_;
  Spectator spectator_;
  double calls_a_second_;
  int ticks_ = 0;
  bool was_called_ = false;
};

}  // namespace

std::optional<Finding> run_episode(std::uint64_t seed, const Cast& cast, Coverage& coverage, bool trace) {
  return Episode{seed, cast, coverage, trace}.run();
}

}  // namespace surefoot::room_soak
