#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "surefoot/io/runner.hpp"
#include "surefoot/snapshot.hpp"

// What the program that writes a release's samples shares with the tests that read them.
namespace surefoot::release {

/// A trajectory holds the position of the feet on every tick that is a multiple of this.
inline constexpr std::int64_t trajectory_interval = 5;

/// A snapshot that was taken in the middle of a saved run.
struct Moment {
  const char* name;
  const char* run;
  std::int64_t tick;
  /// An ability that is running then.
  const char* ability;
};

inline constexpr std::array<Moment, 10> moments{{
    {"jump", "walk", 400, "jump"},
    {"crouch", "walk", 180, "crouch"},
    {"roll", "rpg", 105, "roll"},
    {"hang", "hang", 120, "hang"},
    {"climb", "ladder", 60, "climb"},
    {"ledge_climb", "mantle", 55, "ledge_grab"},
    {"swim", "swim", 270, "swim"},
    {"dive", "swim", 55, "underwater"},
    {"stand_on_lift", "lift", 150, "idle"},
    {"hang_on_lift", "hang_on_lift", 180, "hang"},
}};

/// The runs that also have a recording.
inline constexpr std::array<const char*, 2> recorded_runs{"mantle", "turntable"};

/// Throws the error, if there is one.
template <class T>
T value_of(Result<T> result) {
  if (!result) {
    throw std::runtime_error{result.error().message};
  }
  return *std::move(result);
}

/// The names of a folder's TOML files, sorted and without their extension.
inline std::vector<std::string> toml_files_in(const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator{folder}) {
    if (entry.path().extension() == ".toml") {
      names.push_back(entry.path().stem().string());
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

inline io::Runner start_run(const std::string& path) {
  return value_of(io::Runner::start(value_of(io::load_scenario(path))));
}

}  // namespace surefoot::release
