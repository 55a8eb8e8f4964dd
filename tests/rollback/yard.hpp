#pragma once

#include <gtest/gtest.h>

#include <random>

#include "support/scene.hpp"

namespace surefoot::test {

/// Stairs, a turntable, a tunnel and a ledge, and seeded play that visits each in turn.
class Yard {
 public:
  static constexpr double dt = 1.0 / 60;
  static constexpr ColliderId turntable = 100;
  static constexpr ColliderId lift = 101;
  static constexpr int ticks_at_a_place = 180;

  struct Cue {
    std::optional<Vec3> teleport;
    Input input;
  };

  World world;
  std::vector<Cue> cues;

  Yard(const Blueprint& blueprint, int ticks, unsigned seed = 39) : random_{seed} {
    build(blueprint);
    for (int tick = 0; tick < ticks; ++tick) {
      cues.push_back(
          cue(blueprint, static_cast<Place>(tick / ticks_at_a_place % 5), tick % ticks_at_a_place));
    }
  }

  /// Each mover goes on from where it is, so a replay is right only if they were rewound. The lift first
  /// moves in the middle of play, and sometimes jumps.
  static void move_movers(World& world, int tick) {
    world.begin_tick();
    const Pose table = world.collider(turntable)->pose;
    must(world.move(turntable, {table.position, rotation_about({0, 1, 0}, 0.9) * table.rotation}));
    const Vec3 at = world.collider(lift)->pose.position;
    if (tick % ticks_at_a_place == 100) {
      must(world.teleport(lift, {{at.x, 0.1, at.z}}));
    } else if (tick > 200) {
      must(world.move(lift, {at + Vec3{0, 0.01, 0}}));
    }
  }

  const Events& step(Character& character, const GeometrySource& source, int tick) const {
    if (cues[tick].teleport) {
      character.teleport(*cues[tick].teleport, 0);
      character.set_velocity({});
    }
    return character.step(source, cues[tick].input, dt);
  }

  /// Adds modifiers and layered moves to the play, after the scripted start of each visit.
  void add_control() {
    for (std::size_t tick = 0; tick < cues.size(); ++tick) {
      const Vec3 mark{any(-3, 3), 0.2, any(-3, 3)};
      const bool on_table = tick / ticks_at_a_place % 5 == 1;
      const std::array choices{
          requests::multiply("haste", static_cast<Stat>(random_() % 8), any(0.5, 2), any(0.1, 1)),
          requests::add("boots", Stat::jump_speed, 1),
          requests::remove("boots"),
          requests::move_at("wind", mark, any(0.1, 0.5), on_table ? Blend::add : Blend::replace),
          requests::radial_push("blast", mark, 5, 0, 0.3),
          on_table ? requests::move_to("mark", mark, 0.5, mark, turntable) : Request{},
          on_table ? requests::jump_to("leap", mark, 1, turntable) : Request{}};
      if (tick % ticks_at_a_place >= 120 && random_() % 8 == 0) {
        cues[tick].input.request(choices.at(random_() % choices.size()));
      }
    }
  }

 private:
  enum class Place : std::uint8_t { stairs, table, tunnel, ledge, lift };

  void build(const Blueprint& blueprint) {
    must(world.add_box({-60, -1, -60}, {60, 0, 60}));
    for (int step = 1; step <= 8; ++step) {
      must(world.add_box({-23, 0, -6}, {-17, 0.2 * step, -0.4 * step}));
    }
    must(world.add(must(Shape::box({5, 0.1, 5})), {.id = turntable, .pose = {{0, 0.1, 0}}}));
    must(world.add(must(Shape::box({3, 0.1, 3})), {.id = lift, .pose = {{0, 0.1, 20}}}));
    must(world.add_box({37, 0, -6}, {43, 1.4, -1}));
    must(world.add(must(Shape::sphere(0.5)), {.pose = {{-21, 0, 1}}}));
    must(world.add_box({-22, 0, -2}, {-19, 3, 0}, {.trigger = true, .zone = {"porch"}}));
    // The roof is halfway between this character's two heights.
    Character crouched{blueprint, {20, 0, 10}};
    const double standing = crouched.hull().height;
    crouched.request(world, {Action::force_start, "crouch"});
    const double low = crouched.hull().height;
    must(world.add_box({12, low < standing ? (standing + low) / 2 : standing + 0.1, -8}, {28, 3, 8}));
  }

  double any(double least, double most) {
    return least + (most - least) * static_cast<double>(random_() % 1001) / 1000;
  }

  Cue cue(const Blueprint& blueprint, Place place, int tick) {
    constexpr std::array<Vec3, 5> starts{{{-20, 0, 2}, {2, 0.2, 0}, {20, 0, 10}, {40, 0, 0}, {0, 2.5, 20}}};
    if (random_() % 12 == 0) {
      wandering_.move = {any(-1, 1), any(-0.5, 1)};
      wandering_.turn = any(-3, 3);
    }
    for (const std::string& button : blueprint.buttons()) {
      if (random_() % 25 == 0) {
        wandering_.hold(Name{button}, random_() % 2 == 0);
      }
    }
    Cue next{tick == 0 ? std::optional{starts[static_cast<int>(place)]} : std::nullopt, wandering_};
    // Chance alone would seldom refuse a stand or finish a climb, so each visit begins by script.
    if (tick < 110 && (place == Place::tunnel || place == Place::ledge)) {
      next.input = {.move = {0, place == Place::ledge ? 0.6 : 0}};
      next.input.hold("crouch", place == Place::tunnel && ((tick > 10 && tick < 50) || tick % 20 == 0));
      next.input.hold("jump", place == Place::ledge && tick >= 30 && tick < 34);
      next.teleport = place == Place::tunnel && tick == 30 ? Vec3{20, 0, 0} : next.teleport;
      // For a character that grabs only as it falls.
      next.teleport = place == Place::ledge && tick == 100 ? Vec3{40, 0.6, -0.5} : next.teleport;
    }
    if (tick == 1) {
      next.input.buttons = {};
      next.input.requests = {{{Action::force_stop, "crouch"}, {Action::force_stop, "crawl"}}};
    }
    return next;
  }

  std::mt19937 random_;
  Input wandering_;
};

inline Blueprint preset(std::string_view name, std::vector<Settings::Entry> changes = {}) {
  Settings settings = must(presets::find(name));
  must(settings.set(std::move(changes)));
  return must(settings.compile());
}

inline testing::AssertionResult same(const CharacterState& a, const CharacterState& b) {
  const char* field = first_difference(a, b);
  return field == nullptr ? testing::AssertionSuccess() : testing::AssertionFailure() << field << " differs";
}

template <class T>
testing::AssertionResult refused(const Result<T>& result, std::string_view cause) {
  if (!result && result.error().message.find(cause) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "wanted '" << cause << "', but "
                                     << (result ? "it was accepted" : result.error().message);
}

/// Mends an envelope's length and checksum after its content was changed. It is worked bit by bit from the
/// definition of CRC-32, apart from the library's table.
inline Bytes resealed(Bytes bytes) {
  const auto put = [&](std::size_t at, std::size_t value) {
    for (std::size_t i = 0; i < 4; ++i) {
      bytes[at + i] = static_cast<std::uint8_t>(value >> (8 * i));
    }
  };
  put(6, bytes.size() - 14);
  std::uint32_t sum = 0xffffffff;
  for (const std::uint8_t *byte = bytes.data(), *end = byte + bytes.size() - 4; byte != end; ++byte) {
    sum ^= *byte;
    for (int bit = 0; bit < 8; ++bit) {
      sum = (sum >> 1) ^ (0xedb88320 * (sum & 1));
    }
  }
  put(bytes.size() - 4, ~sum);
  return bytes;
}

}  // namespace surefoot::test
