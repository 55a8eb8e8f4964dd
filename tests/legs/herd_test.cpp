// Long bodies and riders in crowds, and over a network.
#include <deque>
#include <random>

#include "legs/stable.hpp"

namespace surefoot::test {
namespace {

TEST(AHorseInACrowd, BlocksAlongItsWholeLength) {
  for (const double z : {-0.8, 0.0, 0.4}) {
    Stable stable{{-3, 0, z}};
    stable.floor().move(1, 0).run_for(2);
    EXPECT_NEAR(stable.person().position().x, -horse_radius - 0.3, 0.005) << z;
  }
  Stable stable{{0, 0, 4}};
  EXPECT_NEAR(stable.floor().move(0, 1).run_for(2).person().position().z, to_nose + 0.3, 0.002);
}

TEST(AHorseInACrowd, StopsAtTheFlankOfAnother) {
  Stable stable{{50, 0, 0}};
  must(stable.crowd.add(Character{blueprint_of("horse"), {0.3, 0, -5}, 90}));
  stable.floor().crowd.input(stable.horse_id)->move = {0, 1};
  EXPECT_NEAR(stable.run_for(3).horse().position().z, -5 + horse_radius + to_nose, 0.003);
}

TEST(HorsesThatOverlap, AreEasedApart) {
  for (const double yaw : {0, 90}) {
    Stable stable{{50, 0, 0}};
    const ColliderId other = must(stable.crowd.add(Character{blueprint_of("horse"), {}, yaw}));
    stable.floor().run_for(3);
    std::vector<CharacterCollider> hulls;
    list_colliders(stable.crowd, hulls);
    const WorldWithCharacters world{stable.world, hulls};
    const Character& second = *stable.crowd.character(other);
    Probe probe{world, second.position(), {}, {{}, {&other, 1}}};
    probe.set_attitude(second.state().attitude());
    EXPECT_LT(probe.overlap(second.hull(), second.position()).value_or(Overlap{}).depth, 0.001) << yaw;
    EXPECT_NEAR(second.position().y, 0, 0.001);
    EXPECT_LT(length(second.position()), 2);
  }
}

TEST(ARay, HitsAHorseWhereItPoints) {
  Stable stable{{50, 0, 0}};
  stable.horse().teleport({}, 90);
  std::vector<CharacterCollider> hulls;
  list_colliders(stable.crowd, hulls);
  const WorldWithCharacters world{stable.world, hulls};
  EXPECT_NEAR(Probe(world, {}).ray({-5, 1, 0}, {9, 0, 0}).value_or(Hit{}).point.x, -to_nose, 0.001);
  EXPECT_NEAR(Probe(world, {}).ray({0.3, 1.05, 5}, {0, 0, -9}).value_or(Hit{}).point.z, horse_radius, 0.001);
  EXPECT_FALSE(Probe(world, {}).ray({0, 0.3, 5}, {0, 0, -9}));
}

/// A yard with tilted props and low beams, in which people mount, ride and dismount at random.
class Rodeo : public Stable {
 public:
  Rodeo(unsigned seed, int pairs) : random_{seed} {
    floor();
    for (int i = 0; i < 30; ++i) {
      const Vec3 half{between(0.2, 2), between(0.1, 0.4), between(0.2, 2)};
      const Vec3 place{between(-20, 20), i % 3 == 0 ? between(2, 3.2) : 0,
                       between(4, 20) * (i % 2 == 0 ? 1 : -1)};
      must(world.add(must(Shape::box(half)),
                     {.pose = {place, rotation_from_degrees({between(-25, 25), between(0, 180), 0})}}));
    }
    for (int i = 1; i < pairs; ++i) {
      must(crowd.add(Character{horse().blueprint(), {3.0 * i, 0, 0}}));
      must(crowd.add(Character{person().blueprint(), {3.0 * i + 1, 0, 0}}));
    }
  }

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_()) / 4294967296.0;
  }

  void change_input(const Character& who, Input& given) {
    given.buttons = given.buttons.contains("run") ? ButtonSet{"run"} : ButtonSet{};
    if (who.seat() == no_collider) {
      given = {};
      given.hold("mount", between(0, 1) < 0.2);
    } else if (between(0, 1) < 0.03) {
      given.move = {0, between(0, 1) < 0.3 ? 0 : between(0.3, 1)};
      given.yaw = length(who.position()) > 20 ? who.view().yaw_of(-who.position()) : between(-180, 180);
      given.buttons = {std::array<Name, 5>{"run", "jump", "crouch", "mount", "mount"}.at(random_() % 5)};
    }
  }
  void change_inputs() {
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      if (crowd.characters()[i].hull().length == 0) {
        change_input(crowd.characters()[i], crowd.inputs()[i]);
      }
    }
  }

 private:
  std::mt19937 random_;
};

TEST(RandomRides, KeepEveryHullFreeAndRewindOnAnyThreads) {
  ThreadPool threads{3};
  Rodeo rodeo{1, 20};
  int mounted = 0;
  int dismounts = 0;
  for (int tick = 0; tick < 900 && !HasFailure(); ++tick) {
    rodeo.change_inputs();
    Crowd copy = rodeo.crowd;
    CrowdState saved;
    copy.save(saved);
    rodeo.tick();
    copy.step(rodeo.world, 3 * stable_dt);
    must(copy.restore(saved));
    copy.step(rodeo.world, stable_dt, &threads);
    ASSERT_EQ(copy.hash(), rodeo.crowd.hash()) << tick;
    for (std::size_t i = 0; i < saved.size(); ++i) {
      const Character& member = *rodeo.crowd.character(saved[i].id);
      if (const Character* mount = rodeo.crowd.character(member.seat())) {
        ASSERT_EQ(mount->rider(), saved[i].id);
        ++mounted;
      }
      dismounts += std::ranges::count(member.events(), Event{EventType::ability_stopped, "ride"}) > 0 ? 1 : 0;
    }
  }
  EXPECT_GT(mounted, 5000);
  EXPECT_GT(dismounts, 10);
}

TEST(ARiddenHorse, NeedsNoCorrectionWithLatencyAndLoss) {
  // Each way takes 150 ms, and loses a tenth of its packets.
  constexpr std::uint32_t delay = 9;
  constexpr std::uint32_t lead = delay + 6;
  Rodeo server{2, 1};
  Crowd decoded = server.crowd;
  Predictor client{server.person(), stable_dt};
  InputQueue queue;
  std::deque<std::pair<std::uint32_t, InputRun>> upward;
  std::deque<std::tuple<std::uint32_t, std::uint32_t, Bytes>> downward;
  std::vector<Vec3> predicted;
  Input input;
  int agreed = 0;
  int ridden = 0;
  for (std::uint32_t now = 0; now < 3000; ++now) {
    // The client mounts only once it has heard of the horse.
    if (now > 60) {
      server.change_input(client.character(), input);
    }
    client.step(server.world, input);
    predicted.push_back(client.mount_pose_at(1).value_or(Pose{}).position);
    if (server.between(0, 1) >= 0.1) {
      upward.emplace_back(now + delay, client.unconfirmed());
    }
    for (; !upward.empty() && upward.front().first <= now; upward.pop_front()) {
      queue.add(upward.front().second);
    }
    if (now >= lead) {
      server.input() = queue.take();
      server.tick();
      ridden += server.is_mounted() ? 1 : 0;
      ASSERT_EQ(predicted.at(now - lead), server.is_mounted() ? server.horse().position() : Vec3{}) << now;
      if (server.between(0, 1) >= 0.1) {
        downward.emplace_back(now + delay, now - lead, write_snapshot(server.crowd));
      }
    }
    for (; !downward.empty() && std::get<0>(downward.front()) <= now; downward.pop_front()) {
      const auto& [arrival, tick, bytes] = downward.front();
      must(decoded.restore(must(read_snapshot(bytes, decoded))));
      const Correction correction = client.reconcile(tick, decoded, server.person_id, server.world);
      ASSERT_EQ(correction.outcome, Correction::Outcome::agreed) << tick << ' ' << correction.field;
      ASSERT_EQ(correction.distance, 0);
      ++agreed;
    }
  }
  EXPECT_GT(agreed, 2500);
  EXPECT_GT(ridden, 1000);
}

TEST(ARemoteHorse, IsDrawnWithItsPitch) {
  Paddock hill;
  hill.slope(20).spawn({0, 0.03, 0}).run_for(1);
  const Blueprint& horse = hill.hero().blueprint();
  Interpolator remote{horse, stable_dt};
  remote.add(must(read_display(write_display(display_of(hill.hero(), 60), horse), horse, 60)));
  remote.advance(0.1);
  EXPECT_NEAR(remote.body_pitch(), 20, 0.3);
  EXPECT_NEAR(remote.collider({}).attitude.pitch, 20, 0.3);
}

}  // namespace
}  // namespace surefoot::test
