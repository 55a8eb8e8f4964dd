#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "surefoot/io/level.hpp"
#include "surefoot/io/scenario.hpp"
#include "surefoot/io/settings_file.hpp"

// Options and output that several subcommands share.
namespace surefoot::cli {

/// `--map`, `--scale` and `--up-axis`.
class LevelFlags {
 public:
  /// Appends these options to a subcommand's own.
  std::vector<Option> after(std::vector<Option> options);
  [[nodiscard]] io::LevelOptions options() const;

 private:
  std::string map_;
  std::optional<double> scale_;
  std::string up_axis_;
};

/// `--set KEY=VALUE`, any number of times.
class SetFlags {
 public:
  Option option();
  [[nodiscard]] std::vector<io::Assignment> assignments() const;

 private:
  std::vector<std::string> texts_;
};

/// The options of a subcommand that explores a level with a character.
class SubjectFlags {
 public:
  /// Puts `LEVEL` and the character's options before a subcommand's own, and the other options after them.
  std::vector<Option> around(const std::vector<Option>& own);
  /// The level's options, the character and the tick rate. Options override a scenario's values.
  [[nodiscard]] io::Scenario read() const;
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] unsigned threads() const;

 private:
  std::string path_;
  std::string character_;
  std::optional<double> hz_;
  std::int64_t threads_ = 0;
  LevelFlags level_flags_;
  SetFlags set_flags_;
};

/// Refuses to write over what looks like an input, as `--trace a.toml b.toml` would.
void check_output(std::string_view option, const std::string& path);

/// Prints the level's hints to standard error.
void print_hints(const io::Level& level);
/// Prints the hints about a character's settings file to standard error.
void print_character_hints(const std::string& character);

/// Formats a point as `(1.00, 0.00, -2.50)`.
std::string point_text(Vec3 point);

/// Removes control characters, so that a name from a file cannot send escape sequences to the terminal.
std::string printable(std::string text);

}  // namespace surefoot::cli
