#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "surefoot/io/runner.hpp"

namespace surefoot::io {

/// Something that happened in a run.
struct Happening {
  /// An event's type, `refused` (an ability), `reached` (a goal) or `stood_on` (a collider with a name).
  std::string type;
  /// Of the ability, overlay, zone, goal or collider.
  std::string name;
  /// A refusal that is repeated on every tick is one happening.
  std::int64_t first_tick = 0;
  std::int64_t last_tick = 0;
  Vec3 position{};
  double value = 0;
  Refusal refusal{};
  /// In words: "lands at 7.5 m/s on the bridge".
  std::string sentence;
};

/// Keeps what happens in a run, for a reader or for the expectations.
class Journal {
 public:
  /// Call it before the first tick and after each one.
  void observe(const Runner& runner);
  /// In the order in which they began.
  [[nodiscard]] const std::vector<Happening>& happenings() const { return happenings_; }

 private:
  void note_refusals(const Runner& runner);
  void note_places(const Runner& runner);
  Happening& add(const Runner& runner, std::string type, std::string name, std::string sentence);

  std::vector<Happening> happenings_;
  /// Each ability's latest refusal, and each goal's latest visit, as a place in the list.
  std::map<std::size_t, std::size_t> refusals_;
  std::map<std::size_t, std::size_t> visits_;
  std::string ground_;
};

}  // namespace surefoot::io
