#include "speed/crowd.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <numeric>

#include "speed/script.hpp"
#include "surefoot/crowd.hpp"
#include "surefoot/presets.hpp"
#include "workload/random.hpp"

namespace surefoot::bench {
namespace {

using workload::require;

/// The crowds are interleaved in slices of this many ticks, so that noise on the machine affects them
/// equally.
constexpr std::size_t crowd_slice_ticks = 10;
/// These ticks are not timed. During them the characters leave their grid and start to meet.
constexpr std::size_t warm_up_ticks = 30;

/// Characters that wander in a square in the middle of a world.
class WanderingCrowd {
 public:
  WanderingCrowd(const World& world, const CrowdFigures& figures)
      : world_{world},
        figures_{figures},
        pool_{figures.threads},
        half_side_{std::sqrt(static_cast<double>(figures.characters) * figures.room) / 2} {
    const Blueprint blueprint = presets::default_character();
    const auto columns =
        static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(figures.characters))));
    const auto along = [&](std::size_t line) {
      return (2 * (static_cast<double>(line) + 0.5) / static_cast<double>(columns) - 1) * half_side_;
    };
    for (std::size_t who = 0; who < figures.characters; ++who) {
      const Vec3 above{along(who % columns), 7, along(who / columns)};
      const Vec3 drop{0, -14, 0};
      const Vec3 feet = above + drop * Probe{world, above}.sweep({}, above, drop).value_or(Hit{}).fraction;
      *crowd_.input(require(crowd_.add(Character{blueprint, feet}))) = {.move = {0, 1}, .yaw = any_yaw()};
    }
  }

  void tick() {
    steer();
    const auto start = std::chrono::steady_clock::now();
    crowd_.step(world_, tick_seconds, &pool_);
    times_.push_back(
        std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count());
  }

  CrowdFigures finish() {
    figures_.bumping = bumps_ / static_cast<double>(times_.size() * crowd_.size());
    times_.erase(times_.begin(), times_.begin() + warm_up_ticks);
    figures_.tick_ms =
        std::accumulate(times_.begin(), times_.end(), 0.0) / static_cast<double>(times_.size());
    return figures_;
  }

 private:
  double any_yaw() { return random_.between(-180, 180); }

  void steer() {
    const auto is_bump = [](const Contact& contact) { return contact.collider >= Crowd::first_id; };
    for (std::size_t who = 0; who < crowd_.size(); ++who) {
      const Character& character = crowd_.characters()[who];
      bumps_ += std::any_of(character.contacts().begin(), character.contacts().end(), is_bump) ? 1 : 0;
      Input& input = crowd_.inputs()[who];
      const Vec3 feet = character.position();
      if (std::max(std::abs(feet.x), std::abs(feet.z)) > half_side_) {
        input.yaw = character.view().yaw_of(-feet);
      } else if (random_.chance(tick_seconds)) {
        input.yaw = any_yaw();
      }
      input.hold("jump", random_.chance(tick_seconds / 3));
    }
  }

  const World& world_;
  CrowdFigures figures_;
  ThreadPool pool_;
  double half_side_;
  Crowd crowd_;
  workload::Random random_{1};
  std::vector<double> times_;
  double bumps_ = 0;
};

}  // namespace

std::vector<CrowdFigures> measure_crowds(std::size_t ticks) {
  const Arena terrain = workload::load_arena("terrain", {});
  const Arena props = workload::load_arena("props", {});
  std::vector<CrowdFigures> rows{{terrain.name, 1000, 4, 1},
                                 {terrain.name, 10'000, 4, 1},
                                 {terrain.name, 10'000, 4, 2},
                                 {terrain.name, 10'000, 1, 2},
                                 {props.name, 10'000, 8, 2}};
  std::vector<std::unique_ptr<WanderingCrowd>> crowds(rows.size());
  std::transform(rows.begin(), rows.end(), crowds.begin(), [&](const CrowdFigures& row) {
    return std::make_unique<WanderingCrowd>((row.level == props.name ? props : terrain).world, row);
  });
  for (std::size_t done = 0; done <= warm_up_ticks + ticks; done += crowd_slice_ticks) {
    for (const auto& crowd : crowds) {
      for (std::size_t tick = 0; tick < crowd_slice_ticks; ++tick) {
        crowd->tick();
      }
    }
  }
  std::transform(crowds.begin(), crowds.end(), rows.begin(),
                 [](const auto& crowd) { return crowd->finish(); });
  return rows;
}

}  // namespace surefoot::bench
