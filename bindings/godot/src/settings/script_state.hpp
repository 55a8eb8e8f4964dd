#pragma once

#include "glue/variant.hpp"

namespace surefoot::godot {

/// Keeps a script's variables in a character's state. One script object serves every character, so the
/// variables are loaded before each call, and return to their initial values after it.
class ScriptState {
 public:
  /// The state is each variable of the object's script that is not exported.
  explicit ScriptState(Variant object);

  [[nodiscard]] std::size_t size() const { return initial_.size(); }
  /// The variables whose types the state cannot hold.
  [[nodiscard]] const std::vector<std::string>& unsupported() const { return unsupported_; }

  void load(std::span<const std::uint8_t> memory) const;
  void store(std::span<std::uint8_t> memory) const;
  void reset() const;
  /// The variables by name.
  [[nodiscard]] Dictionary read(std::span<const std::uint8_t> memory) const;

 private:
  struct Variable {
    Variant name;
    Type type = types::nil;
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  /// Empty memory gives the initial value.
  [[nodiscard]] Variant value_in(const Variable& variable, std::span<const std::uint8_t> memory) const;

  Variant object_;
  std::vector<Variable> variables_;
  /// An ability's memory starts as zeros, so it holds the exclusive or of the values with these bytes.
  std::vector<std::uint8_t> initial_;
  std::vector<std::string> unsupported_;
};

}  // namespace surefoot::godot
