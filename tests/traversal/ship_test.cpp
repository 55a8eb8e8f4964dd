// Holds on a ship that sails at 8 m/s, pitches 10 degrees, rolls 15 and heaves 1 m.
#include <gtest/gtest.h>

#include <random>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

constexpr double tick = 1.0 / 60;
constexpr double radius = 0.3;

/// A deck with one block on it. The block's face is the plane z = 0 of the block's own space, and the
/// character starts in front of it. The seed sets the phases of the sway, and where on deck the block stands
/// and faces.
class Ship {
 public:
  Ship(unsigned seed, double height) : random_{seed}, height_{height} {
    phases_ = {between(0, 360), between(0, 360), between(0, 360)};
    const double yaw = 90 * (seed % 4) + (seed % 3 == 0 ? between(-45, 45) : 0);
    block_ = {{between(-3, 3), 0, between(-10, 10)}, rotation_about({0, 1, 0}, yaw)};
    yaw_ = yaw;
    add({-30, -2, -30}, {30, 0, 30});
  }

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_() % 10001) / 10000;
  }

  Ship& with_block(NameSet tags = {}) { return add({-4, 0, -4}, {4, height_, 0}, {.tags = tags}); }
  Ship& with_ladder(double height) {
    return add({-0.3, 0, 0}, {0.3, height, 0.3}, {.trigger = true, .zone = {"climb"}});
  }

  /// Puts a character on deck, a step from the block, and lets it find its feet.
  void board() {
    hero_.emplace(presets::traversal_adventure(), to_world(pose_at(0), to_world(block_, {0, 0.02, 0.9})),
                  yaw_);
    run_for(0.3);
  }

  void step() {
    time_ += tick;
    world_.begin_tick();
    const Pose ship = pose_at(time_);
    for (const auto& [id, part] : parts_) {
      must(world_.move(id, {to_world(ship, part.position), ship.rotation * part.rotation}));
    }
    const Events& events = hero().step(world_, input, tick);
    EXPECT_EQ(events.find(EventType::crushed), nullptr);
    EXPECT_EQ(events.find(EventType::stuck), nullptr);
    // Both ends of the capsule's axis stay a radius from the face, for as long as they are below its top.
    for (const double up : {radius, hero().hull().height - radius}) {
      const Vec3 end = local(hero().position() + Vec3{0, up, 0});
      EXPECT_TRUE(!has_face_ || end.y > height_ || end.z > radius - 0.001) << end.z;
    }
  }
  void run_for(double seconds) {
    for (const double end = time_ + seconds; time_ < end && !testing::Test::HasFailure();) {
      step();
    }
  }
  template <class Done>
  bool run_until(Done done, double seconds) {
    for (const double end = time_ + seconds; time_ < end && !done() && !testing::Test::HasFailure();) {
      step();
    }
    return done();
  }

  Character& hero() { return hero_.value(); }  // NOLINT(bugprone-unchecked-optional-access): it throws.
  [[nodiscard]] Vec3 local(Vec3 point) const { return to_local(block_, to_local(pose_at(time_), point)); }
  Vec3 feet() { return local(hero().position()); }
  bool is_on_top() { return hero().grounded() && !hero().view().held() && feet().y > height_ - 0.01; }

  Input input;

 private:
  Ship& add(Vec3 min, Vec3 max, const Collider& collider = {}) {
    has_face_ = has_face_ || (!collider.trigger && !parts_.empty());
    const Pose part{to_world(block_, (min + max) / 2), block_.rotation};
    Collider placed = collider;
    placed.pose = {to_world(pose_at(0), part.position), pose_at(0).rotation * part.rotation};
    parts_.emplace_back(must(world_.add(must(Shape::box((max - min) / 2)), placed)), part);
    return *this;
  }

  [[nodiscard]] Pose pose_at(double time) const {
    const auto wave = [time](double period, double phase) {
      return sin_cos_degrees(360 * time / period + phase).sin;
    };
    return {{0, wave(4, phases_.x), -8 * time},
            rotation_from_degrees({10 * wave(6, phases_.y), 0, 15 * wave(7, phases_.z)})};
  }

  std::mt19937 random_;
  double height_;
  Vec3 phases_{};
  Pose block_{};
  double yaw_ = 0;
  bool has_face_ = false;
  double time_ = 0;
  World world_;
  std::vector<std::pair<ColliderId, Pose>> parts_;
  std::optional<Character> hero_;
};

/// Whether the character gets to the top without coming back down to the deck.
testing::AssertionResult tops_out(Ship& ship) {
  ship.run_until([&] { return !ship.hero().grounded(); }, 1);
  ship.run_until([&] { return ship.hero().grounded() && !ship.hero().view().held(); }, 8);
  if (!ship.is_on_top()) {
    return testing::AssertionFailure() << "it ends at " << testing::PrintToString(ship.feet());
  }
  return testing::AssertionSuccess();
}

TEST(OnAShip, EveryLadderClimbEndsOnTop) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const double height = 3 + seed % 5;
    Ship ship{seed, height};
    ship.with_block().with_ladder(height).board();
    ship.input.move = {0, 1};
    EXPECT_TRUE(tops_out(ship)) << "seed " << seed;
  }
}

TEST(OnAShip, EveryWallClimbEndsOnTop) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Ship ship{seed, 5};
    ship.with_block({"climb"}).board();
    ship.input.move = {0, 1};
    EXPECT_TRUE(tops_out(ship)) << "seed " << seed;
  }
}

TEST(OnAShip, EveryLedgeGrabEndsOnTop) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Ship ship{seed, 0.7 + 0.02 * seed};
    ship.with_block().board();
    ship.input.move = {0, 1};
    ship.run_for(0.5);
    ship.input.hold("jump");
    EXPECT_TRUE(tops_out(ship)) << "seed " << seed;
  }
}

TEST(OnAShip, ALadderWithNoWallIsFollowedAsItTilts) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Ship ship{seed, 0};
    ship.with_ladder(12).board();
    ship.input.move = {0, 1};
    ship.run_for(5);
    EXPECT_TRUE(ship.hero().active("climb")) << "seed " << seed;
    // At 2 m/s, after at most half a second's walk.
    EXPECT_GT(ship.feet().y, 8.5) << "seed " << seed;
  }
}

TEST(OnAShip, AHangLastsTenMinutesAndTheHandsStayPut) {
  for (const unsigned seed : {1U, 2U}) {
    Ship ship{seed, 3};
    ship.with_block().board();
    ship.input.move = {0, 1};
    ship.run_for(0.5);
    ship.input.hold("jump");
    ASSERT_TRUE(ship.run_until([&] { return ship.hero().active("hang"); }, 1)) << "seed " << seed;
    ship.input = {};
    ship.run_for(0.5);
    const auto hands = [&] { return ship.local(ship.hero().marks().hit.value_or(Vec3{})); };
    const Vec3 first = hands();
    EXPECT_FALSE(ship.run_until([&] { return !ship.hero().active("hang"); }, 600)) << "seed " << seed;
    EXPECT_LT(length(hands() - first), 0.01) << "seed " << seed;
    ship.input.move = {0, 1};
    EXPECT_TRUE(tops_out(ship)) << "seed " << seed;
  }
}

TEST(OnAShip, AClimberAtRestDoesNotCreep) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    Ship ship{seed, 12};
    (seed < 4 ? ship.with_block({"climb"}) : ship.with_block().with_ladder(12)).board();
    ship.input.move = {0, 1};
    ship.run_for(2);
    ship.input = {};
    ship.run_for(1);
    // The three periods, 4, 6 and 7 s, come round together after 84 s.
    const Vec3 feet = ship.feet();
    ship.run_for(84 - tick / 2);
    EXPECT_TRUE(ship.hero().active("climb")) << "seed " << seed;
    EXPECT_LT(length(ship.feet() - feet), 0.01) << "seed " << seed;
  }
}

TEST(OnAShip, StandingStillNeitherSpinsNorCreeps) {
  Ship ship{1, 0};
  ship.board();
  // The three periods, 4, 6 and 7 s, come round together after 84 s.
  const double yaw = ship.hero().yaw();
  const Vec3 feet = ship.feet();
  ship.run_for(84 - tick / 2);
  EXPECT_NEAR(ship.hero().yaw(), yaw, 0.01);
  EXPECT_LT(length(ship.feet() - feet), 0.05);
}

}  // namespace
}  // namespace surefoot::test
