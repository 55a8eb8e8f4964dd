#include "audit/levels.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "support/scene.hpp"
#include "surefoot/io/runner.hpp"

namespace surefoot::test {
namespace {

constexpr double wall = 0.2;

std::string list(Vec3 v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); }

}  // namespace

Plan::Plan(double degrees) : degrees_{degrees}, settings_{"[set]\n"} {
  set("motor.gravity = 20").set("abilities.jump.speed = 6").set("abilities.crouch.height_adjustment = -0.8");
}

Vec3 Plan::turned(Vec3 point) const { return rotate(rotation_about({0, 1, 0}, degrees_), point); }

Plan& Plan::set(const std::string& line) {
  settings_ += line + '\n';
  return *this;
}

Plan& Plan::block(const std::string& kind, Vec3 min, Vec3 max, const std::string& keys) {
  const Vec3 size = max - min;
  if (std::min({size.x, size.y, size.z}) > 1e-6) {
    tables_ += fmt::format("[[{}]]\nposition = {}\nsize = {}\nrotation = [0, {}, 0]\n{}\n", kind,
                           list(turned((min + max) / 2)), list(size), degrees_, keys);
  }
  return *this;
}

Plan& Plan::zone(const std::string& kind, Vec3 min, Vec3 max, const std::string& keys) {
  return box(min, max, fmt::format("zone = '{}'\n{}", kind, keys));
}

Plan& Plan::pierced(const Bounds& whole, const Bounds& hole) {
  Bounds left = whole;
  for (double Vec3::*axis : {&Vec3::x, &Vec3::z, &Vec3::y}) {
    Bounds before = left;
    Bounds after = left;
    before.max.*axis = left.min.*axis = std::max(hole.min.*axis, left.min.*axis);
    after.min.*axis = left.max.*axis = std::min(hole.max.*axis, left.max.*axis);
    box(before.min, before.max).box(after.min, after.max);
  }
  return *this;
}

Plan& Plan::shell(const Bounds& inside) {
  return pierced({inside.min - Vec3{wall, 0, wall}, inside.max + Vec3{wall, wall, wall}}, inside);
}

Plan& Plan::room(const Bounds& inside) {
  return shell(inside).box(inside.min - Vec3{0, 1, 0}, {inside.max.x, 0, inside.max.z});
}

Plan& Plan::room_with_pit(const Bounds& inside, const Bounds& pit, double depth) {
  return shell({inside.min - Vec3{0, depth, 0}, inside.max})
      .pierced({{inside.min.x, -depth - 1, inside.min.z}, {inside.max.x, 0, inside.max.z}},
               {{pit.min.x, depth > 0 ? -depth : -1, pit.min.z}, {pit.max.x, 0, pit.max.z}});
}

Plan& Plan::spawn(Vec3 feet) {
  tables_ += fmt::format("[[spawn]]\nposition = {}\n", list(turned(feet)));
  return *this;
}

Plan& Plan::goal(Vec3 position) {
  tables_ += fmt::format("[[goal]]\nposition = {}\nradius = 0.4\n", list(turned(position)));
  return *this;
}

namespace {

/// Rooms stand in a row along X. The first has the spawn point, and the last has the fault around `spot_`.
class Generator {
 public:
  Generator(unsigned seed, bool mended)
      : random_{seed}, mended_{mended}, level_{Plan{seed % 2 == 0 ? 0 : between(0, 90)}} {
    const int rooms = 2 + static_cast<int>(random_() % 2);
    const double side = between(5.5, 6.5);
    inside_ = {{0, 0, 0}, {rooms * side, 5, side}};
    spot_ = {(rooms - 0.5) * side + between(-0.2, 0.2), 0, side / 2 + between(-0.2, 0.2)};
    plan().spawn({0.6, 0, between(0.6, side - 0.6)});
    for (int room = 1; room < rooms; ++room) {
      const double x = room * side;
      const double door = between(0.3, side - 1.6);
      plan().pierced({{x - wall, 0, 0}, {x, 5, side}},
                     {{x - wall, 0, door}, {x, 2.2, door + between(0.75, 1.3)}});
      add_clutter({x - side / 2, 0, side / 2});
    }
    constexpr std::array faults{&Generator::floor_hole, &Generator::pit,        &Generator::narrow_door,
                                &Generator::wall_gap,   &Generator::deep_pit,   &Generator::high_goal,
                                &Generator::window,     &Generator::crawlspace, &Generator::steep_ramp};
    (this->*faults[seed % faults.size()])();
  }

  PlantedLevel take() { return std::move(level_); }

 private:
  using Kind = io::Finding::Kind;

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_()) / 0x1p32;
  }
  Plan& plan() { return level_.plan; }
  Bounds square(double side, double bottom = 0, double top = 0) const {
    return {spot_ + Vec3{-side / 2, bottom, -side / 2}, spot_ + Vec3{side / 2, top, side / 2}};
  }
  void planted(Kind kind, const char* fault, Vec3 position) {
    level_.kind = kind;
    level_.fault = fault;
    level_.position = plan().turned(position);
  }

  /// All of it can be jumped onto from the floor, so it makes no trap.
  void add_clutter(Vec3 centre) {
    for (const char* kind : {"box", "ramp", "stairs"}) {
      const Vec3 corner = centre + Vec3{between(-1.5, 0.3), 0, between(-2.5, 1.2)};
      plan().block(kind, corner, corner + Vec3{between(0.5, 1.2), between(0.2, 0.8), between(0.5, 1.2)},
                   kind == std::string{"stairs"} ? "steps = 3" : "");
    }
  }

  void floor_hole() {
    planted(Kind::fall_out, "a hole in the floor", spot_);
    plan().room_with_pit(inside_, square(between(0.66, 1.4)), 0);
    if (mended_) {
      plan().zone("kill", square(20, -6).min, square(20, 0, -4).max);
    }
  }

  /// The room ends in a wall with an opening, and beyond it there is nothing.
  void opening(const char* fault, double width, double bottom, double top) {
    const Vec3 end = inside_.max;
    planted(Kind::fall_out, fault, {end.x, bottom, spot_.z});
    plan().box({0, -1, 0}, {end.x + wall, 0, end.z});
    plan().pierced({{-wall, 0, -wall}, end + Vec3{0, wall, wall}}, inside_);
    plan().pierced({{end.x, 0, 0}, end + Vec3{wall, 0, 0}},
                   {{end.x, bottom, spot_.z - width / 2}, {end.x + wall, top, spot_.z + width / 2}});
  }

  void wall_gap() { opening("a gap in the wall", between(0.66, 1) - (mended_ ? 0.45 : 0), 0, 5); }
  void crawlspace() { opening("a slot at the wall's foot", between(0.8, 1.5), 0, mended_ ? 0.9 : 1.15); }

  void window() {
    opening("a crate under a window", between(0.9, 1.5), 1.45, 4);
    if (!mended_) {
      plan().box({inside_.max.x - 1.6, 0, spot_.z - 0.4}, {inside_.max.x - 0.8, 0.75, spot_.z + 0.4});
    }
  }

  void pit() {
    const double depth = between(1.35, 2) - (mended_ ? 1.15 : 0);
    planted(Kind::trap, "a pit", spot_ - Vec3{0, depth, 0});
    plan().room_with_pit(inside_, square(between(0.7, 2)), depth);
  }

  void deep_pit() {
    planted(Kind::trap, "a pit that lacks a block to climb out by", spot_ - Vec3{0, 2.25, 0});
    const Bounds pit = square(between(2.4, 3), -2.25);
    plan().room_with_pit(inside_, pit, 2.25).box(pit.min, pit.min + Vec3{0.8, 1.5, 0.8});
    if (mended_) {
      plan().box(pit.min + Vec3{0.8, 0, 0}, pit.min + Vec3{1.6, 0.75, 0.8});
    }
  }

  void goal_at(const char* fault, double height) {
    planted(Kind::unreachable, fault, spot_ + Vec3{0, height + 0.5, 0});
    plan().room(inside_).goal(spot_ + Vec3{0, height + 0.5, 0});
  }

  void narrow_door() {
    goal_at("a door that is too narrow", 0);
    const double width = between(0.45, 0.55) + (mended_ ? 0.22 : 0);
    const Bounds cell = square(2, 0, 5);
    plan().pierced({cell.min - Vec3{wall, 0, wall}, cell.max + Vec3{wall, 0, 0}}, cell);
    plan().pierced({{cell.min.x - wall, 0, cell.max.z}, cell.max + Vec3{wall, 0, wall}},
                   {{spot_.x - width / 2, 0, cell.max.z}, {spot_.x + width / 2, 2.2, cell.max.z + wall}});
  }

  void high_goal() {
    goal_at("a tower that lacks a crate", 2.25);
    const Bounds tower = square(1.5, 0, 2.25);
    const double gap = between(0, 0.6);
    plan().box(tower.min, tower.max).box(tower.min - Vec3{0.8, 0, 0}, tower.min + Vec3{0, 1.5, 0.8});
    if (mended_) {
      plan().box(tower.min + Vec3{-0.8, 0, 0.8 + gap}, tower.min + Vec3{0, 0.75, 1.6 + gap});
    }
  }

  void steep_ramp() {
    goal_at("a ramp that is too steep", 1.5);
    const Bounds tower = square(1.2, 0, 1.5);
    plan().box(tower.min, tower.max);
    plan().block("ramp", tower.min - Vec3{mended_ ? 1.7 : 0.5, 0, 0}, {tower.min.x, 1.5, tower.max.z},
                 "rises = '+x'");
  }

  std::mt19937 random_;
  bool mended_;
  PlantedLevel level_;
  Bounds inside_;
  Vec3 spot_;
};

void expect_shown(const io::Finding& finding, io::MemoryFiles files) {
  ASSERT_TRUE(finding.scenario);
  const std::string text = must(io::write_scenario(*finding.scenario));
  SCOPED_TRACE(text);
  files.add("shown.toml", text);
  io::Runner runner = must(io::Runner::start(must(io::load_scenario("shown.toml", files)), files));
  bool fell_out = false;
  const auto verdicts = io::play(runner, [&](const io::Runner& now) {
    fell_out = fell_out || now.character().events().find(EventType::fell_out) != nullptr;
  });
  ASSERT_EQ(verdicts.size(), 1U);
  EXPECT_TRUE(verdicts[0].passed) << verdicts[0].problem;
  EXPECT_EQ(fell_out, finding.kind == io::Finding::Kind::fall_out);
  if (finding.kind == io::Finding::Kind::trap) {
    EXPECT_EQ(runner.character().position(), finding.position);
  }
}

}  // namespace

PlantedLevel generate_level(unsigned seed, bool mended) { return Generator{seed, mended}.take(); }

io::AuditReport audit_plan(const Plan& plan, io::AuditOptions options) {
  static ThreadPool pool;
  options.jobs = options.jobs != nullptr ? options.jobs : &pool;
  io::MemoryFiles files;
  files.add("level.toml", plan.text());
  const io::Scenario subject{.level = "level.toml", .set = must(io::load_scenario("level.toml", files)).set};
  io::AuditReport report = must(io::audit(must(io::load_level("level.toml", {}, files)),
                                          must(io::load_character("default", subject.set)), options));
  io::name_subject(report, subject);
  for (const io::Finding& finding : report.findings) {
    if (finding.kind != io::Finding::Kind::unreachable) {
      expect_shown(finding, files);
    }
  }
  return report;
}

}  // namespace surefoot::test
