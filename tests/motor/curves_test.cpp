// A hull in the air that slides on something round: an edge under its own round base, a bar or a ball.
#include <random>

#include "motor/rig.hpp"

namespace surefoot::test {
namespace {

enum class Bend : std::uint8_t { edge, bar, ball };

const Repeats rolling{
    .rates = {60, 240, 1000}, .footings = {Footing::round}, .hulls = {HullShape::capsule, HullShape::sphere}};

/// The hull starts at rest, 50 degrees from the top of a curve about the line x = 0, y = 2.
struct Roll : Rig {
  Roll(const Variant& variant, Bend bend, double nudge = 0)
      : Rig{variant}, radius{bend == Bend::edge ? 0.3 : 0.8} {
    set("ground.use_surface_normal", false);
    if (bend == Bend::edge) {
      box({-9, -9, -9}, {0, 2, 9});
    } else {
      add(must(bend == Bend::bar ? Shape::capsule(0.5, 9) : Shape::sphere(0.5)),
          {.pose = {{0, 2, 0}, rotation_about({1, 0, 0}, 90)}});
    }
    spawn({radius * heading(50).z + nudge, 1.7 + radius * heading(50).x, 0});
  }

  /// Of the path of the base's centre.
  double radius;
};

TEST(Curves, AHullLeavesOneAtTheSpeedOfAFrictionlessBead) {
  for (const Bend bend : {Bend::edge, Bend::bar, Bend::ball}) {
    repeat(rolling, [&](const Variant& variant) {
      Roll roll{variant, bend};
      // A bead from rest lets go at two thirds of its height above the centre, where v² = g h.
      const double height = roll.radius * heading(50).x * 2 / 3;
      const double level_speed = std::sqrt(20 * height) * height / roll.radius;
      EXPECT_NEAR(roll.run(0.6).velocity().x, level_speed, level_speed * (0.005 + 5 * roll.dt()))
          << static_cast<int>(bend);
    });
  }
}

TEST(Curves, AHullKeepsInTouchUntilItLeaves) {
  // At 1000 Hz a tick's fall is less than the 0.02 mm that makes a contact with a face.
  Repeats repeats = rolling;
  repeats.rates = {60, 120, 240};
  for (const Bend bend : {Bend::edge, Bend::bar, Bend::ball}) {
    repeat(repeats, [&](const Variant& variant) {
      Roll roll{variant, bend};
      int meetings = 0;
      bool touched = false;
      roll.after_tick = [&] {
        const bool touches = roll.hero().state().has(CharacterState::at_wall);
        meetings += touches && !touched ? 1 : 0;
        touched = touches;
      };
      roll.run(0.6);
      EXPECT_EQ(meetings, 1) << static_cast<int>(bend);
    });
  }
}

TEST(Curves, StartsThatAreMicronsApartEndTogether) {
  for (const Bend bend : {Bend::edge, Bend::bar, Bend::ball}) {
    repeat(rolling, [&](const Variant& variant) {
      const Vec3 end = Roll{variant, bend}.run(0.8).feet();
      for (const double nudge : {1e-6, 2e-6, 3e-6}) {
        EXPECT_LT(length(Roll{variant, bend, nudge}.run(0.8).feet() - end), 2e-4) << static_cast<int>(bend);
      }
    });
  }
}

TEST(Curves, NoTickLosesItsTravel) {
  std::mt19937 random{1};
  const auto share = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    const Variant variant{.turn = 360 * share(),
                          .hz = 60 + 940 * share(),
                          .hull = round % 2 == 0 ? HullShape::capsule : HullShape::sphere};
    Roll roll{variant, static_cast<Bend>(round % 3), 0.02 * share()};
    roll.push({0, 0, round % 3 == 2 ? 0 : share() * share()}).run(0.08);
    for (int tick = 0; tick < 0.2 * variant.hz; ++tick) {
      const double sinking = -roll.velocity().y * roll.dt();
      ASSERT_GT(-roll.tick().moved().y, 0.8 * sinking) << "round " << round << ", tick " << tick;
    }
  }
}

TEST(Curves, AWallAlongsideChangesNothing) {
  for (const Bend bend : {Bend::edge, Bend::bar}) {
    repeat(rolling, [&](const Variant& variant) {
      Roll beside{variant, bend};
      beside.box({-9, -9, 0.3}, {9, 9, 1});
      beside.push({0, 0, 1}).run(0.6);
      EXPECT_LT(length(beside.feet() - Roll{variant, bend}.run(0.6).feet()), 1e-3) << static_cast<int>(bend);
    });
  }
}

TEST(Curves, AHullThatRollsOnToAWallMeetsNoneOfItsSeams) {
  repeat(rolling, [](const Variant& variant) {
    Rig rig{variant};
    for (int course = 0; course < 24; ++course) {
      rig.box({-9, 1.5 - course * 0.5, -9}, {0, 2 - course * 0.5, 9});
    }
    rig.set("ground.use_surface_normal", false).spawn({0.25, 1.87, 0}).push({-1, 0, 0});
    ASSERT_TRUE(rig.run_until([&] { return rig.feet().y < 1.5; }, 1));
    rig.after_tick = [&] { EXPECT_NEAR(rig.velocity().x, 0, 1e-4) << rig.feet().y; };
    rig.run(0.6);
  });
}

TEST(Curves, AFastHullGlancesOffAPoleAndDoesNotWrapRoundIt) {
  World world;
  must(world.add(must(Shape::capsule(0.02, 9)), {.pose = {{}, rotation_about({1, 0, 0}, 90)}}));
  // The base meets the pole 60 degrees from its top, with 2 m of the fall left to go along the tangent.
  const double sine = heading(60).z;
  const Vec3 touch{0.32 * sine, 0.32 * 0.5 - 0.3, 0};
  const Vec3 end = Motor{}.move(world, touch + Vec3{0, 1, 0}, {0, -3, 0}).position;
  EXPECT_LT(length(end - (touch + Vec3{0.5, -sine, 0} * (2 * sine))), 1e-3);
}

TEST(Curves, APushStraightIntoAPitsCornerGainsNoSpeedToEitherSide) {
  for (const double hz : {30.0, 60.0, 240.0}) {
    Rig rig{{.hz = hz, .footing = Footing::point}};
    rig.box({-9, 0, -9}, {0, 2, 9});
    rig.box({0, 0, -9}, {9, 2, 0});
    rig.after_tick = [&] { EXPECT_NEAR(rig.velocity().x, rig.velocity().z, 0.02) << hz << " Hz"; };
    rig.spawn({0.227, 1.9, 0.227}).push(heading(225)).run(0.5);
  }
}

}  // namespace
}  // namespace surefoot::test
