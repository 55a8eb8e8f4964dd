// Hard cases 26 to 28, and the rest of Hang.
#include "traversal/crag.hpp"

namespace surefoot::test {
namespace {

/// Lets a character fall until it hangs, and come to its place.
testing::AssertionResult catches(Crag& crag) {
  if (!crag.run_until([&] { return crag.active("hang"); }, 1.5) || !crag.run_for(0.3).active("hang")) {
    return testing::AssertionFailure() << "it does not hang, at " << testing::PrintToString(crag.feet());
  }
  return testing::AssertionSuccess();
}

TEST(HardCase26, ClimbsOnlyWhereThereIsRoom) {
  // A sphere cannot crouch.
  repeat({.hulls = {HullShape::capsule, HullShape::box}}, [](const Variant& variant) {
    for (const double room : {0.5, 1.2, 2.0}) {
      Crag crag{variant};
      crag.high().grab("end_stance", "crouch").ledge(2.2).block({-5, 2.2 + room, -5}, {5, 6, 2});
      EXPECT_TRUE(room < 1 ? testing::AssertionResult{crag.try_grab() == Reason::no_clearance}
                           : crag.climbs_to(2.2))
          << room;
      EXPECT_EQ(crag.active("crouch"), room == 1.2);
    }
    // A pane in the top ray's way, and one that only the hull meets.
    for (const double from : {2.2, 2.6}) {
      Crag crag{variant};
      crag.high().grab("end_stance", "crouch").ledge(2.2).block({-5, from, -0.12}, {5, 6, -0.1});
      EXPECT_EQ(crag.try_grab(), from < 2.45 ? Reason::top_ray_blocked : Reason::no_clearance);
    }
  });
}

TEST(HardCase26, NeedsAnEndStanceAndIsKeptInIt) {
  Crag standing;
  EXPECT_EQ(standing.high().ledge(2.2).block({-5, 3.4, -5}, {5, 6, 2}).try_grab(), Reason::no_clearance);
  Crag crag;
  crag.high().grab("end_stance", "crouch").ledge(2.2).block({-5, 3.4, -5}, {5, 6, 2}).crouched();
  crag.try_grab();
  crag.press("crouch");
  EXPECT_TRUE(crag.ends_on(2.2));
  EXPECT_NEAR(crag.height(), 1, 1e-9);
}

TEST(HardCase26, AStanceThatIsHeldEndsWhereThereIsRoom) {
  Crag crag;
  crag.high().grab("end_stance", "crouch").set("abilities.crouch.stop", "button_up");
  EXPECT_TRUE(crag.ledge(2.2).block({-5, 3.4, -1}, {5, 6, 2}).climbs_to(2.2));
  EXPECT_TRUE(crag.active("crouch"));
  EXPECT_FALSE(crag.move(0, 1).run_for(0.4).active("crouch"));
}

TEST(HardCase27, GrabsNothingButATrueLedge) {
  const std::vector<std::function<void(Crag&)>> lures{
      [](Crag& crag) {
        crag.ledge(2.2).block({-5, 2.2, -5}, {5, 4.4, 0});
      },
      [](Crag& crag) {
        crag.ground().block({-5, 2.2, -5}, {5, 4.4, 0});
      },
      [](Crag& crag) { crag.ledge(0.6); },
      [](Crag& crag) {
        crag.ground().prism({{0, 0}, {0, 2.2}, {-2, 2.2 + 2 * tan_degrees(60)}, {-2, 0}});
      },
      [](Crag& crag) {
        crag.ground().prism({{0, 0}, {0, 2.2}, {-2.2 / tan_degrees(60), 0}});
      },
      [](Crag& crag) {
        crag.ledge(2.2).start_at({0, 0, 0.45}, 80);
      }};
  repeat([&](const Variant& variant) {
    for (const auto& lure : lures) {
      Crag crag{variant};
      lure(crag.high().hangs().grab("automatic", true));
      crag.press("jump").run_for(0.7);
      EXPECT_EQ(crag.count(EventType::ability_started, "ledge_grab") +
                    crag.count(EventType::ability_started, "hang"),
                0)
          << &lure - lures.data();
    }
  });
  repeat([](const Variant& variant) {
    Crag crag{variant};
    crag.high().ledge(2.2).start_at({0, 0, 0.45}, 44.9).move(0, 1).run_for(0.1);
    EXPECT_FALSE(crag.active("ledge_grab")) << "it has not jumped";
    EXPECT_TRUE(crag.climbs_to(2.2));
  });
}

TEST(HardCase28, AtACubesCornerTheHandsAreOnOneEdge) {
  const Pose cube{{0, 0, -1.5 * std::sqrt(2)}, rotation_about({0, 1, 0}, 45)};
  repeat([&](const Variant& variant) {
    for (const double side : {0.0, 0.03, -0.2}) {
      Crag crag{variant};
      crag.high()
          .ground(0.8)
          .block({-1.5, 0, -1.5}, {1.5, 3, 1.5}, {.pose = cube})
          .start_at({side, 0.8, 0.55});
      ASSERT_EQ(crag.try_grab(), Reason::none) << side;
      const Vec3 hands = to_local(cube, crag.hands());
      EXPECT_NEAR(std::max(std::abs(hands.x), std::abs(hands.z)), 1.5, 0.01);
      EXPECT_NEAR(hands.y, 3, 0.01);
      EXPECT_TRUE(crag.ends_on(3));
      // Dead on the corner it takes the wall to its right, and so lands to the left.
      EXPECT_GT((crag.feet().x - side) * (side < 0 ? 1 : -1), 0.1) << side;
      const Vec3 landing = to_local(cube, crag.feet());
      EXPECT_LT(std::max(std::abs(landing.x), std::abs(landing.z)), 1.4);
    }
  });
}

TEST(HardCase28, InAnInsideCornerItTakesOneOfTheTwoLedges) {
  repeat([](const Variant& variant) {
    for (const double yaw : {-30.0, -45.0, -60.0}) {
      Crag crag{variant};
      crag.high().ledge(2.2).block({0, 0, -5}, {5, 2.4, 5}).start_at({-0.5, 0, 0.5}, yaw);
      ASSERT_EQ(crag.try_grab(), Reason::none) << yaw;
      const Vec3 hands = crag.hands();
      const bool lower = hands.y < 2.3;
      EXPECT_LT(length(lower ? Vec3{std::max(hands.x, 0.0), hands.y - 2.2, hands.z}
                             : Vec3{hands.x, hands.y - 2.4, 0}),
                0.01)
          << yaw;
      EXPECT_TRUE(crag.ends_on(lower ? 2.2 : 2.4)) << yaw;
    }
  });
}

TEST(HardCase28, NoFallSkipsALedgeAndEveryHangIsAtOneHeight) {
  repeat([](const Variant& variant) {
    for (const double speed : {2.0, 20.0}) {
      Crag hanger{variant};
      Crag climber{variant};
      hanger.hangs().ledge(6).start_at({0, 4.5, 0.5}).set("motor.max_fall_speed", speed);
      climber.ledge(6).start_at({0, 5, 0.5}).set("motor.max_fall_speed", speed);
      for (Crag* crag : {&hanger, &climber}) {
        const CharacterState top = crag->hero().state();
        for (int offset = 0; offset < 20; ++offset) {
          crag->hero().restore(top);
          crag->hero().teleport(crag->position() + variant.up * (speed / variant.hz * offset / 20));
          crag->throw_at({0, -speed, 0});
          EXPECT_TRUE(crag->run_until([&] { return crag->hero().view().held(); }, 1))
              << speed << ' ' << offset;
          EXPECT_LT(length(crag->hands() - Vec3{0, 6, 0}), 0.01);
          if (crag == &hanger) {
            hanger.run_for(0.2);
            EXPECT_NEAR(hanger.feet().y, 4, 0.001);
          }
        }
      }
      EXPECT_TRUE(climber.ends_on(6));
    }
  });
}

TEST(HardCase28, AShimmyStopsARadiusFromAWall) {
  repeat([](const Variant& variant) {
    Crag crag{variant};
    crag.hangs().ledge(3).block({1.5, 0, -5}, {3, 8, 5}).start_at({0, 1.4, 0.5});
    ASSERT_TRUE(catches(crag));
    EXPECT_NEAR(crag.move(1, 0).run_for(0.5).hero().animator().ability_float_data, 1.5, 1e-3);
    EXPECT_NEAR(crag.feet().x, 0.75, 0.002);
    EXPECT_TRUE(crag.run_for(0.5).active("hang"));
    EXPECT_NEAR(crag.feet().x, 1.5 - crag.reach(), 0.005);
    EXPECT_LT(length(crag.hands() - Vec3{crag.feet().x, 3, 0}), 0.01);
    EXPECT_TRUE(crag.move(0, 0).tick().active("hang") && crag.climbs_to(3));
  });
}

TEST(HardCase28, AHangAndAClimbFollowAMover) {
  repeat([](const Variant& variant) {
    for (const Vec3 velocity :
         {Vec3{2, 0, 0}, Vec3{0, 0, 2}, Vec3{0, 0, -2}, Vec3{0, 2, 0}, Vec3{0, -2, 0}}) {
      Crag crag{variant};
      crag.hangs().block({-5, 0, -5}, {5, 3, 0}).start_at({0, 1.3, 0.6}).moving(velocity);
      crag.throw_at(velocity);
      ASSERT_TRUE(catches(crag)) << testing::PrintToString(velocity);
      const auto on_mover = [&] { return crag.feet() - velocity * crag.time(); };
      const Vec3 first = on_mover();
      crag.run_for(0.3);
      EXPECT_LT(length(on_mover() - Vec3{first.x, 1, crag.reach() + 0.02}), 0.001);
      EXPECT_EQ(crag.try_grab(), Reason::none);
      EXPECT_TRUE(crag.run_for(1).grounded());
      EXPECT_LT(length(on_mover() - Vec3{first.x, 3, -0.05 - crag.reach()}), 0.003);
    }
  });
}

TEST(Hang, TurnsWithATurntableAndKeepsItsVelocityOnLettingGo) {
  Crag crag;
  crag.hangs().block({-2, 0, -4}, {2, 3, 0}).start_at({0, 1.3, 0.5});
  ASSERT_TRUE(catches(crag));
  crag.moving({}, 45).run_for(2);
  EXPECT_LT(length(crag.feet() - Vec3{2.32, 1, -2}), 0.001);
  EXPECT_NEAR(crag.yaw(), 90, 0.01);
  crag.press("crouch");
  EXPECT_NEAR(crag.speed().z, -2.32 * 0.7854, 0.01);
}

TEST(Hang, ShimmiesAllRoundABlockWithTheStickHeldSteady) {
  repeat({.footings = {Footing::round}}, [](const Variant& variant) {
    Crag crag{variant};
    crag.hangs().ground().block({-0.5, 0, -1}, {0.5, 3, 0}).start_at({0, 1.3, 0.5});
    ASSERT_TRUE(catches(crag));
    double turned = 0;
    for (crag.move(1, 0); turned < 359 && crag.time() < 8;) {
      const double before = crag.yaw();
      ASSERT_TRUE(crag.tick().active("hang"));
      turned += wrap_degrees(crag.yaw() - before);
      const Vec3 hands = crag.hands();
      ASSERT_LT(std::abs(std::max(std::abs(hands.x), std::abs(hands.z + 0.5)) - 0.5) + std::abs(hands.y - 3),
                0.01);
    }
    EXPECT_GE(turned, 359);
  });
}

TEST(Hang, TurnsAnInsideCornerOnToAHigherLedge) {
  repeat({.footings = {Footing::round}}, [](const Variant& variant) {
    Crag crag{variant};
    crag.hangs().ledge(2.2).block({1, 0, -5}, {5, 2.4, 5}).start_at({0, 0.6, 0.5});
    ASSERT_TRUE(catches(crag));
    crag.move(1, 0).run_for(1.5);
    EXPECT_NEAR(crag.yaw(), -90, 0.1);
    EXPECT_LT(length(crag.hands() - Vec3{1, 2.4, crag.feet().z}), 0.01);
    EXPECT_GT(crag.feet().z, 1.3);
  });
}

TEST(Hang, FollowsASlopingEdgeAndStopsAtItsEnd) {
  Crag crag;
  crag.hangs().set("abilities.hang.corners", false);
  crag.ground().solid({{-2, 0, 0},
                       {2, 0, 0},
                       {-2, 0, -2},
                       {2, 0, -2},
                       {-2, 2.4F, 0},
                       {2, 3.6F, 0},
                       {-2, 2.4F, -2},
                       {2, 3.6F, -2}});
  ASSERT_TRUE(catches(crag.start_at({0, 1.3, 0.5})));
  EXPECT_NEAR(crag.move(1, 0).run_for(1).position().x, 1.5, 0.01);
  EXPECT_TRUE(crag.run_for(1).active("hang"));
  EXPECT_LT(length(crag.hands() - Vec3{2, 3.6, 0}), 0.03);
}

TEST(Hang, HoldsALedgeThatIsTooShallowToClimbAndStaysStill) {
  Crag crag;
  crag.hangs().ledge(3).block({-5, 3, -5}, {5, 9, -0.08}).start_at({0, 1.3, 0.5});
  ASSERT_TRUE(catches(crag));
  const Vec3 place = crag.position();
  EXPECT_EQ(crag.move(0, 1).run_for(2).position(), place);
  EXPECT_EQ(crag.hero().animator().state, 11);
  EXPECT_EQ(crag.try_grab(), Reason::top_ray_blocked);
  EXPECT_TRUE(crag.active("jump"));
}

TEST(Hang, DropsClimbsJumpsAwayAndIsKnockedOff) {
  const std::vector<std::pair<double, std::function<void(Crag&)>>> exits{
      {0, [](Crag& crag) { crag.press("crouch"); }},
      {3, [](Crag& crag) { crag.move(0, 1).tick(); }},
      {3, [](Crag& crag) { crag.press("jump"); }},
      {0, [](Crag& crag) { crag.move(0, -1).press("jump").run_for(0.3); }},
      {0, [](Crag& crag) {
         crag.hero().add_impulse({0, 0, 3});
       }}};
  for (const auto& exit : exits) {
    Crag crag;
    ASSERT_TRUE(catches(crag.hangs().ledge(3).start_at({0, 1.3, 0.5})));
    exit.second(crag);
    EXPECT_NEAR(crag.move(0, 0).run_for(1.5).position().y, exit.first, 0.001) << &exit - exits.data();
    EXPECT_FALSE(crag.active("crouch"));
  }
}

TEST(Hang, IsPushedOffByAMover) {
  Crag crag;
  ASSERT_TRUE(catches(crag.hangs().ground().block({-1, 0, -2}, {1, 3, 0}).start_at({0, 1.3, 0.5})));
  crag.block({-2, 0.5, 0.05}, {-0.5, 2.8, 2}).moving({2, 0, 0}).run_for(2);
  EXPECT_FALSE(crag.active("hang"));
  EXPECT_GT(crag.feet().x, 3.7);
}

}  // namespace
}  // namespace surefoot::test
