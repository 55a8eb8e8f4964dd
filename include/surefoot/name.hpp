#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace surefoot {

/// A layer, tag or zone, kept as a hash of its text so that settings and worlds agree with no registry
/// between them. ASCII case is ignored. The empty text is "no name".
class Name {
 public:
  constexpr Name() = default;
  constexpr Name(const char* text) : Name{std::string_view{text}} {}  // NOLINT(google-explicit-constructor)
  constexpr explicit Name(std::string_view text) {
    if (text.empty()) {
      return;
    }
    hash_ = 2166136261U;  // FNV-1a
    for (const char letter : text) {
      const int lower = letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
      hash_ = (hash_ ^ static_cast<unsigned char>(lower)) * 16777619U;
    }
  }

  static constexpr Name from_hash(std::uint32_t hash) {
    Name name;
    name.hash_ = hash;
    return name;
  }

  [[nodiscard]] constexpr std::uint32_t hash() const { return hash_; }
  constexpr explicit operator bool() const { return hash_ != 0; }
  friend constexpr bool operator==(Name, Name) = default;

 private:
  std::uint32_t hash_ = 0;
};

/// A set of up to 8 names, which needs no allocation.
class NameSet {
 public:
  static constexpr std::size_t capacity = 8;

  constexpr NameSet() = default;
  template <class... Rest>
  constexpr NameSet(Name first, Rest... rest) {  // NOLINT(google-explicit-constructor)
    static_assert(sizeof...(Rest) < capacity, "a NameSet holds 8 names");
    for (const Name name : {first, Name{rest}...}) {
      static_cast<void>(insert(name));
    }
  }

  /// Returns false if the set is full.
  [[nodiscard]] constexpr bool insert(Name name) {
    for (Name& slot : names_) {
      if (!slot || slot == name) {
        slot = name;
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] constexpr bool contains(Name name) const {
    bool found = false;
    for (const Name own : names_) {
      found = found || own == name;
    }
    return found && name;
  }

  [[nodiscard]] constexpr bool intersects(const NameSet& other) const {
    bool found = false;
    for (const Name name : other) {
      found = found || contains(name);
    }
    return found;
  }

  [[nodiscard]] constexpr bool empty() const { return !names_[0]; }
  [[nodiscard]] constexpr const Name* begin() const { return names_.data(); }
  [[nodiscard]] constexpr const Name* end() const {
    std::size_t count = 0;
    while (count < capacity && names_[count]) {
      ++count;
    }
    return names_.data() + count;
  }
  friend constexpr bool operator==(const NameSet&, const NameSet&) = default;

 private:
  std::array<Name, capacity> names_{};
};

}  // namespace surefoot
