#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/fields.hpp"
#include "surefoot/io/settings_file.hpp"
#include "text/toml.hpp"

namespace surefoot::io {

using Words = std::vector<std::string>;

/// A reference to a value in a TOML file, which may be absent. Each accessor returns the value, or throws
/// BadInput with the file, line, key and allowed values. Reading an absent value reports that it is missing.
class Field {
 public:
  /// `root` and `path` must outlive the Field.
  Field(const TomlNode& root, const std::string& path) : node_{&root}, path_{&path}, line_{root.line} {}

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] bool is(TomlNode::Kind kind) const { return node_ != nullptr && node_->kind == kind; }
  [[nodiscard]] const TomlNode& node() const { return *node_; }
  [[nodiscard]] const std::string& path() const { return *path_; }
  /// `file:line`.
  [[nodiscard]] std::string origin() const;
  [[noreturn]] void refuse(std::string_view cause) const;
  [[noreturn]] void must_be(std::string_view allowed) const;

  Field operator[](std::string_view key) const;
  /// The members of a table.
  [[nodiscard]] std::vector<Field> members() const;
  [[nodiscard]] std::vector<Field> items(std::string_view allowed) const;
  /// Each `[[key]]`, or the one `[key]`, or none.
  [[nodiscard]] std::vector<Field> tables() const;
  /// Refuses any other key.
  void allow(const Words& keys) const;

  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number(Range range = {}) const;
  [[nodiscard]] int integer(Range range) const;
  [[nodiscard]] std::vector<double> numbers(std::size_t count, Range range = {}) const;
  [[nodiscard]] Vec3 vector(Range range = {}) const;
  [[nodiscard]] std::string text() const;
  /// A list of strings. A single string is accepted too.
  [[nodiscard]] Words words() const;
  /// The index of the value in `choices`, ignoring case.
  [[nodiscard]] std::size_t choice(const Words& choices) const;
  /// All the values in a table and its nested tables, by dotted key.
  [[nodiscard]] std::vector<Assignment> assignments() const;

  [[nodiscard]] bool flag_or(bool fallback) const { return *this ? flag() : fallback; }
  [[nodiscard]] double number_or(double fallback, Range range = {}) const {
    return *this ? number(range) : fallback;
  }
  [[nodiscard]] Vec3 vector_or(Vec3 fallback) const { return *this ? vector() : fallback; }
  [[nodiscard]] std::string text_or(const std::string& fallback) const { return *this ? text() : fallback; }
  [[nodiscard]] std::optional<double> optional_number(Range range = {}) const {
    return *this ? std::optional{number(range)} : std::nullopt;
  }
  [[nodiscard]] std::optional<Vec3> optional_vector() const {
    return *this ? std::optional{vector()} : std::nullopt;
  }

 private:
  [[nodiscard]] Field child(const TomlNode* node, std::string_view key) const;
  [[nodiscard]] Value value() const;
  void flatten(const std::string& prefix, std::vector<Assignment>& out) const;

  const TomlNode* node_;
  const std::string* path_;
  std::uint32_t line_;
  std::string name_;
};

/// Refuses a file that a later release wrote.
void check_version(const Field& root);

}  // namespace surefoot::io
