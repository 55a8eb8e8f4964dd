// Measures the moves that depend on the level or on speed. Like the rest, it knows no ability by name.
#include <algorithm>

#include "measure/trials.hpp"

namespace surefoot::io {
namespace {

/// The time limit of one attempt (s).
constexpr double attempt_time = 6;
/// A glide is given this long to settle, and is then measured for as long again (s).
constexpr double glide_time = 10;

class ParkourTrials {
 public:
  ParkourTrials(const RunUp& run_up, Measurements& found)
      : start_{run_up}, found_{found}, radius_{found.width / 2}, edge_{run_up.runner.position().z} {}

  void measure_vault() {
    const double thin = radius_ / 3;
    const double height = largest(2 * found_.height, [&](double tried) { return vaults(tried, thin); });
    if (height > 0) {
      found_.vault_height = height;
      found_.vault_depth =
          largest(2 * found_.height, [&](double tried) { return vaults(0.8 * height, tried); });
    }
  }

  void measure_wall_run() {
    const double plain = found_.gap.value_or(0);
    if (plain > 0 && runs_along_wall(plain + min_improvement)) {
      found_.wall_gap = largest(8 * plain, [this](double gap) { return runs_along_wall(gap); });
    }
  }

  /// A slide is an exclusive ability that lowers the hull. A stance runs beside the others.
  void measure_slide(Name button) {
    TestCharacter subject = start_.runner;
    subject.press(start_.floor, button);
    subject.tick(start_.floor);
    const Ability* slide = subject.character.view().current();
    const double height = full_height(subject.character.hull());
    if (slide != nullptr && slide->traits.height_adjustment < 0 && subject.character.grounded() &&
        subject.until(start_.floor, [&] { return !subject.character.view().running(*slide); })) {
      found_.slide_height = height;
      found_.slide_distance = edge_ - subject.position().z;
    }
  }

  void measure_glide(Name button) {
    TestCharacter subject = start_.runner;
    subject.character.teleport({0, floor_extent, 0});
    subject.input.hold(button);
    const auto fly = [&] {
      subject.until(
          start_.floor, [] { return false; }, glide_time);
      return subject.position();
    };
    const Vec3 from = fly();
    const Vec3 way = fly() - from;
    const Ability* current = subject.character.view().current();
    if (current != nullptr && current->links.buttons != 0 && way.y < -min_improvement && way.z < 0) {
      found_.glide_ratio = std::max(found_.glide_ratio.value_or(0), way.z / way.y);
    }
  }

 private:
  void add(World& world, Vec3 min, Vec3 max) const {
    static_cast<void>(world.add_box(min, max, start_.solid));
  }

  /// Whether one press takes the character over a fence by a hold, without standing on top.
  [[nodiscard]] bool vaults(double height, double depth) const {
    const double face = edge_ - 2 * radius_;
    World world = start_.floor;
    add(world, {-floor_extent, 0, face - depth}, {floor_extent, height, face});
    TestCharacter subject = start_.runner;
    subject.input.hold(start_.jump);
    subject.tick(world);
    return subject.character.view().held() &&
           subject.until(
               world, [&] { return subject.character.grounded(); }, attempt_time) &&
           subject.position().z < face - depth && subject.position().y < height / 2;
  }

  /// Whether one jump crosses a gap that has a wall along it.
  [[nodiscard]] bool runs_along_wall(double gap) const {
    const double depth = 4 * found_.height;
    World world;
    add(world, {-floor_extent, -depth, edge_}, {floor_extent, 0, floor_extent});
    add(world, {-floor_extent, -depth, -2 * floor_extent}, {floor_extent, 0, edge_ - gap});
    add(world, {1.1 * radius_, -depth, -2 * floor_extent}, {floor_extent, 4 * depth, floor_extent});
    TestCharacter subject = start_.runner;
    subject.input.hold(start_.jump);
    bool ran = false;
    const auto has_ended = [&] {
      ran = ran || (subject.character.view().held() && subject.speed() > found_.top_speed / 2);
      return (subject.character.grounded() && subject.position().z < edge_ - gap) ||
             subject.position().y < -depth;
    };
    return subject.until(world, has_ended, attempt_time) && ran && subject.character.grounded();
  }

  const RunUp& start_;
  Measurements& found_;
  double radius_;
  /// Where the character is along Z.
  double edge_;
};

}  // namespace

void measure_parkour(const RunUp& run_up, Measurements& found) {
  ParkourTrials trials{run_up, found};
  trials.measure_vault();
  trials.measure_wall_run();
  for (const std::string& button : run_up.runner.character.blueprint().buttons()) {
    trials.measure_slide(Name{button});
    trials.measure_glide(Name{button});
  }
}

}  // namespace surefoot::io
