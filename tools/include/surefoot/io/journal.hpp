#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "surefoot/io/runner.hpp"

namespace surefoot::io {

/// One entry in the log of a run.
struct Happening {
  /// An event's type, `refused` (an ability), `reached` (a goal) or `stood_on` (a collider with a name).
  std::string type;
  /// The name of the ability, overlay, zone, goal or collider.
  std::string name;
  /// A refusal that repeats on consecutive ticks is one entry, which spans these ticks.
  std::int64_t first_tick = 0;
  std::int64_t last_tick = 0;
  Vec3 position{};
  double value = 0;
  Refusal refusal{};
  /// A description such as "lands at 7.5 m/s on the bridge".
  std::string sentence;
};

/// The event log of a run, which summaries and expectations read.
class Journal {
 public:
  /// Call it before the first tick and after each one.
  void observe(const Runner& runner);
  /// The entries, in the order in which they began.
  [[nodiscard]] const std::vector<Happening>& happenings() const { return happenings_; }

 private:
  void note_refusals(const Runner& runner);
  void note_places(const Runner& runner);
  void note_navigation(const Runner& runner);
  Happening& add(const Runner& runner, std::string type, std::string name, std::string sentence);

  std::vector<Happening> happenings_;
  /// The index of each ability's latest refusal, and of each goal's latest visit.
  std::map<std::size_t, std::size_t> refusals_;
  std::map<std::size_t, std::size_t> visits_;
  std::string ground_;
  FollowStatus follow_status_ = FollowStatus::idle;
  NavReason nav_reason_ = NavReason::none;
};

}  // namespace surefoot::io
