#include "traversal/crag.hpp"

#include <array>

namespace surefoot::test {

Crag::Crag(const Variant& variant)
    : Scene{variant.hz},
      variant_{variant},
      pose_{variant.origin,
            rotation_between({0, 1, 0}, variant.up) * rotation_about({0, 1, 0}, variant.turn)} {
  rig().set("ground.footing",
            std::array{"round", "flat", "point"}.at(static_cast<std::size_t>(variant.footing)));
  set("hull.shape", std::array{"capsule", "sphere", "box"}.at(static_cast<std::size_t>(variant.hull)));
  set("motor.up", Value::list({variant.up.x, variant.up.y, variant.up.z}));
  if (variant.hull == HullShape::sphere) {
    set("abilities.crouch.height_adjustment", -0.2);
  }
  grab("enabled", true).start_at({0, 0, 0.6});
  before_step = [this](Scene& /*scene*/) {
    if (!watch_) {
      watch_.emplace(world, hero());
    }
    watch_->before(hero());
  };
  after_tick = [this](Scene& /*scene*/) { check(); };
}

Crag& Crag::grab(const std::string& key, const Value& value) {
  set("abilities.ledge_grab." + key, value);
  return *this;
}

Crag& Crag::profile(const std::string& key, const Value& value, const std::string& name) {
  return grab("profiles." + name + '.' + key, value);
}

Crag& Crag::hangs() {
  with("hang");
  return grab("automatic_in", "none");
}

Crag& Crag::block(Vec3 min, Vec3 max, Collider collider) {
  collider.pose = {to_world(pose_, collider.pose.position), pose_.rotation * collider.pose.rotation};
  last_ = must(world.add_box(min, max, collider));
  return *this;
}

Crag& Crag::solid(const std::vector<Vec3f>& points, Collider collider) {
  collider.pose = pose_;
  last_ = must(world.add(must(Shape::convex_hull(points)), collider));
  return *this;
}

Crag& Crag::prism(const std::vector<std::pair<double, double>>& points, const Collider& collider) {
  std::vector<Vec3f> corners;
  for (const auto& [z, y] : points) {
    corners.insert(corners.end(), {narrow({-5, y, z}), narrow({5, y, z})});
  }
  return solid(corners, collider);
}

Crag& Crag::volume(Name zone, Vec3 min, Vec3 max, Vec3 vector) {
  return block(min, max, {.trigger = true, .zone = {zone, rotate(pose_.rotation, vector)}});
}

Crag& Crag::moving(Vec3 velocity, double spin) {
  const Pose first = world.collider(last_)->pose;
  before_tick = [this, id = last_, first, velocity, spin, start = time()](Scene& /*scene*/, double now) {
    must(world.move(id, {first.position + rotate(pose_.rotation, velocity) * (now - start),
                         rotation_about(variant_.up, spin * (now - start)) * first.rotation}));
  };
  return *this;
}

Crag& Crag::start_at(Vec3 feet, double yaw) {
  spawn(to_world(pose_, feet), yaw + variant_.turn);
  return *this;
}

Crag& Crag::throw_at(Vec3 velocity) {
  hero().set_velocity(rotate(pose_.rotation, velocity));
  return *this;
}

double Crag::reach() const {
  const SinCos turn = sin_cos_degrees(variant_.turn);
  return 0.3 * (variant_.hull == HullShape::box ? std::abs(turn.sin) + std::abs(turn.cos) : 1);
}

void Crag::check() {
  const std::optional<checker::Fault> fault = watch_->after(hero(), input, dt());
  if (fault && !testing::Test::HasFailure()) {
    ADD_FAILURE() << *fault << " on tick " << ticks() << ", at " << testing::PrintToString(feet());
  }
  if (before_ && (active("ledge_grab") || hero().view().last() == hero().view().ability("ledge_grab"))) {
    fastest_ = std::max(fastest_, length(position() - *before_) / dt());
  }
  before_ = position();
}

Reason Crag::try_grab() {
  hold("jump").tick().release("jump");
  return active("ledge_grab") ? Reason::none : hero().refusal("ledge_grab").reason;
}

testing::AssertionResult Crag::ends_on(double height, double tolerance) {
  if (!active("ledge_grab")) {
    return testing::AssertionFailure()
           << "no climb has started: " << explain(hero().why_not(world, "ledge_grab"));
  }
  move(0, 0);
  run_until([&] { return !active("ledge_grab"); });
  const bool stood = grounded();
  run_for(0.1);
  if (!stood || !grounded() || active("ledge_grab") || std::abs(feet().y - height) > tolerance) {
    return testing::AssertionFailure() << "it is " << (stood && grounded() ? "standing" : "not standing")
                                       << " at " << testing::PrintToString(feet());
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult Crag::climbs_to(double height, double tolerance) {
  if (const Reason reason = try_grab(); reason != Reason::none) {
    return testing::AssertionFailure() << "refused: " << to_string(reason);
  }
  return ends_on(height, tolerance);
}

}  // namespace surefoot::test
