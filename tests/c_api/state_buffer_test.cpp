// Saving into a buffer of the caller's, above all one of the 512 bytes that release 0.1.0 promised.
#include <array>
#include <bit>
#include <cmath>
#include <random>

#include "c_api/fixture.hpp"

namespace surefoot::test {
namespace {

using FixedState = std::array<std::uint8_t, 512>;

class CStateBuffer : public CApi {
 protected:
  /// Saves into `size` bytes, plays on, restores, and expects the same ticks again.
  void expect_rewind(std::uint32_t size) {
    CBytes state(size);
    OK(sf_character_save(hero, state.data(), size));
    const std::uint64_t at_save = hash_of(hero);
    tick(5);
    const std::uint64_t later = hash_of(hero);
    OK(sf_character_restore(hero, state.data(), size));
    EXPECT_EQ(hash_of(hero), at_save);
    tick(5);
    EXPECT_EQ(hash_of(hero), later);
  }

  void expect_too_large() {
    FixedState state;
    state.fill(0x5a);
    const FixedState before = state;
    const std::uint32_t needed = sf_character_state_size(hero);
    FAILS(sf_character_save(hero, state.data(), 512), SF_ERROR_CAPACITY,
          "needs " + std::to_string(needed) + " bytes");
    EXPECT_EQ(state, before);
    EXPECT_LE(needed, sf_max_state_size());
    expect_rewind(needed);
  }

  /// Adds an ability that fills its memory, and leaves one word in each `period` blank.
  void add_hoarder(std::uint32_t bytes, std::uint32_t period = 1000) {
    hoard_.assign(bytes, 0);
    for (std::uint32_t i = 0; i < bytes; ++i) {
      hoard_[i] = i / 4 % period == period - 1 ? 0 : 0x77;
    }
    auto kind = sized<sf_ability_kind>({.memory = bytes, .name = "hoarder", .user = &hoard_});
    kind.observe = [](void* user, sf_context* context) {
      const CBytes& hoard = *static_cast<CBytes*>(user);
      sf_context_remember(context, hoard.data(), size_of(hoard));
    };
    sf_settings_destroy(settings);
    OK(sf_settings_create(nullptr, &settings));
    add_ability(kind);
  }

  void add_zones(std::uint32_t end, std::uint32_t first = 0) {
    for (std::uint32_t i = first; i < end; ++i) {
      add_zone(100 + i, ("zone" + std::to_string(i)).c_str(), {-40, -1, -40}, {40, 30, 40});
    }
  }

 private:
  CBytes hoard_;
};

/// Stairs, a ledge, a wall to climb, a pool and a mover, each just ahead of one of the `starts`.
class CStateBufferPlay : public CStateBuffer, public testing::WithParamInterface<std::uint32_t> {
 protected:
  static constexpr std::uint32_t mover = 1;
  static constexpr std::array<sf_vec3, 6> starts{
      {{-30, 0, 0}, {-18, 0, 0}, {-6, 0, 0}, {6, 0, 0}, {18, 0, 0}, {30, 1, 0}}};

  void SetUp() override {
    CApi::SetUp();
    sf_settings_destroy(settings);
    OK(sf_settings_create(sf_preset_name(GetParam()), &settings));
    add_box(mover, {25, 0, -5}, {35, 1, 5});
    for (std::uint32_t i = 1; i <= 6; ++i) {
      add_box(10 + i, {-35, 0, -9}, {-25, 0.2 * i, -0.5 * i});
    }
    add_box(2, {-23, 0, -5}, {-13, 1.2, -1});
    add_box(3, {-11, 0, -5}, {-1, 3.1, -1});
    add_box(4, {1, 0, -5}, {11, 6, -1});
    add_zone(5, "climb", {1, 0, -1.1}, {11, 6, -0.5});
    add_zone(6, "water", {13, 0, -9}, {23, 4, -1});
    add_zones(2);
    spawn({0.1, 0.2, 9.3});
  }

  /// The tick depends only on its number, so that it can be played again.
  void play(std::uint32_t now) {
    slide(mover, {30 + std::sin(now * dt), 0.5 + 0.2 * std::sin(now * 0.05), std::sin(now * 0.02)});
    if (now % 150 == 0) {
      const double yaw = 3;
      OK(sf_character_teleport(hero, &starts.at(now / 150 % starts.size()), &yaw));
    }
    std::minstd_rand random{1 + now / 10 * 7919};
    random.discard(3);
    const auto number = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
    input = sized<sf_input>({.given = SF_INPUT_PITCH,
                             .move_right = 0.4 * number(),
                             .move_forward = 0.8 + 0.3 * number(),
                             .pitch = 30.1 * number(),
                             .turn = 0.7 * number()});
    for (std::uint32_t i = 0; i < sf_blueprint_count(blueprint, SF_LIST_BUTTONS); ++i) {
      input.more_buttons[i] =
          random() % 5 == 0 ? sf_name_of(sf_blueprint_name(blueprint, SF_LIST_BUTTONS, i)) : 0;
    }
    OK(now % 170 == 169 ? sf_character_add_impulse(hero, at({1.1, 4.3, 0.7})) : SF_OK);
    tick();
  }
};
INSTANTIATE_TEST_SUITE_P(Presets, CStateBufferPlay, testing::Range(0U, sf_preset_count()),
                         [](const auto& given) { return std::string{sf_preset_name(given.param)}; });

TEST_P(CStateBufferPlay, RewindsExactlyFrom512Bytes) {
  ASSERT_EQ(sf_state_size(), 512U);
  std::uint32_t abilities = 0;
  for (std::uint32_t first = 0; first < 2700; first += 3) {
    FixedState state;
    OK(sf_character_save(hero, state.data(), sizeof state));
    const CBytes snapshot = written(sf_character_write, hero);
    const CBytes movers = written(sf_world_write_movers, world);
    // The hash and the number of events after each tick, in the first play and in the second.
    std::array<std::vector<std::uint64_t>, 2> results;
    for (std::size_t pass = 0; pass < 2; ++pass) {
      if (pass == 1) {
        OK(sf_character_restore(hero, state.data(), sizeof state));
        OK(sf_world_read_movers(world, movers.data(), size_of(movers)));
        ASSERT_EQ(written(sf_character_write, hero), snapshot) << "at tick " << first;
      }
      results.at(pass).push_back(hash_of(hero));
      for (std::uint32_t now = first; now < first + 3; ++now) {
        play(now);
        results.at(pass).insert(results.at(pass).end(), {hash_of(hero), sf_character_event_count(hero)});
      }
    }
    ASSERT_EQ(results[0], results[1]) << "from tick " << first;
    abilities |= body().abilities;
  }
  EXPECT_GE(std::popcount(abilities), 5) << "the play must be varied";
}

TEST_F(CStateBuffer, HoldsAFewModifiersAndRefusesMany) {
  spawn();
  input.move_forward = 1;
  for (int i = 0; i < 16; ++i) {
    ask(SF_ACTION_MULTIPLY, ("buff" + std::to_string(i)).c_str(), {.number = 1.01, .seconds = 9.1});
    tick();
    if (i < 4) {
      expect_rewind(512);
    }
  }
  for (const char* name : {"a", "b", "c", "d"}) {
    ask(SF_ACTION_RADIAL_PUSH, name,
        {.point = {1.1, 1.2, 1.3}, .number = 0.1, .seconds = 9.1, .radius = 30.1, .blend = SF_BLEND_ADD});
  }
  expect_too_large();
}

TEST_F(CStateBuffer, RefusesAKilobyteOfMemory) {
  add_hoarder(1024);
  spawn();
  tick();
  expect_too_large();
  expect_rewind(sf_max_state_size());
}

TEST_F(CStateBuffer, HoldsTheLargestCharacterOfTheFirstReleaseButNeverDropsATrigger) {
  add_hoarder(108);
  for (int i = 0; i < 23; ++i) {
    const auto key = [i](const char* end) { return "abilities.a" + std::to_string(i) + end; };
    const std::string button = "key" + std::to_string(i % 12);
    OK(sf_settings_set_text(settings, key(".type").c_str(), "idle"));
    OK(sf_settings_set_flag(settings, key(".concurrent").c_str(), 1));
    OK(sf_settings_set_text(settings, key(".start").c_str(), i < 12 ? "button_held" : "automatic"));
    OK(sf_settings_set_text(settings, key(".inputs").c_str(), button.c_str()));
    OK(sf_settings_set_text(settings, key(".overlay").c_str(), ("overlay" + std::to_string(i % 16)).c_str()));
    input.more_buttons[i % 12] = sf_name_of(button.c_str());
  }
  add_zones(4);
  sf_collider ice = collider(1);
  ice.friction = 0.1;
  ice.conveyor = {0.3, 0, 0.1};
  OK(sf_world_add_box(world, at({-9, 0, -9}), at({9, 1, 9}), &ice, nullptr));
  spawn({0.1, 1.1, 0.3});
  ask(SF_ACTION_OVERLAY_ON, "overlay0");
  // As few numbers as possible keep their first values.
  OK(sf_character_set_spawn(hero, at({0.1, 1.1, 0.3}), 7.7));
  input.given = SF_INPUT_PITCH;
  input.pitch = input.turn = input.move_right = 0.3;
  for (int i = 1; i <= 40; ++i) {
    OK(sf_character_set_up(hero, at({0.003 * i, 1, 0.2})));
    sf_pose deck{{0.01 * i, 0.5 + 0.001 * i, 0.02 * i}, {}};
    OK(sf_rotation_about(at({1, 1, 2}), 0.1 * i, &deck.rotation));
    OK(sf_world_begin_tick(world));
    OK(sf_world_move(world, 1, nullptr, &deck));
    tick();
  }
  OK(sf_character_add_impulse(hero, at({0.1, -0.1, 0.3})));
  ASSERT_GT(sf_character_state_size(hero), 512U);
  // This state does not pack into 512 bytes, so it is stored in the first release's layout.
  FixedState state;
  OK(sf_character_save(hero, state.data(), sizeof state));
  double first_number = 0;
  std::memcpy(&first_number, state.data(), sizeof first_number);
  EXPECT_EQ(first_number, body().position.x);
  expect_rewind(512);

  add_zones(16, 4);
  tick();
  expect_too_large();
}

TEST_F(CStateBuffer, IsExactOrRefusedAtEverySize) {
  add_hoarder(400, 2);
  spawn({0.1, 0, 0.3});
  input.move_forward = 0.7;
  tick(3);
  const std::uint32_t needed = sf_character_state_size(hero);
  const auto other = created(sf_character_create, sf_character_destroy, blueprint, nullptr, 0.0);
  CBytes whole(needed);
  OK(sf_character_save(hero, whole.data(), needed));
  for (std::uint32_t size = 1; size <= needed; ++size) {
    CBytes state(size);
    if (const sf_status status = sf_character_save(hero, state.data(), size); status != SF_OK) {
      ASSERT_TRUE(status == SF_ERROR_CAPACITY && size < needed) << size;
    } else {
      OK(sf_character_restore(other.get(), state.data(), size));
      ASSERT_EQ(hash_of(other.get()), hash_of(hero)) << size;
    }
    state.assign(whole.begin(), whole.begin() + size);
    ASSERT_EQ(sf_character_restore(other.get(), state.data(), size) == SF_OK, size == needed) << size;
  }
  // The whole state has what is needed to animate too.
  EXPECT_EQ(written(sf_character_write, other.get()), written(sf_character_write, hero));
}

TEST_F(CStateBuffer, GivesEqualBytesForEqualStatesAndChecksItsArguments) {
  spawn();
  tick();
  FixedState first{};
  FixedState second;
  second.fill(0x5a);
  OK(sf_character_save(hero, first.data(), 512));
  OK(sf_character_save(hero, second.data(), 512));
  EXPECT_EQ(first, second);
  EXPECT_EQ(sf_character_state_size(hero), 512U);
  EXPECT_EQ(sf_character_state_size(nullptr), 0U);
  FAILS(sf_character_save(hero, nullptr, 512), SF_ERROR_ARGUMENT, "state");
  FAILS(sf_character_save(hero, first.data(), 511), SF_ERROR_CAPACITY, "512 bytes");
  const std::uint64_t before = hash_of(hero);
  for (const int filler : {0, 0xff}) {
    std::memset(&second[8], filler, 504);
    FAILS(sf_character_restore(hero, second.data(), 512), SF_ERROR_DATA, "not a state");
  }
  EXPECT_EQ(hash_of(hero), before);
}

}  // namespace
}  // namespace surefoot::test
