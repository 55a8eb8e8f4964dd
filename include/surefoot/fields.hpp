#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "surefoot/curve.hpp"
#include "surefoot/math.hpp"
#include "surefoot/name.hpp"
#include "surefoot/result.hpp"
#include "surefoot/value.hpp"

namespace surefoot {

/// The numbers that a setting takes, ends included.
struct Range {
  /// The default bound. It is far above any real use, and low enough that no product of settings overflows.
  static constexpr double limit = 1e9;

  double min = -limit;
  double max = limit;
};

constexpr Range at_least(double min) { return {min, Range::limit}; }

enum class SettingType : std::uint8_t {
  flag,
  number,
  integer,
  optional_number,  ///< A number, or the word in `choices`.
  choice,
  text,
  names,   ///< A list of texts. One text is taken as a list of one.
  vector,  ///< A list of `size` numbers.
  curve,   ///< A list of [t, value].
  track,   ///< `none`, `host`, or a list of [t, x, y, z, yaw].
};

/// One row of the settings table.
struct Setting {
  /// The full dotted key, such as `abilities.jump.speed`.
  std::string key;
  SettingType type = SettingType::number;
  std::string unit;
  Range range{};
  std::vector<std::string> choices;
  /// A vector's length, or the most names in a list (0: any number).
  std::size_t size = 0;
  std::string help;
  Value default_value;
  Value value;

  /// The allowed values in words, such as "a number from 0 to 90".
  [[nodiscard]] std::string allowed() const;
  /// The value in its standard spelling, or an error that names the key and what is allowed.
  [[nodiscard]] Result<Value> accept(const Value& given) const;
};

/// Where settings are declared, once each. A call ties a key to a member, whose value on entry is the
/// default. The same calls fill the table and, when a character is compiled, the members.
class Fields {
 public:
  using Text = std::string_view;

  Fields() = default;
  Fields(const Fields&) = delete;
  Fields(Fields&&) = delete;
  Fields& operator=(const Fields&) = delete;
  Fields& operator=(Fields&&) = delete;
  virtual ~Fields() = default;

  void flag(Text key, bool& member, Text help);
  void number(Text key, double& member, Text unit, Range range, Text help);
  /// Declares an optional number. Setting the key to `word` leaves the member empty.
  void number(Text key, std::optional<double>& member, Text word, Text unit, Range range, Text help);
  void integer(Text key, int& member, Range range, Text help);
  void text(Text key, std::string& member, Text help);
  void names(Text key, std::vector<std::string>& member, Text help);
  /// Declares a set of layers or tags. The default must be the empty set.
  void names(Text key, NameSet& member, Text help);
  void vector(Text key, Vec3& member, Text unit, Text help);
  void vector(Text key, std::span<double> member, Text unit, Text help);
  void curve(Text key, Curve& member, Text help);
  void track(Text key, Track& member, Text help);

  /// `words` name the enum's values 0, 1, 2 and so on.
  template <class Enum>
  void choice(Text key, Enum& member, std::vector<std::string> words, Text help) {
    member = static_cast<Enum>(choose(key, static_cast<std::size_t>(member), std::move(words), help));
  }

  /// Declares any number of named groups, `key.NAME.*`, in the order in which they were first set. A Group
  /// has a `std::string name` and a `declare(Fields&)`. The groups already in `members` are the defaults, and
  /// setting any group replaces them all.
  template <class Group>
  void groups(Text key, std::vector<Group>& members) {
    const std::string outer = prefix_;
    const std::string inner = outer + std::string{key} + '.';
    if (const std::vector<std::string> found = group_names(inner); !found.empty()) {
      members.assign(found.size(), Group{});
      for (std::size_t i = 0; i < found.size(); ++i) {
        members[i].name = found[i];
      }
    }
    for (Group& group : members) {
      prefix_ = inner + group.name + '.';
      group.declare(*this);
    }
    prefix_ = outer;
  }

 protected:
  explicit Fields(std::string prefix) : prefix_{std::move(prefix)} {}

  /// Receives the description of a setting, and returns the setting's value.
  virtual Value visit(Setting setting) = 0;
  virtual std::vector<std::string> group_names(const std::string& prefix) = 0;

 private:
  Value add(Text key, Setting setting, Value default_value, Text help);
  std::size_t choose(Text key, std::size_t chosen, std::vector<std::string> words, Text help);

  std::string prefix_;
};

}  // namespace surefoot
