#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "surefoot/result.hpp"

// The interface of a subcommand. It hides CLI11, so that only main.cpp compiles that library.
namespace surefoot::cli {

inline constexpr int exit_done = 0;
/// An expectation or an audit failed.
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;

struct Option {
  /// `--trace FILE`, a flag such as `--json`, or an argument: `LEVEL`, or `[NAME]` if it may be left out.
  std::string usage;
  /// The variable keeps its value if the option is absent. With a list, the option or argument may be
  /// repeated.
  std::variant<bool*, std::string*, std::vector<std::string>*, double*, std::int64_t*, std::optional<double>*>
      target;
  std::string help;
};

class Command {
 public:
  Command() = default;
  Command(const Command&) = delete;
  Command(Command&&) = delete;
  Command& operator=(const Command&) = delete;
  Command& operator=(Command&&) = delete;
  virtual ~Command() = default;

  virtual std::vector<Option> options() = 0;
  /// Returns the exit status, or throws BadInput.
  virtual int run() = 0;
};

struct Listing {
  std::string help;
  std::unique_ptr<Command> command;
};

/// The registered subcommands, by name.
std::map<std::string, Listing>& commands();

/// Declaring one of these beside a subcommand adds it to the program.
template <class T>
struct Register {
  Register(const char* name, const char* help) { commands()[name] = {help, std::make_unique<T>()}; }
};

/// Ends the program with its message on standard error, and `exit_bad_input`.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <class T>
T must(Result<T> result) {
  if (!result) {
    throw BadInput{result.error().message};
  }
  return *std::move(result);
}

inline void must(const Status& status) {
  if (!status) {
    throw BadInput{status.error().message};
  }
}

}  // namespace surefoot::cli
