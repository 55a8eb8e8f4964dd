// What stands in a room. Sizes are in metres for a hull of the default size.
#include <algorithm>
#include <array>

#include "room_soak/room.hpp"

namespace surefoot::room_soak {
namespace {

constexpr Vec3 local_up{0, 1, 0};

class Furnisher {
 public:
  Furnisher(Room& room, Dice& dice) : room_{room}, dice_{dice} {}

  void shell() {
    const auto [x, y, z] = room_.size;
    const double thickness = dice_.one_of({0.01, 0.1, 1.0});
    room_.begin("shell", {});
    block({-x, -thickness, -z}, {x, 0, z});
    block({-x - thickness, 0, -z}, {-x, y, z});
    block({x, 0, -z}, {x + thickness, y, z});
    block({-x, 0, -z - thickness}, {x, y, -z});
    block({-x, 0, z}, {x, y, z + thickness}, {.tags = dice_.chance(0.3) ? NameSet{"climb"} : NameSet{}});
    if (dice_.chance(0.7)) {
      block({-x, y, -z}, {x, y + thickness, z});
    }
  }

  void prop(bool has_cylinders) {
    const bool floats = dice_.chance(0.25);
    room_.begin("prop", place(floats ? 2 : 0.3), dice_.chance(0.15) ? any_drive() : Drive{}).spot = local_up;
    const Vec3 half = dice_.within({0.05, 0.05, 0.05}, {1, 1, 1}) * room_.scale();
    const Collider collider{.pose = {{}, dice_.chance(0.6) ? dice_.rotation(180) : Quat{}},
                            .standable = dice_.chance(0.95)};
    const std::size_t kind = dice_.below(5);
    if (has_cylinders && kind < 4) {
      room_.add(require(Shape::cylinder(half.x, 2 * half.y)), collider);
    } else if (kind == 0) {
      room_.add(require(Shape::sphere(half.x)), collider);
    } else if (kind == 1) {
      room_.add(require(Shape::capsule(half.x / 2, half.x + 3 * half.y)), collider);
    } else if (kind == 2) {
      std::array<Vec3f, 10> points;
      std::generate(points.begin(), points.end(), [&] { return narrow(dice_.direction() * length(half)); });
      room_.add(require(Shape::convex_hull(points)), collider);
    } else {
      room_.add(require(Shape::box(half)), collider);
    }
  }

  void stairs() {
    room_.begin("stairs", place()).spot = {0, 0, 0.6};
    const Vec3 step = dice_.within({0.5, 0.1, 0.15}, {1.5, 0.45, 0.6});
    for (int i = 0; i < 4; ++i) {
      block({-step.x, i * step.y, -5 * step.z}, {step.x, (i + 1) * step.y, -i * step.z});
    }
  }

  void ramp() {
    room_.begin("ramp", place()).spot = {0, 0, 0.6};
    const Quat slope = rotation_about({1, 0, 0}, dice_.between(5, 85));
    block({-1.5, -0.1, -4}, {1.5, 0, 0}, {.pose = {{}, slope}, .friction = dice_.one_of({1.0, 1.0, 0.05})});
  }

  /// A roof to crouch or crawl under.
  void duct() {
    room_.begin("duct", place());
    const double height = dice_.between(0.65, 1.9);
    block({-1.5, height, -1.5}, {1.5, height + dice_.one_of({0.02, 0.2, 1.0}), 1.5});
  }

  void odd_floor() {
    room_.begin("odd floor", place(), dice_.chance(0.3) ? any_drive() : Drive{}).spot = local_up * 2;
    if (dice_.chance(0.5)) {
      const double height = dice_.between(0.3, 2);
      room_.add_box({-1.5, height - 0.1, -1.5}, {1.5, height, 1.5}, {.one_way = true});
    } else {
      room_.add_box({-1, -0.1, -3}, {1, 0.05, 3}, {.conveyor = {0, 0, dice_.magnitude(0.5, 20)}});
    }
  }

  /// A block with an edge to grab. It may lean, move, have a ladder or be tagged for climbing.
  void ledge() {
    Pose home = place();
    home.rotation = dice_.chance(0.25) ? dice_.rotation(15) * home.rotation : home.rotation;
    const Vec3 extent = dice_.within({0.5, 0.8, 0.1}, {2, 4, 2});
    room_.begin("ledge", home, dice_.chance(0.35) ? any_drive() : Drive{}).spot = {0, dice_.between(0, 1),
                                                                                   0.4};
    const std::size_t kind = dice_.below(4);
    block({-extent.x, 0, -extent.z}, {extent.x, extent.y, 0},
          {.tags = kind == 0 ? NameSet{"climb"} : NameSet{}});
    if (kind == 1 || kind == 2) {
      zone("climb", {-0.3, 0, 0}, {0.3, extent.y, 0.3});
    }
  }

  /// Something to vault or to push. It may be the sill of a window.
  void fence() {
    room_.begin("fence", place(), dice_.chance(0.25) ? any_drive() : Drive{}).spot = {0, 0, 1};
    const Vec3 extent = dice_.within({0.3, 0.3, 0.02}, {3, 1.4, 0.8});
    block({-extent.x, 0, -extent.z}, {extent.x, extent.y, 0}, {.tags = {"pushable"}});
    if (dice_.chance(0.4)) {
      const double lintel = extent.y + dice_.between(0.6, 2);
      block({-extent.x, lintel, -extent.z}, {extent.x, lintel + 1, 0});
    }
  }

  /// A rope, a zip line or the path of a side view, in one or two pieces. It may lead into a solid.
  void line() {
    const Name kind = dice_.one_of<Name>({"rope", "zip_line", "path"});
    const bool hangs = kind == Name{"rope"};
    room_.begin("line", place(), dice_.chance(0.25) ? any_drive() : Drive{}).spot = local_up * 0.5;
    Vec3 from{0, hangs ? 1 : dice_.one_of({0.0, 2.3, 2.8}), 0};
    for (std::size_t count = hangs ? 1 : 1 + dice_.below(2); count > 0; --count) {
      const Vec3 way = hangs ? local_up * dice_.between(2, 7) : dice_.within({-2, -1, -8}, {2, 0.5, -2});
      room_.add(require(Shape::capsule(0.05 * room_.scale(), length(way) * room_.scale())),
                {.pose = {from + way / 2, rotation_between(local_up, way)}, .trigger = true, .zone = {kind}});
      from += way;
    }
    if (dice_.chance(0.3)) {
      zone("updraft", {-2, 0, -2}, {2, 6, 2}, dice_.chance(0.5) ? dice_.vector(1, 15) : Vec3{});
    }
  }

  /// It may be made of more cells than a character can keep track of.
  void pool() {
    room_.begin("pool", place(), dice_.chance(0.2) ? any_drive() : Drive{});
    const double depth = dice_.between(0.5, 4);
    const Vec3 current = dice_.chance(0.3) ? dice_.vector(0.5, 5) : Vec3{};
    const int cells = dice_.one_of({1, 1, 6});
    for (int cell = 0; cell < cells; ++cell) {
      zone("water", {-2.5, depth * cell / cells, -2.5}, {2.5, depth * (cell + 1) / cells, 2.5}, current);
    }
    if (dice_.chance(0.3)) {
      zone("kill", {1, 0, 1}, {2, 1, 2});
    }
  }

  void pad() {
    const Vec3 target = room_.in_world(dice_.within({-5, 1, -5}, {5, 7, 5}), 0);
    room_.begin("pad", place(), dice_.chance(0.2) ? any_drive() : Drive{});
    zone("jump_pad", {-0.6, 0, -0.6}, {0.6, 0.2, 0.6}, target);
  }

  /// A thin trigger, such as a laser.
  void tripwire() {
    room_.begin("tripwire", place(), dice_.chance(0.6) ? any_drive() : Drive{}).spot = {0, 0, 1};
    zone(dice_.chance(0.4) ? Name{"kill"} : Name{"checkpoint"}, {-1.5, 0, -0.02}, {1.5, 2.5, 0.02});
  }

  void gravity() {
    room_.begin("gravity", place(3), dice_.chance(0.15) ? any_drive() : Drive{});
    if (dice_.chance(0.5)) {
      zone("gravity", {-2, 0, -2}, {2, 3, 2},
           dice_.chance(0.5) ? dice_.direction() : dice_.one_of<Vec3>({-local_up, {1, 0, 0}}));
      return;
    }
    const double radius = dice_.between(1, 2.5);
    room_.assemblies.back().spot = {0, radius + 0.1, 1};
    room_.add(require(Shape::sphere(radius * room_.scale())));
    room_.add(require(Shape::sphere((radius + 4) * room_.scale())), {.trigger = true, .zone = {"gravity"}});
    block({-1, 0, -0.3}, {1, radius + 2.5, 0});
    zone("climb", {-0.3, radius, 0}, {0.3, radius + 2.5, 0.3});
  }

  void lift() {
    const Vec3 way = dice_.chance(0.6) ? local_up * dice_.between(1, room_.size.y) : dice_.vector(1, 6);
    room_.begin("lift", place(), dice_.chance(0.7) ? stroke(way) : spin(local_up)).spot = local_up * 0.2;
    block({-1.5, 0, -1.5}, {1.5, 0.15, 1.5});
    if (dice_.chance(0.3)) {
      block({-1.5, 0.15, -1.5}, {1.5, 1.2, -1.4});
    }
  }

  void press() {
    room_.begin("press", place(), stroke(local_up * -dice_.between(0.8, 2.6))).spot = local_up * -1;
    block({-1.5, 2.5, -1.5}, {1.5, 2.5 + dice_.one_of({0.02, 0.2, 1.0}), 1.5});
  }

  /// A gate that closes on a wall of its own, or a door that swings against it.
  void gate() {
    const Pose home = place();
    if (dice_.chance(0.7)) {
      room_.begin("backstop", home).spot = {0, 0, 0.5};
      block({-1.5, dice_.one_of({0.0, 0.0, 0.7}), -0.1}, {1.5, 3, 0});
    }
    const double thickness = dice_.one_of({0.01, 0.1, 1.0});
    if (dice_.chance(0.6)) {
      room_.begin("gate", home, stroke({0, 0, -dice_.between(1.5, 3.5)})).spot = {0, 0, 1};
      block({-1.5, 0, 2}, {1.5, 3, 2 + thickness});
    } else {
      room_.begin("door", {to_world(home, {-1.5, 0, 0.1}), home.rotation},
                  swing(local_up, -dice_.between(30, 170)));
      room_.assemblies.back().spot = {1.5, 0, -0.5};
      block({0, 0, 0}, {3, 3, thickness});
    }
  }

  void blade() {
    const Pose home = place(2);
    room_.begin("blade", home, spin(dice_.chance(0.5) ? local_up : dice_.direction())).spot = {1, -1, 1};
    block({-2, -1, -0.02}, {2, 1, 0.02});
  }

 private:
  Pose place(double max_height = 0) {
    const Vec3 corner = room_.size;
    const Vec3 position = dice_.within({-corner.x, 0, -corner.z}, {corner.x, max_height, corner.z});
    const double yaw = dice_.between(0, 360);
    return {position, rotation_about(local_up, dice_.chance(0.5) ? 90 * std::round(yaw / 90) : yaw)};
  }

  Drive timed(Drive drive, double seconds) {
    drive.stroke = seconds;
    drive.rest = dice_.one_of({0.0, 0.3, 2.0});
    drive.phase = dice_.between(0, 2 * seconds);
    return drive;
  }

  /// Mostly at the speeds of games, and sometimes at any speed.
  Drive stroke(Vec3 travel) {
    const double speed = dice_.chance(0.7) ? dice_.magnitude(0.5, 10) : dice_.magnitude(0.02, 500);
    return timed({.travel = travel}, length(travel) / speed);
  }

  /// A turn of more than half a circle in a tick would be taken the other way round (degrees a second).
  double turn_rate() {
    return dice_.chance(0.7) ? dice_.magnitude(5, 200) : dice_.magnitude(1, 150 / room_.dt());
  }
  Drive swing(Vec3 axis, double degrees) {
    return timed({.axis = axis, .swing = degrees}, std::abs(degrees) / turn_rate());
  }
  Drive spin(Vec3 axis) { return {.axis = axis, .spin = turn_rate()}; }

  Drive any_drive() {
    switch (dice_.below(4)) {
      case 0:
        return spin(local_up);
      case 1: {
        const Vec3 axis = dice_.direction();
        return swing(axis, dice_.between(2, 40));
      }
      default:
        return stroke(dice_.vector(1, 6));
    }
  }

  /// A solid box, or the same as a mesh, which has no inside.
  void block(Vec3 min, Vec3 max, Collider collider = {}) {
    if (dice_.chance(0.75)) {
      room_.add_box(min, max, collider);
      return;
    }
    const Shape box = require(Shape::box((max - min) * (room_.scale() / 2)));
    std::vector<Vec3f> vertices;
    std::vector<std::uint32_t> indices;
    for (const Triangle& triangle : box.triangles()) {
      for (const Vec3f corner : triangle.corners) {
        indices.push_back(static_cast<std::uint32_t>(vertices.size()));
        vertices.push_back(corner);
      }
    }
    collider.pose.position = to_world(collider.pose, (min + max) / 2);
    room_.add(require(Shape::mesh(vertices, indices)), collider);
  }

  void zone(Name kind, Vec3 min, Vec3 max, Vec3 vector = {}) {
    room_.add_box(min, max, {.trigger = true, .zone = {kind, vector}});
  }

  Room& room_;
  Dice& dice_;
};

}  // namespace

void furnish(Room& room, bool has_cylinders, Dice& dice) {
  using F = Furnisher;
  constexpr std::array kinds{&F::stairs, &F::ramp, &F::duct,  &F::odd_floor, &F::ledge,   &F::ledge,
                             &F::ledge,  &F::pool, &F::pad,   &F::tripwire,  &F::gravity, &F::lift,
                             &F::press,  &F::gate, &F::blade, &F::fence,     &F::line};
  Furnisher furnisher{room, dice};
  furnisher.shell();
  for (std::size_t count = dice.one_of({0U, 2U, 6U, 16U}); count > 0; --count) {
    furnisher.prop(has_cylinders);
  }
  for (std::size_t count = 1 + dice.below(7); count > 0; --count) {
    (furnisher.*dice.pick(kinds))();
  }
}

}  // namespace surefoot::room_soak
