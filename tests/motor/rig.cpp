#include "motor/rig.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace surefoot::test {
namespace {

#ifdef SUREFOOT_SAMPLE_REPEATS
/// Sanitizers are ten times slower, and need each path rather than each mix.
constexpr std::size_t repeat_stride = 13;
#else
constexpr std::size_t repeat_stride = 1;
#endif

constexpr std::array footing_names{"round", "flat", "point"};
constexpr std::array hull_names{"capsule", "sphere", "box"};

const char* name_of(Footing footing) { return footing_names.at(static_cast<std::size_t>(footing)); }
const char* name_of(HullShape shape) { return hull_names.at(static_cast<std::size_t>(shape)); }

std::vector<Variant> variants_of(const Repeats& repeats) {
  std::vector<Variant> variants;
  for (const HullShape hull : repeats.hulls) {
    for (const Footing footing : repeats.footings) {
      for (const double turn : repeats.turns) {
        for (const double hz : repeats.rates) {
          variants.push_back({turn, hz, footing, hull});
        }
      }
      variants.push_back({repeats.turns.back(), repeats.rates[repeats.rates.size() / 2], footing, hull,
                          Vec3{1e5, -3e4, -7e4}, normalized(Vec3{3, -1, 2})});
      if (compare_tick != nullptr) {
        // The engines' floats do not reach that far, so they get the slanted up at the origin.
        variants.push_back(variants.back());
        variants.back().origin = {};
      }
    }
  }
  return variants;
}

}  // namespace

void repeat(const Repeats& repeats, const std::function<void(const Variant&)>& scene) {
  const std::vector<Variant> variants = variants_of(repeats);
  for (std::size_t i = 0; i < variants.size(); i += repeat_stride) {
    const Variant& variant = variants[i];
    SCOPED_TRACE(testing::Message() << name_of(variant.hull) << ", " << name_of(variant.footing)
                                    << ", turned " << variant.turn << ", " << variant.hz << " Hz"
                                    << (variant.up.y == 1 ? "" : ", slanted")
                                    << (variant.origin == Vec3{} ? "" : ", far out"));
    if (testing::Test::HasFailure()) {
      return;
    }
    scene(variant);
  }
}

double tan_degrees(double degrees) { return std::tan(degrees * std::numbers::pi / 180); }

Vec3 heading(double degrees) {
  return {std::cos(degrees * std::numbers::pi / 180), 0, std::sin(degrees * std::numbers::pi / 180)};
}

Rig::Rig(const Variant& variant)
    : variant_{variant},
      hull_{variant.hull},
      frame_{rotation_between({0, 1, 0}, variant.up)},
      pose_{variant.origin, frame_ * rotation_about({0, 1, 0}, variant.turn)},
      settings_{must(presets::find("default"))} {
  set("motor.gravity", 20).set("abilities.jump.speed", 6).set("abilities.crouch.enabled", false);
  set("ground.footing", name_of(variant.footing)).set("hull.shape", name_of(variant.hull));
  set("motor.up", Value::list({variant.up.x, variant.up.y, variant.up.z}));
}

Rig& Rig::set(std::string_view key, const Value& value) {
  must(settings_.set(key, value));
  hull_.radius = key == "hull.radius" ? value.number() : hull_.radius;
  return *this;
}

Pose Rig::placed(const Pose& pose) const {
  return {to_world(pose_, pose.position), pose_.rotation * pose.rotation};
}

ColliderId Rig::add(const Shape& shape, Collider collider) {
  collider.pose = placed(collider.pose);
  return must(world.add(shape, collider));
}

ColliderId Rig::box(Vec3 min, Vec3 max, Collider collider) {
  collider.pose.position = to_world(collider.pose, (min + max) / 2);
  return add(must(Shape::box((max - min) / 2)), collider);
}

ColliderId Rig::triangles(const std::vector<Vec3>& corners, const Collider& collider) {
  std::vector<Vec3f> vertices;
  std::vector<std::uint32_t> indices;
  for (const Vec3 corner : corners) {
    indices.push_back(static_cast<std::uint32_t>(vertices.size()));
    vertices.push_back(narrow(corner));
  }
  return add(must(Shape::mesh(vertices, indices)), collider);
}

ColliderId Rig::profile(const std::vector<std::pair<double, double>>& points, double half_width) {
  std::vector<Vec3> corners;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const auto [x0, y0] = points[i - 1];
    const auto [x1, y1] = points[i];
    corners.insert(corners.end(), {{x0, y0, -half_width}, {x0, y0, half_width}, {x1, y1, half_width}});
    corners.insert(corners.end(), {{x0, y0, -half_width}, {x1, y1, half_width}, {x1, y1, -half_width}});
  }
  return triangles(corners);
}

void Rig::stairs(int count, double rise, double tread, double half_width) {
  for (int i = 0; i < count; ++i) {
    box({i * tread, i * rise, -half_width}, {count * tread + 30, (i + 1) * rise, half_width});
  }
}

ColliderId Rig::wall(Vec3 from, Vec3 to, double height) {
  const Vec3 along = to - from;
  const Quat turn = rotation_about({0, 1, 0}, -atan2_degrees(along.z, along.x));
  return box({}, {length(along), height, 0.2}, {.pose = {from, turn}});
}

Rig& Rig::spawn(Vec3 feet) {
  spawn_ = feet;
  return *this;
}

Rig& Rig::stand(Vec3 above) {
  Probe probe{world, to_world(pose_, above), frame_};
  const auto hit = probe.sweep(hull_, to_world(pose_, above), variant_.up * -100);
  return spawn(above - Vec3{0, 100 * hit.value().fraction, 0});
}

Rig& Rig::push(Vec3 direction) {
  input_.move = {direction.x, -direction.z};
  return *this;
}

Rig& Rig::hold_jump(bool down) {
  input_.hold("jump", down);
  return *this;
}

Rig& Rig::launch(Vec3 velocity) {
  hero().set_velocity(rotate(pose_.rotation, velocity));
  return *this;
}

Character& Rig::hero() {
  if (!hero_) {
    hero_.emplace(must(settings_.compile()), to_world(pose_, spawn_), variant_.turn);
    hero_->sense(world);
  }
  return *hero_;
}

double Rig::reach(Vec3 direction) const {
  const Vec3 along = rotate(rotation_about({0, 1, 0}, variant_.turn), direction);
  return hull_.radius * (variant_.hull == HullShape::box ? std::abs(along.x) + std::abs(along.z) : 1);
}

Rig& Rig::tick(int count) {
  for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
    const Vec3 before = feet();
    if (!watch_) {
      watch_.emplace(world, *hero_);
      if (starts_inside) {
        watch_->excuse();
      }
    }
    ++ticks_;
    world.begin_tick();
    if (before_tick) {
      before_tick(time());
    }
    watch_->before(*hero_);
    const Events& events = step(*hero_, world, input_, dt());
    events_.insert(events_.end(), events.begin(), events.end());
    moved_ = feet() - before;
    apex_ = std::max(apex_, feet().y);
    if (const std::optional<checker::Fault> fault = watch_->after(*hero_, input_, dt())) {
      ADD_FAILURE() << *fault << " on tick " << ticks_ << ", at " << testing::PrintToString(feet());
    }
    if (after_tick) {
      after_tick();
    }
  }
  return *this;
}

bool Rig::run_until(const std::function<bool()>& done, double seconds) {
  for (const double end = time() + seconds; !done() && time() < end && !testing::Test::HasFailure();) {
    tick();
  }
  return done();
}

testing::AssertionResult Rig::still() {
  const Vec3 start = feet();
  const Foothold first = hero().state().foothold;
  for (int i = 0; i < 120; ++i) {
    tick();
    const Foothold now = hero().state().foothold;
    if (length(feet() - start) >= 1e-4 || now.grounded != first.grounded || now.walkable != first.walkable) {
      return testing::AssertionFailure()
             << "after " << i + 1 << " ticks it has moved by " << testing::PrintToString(feet() - start)
             << " from " << testing::PrintToString(start) << ", grounded " << now.grounded;
    }
  }
  return testing::AssertionSuccess();
}

int Rig::count(EventType type) const {
  return static_cast<int>(
      std::count_if(events_.begin(), events_.end(), [&](const Event& event) { return event.type == type; }));
}

}  // namespace surefoot::test
