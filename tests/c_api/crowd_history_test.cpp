// A crowd in the past: checkpoints for rewinding, and hulls for hitscan. A hull's radius is 0.3 m.
#include <cmath>

#include "c_api/fixture.hpp"

namespace surefoot::test {
namespace {

/// A crowd with one member at the origin.
class CCrowd : public CApi {
 protected:
  static constexpr std::uint32_t first = 100;

  void SetUp() override {
    CApi::SetUp();
    spawn();
    join(first, {});
  }

  void join(std::uint32_t id, sf_vec3 feet, sf_name layer = 0) {
    OK(sf_character_teleport(hero, &feet, nullptr));
    OK(sf_crowd_add(crowd.get(), hero, id, layer, nullptr));
  }

  std::uint64_t run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      EXPECT_EQ(sf_crowd_step(crowd.get(), world, dt), SF_OK);
    }
    std::uint64_t hash = 0;
    EXPECT_EQ(sf_crowd_hash(crowd.get(), &hash), SF_OK);
    return hash;
  }

  /// Shoots along -Z from z = 10, into `hit`.
  sf_status shoot(double x, const sf_hull* hull = nullptr, const sf_filter* filter = nullptr) {
    return sf_crowd_sweep(crowd.get(), world, hull, at({x, 1, 10}), at({0, 0, -20}), filter, &hit);
  }
  sf_status shoot_back(double when, double x, sf_pose_of pose_of = nullptr, void* user = nullptr) {
    return sf_crowd_history_sweep(history.get(), when, world, pose_of, user, nullptr, at({x, 1.4, 10}),
                                  at({0, 0, -20}), nullptr, &hit);
  }

  Owned<sf_crowd> crowd = created(sf_crowd_create, sf_crowd_destroy, 1U);
  Owned<sf_crowd_checkpoint> checkpoint = created(sf_crowd_checkpoint_create, sf_crowd_checkpoint_destroy);
  Owned<sf_crowd_history> history = created(sf_crowd_history_create, sf_crowd_history_destroy, 32U);
  sf_hit hit = sized<sf_hit>();
};

TEST_F(CCrowd, ACheckpointRewindsAcrossAJoinAndALeaveAndKeepsHandles) {
  join(101, {-2, 0, 0});
  input.move_right = 1;
  OK(sf_crowd_set_input(crowd.get(), 101, &input));
  sf_character* walker = sf_crowd_character(crowd.get(), 101);
  OK(sf_character_set_debug(sf_crowd_character(crowd.get(), first), 1));
  const std::uint64_t at_save = run(6);
  OK(sf_crowd_save(crowd.get(), checkpoint.get()));
  OK(sf_character_set_debug(walker, 1));
  const auto play = [&] {
    run(30);
    EXPECT_NEAR(body_of(walker).position.x, -0.6, 0.003);
    EXPECT_GT(sf_character_debug_count(walker), 0U);
    EXPECT_EQ(sf_crowd_remove(crowd.get(), first), SF_OK);
    join(77, {3, 0, 0});
    EXPECT_NE(sf_crowd_character(crowd.get(), 77), nullptr);
    return run(60);
  };
  const std::uint64_t at_end = play();
  OK(sf_crowd_set_input(crowd.get(), 101, nullptr));
  OK(sf_crowd_restore(crowd.get(), checkpoint.get()));
  EXPECT_EQ(run(0), at_save);
  EXPECT_EQ(sf_crowd_character(crowd.get(), 77), nullptr);
  EXPECT_EQ(sf_crowd_character(crowd.get(), 101), walker);
  EXPECT_EQ(play(), at_end);
}

TEST_F(CCrowd, ACheckpointThatWasNeverSavedEmptiesNoCrowd) {
  FAILS(sf_crowd_restore(crowd.get(), checkpoint.get()), SF_ERROR_ARGUMENT, "nothing has been saved");
  EXPECT_EQ(sf_crowd_count(crowd.get()), 1U);
}

TEST_F(CCrowd, AShotHitsTheNearestMemberOrWallThatItsFilterAllows) {
  OK(shoot(0));
  EXPECT_EQ(hit.surface.collider, first);
  EXPECT_NEAR(hit.point.z, 0.3, 0.001);
  OK(shoot(0.31));
  EXPECT_FALSE(hit.found);
  const sf_hull ball{SF_HULL_SPHERE, 0, 0.1, 0.2};
  OK(shoot(0, &ball));
  EXPECT_NEAR(hit.fraction * 20, 10 - 0.3 - 0.1, 0.003);

  join(101, {0, 0, -4}, sf_name_of("foes"));
  for (const sf_filter& filter : {sized<sf_filter>({.ignored_count = 1, .ignored = {first}}),
                                  sized<sf_filter>({.layers = {sf_name_of("foes")}})}) {
    OK(shoot(0, nullptr, &filter));
    EXPECT_EQ(hit.surface.collider, 101U);
  }
  add_box(7, {-1, 0, 2}, {1, 2, 3});
  OK(shoot(0));
  EXPECT_EQ(hit.surface.collider, 7U);
}

TEST_F(CCrowd, APastTickHasTheMemberWhereItWasEvenAfterItHasLeft) {
  input.move_right = 1;
  OK(sf_crowd_set_input(crowd.get(), first, &input));
  for (std::uint32_t now = 1; now <= 60; ++now) {
    run(1);
    OK(sf_crowd_history_record(history.get(), now, crowd.get(), world, nullptr, nullptr));
  }
  OK(sf_crowd_remove(crowd.get(), first));
  OK(shoot_back(40.5, 5 * 40.5 * dt));
  EXPECT_EQ(hit.surface.collider, first);
  EXPECT_NEAR(hit.normal.x, 0, 1e-3);
  OK(shoot_back(40.5, 5));
  EXPECT_FALSE(hit.found);
  for (const double missing : {28.0, 61.0, -1.0}) {
    FAILS(shoot_back(missing, 0), SF_ERROR_NOT_FOUND, "that tick");
  }
}

TEST_F(CCrowd, ARiderIsShotOnThePresentPoseOfAMoverFromASource) {
  sf_collider deck = collider(7);
  auto source = sized<sf_source>({.user = &deck});
  source.gather = [](void* user, const sf_bounds*, sf_gatherer* out) {
    sf_bool wanted = 0;
    if (sf_gatherer_begin(out, static_cast<sf_collider*>(user), &wanted) == SF_OK && wanted != 0) {
      sf_gatherer_box(out, nullptr, at({5, 0.5, 5}));
    }
  };
  const sf_pose_of pose_of = [](void* user, std::uint32_t id, sf_pose* out) -> sf_bool {
    *out = static_cast<sf_collider*>(user)->pose;
    return id == 7;
  };
  OK(sf_world_set_source(world, &source));
  OK(sf_character_teleport(sf_crowd_character(crowd.get(), first), at({0, 0.5, 0}), nullptr));
  run(2);
  deck.flags = SF_COLLIDER_MOVED;
  for (std::uint32_t now = 1; now <= 30; ++now) {
    deck.previous_pose = deck.pose;
    deck.pose.position.x = 0.1 * now;
    run(1);
    OK(sf_crowd_history_record(history.get(), now, crowd.get(), world, pose_of, &deck));
  }
  OK(shoot_back(10, 3, pose_of, &deck));
  EXPECT_EQ(hit.surface.collider, first);
  OK(shoot_back(10, 1));
  EXPECT_EQ(hit.surface.collider, first) << "without the mover's pose, it is where it was in the world";
}

TEST_F(CCrowd, ChecksItsArguments) {
  sf_crowd_history* none = nullptr;
  FAILS(sf_crowd_history_create(0, &none), SF_ERROR_ARGUMENT, "65,536");
  FAILS(sf_crowd_history_create(65537, &none), SF_ERROR_ARGUMENT, "65,536");
  FAILS(sf_crowd_history_record(history.get(), 0, nullptr, world, nullptr, nullptr), SF_ERROR_ARGUMENT,
        "crowd");
  FAILS(shoot_back(NAN, 0), SF_ERROR_ARGUMENT, "finite");
  FAILS(sf_crowd_checkpoint_create(nullptr), SF_ERROR_ARGUMENT, "out");
  FAILS(sf_crowd_save(crowd.get(), nullptr), SF_ERROR_ARGUMENT, "checkpoint");
  FAILS(sf_crowd_restore(crowd.get(), nullptr), SF_ERROR_ARGUMENT, "checkpoint");
  const sf_hull no_shape{3, 0, 1, 3};
  FAILS(shoot(0, &no_shape), SF_ERROR_ARGUMENT, "hull");
  FAILS(shoot(NAN), SF_ERROR_ARGUMENT, "finite");
  hit.size = 0;
  FAILS(shoot(0), SF_ERROR_VERSION, "size");
  sf_crowd_history_destroy(nullptr);
  sf_crowd_checkpoint_destroy(nullptr);
}

}  // namespace
}  // namespace surefoot::test
