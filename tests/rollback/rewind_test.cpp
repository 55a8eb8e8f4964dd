// Hard case 39: a replay from a restored state gives the same bytes and events.
#include "rollback/yard.hpp"
#include "support/hero.hpp"

namespace surefoot::test {
namespace {

constexpr int total_ticks = 3600;
constexpr int rewind_by = 8;

/// Answers in a new order each time it is asked: the colliders, and if wanted the triangles of each.
class Shuffled final : public GeometrySource {
 public:
  Shuffled(const World& world, unsigned seed, bool triangles_too) : world_{&world}, random_{seed} {
    for (const ColliderId id : world.ids()) {
      const Shape* shape = world.shape(id);
      pieces_.push_back(
          {world.collider(id), shape, triangles_too ? shape->triangles() : std::vector<Triangle>{}});
    }
    for (Piece& piece : pieces_) {
      order_.push_back(&piece);
    }
  }

  void gather(const Bounds& /*box*/, Gatherer& out) const override {
    stir(order_);
    for (Piece* piece : order_) {
      if (!out.begin(*piece->collider)) {
        continue;
      }
      if (piece->triangles.empty()) {
        out.shape(*piece->shape);
        continue;
      }
      stir(piece->triangles);
      out.solid(piece->shape->planes());
      for (const Triangle& triangle : piece->triangles) {
        out.triangle(triangle);
      }
    }
  }
  [[nodiscard]] std::optional<Bounds> bounds() const override { return world_->bounds(); }

 private:
  struct Piece {
    const Collider* collider;
    const Shape* shape;
    std::vector<Triangle> triangles;
  };

  /// A few swaps, which add up from call to call. A whole shuffle would be most of the test's time.
  template <class T>
  void stir(std::vector<T>& items) const {
    for (int i = 0; i < 3; ++i) {
      std::swap(items[random_() % items.size()], items[random_() % items.size()]);
    }
  }

  const World* world_;
  std::vector<Piece> pieces_;
  mutable std::vector<Piece*> order_;
  mutable std::minstd_rand random_;
};

struct Moment {
  CharacterState state;
  std::vector<MoverState> movers;
  std::vector<Event> events;
};

/// How many of the restored states were in the middle of each.
struct Coverage {
  int climbs = 0;
  int refused_stands = 0;
  int rides = 0;
  int modified = 0;
  int layered = 0;
  /// Some ability after the 32nd was running.
  int upper_abilities = 0;

  void count(const Character& hero) {
    const Ability* current = hero.view().current();
    climbs += current != nullptr && current->links.kind == Name{"ledge_grab"} ? 1 : 0;
    refused_stands += hero.active("crouch") && hero.refusal("crouch").reason == Reason::no_clearance ? 1 : 0;
    rides += hero.grounded() && hero.ground().collider == Yard::turntable ? 1 : 0;
    modified += hero.state().modifier_count > 0 ? 1 : 0;
    layered += hero.state().layered_move_count > 0 ? 1 : 0;
    upper_abilities += hero.state().active >> 32U != 0 ? 1 : 0;
  }
};

Coverage rewind_on_every_tick(const Blueprint& blueprint, bool with_control = false) {
  Yard yard{blueprint, total_ticks};
  if (with_control) {
    yard.add_control();
  }
  World past_world = yard.world;
  const Shuffled shuffled{past_world, 1, false};
  Character hero{blueprint};
  std::vector<Moment> moments(total_ticks + 1, {hero.state()});
  Coverage coverage;
  for (int tick = 0; tick < total_ticks && !testing::Test::HasFailure(); ++tick) {
    Yard::move_movers(yard.world, tick);
    const Events& events = yard.step(hero, yard.world, tick);
    moments[tick + 1] = {hero.state(), {}, {events.begin(), events.end()}};
    yard.world.save_movers(moments[tick + 1].movers);
    if (tick + rewind_by < total_ticks) {
      coverage.count(hero);
    }

    const int from = std::max(0, tick + 1 - rewind_by);
    Character fresh{blueprint};
    fresh.restore(moments[from].state);
    must(past_world.restore_movers(moments[from].movers));
    for (int again = from; again <= tick; ++again) {
      Yard::move_movers(past_world, again);
      const Events& replayed = yard.step(fresh, shuffled, again);
      const Moment& first = moments[again + 1];
      if (std::memcmp(&fresh.state(), &first.state, sizeof first.state) !=
              0 ||  // NOLINT: bytes are the point.
          !std::equal(replayed.begin(), replayed.end(), first.events.begin(), first.events.end())) {
        ADD_FAILURE() << "tick " << again << " from " << from << ": "
                      << same(fresh.state(), first.state).message();
        break;
      }
    }
  }
  return coverage;
}

class Rewind : public testing::TestWithParam<std::string> {};

TEST_P(Rewind, ReplaysExactlyThroughClimbsRefusedStandsAndRides) {
  const Blueprint shipped = preset(GetParam());
  Coverage coverage = rewind_on_every_tick(shipped);
  // A preset that cannot climb or crouch is run once more with what it lacks.
  std::vector<Settings::Entry> lacking;
  if (Character{shipped}.view().ability_of_kind("ledge_grab") == nullptr) {
    lacking.push_back({"abilities.ledge_grab.enabled", true});
  }
  if (!shipped.ability("crouch")) {
    lacking.push_back({"abilities.crouch.type", "height_change"});
  }
  if (!lacking.empty()) {
    coverage = rewind_on_every_tick(preset(GetParam(), lacking));
  }
  EXPECT_GE(coverage.climbs, 20);
  EXPECT_GE(coverage.refused_stands, 4);
  EXPECT_GE(coverage.rides, 20);
  RecordProperty("climbs", coverage.climbs);
  RecordProperty("refused_stands", coverage.refused_stands);
  RecordProperty("rides", coverage.rides);
}

TEST_P(Rewind, DoesNotDependOnTheOrderOfTriangles) {
  const Blueprint blueprint = preset(GetParam());
  Yard yard{blueprint, 5 * Yard::ticks_at_a_place};
  const Shuffled one{yard.world, 1, true};
  const Shuffled other{yard.world, 2, true};
  Character a{blueprint};
  Character b{blueprint};
  for (int tick = 0; tick < std::ssize(yard.cues); ++tick) {
    Yard::move_movers(yard.world, tick);
    yard.step(a, one, tick);
    yard.step(b, other, tick);
    ASSERT_TRUE(same(a.state(), b.state())) << "tick " << tick;
  }
}

INSTANTIATE_TEST_SUITE_P(Presets, Rewind, testing::ValuesIn(presets::names()),
                         [](const auto& given) { return given.param; });

TEST(RewindHero, ReplaysAHeroOfSixtyAbilitiesUnderModifiersAndLayeredMoves) {
  const Coverage coverage = rewind_on_every_tick(must(sixty_abilities().compile()), true);
  EXPECT_GE(coverage.climbs, 20);
  EXPECT_GE(coverage.rides, 20);
  EXPECT_GE(coverage.modified, 500);
  EXPECT_GE(coverage.layered, 200);
  EXPECT_GE(coverage.upper_abilities, 500);
}

TEST(RewindState, OfAWholeTraversalCharacterStillFitsTheFirstReleasesLayout) {
  const Character hero{presets::traversal_adventure()};
  for (const char* kind : {"ledge_grab", "hang", "climb", "swim", "slide", "height_change"}) {
    EXPECT_NE(hero.view().ability_of_kind(kind), nullptr) << kind;
  }
  Character player = hero;
  const Yard yard{hero.blueprint(), 5 * Yard::ticks_at_a_place};
  for (int tick = 0; tick < std::ssize(yard.cues); ++tick) {
    yard.step(player, yard.world, tick);
    ASSERT_EQ(hash(from_narrow(to_narrow(player.state()))), hash(player.state())) << "tick " << tick;
  }
}

TEST(RewindMovers, ReturnsOneThatFirstMovedAfterTheSave) {
  World world;
  const ColliderId door = must(world.add(must(Shape::box({1, 1, 1})), {.pose = {{5, 0, 0}}}));
  std::vector<MoverState> saved;
  world.save_movers(saved);
  must(world.move(door, {{9, 0, 0}}));
  must(world.restore_movers(saved));
  EXPECT_EQ(world.collider(door)->pose.position, (Vec3{5, 0, 0}));
  EXPECT_FALSE(world.collider(door)->moved);
  EXPECT_NEAR(Probe(world, {}).ray({}, {10, 0, 0}).value_or(Hit{}).fraction, 0.4, 1e-3);
}

TEST(RewindMovers, ChangesNothingForABadList) {
  World world;
  const ColliderId door = must(world.add(must(Shape::box({1, 1, 1}))));
  must(world.move(door, {{9, 0, 0}}));
  EXPECT_FALSE(world.restore_movers(std::vector<MoverState>{{door, false, {{NAN, 0, 0}}}}));
  EXPECT_FALSE(world.restore_movers(std::vector<MoverState>{{7}, {door}}));
  EXPECT_EQ(world.collider(door)->pose.position, (Vec3{9, 0, 0}));
}

TEST(RewindCrowd, ReplaysExactlyFromBytesInACrowdStoredInAnotherOrder) {
  const Blueprint blueprint = presets::default_character();
  Yard yard{blueprint, 0};
  Crowd crowd;
  Crowd other;
  for (ColliderId i = 0; i < 6; ++i) {
    must(crowd.add(Character{blueprint, rotate(rotation_about({0, 1, 0}, 60 * i), {0, 0.2, 2}), 60.0 * i},
                   {200 + i}));
    must(other.add(Character{blueprint}, {205 - i}));
    crowd.input(200 + i)->move = other.input(205 - i)->move = {0.1, 1};
  }
  const auto run = [](Crowd& members, World& world) {
    for (int tick = 0; tick < 30; ++tick) {
      Yard::move_movers(world, tick);
      members.step(world, Yard::dt);
    }
  };
  World other_world = yard.world;
  run(crowd, yard.world);
  std::vector<MoverState> movers;
  yard.world.save_movers(movers);
  must(other_world.restore_movers(must(read_movers(write_movers(movers)))));
  must(other.restore(must(read_snapshot(write_snapshot(crowd, SnapshotForm::compact), other))));
  run(crowd, yard.world);
  run(other, other_world);
  EXPECT_EQ(crowd.hash(), other.hash());

  must(other.remove(203));
  EXPECT_TRUE(refused(read_snapshot(write_snapshot(crowd), other), "it has 6 members, and the crowd has 5"));
  must(other.add(Character{blueprint}, {300}));
  EXPECT_TRUE(refused(read_snapshot(write_snapshot(crowd), other), "no member with id 203"));
}

}  // namespace
}  // namespace surefoot::test
