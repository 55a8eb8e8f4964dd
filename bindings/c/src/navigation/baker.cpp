#include "navigation/navigator.hpp"
#include "stored.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_nav_baker {  // NOLINT(readability-identifier-naming): the C header gives the name.
  struct Lift {
    ColliderId collider = no_collider;
    std::vector<Pose> stops;
    double speed = 0;
    double mean_wait = 0;
  };

  sf_nav_options given{};
  std::vector<Vec3> seeds{};
  std::vector<Lift> lifts{};
  std::vector<ColliderId> ignored{};
  sf_nav_progress progress = nullptr;
  void* user = nullptr;
};

namespace {

/// The world without the lifts and the ignored colliders. An ignored one may have been removed already.
sf_world still_part(const sf_nav_baker& baker, const sf_world& world) {
  sf_world still = world;
  for (const ColliderId id : baker.ignored) {
    static_cast<void>(still.own.remove(id));
  }
  for (const sf_nav_baker::Lift& lift : baker.lifts) {
    static_cast<void>(still.own.remove(lift.collider));
  }
  return still;
}

std::uint64_t key_of(const sf_nav_baker& baker, const sf_world& world) {
  return level_key(still_part(baker, world).own) + baker.given.key;
}

/// `bake` takes the still part of the world and the options, and returns the graph.
template <class Bake>
Result<NavGraph> run_baker(const sf_nav_baker& baker, const sf_world& world, const Bake& bake) {
  ThreadPool threads{baker.given.threads};
  NavOptions options{.seeds = baker.seeds, .jobs = &threads};
  options.hz = baker.given.hz != 0 ? baker.given.hz : options.hz;
  if (const Bounds box{from_c(baker.given.bounds.min), from_c(baker.given.bounds.max)};
      box.min != Vec3{} || box.max != Vec3{}) {
    options.bounds = box;
  }
  for (const sf_nav_baker::Lift& lift : baker.lifts) {
    const Shape* shape = world.own.shape(lift.collider);
    if (shape == nullptr) {
      return Error{"lifts: the world has no collider with id " + std::to_string(lift.collider)};
    }
    options.lifts.push_back({lift.collider, *shape, lift.stops, lift.speed, lift.mean_wait});
  }
  if (baker.progress != nullptr) {
    options.progress = [progress = baker.progress, user = baker.user](double share) {
      progress(user, static_cast<uint32_t>(share * 100));
    };
  }
  return bake(still_part(baker, world).source(), options);
}

sf_status hand_over_graph(const Result<NavGraph>& graph, sf_status code, sf_navigator** out) {
  if (!graph) {
    return fail(code, graph.error().message);
  }
  *out = new sf_navigator{*graph};
  return SF_OK;
}

}  // namespace

sf_status sf_nav_baker_create(const sf_nav_options* options, sf_nav_baker** out) {
  SF_REQUIRE(out);
  SF_OPTIONAL(options);
  const sf_nav_options given = read(options);
  SF_ARGUMENT(given.threads <= ThreadPool::max_threads, "the most threads is 256");
  *out = new sf_nav_baker{given};
  return SF_OK;
}

void sf_nav_baker_destroy(sf_nav_baker* baker) { delete baker; }

sf_status sf_nav_baker_add_seed(sf_nav_baker* baker, const sf_vec3* feet) {
  SF_REQUIRE(baker, feet);
  SF_ARGUMENT(usable(*feet), "a seed must be finite");
  baker->seeds.push_back(from_c(*feet));
  return SF_OK;
}

sf_status sf_nav_baker_add_lift(sf_nav_baker* baker, uint32_t collider, const sf_pose* poses, uint32_t count,
                                double speed, double mean_wait) {
  SF_REQUIRE(baker, poses);
  SF_ARGUMENT(count >= 2 && count <= 16, "a lift must have 2 to 16 stops");
  SF_ARGUMENT(speed > 0 && usable(speed), "a lift's speed must be finite, and above 0");
  SF_ARGUMENT(mean_wait >= 0 && usable(mean_wait), "a lift's wait must be finite, and 0 or more");
  sf_nav_baker::Lift lift{collider, {}, speed, mean_wait};
  for (const sf_pose& pose : std::span{poses, count}) {
    SF_ARGUMENT(usable(pose), "a lift's stops must be finite");
    lift.stops.push_back(from_c(pose));
  }
  baker->lifts.push_back(std::move(lift));
  return SF_OK;
}

sf_status sf_nav_baker_ignore(sf_nav_baker* baker, uint32_t collider) {
  SF_REQUIRE(baker);
  baker->ignored.push_back(collider);
  return SF_OK;
}

sf_status sf_nav_baker_set_progress(sf_nav_baker* baker, sf_nav_progress progress, void* user) {
  SF_REQUIRE(baker);
  baker->progress = progress;
  baker->user = user;
  return SF_OK;
}

sf_status sf_nav_baker_bake(const sf_nav_baker* baker, const sf_world* world, const sf_blueprint* blueprint,
                            sf_navigator** out) {
  SF_REQUIRE(baker, world, blueprint, out);
  const auto bake = [&](const GeometrySource& still, const NavOptions& options) {
    return bake_navigation(still, blueprint->blueprint, options);
  };
  return hand_over_graph(run_baker(*baker, *world, bake), SF_ERROR_GEOMETRY, out);
}

sf_status sf_nav_baker_rebake(const sf_nav_baker* baker, const sf_world* world, const sf_bounds* changed,
                              sf_navigator* navigator) {
  SF_REQUIRE(baker, world, changed, navigator);
  const Result<NavGraph> graph =
      run_baker(*baker, *world, [&](const GeometrySource& still, const NavOptions& options) {
        return rebake_navigation(navigator->query.graph(), still,
                                 {from_c(changed->min), from_c(changed->max)}, options);
      });
  if (!graph) {
    return fail(SF_ERROR_GEOMETRY, graph.error().message);
  }
  navigator->query.set_graph(*graph);
  navigator->path.clear();
  navigator->lines.clear();
  return SF_OK;
}

sf_status sf_nav_baker_write(const sf_nav_baker* baker, const sf_world* world, const sf_navigator* navigator,
                             void* bytes, uint32_t capacity, uint32_t* out_size) {
  SF_REQUIRE(baker, world, navigator, out_size);
  return hand_over(write_nav_graph(navigator->query.graph(), key_of(*baker, *world)), bytes, capacity,
                   out_size);
}

sf_status sf_nav_baker_read(const sf_nav_baker* baker, const sf_world* world, const sf_blueprint* blueprint,
                            const void* bytes, uint32_t size, sf_navigator** out) {
  SF_REQUIRE(baker, world, blueprint, out);
  return hand_over_graph(read_nav_graph(view_of(bytes, size), blueprint->blueprint, key_of(*baker, *world)),
                         SF_ERROR_DATA, out);
}
