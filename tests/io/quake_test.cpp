// What a Quake 3 map's entities mean for a level.
#include <cmath>
#include <cstring>
#include <filesystem>

#include "formats/bsp_entities.hpp"
#include "formats/formats.hpp"
#include "io/support.hpp"
#include "surefoot/surefoot.hpp"

namespace surefoot::io {
namespace {

constexpr double map_unit = 0.0254;
constexpr double dt = 1.0 / 125;

Level seed_map(const std::string& name) { return must(load_level("fuzz/seeds/bsp/" + name)); }

Vec3 from_map(Vec3 point) { return Vec3{point.x, point.z, -point.y} * map_unit; }

/// A map with these entities in place of its own, and an apostrophe for each quote.
Level map_with(const std::string& name, const std::string& entities, const std::string& world_keys = "") {
  std::string bytes = bytes_of("fuzz/seeds/bsp/" + name);
  const std::string text = replaced("{'classname' 'worldspawn' " + world_keys + "}" + entities, "'", "\"");
  const std::array lump{static_cast<std::uint32_t>(bytes.size()), static_cast<std::uint32_t>(text.size())};
  std::memcpy(&bytes[8], lump.data(), sizeof lump);
  return must(level_from("a.bsp", bytes + text));
}

/// Model *1 is the box from (80, -20, 0) to (120, 20, 8).
Level yard_with(const std::string& entities, const std::string& world_keys = "") {
  return map_with("yard.bsp", entities, world_keys);
}

/// The zones that entities made, by kind.
std::map<std::string, Vec3> zones_in(const Level& level) {
  std::map<std::string, Vec3> zones;
  for (const Part& part : level.parts) {
    if (part.name.starts_with("trigger_")) {
      zones[part.zone] = part.collider.zone.vector;
    }
  }
  return zones;
}

const std::string trigger = "{'classname' 'trigger_multiple' 'model' '*1' 'target' 'a'}";

TEST(QuakeEntities, OnlyTheClassesThatTheGameSpawnsAreSolid) {
  EXPECT_EQ(solid_triangles(seed_map("illusionary.bsp")).size(), 12U);
  const auto triangles = [](const std::string& kind) {
    return solid_triangles(map_with("illusionary.bsp", "{'model' '*1' 'classname' '" + kind + "'}")).size();
  };
  EXPECT_EQ(triangles("func_static"), 24U);
  EXPECT_EQ(triangles("func_wall"), 12U);
  EXPECT_EQ(triangles("func_group"), 12U);
  EXPECT_EQ(triangles("func_train"), 12U) << "it has no target";
}

TEST(QuakeEntities, ThoseForOtherPlayersOrOtherGamesAreLeftOut) {
  EXPECT_TRUE(zones_in(seed_map("spectator.bsp")).empty());
  const auto zones = [](const std::string& keys) {
    return zones_in(yard_with("{'classname' 'trigger_teleport' 'model' '*1' 'target' 'a' " + keys +
                              "} {'classname' 'misc_teleporter_dest' 'targetname' 'a' 'origin' '1 2 27'}"));
  };
  EXPECT_TRUE(
      near(zones("'spawnflags' '2' 'notteam' '1' 'gametype' 'ffa ctf'").at("teleport"), from_map({1, 2, 3})));
  for (const char* keys : {"'spawnflags' '257'", "'notfree' '1'", "'notq3a' '1'", "'gametype' 'ctf'"}) {
    EXPECT_TRUE(zones(keys).empty()) << keys;
  }
}

TEST(QuakeEntities, ATriggerFiresAllItsTargetsThroughAnyRelays) {
  EXPECT_EQ(zones_in(seed_map("target_push.bsp")).count("jump_pad"), 1U);
  const std::string targets = R"({'classname' 'target_speaker' 'targetname' 'a'}
      {'classname' 'target_relay' 'targetname' 'A' 'target' 'b'} {'classname' 'target_kill' 'targetname' 'b'}
      {'classname' 'target_delay' 'targetname' 'b' 'target' 'a'}
      {'classname' 'target_teleporter' 'targetname' 'a' 'target' 'c'}
      {'classname' 'target_position' 'targetname' 'c' 'origin' '1 2 27'})";
  const auto zones = zones_in(yard_with(trigger + targets));
  EXPECT_EQ(zones.size(), 2U);
  EXPECT_EQ(zones.count("kill"), 1U);
  EXPECT_TRUE(near(zones.at("teleport"), from_map({1, 2, 3})));
  EXPECT_TRUE(zones_in(yard_with(replaced(trigger, "}", " 'spawnflags' '2'}") + targets)).empty())
      << "blue only";
}

TEST(QuakeEntities, ATargetPushThrowsByItsAngleOrToItsTarget) {
  const auto apex = [](const std::string& keys, const std::string& world_keys = "") {
    return zones_in(yard_with(trigger + "{'classname' 'target_push' 'targetname' 'a' " + keys +
                                  "} {'classname' 'target_position' 'targetname' 'b' 'origin' '0 0 300'}",
                              world_keys))
        .at("jump_pad");
  };
  // The rise is the square of the upward speed over twice the gravity, from the trigger's top at 8.
  EXPECT_TRUE(near(apex("'angle' '-1'"), from_map({100, 0, 8 + 625}), 0.001));
  EXPECT_TRUE(
      near(apex("'angle' '-1' 'speed' '400'", "'gravity' '100'"), from_map({100, 0, 8 + 800}), 0.001));
  EXPECT_TRUE(near(apex("'angles' '-45 90 0' 'speed' '800'"), from_map({100, 8 + 400, 8 + 200}), 0.001));
  EXPECT_TRUE(near(apex("'origin' '0 0 100' 'target' 'b'"), from_map({100, 0, 8 + 200}), 0.001));
}

TEST(QuakeEntities, ATrainStartsAtItsFirstCornerAndFollowsItsPath) {
  const Level level = map_with("illusionary.bsp", R"({'classname' 'func_train' 'model' '*1' 'target' 'a'}
      {'classname' 'path_corner' 'targetname' 'a' 'target' 'b' 'origin' '0 0 500'}
      {'classname' 'path_corner' 'targetname' 'b' 'target' 'a' 'origin' '300 0 500'})");
  const Part& train = part_where(level, &Part::name, "func_train");
  EXPECT_TRUE(near(pose_at(train, 0).position, from_map({0, 0, 500})));
  EXPECT_TRUE(near(pose_at(train, 1).position, from_map({100, 0, 500}), 0.001));
  EXPECT_NEAR(solid_bounds(level).value().max.y, (500 + 128) * map_unit, 1e-5);
}

TEST(JumpPads, TheFeetPeakWhereTheyDoInQuake) {
  const Level level = seed_map("pad.bsp");
  const World world = must(build_world(level));
  Character hero{presets::arena_shooter(), level.spawns.at(0).position};
  double peak = 0;
  for (int tick = 0; tick < 150; ++tick) {
    hero.step(world, {}, dt);
    peak = std::max(peak, hero.position().y);
  }
  // They leave the trigger's top at 8, and rise by the 196 from its centre to the target.
  EXPECT_NEAR(peak, 204 * map_unit, 0.01);
}

/// Where a flight ends: on the ground, in another zone, or back in its own pad.
struct Landing {
  Vec3 feet{};
  ColliderId zone = no_collider;
};

/// Starts at rest on the pad, and gives no input. With a `velocity` the pad is a plain trigger, and the
/// character is given that velocity for as long as it touches it, which is Quake 3's rule.
Landing ride(World& world, const Part& pad, Vec3 start, std::optional<Vec3> velocity) {
  Collider collider = pad.collider;
  collider.zone.kind = velocity ? Name{"plain"} : collider.zone.kind;
  EXPECT_TRUE(world.remove(collider.id) && world.add(must(make_shape(pad)), collider));
  static const Blueprint blueprint = presets::arena_shooter();
  Character hero{blueprint, start};
  for (int tick = 0; tick < 125 * 10 && (tick < 10 || !hero.grounded()); ++tick) {
    const Events& events = hero.step(world, {}, dt);
    if (tick >= 10 && std::any_of(events.begin(), events.end(), [&](const Event& event) {
          return event.type == EventType::trigger_entered && event.collider == collider.id;
        })) {
      return {hero.position(), collider.id};
    }
    for (const TriggerVisit& visit : hero.state().triggers) {
      if (visit.collider == collider.id && velocity) {
        hero.set_velocity(*velocity);
      } else if (visit.collider != collider.id && tick >= 10 &&
                 (visit.zone == Name{"jump_pad"} || visit.zone == Name{"teleport"} ||
                  visit.zone == Name{"kill"})) {
        return {hero.position(), visit.collider};
      }
    }
  }
  return {hero.position()};
}

void expect_quakes_flight(const Level& level, World& world, const Bounds& trigger_box, Vec3 target,
                          double tolerance) {
  const Vec3 centre = from_map(centre_of(trigger_box));
  const Vec3 to_target = from_map(target) - centre;
  const double gravity = 800 * map_unit;
  const double time = std::sqrt(2 * to_target.y / gravity);
  const Vec3 velocity{to_target.x / time, time * gravity, to_target.z / time};

  const auto distance = [&](const Part& part) {
    return part.zone == "jump_pad" ? length(part.collider.pose.position - centre) : HUGE_VAL;
  };
  const Part& pad =
      *std::min_element(level.parts.begin(), level.parts.end(),
                        [&](const Part& a, const Part& b) { return distance(a) < distance(b); });
  const Vec3 down{0, (trigger_box.min.z - trigger_box.max.z) * map_unit, 0};
  const std::optional<Hit> floor =
      Probe{world, centre}.sweep({HullShape::box, 15 * map_unit, 56 * map_unit}, centre - down / 2, down);
  const Vec3 start = centre + down * ((floor ? floor->fraction : 1) - 0.5);

  const Landing wanted = ride(world, pad, start, velocity);
  const Landing found = ride(world, pad, start, std::nullopt);
  EXPECT_EQ(found.zone, wanted.zone);
  EXPECT_TRUE(near(found.feet, wanted.feet, tolerance));
  if (wanted.zone == no_collider) {
    EXPECT_NEAR(found.feet.y, wanted.feet.y, 0.1) << "the same ledge";
  }
}

TEST(JumpPads, OnRealMapsAFlightEndsWhereQuakesRuleEndsIt) {
  const std::string path = "build/maps/pak1-maps.pk3";
  if (!std::filesystem::exists(path)) {
    GTEST_SKIP() << path << " is absent";
  }
  const std::string archive = bytes_of(path);
  int pads = 0;
  for (const std::string& map : must(list_maps(path))) {
    const std::string bytes = map_from_pk3(archive, map);
    const bsp::File file = bsp::parse(bytes);
    const bsp::EntityLinks links{file.entities};
    const Level level = must(level_from("a.bsp", bytes));
    World world = must(build_world(level));
    for (const bsp::Entity& entity : file.entities) {
      if (bsp::class_of(entity) == "trigger_push" && bsp::is_in_play(entity) &&
          links.target_of(entity) != nullptr) {
        const std::string name = map + " " + entity.at("model");
        // The floor covers the middle of these two triggers, so Quake's rule throws nobody who stands there.
        if (name == "kaos *3" || name == "kaos2 *3") {
          continue;
        }
        SCOPED_TRACE(name);
        // This flight is deflected 8 m sideways by what it hits, which magnifies a small difference.
        const double tolerance = name == "czest1tourney *5" ? 2 : 1;
        const std::array<float, 6> box = file.models.at(std::stoul(entity.at("model").substr(1))).bounds;
        expect_quakes_flight(level, world, {{box[0], box[1], box[2]}, {box[3], box[4], box[5]}},
                             bsp::numbers_of(*links.target_of(entity), "origin"), tolerance);
        ++pads;
      }
    }
  }
  EXPECT_EQ(pads, 234);
}

}  // namespace
}  // namespace surefoot::io
