#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>
#include <sstream>

#include "c_api/fixture.hpp"
#include "surefoot/character.hpp"
#include "surefoot/presets.hpp"
#include "surefoot/world.hpp"

namespace surefoot::test {
namespace {

// Programs that are already built depend on these. A struct with a `size` may grow; `first_size` in
// bindings/c/src/boundary.hpp must then name the size given here.
static_assert(sizeof(sf_pose) == 56 && sizeof(sf_hull) == 24 && sizeof(sf_surface) == 48);
static_assert(sizeof(sf_contact) == 56 && sizeof(sf_plane) == 32 && sizeof(sf_space) == 80);
static_assert(sizeof(sf_collider) == 224 && sizeof(sf_filter) == 104 && sizeof(sf_hit) == 144);
static_assert(sizeof(sf_ground) == 128 && sizeof(sf_move) == 384 && sizeof(sf_input) == 704);
static_assert(sizeof(sf_body) == 304 && sizeof(sf_animator) == 88 && sizeof(sf_event) == 32);
static_assert(sizeof(sf_refusal) == 256 && sizeof(sf_motion) == 120 && sizeof(sf_situation) == 200);
// These have grown. Their first members are where programs built for the first release expect them.
static_assert(offsetof(sf_input, more_buttons) == 256 && offsetof(sf_body, more_abilities) == 296);

template <class Enum>
constexpr bool is(int number, Enum value) {
  return number == static_cast<int>(value);
}
// These are passed through by a cast.
static_assert(is(SF_HULL_SPHERE, HullShape::sphere) && is(SF_HULL_BOX, HullShape::box));
static_assert(is(SF_ACTION_STOP, Action::stop) && is(SF_ACTION_REACT, Action::react));
static_assert(is(SF_VALUE_NUMBER, Value::Kind::number) && is(SF_VALUE_LIST, Value::Kind::list));
static_assert(is(SF_SETTING_CHOICE, SettingType::choice) && is(SF_SETTING_TRACK, SettingType::track));
static_assert(is(SF_DEBUG_HULL, DebugShape::Form::hull) && is(SF_COLOUR_BLUE, Colour::blue));

TEST(CHeader, NumbersEveryEventAndReasonAsTheLibraryDoes) {
  std::ostringstream header;
  header << std::ifstream{SUREFOOT_C_HEADERS "/character.h"}.rdbuf();
  for (const auto& [prefix, name_of] :
       {std::pair{"SF_EVENT_", &sf_event_type_name}, {"SF_REASON_", &sf_reason_name}}) {
    int named = 0;
    for (int number = 0; number < 300; ++number) {
      if (const char* name = name_of(number)) {
        std::string line = prefix + std::string{name} + " = " + std::to_string(number);
        std::transform(line.begin(), line.end(), line.begin(),
                       [](char c) { return static_cast<char>(std::toupper(c)); });
        EXPECT_NE(header.str().find(line + (number == 255 ? "" : ",")), std::string::npos) << line;
        ++named;
      }
    }
    EXPECT_GE(named, 14);
  }
}

TEST_F(CApi, GivesTheSameBitsAsCpp) {
  spawn();
  World own;
  ASSERT_TRUE(own.add_box({-50, -1, -50}, {50, 0, 50}));
  Character twin{presets::default_character()};
  for (int i = 0; i < 200; ++i) {
    Input same{.move = {0.3, 1}, .pitch = 0.1 * i, .turn = 1.5};
    input = sized<sf_input>(
        {.given = SF_INPUT_PITCH, .move_right = 0.3, .move_forward = 1, .pitch = 0.1 * i, .turn = 1.5});
    if (i % 50 == 7) {
      same.hold("jump");
      input.buttons[3] = sf_name_of("Jump");
      same.requests[2] = {Action::force_start, "crouch"};
      input.requests[2] = {SF_ACTION_FORCE_START, sf_name_of("crouch")};
    }
    tick();
    twin.step(own, same, dt);
    ASSERT_EQ(hash_of(hero), hash(twin.state())) << i;
  }
}

TEST_F(CApi, NamesTheArgumentAtFaultAndChangesNothing) {
  spawn();
  const std::uint64_t before = hash_of(hero);
  FAILS(sf_character_step(hero, nullptr, &input, dt), SF_ERROR_ARGUMENT, "sf_character_step: world is null");
  FAILS(sf_character_step(hero, world, &input, -1), SF_ERROR_ARGUMENT, "dt");
  FAILS(sf_character_teleport(hero, at({NAN, 0, 0}), nullptr), SF_ERROR_ARGUMENT, "finite");
  FAILS(sf_character_request(hero, world, 77, "jump", nullptr, nullptr), SF_ERROR_ARGUMENT, "action");
  input.turn = INFINITY;
  FAILS(sf_character_step(hero, world, &input, dt), SF_ERROR_ARGUMENT, "finite");
  input.size = 0;
  FAILS(sf_character_step(hero, world, &input, dt), SF_ERROR_VERSION, "sizeof");
  input.size = sizeof input + 8;
  FAILS(sf_character_step(hero, world, &input, dt), SF_ERROR_VERSION, "later release");
  EXPECT_EQ(hash_of(hero), before);
  FAILS(sf_world_remove(world, 9), SF_ERROR_NOT_FOUND, "id 9");
  sf_shape* shape = nullptr;
  FAILS(sf_shape_create_sphere(-1, &shape), SF_ERROR_GEOMETRY, "radius");
  EXPECT_EQ(shape, nullptr);
}

TEST_F(CApi, SetsAndListsSettingsByName) {
  FAILS(sf_settings_set_number(settings, "hull.radus", 1), SF_ERROR_NOT_FOUND, "hull.radius");
  FAILS(sf_settings_set_number(settings, "motor.slope_limit", 400), SF_ERROR_SETTING, "motor.slope_limit");
  sf_settings* none = nullptr;
  FAILS(sf_settings_create("serf", &none), SF_ERROR_NOT_FOUND, "surf");
  const std::array<const char*, 2> buttons{"a", "b"};
  const std::array<double, 3> up{0, 0, 1};
  OK(sf_settings_set_texts(settings, "abilities.jump.inputs", buttons.data(), 2));
  OK(sf_settings_set_numbers(settings, "motor.up", up.data(), 3, 0));
  OK(sf_settings_set_text(settings, "ground.footing", "Flat"));
  OK(sf_settings_set_flag(settings, "motor.ramp_launch", 1));
  double number = 0;
  OK(sf_settings_get_number(settings, "motor.ramp_launch", &number));
  EXPECT_EQ(number, 1);
  OK(sf_settings_remove(settings, "motor.ramp_launch"));

  sf_table* table = nullptr;
  auto row = sized<sf_setting>();
  OK(sf_settings_find(settings, "ground.footing", &table));
  OK(sf_table_row(table, 0, &row));
  EXPECT_EQ(row.type, SF_SETTING_CHOICE);
  EXPECT_STREQ(sf_value_text(row.value), "flat");
  EXPECT_STREQ(sf_value_text(row.default_value), "round");
  EXPECT_STREQ(sf_value_text(sf_value_item(row.choices, 2)), "point");
  FAILS(sf_table_row(table, 1, &row), SF_ERROR_ARGUMENT, "no item 1");
  sf_table_destroy(table);
  OK(sf_settings_table(settings, &table));
  EXPECT_EQ(sf_table_count(table), presets::find("default")->table().size());
  sf_table_destroy(table);

  spawn();
  EXPECT_NEAR(body().up.z, 1, 1e-12);
  EXPECT_STREQ(sf_blueprint_text(blueprint, sf_name_of("B")), "b");
  EXPECT_STREQ(sf_blueprint_name(blueprint, SF_LIST_ABILITIES, 0), "death");
  EXPECT_STREQ(sf_preset_name(0), "default");
  EXPECT_EQ(sf_preset_name(sf_preset_count()), nullptr);
}

TEST_F(CApi, SaysWhyItCannotStandAndDrawsTheTest) {
  spawn();
  press("crouch");
  const sf_collider roof = collider(7);
  OK(sf_world_add_box(world, at({-2, 1.5, -2}), at({2, 2, 2}), &roof, nullptr));
  OK(sf_character_set_debug(hero, 1));
  tick();
  press("crouch");
  auto refusal = sized<sf_refusal>();
  OK(sf_character_refusal(hero, "crouch", &refusal));
  EXPECT_EQ(refusal.reason, SF_REASON_NO_CLEARANCE);
  EXPECT_STREQ(refusal.sentence, "there is no room for the hull (collider 7)");
  EXPECT_TRUE(sf_character_active(hero, "crouch") && sf_character_overlay_on(hero, "crouch"));
  EXPECT_STREQ(sf_blueprint_name(blueprint, SF_LIST_ABILITIES, std::countr_zero(body().refused)), "crouch");
  EXPECT_NEAR(body().hull.height, 1.4, 1e-12);
  auto animator = sized<sf_animator>();
  OK(sf_character_animator(hero, &animator));
  EXPECT_TRUE(animator.height == 1 && animator.ability_index == 3);
  auto shape = sized<sf_debug_shape>();
  OK(sf_character_debug_shape(hero, 0, &shape));
  EXPECT_STREQ(shape.label, "clearance");
  EXPECT_TRUE(shape.form == SF_DEBUG_HULL && shape.colour == SF_COLOUR_RED && shape.hull.height == 1.8);
  OK(sf_character_request(hero, world, SF_ACTION_FORCE_STOP, "crouch", nullptr, &refusal));
  EXPECT_EQ(refusal.reason, SF_REASON_NONE);
}

TEST_F(CApi, AnswersQueriesAndMovesABareMotor) {
  const std::array<float, 9> corners{-5, 0, -3, 5, 0, -3, 0, 9, -3};
  const std::array<std::uint32_t, 3> indices{0, 1, 2};
  const std::uint32_t material = 6;
  sf_shape* shape = nullptr;
  OK(sf_shape_create_mesh(corners.data(), 3, indices.data(), 3, &material, &shape));
  sf_collider wall = collider(4);
  wall.layer = sf_name_of("glass");
  OK(sf_world_add(world, shape, &wall, nullptr));
  sf_shape_destroy(shape);
  sf_collider water = collider(5);
  water.flags = SF_COLLIDER_TRIGGER;
  OK(sf_world_add_box(world, at({-1, 0, -1}), at({1, 1, 1}), &water, nullptr));

  auto hit = sized<sf_hit>();
  OK(sf_world_ray(world, at({0, 1, 0}), at({0, 0, -10}), nullptr, &hit));
  EXPECT_NEAR(hit.fraction, 0.3, 1e-4);
  EXPECT_TRUE(hit.surface.collider == 4 && hit.surface.material == 6 && hit.normal.z > 0.999);
  const auto filter = sized<sf_filter>({.layers = {sf_name_of("default")}});
  OK(sf_world_ray(world, at({0, 1, 0}), at({0, 0, -10}), &filter, &hit));
  EXPECT_FALSE(hit.found);
  const sf_hull hull{SF_HULL_CAPSULE, 0, 0.5, 2};
  OK(sf_world_sweep(world, &hull, at({0, 0.1, 0}), at({0, 0, -10}), nullptr, &hit));
  EXPECT_NEAR(hit.fraction, 0.25, 1e-3);
  OK(sf_world_overlap(world, &hull, at({0, -0.2, 0}), nullptr, &hit));
  EXPECT_NEAR(hit.depth, 0.2, 2e-3);
  std::uint32_t id = 0;
  std::uint32_t count = 0;
  OK(sf_world_triggers(world, &hull, at({}), nullptr, &id, 1, &count));
  EXPECT_TRUE(count == 1 && id == 5);

  spawn();
  auto move = sized<sf_move>();
  OK(sf_motor_move(blueprint, world, at({}), at({1, 0, -5}), nullptr, &move, nullptr));
  EXPECT_NEAR(move.position.x, 1, 0.01);
  EXPECT_NEAR(move.position.z, -2.7, 0.01);
  EXPECT_TRUE(move.grounded && move.flags == SF_MOVE_HIT_WALL && move.contacts[0].collider == 4);
}

TEST_F(CApi, RidesAMoverAndRewindsWithIt) {
  spawn();
  const auto ride = [&] {
    for (int i = 0; i < 10; ++i) {
      auto floor = sized<sf_collider>();
      OK(sf_world_collider(world, 0, &floor));
      floor.pose.position.x += 0.1;
      OK(sf_world_move(world, 0, nullptr, &floor.pose));
      tick();
    }
  };
  tick();
  ride();
  EXPECT_NEAR(body().position.x, 1, 1e-3);
  CBytes state(sf_state_size());
  OK(sf_character_save(hero, state.data(), size_of(state)));
  const CBytes snapshot = written(sf_character_write, hero);
  const CBytes movers = written(sf_world_write_movers, world);
  ride();
  const std::uint64_t first = hash_of(hero);
  for (const bool portable : {false, true}) {
    OK(portable ? sf_character_read(hero, snapshot.data(), size_of(snapshot))
                : sf_character_restore(hero, state.data(), size_of(state)));
    OK(sf_world_read_movers(world, movers.data(), size_of(movers)));
    ride();
    EXPECT_EQ(hash_of(hero), first);
  }
  FAILS(sf_character_read(hero, snapshot.data(), 50), SF_ERROR_DATA, "truncated");
  CBytes not_a_state = snapshot;
  not_a_state.resize(sf_state_size(), 0x7f);
  FAILS(sf_character_restore(hero, not_a_state.data(), size_of(not_a_state)), SF_ERROR_DATA, "not a state");
  EXPECT_EQ(hash_of(hero), first);
}

TEST_F(CApi, AClockKeepsAPressShorterThanATick) {
  sf_clock* clock = nullptr;
  OK(sf_clock_create(10, 4, &clock));
  input.buttons[0] = sf_name_of("jump");
  OK(sf_clock_add_frame(clock, 0.05, &input));
  OK(sf_clock_add_frame(clock, 0.1, nullptr));
  auto next = sized<sf_input>();
  sf_bool due = 0;
  OK(sf_clock_next(clock, &next, &due));
  EXPECT_TRUE(due && next.buttons[0] == sf_name_of("jump"));
  OK(sf_clock_next(clock, &next, &due));
  EXPECT_FALSE(due);
  EXPECT_NEAR(sf_clock_fraction(clock), 0.5, 1e-6);
  sf_clock_destroy(clock);
}

TEST(CSpace, ConvertsForUnreal) {
  sf_space space;
  OK(sf_space_named("unreal", &space));
  sf_vec3 point{300, 100, 200};
  OK(sf_space_point(&space, SF_FROM_HOST, &point));
  EXPECT_TRUE(point.x == 1 && point.y == 2 && point.z == -3);
  std::array<float, 3> vertex{1, 2, -3};
  OK(sf_space_vertices(&space, SF_TO_HOST, 1, vertex.data()));
  EXPECT_EQ(vertex, (std::array<float, 3>{300, 100, 200}));
  double yaw = 90;
  OK(sf_space_yaw(&space, SF_FROM_HOST, &yaw));
  EXPECT_EQ(yaw, -90);
  space.up = space.right;
  FAILS(sf_space_point(&space, SF_TO_HOST, &point), SF_ERROR_ARGUMENT, "three different axes");
}

}  // namespace
}  // namespace surefoot::test
