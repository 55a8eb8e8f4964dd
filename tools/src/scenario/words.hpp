#pragma once

#include <array>
#include <string>
#include <string_view>

#include "surefoot/fields.hpp"
#include "surefoot/io/scenario.hpp"

// The keywords and limits that the reader, the writer and the runner of scenarios share.
namespace surefoot::io {

inline constexpr Range tick_rates{1, 10'000};

/// In the order of `Action`.
inline constexpr std::array<std::string_view, 7> action_words{
    "start", "force_start", "stop", "force_stop", "overlay_on", "overlay_off", "react"};

/// The keys of an `[[expect]]` that are not checks.
inline constexpr std::array<std::string_view, 5> expectation_words{"name", "at", "during", "within",
                                                                   "tolerance"};

inline std::string_view word_for(Expectation::When when) {
  return expectation_words[static_cast<std::size_t>(when)];
}

/// `file:line: key`, for a key at the top of the scenario's file.
std::string place_of(const Scenario& scenario, const char* key);

}  // namespace surefoot::io
