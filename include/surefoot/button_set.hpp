#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <iterator>

#include "surefoot/name.hpp"

namespace surefoot {

/// A set of up to 32 buttons, which needs no allocation. Used as a NameSet, it has only its first 8.
class ButtonSet : public NameSet {
 public:
  static constexpr std::size_t capacity = 32;

  class Iterator {
   public:
    // NOLINTBEGIN(readability-identifier-naming): the standard library gives these names.
    using iterator_category = std::input_iterator_tag;
    using value_type = Name;
    using difference_type = std::ptrdiff_t;
    using pointer = const Name*;
    using reference = const Name&;
    // NOLINTEND(readability-identifier-naming)

    constexpr Iterator() = default;
    constexpr Iterator(const ButtonSet& set, std::size_t index) : set_{&set}, index_{index} {}

    constexpr const Name& operator*() const { return (*set_)[index_]; }
    constexpr const Name* operator->() const { return &**this; }
    constexpr Iterator& operator++() {
      ++index_;
      return *this;
    }
    constexpr Iterator operator++(int) { return {*set_, index_++}; }
    friend constexpr std::ptrdiff_t operator-(Iterator a, Iterator b) {
      return static_cast<std::ptrdiff_t>(a.index_) - static_cast<std::ptrdiff_t>(b.index_);
    }
    friend constexpr bool operator==(Iterator, Iterator) = default;

   private:
    const ButtonSet* set_ = nullptr;
    std::size_t index_ = 0;
  };

  constexpr ButtonSet() = default;
  constexpr ButtonSet(const NameSet& names) : NameSet{names} {}  // NOLINT(google-explicit-constructor)
  template <class... Rest>
  constexpr ButtonSet(Name first, Rest... rest) {  // NOLINT(google-explicit-constructor)
    static_assert(sizeof...(Rest) < capacity, "a ButtonSet holds 32 buttons");
    for (const Name name : {first, Name{rest}...}) {
      static_cast<void>(insert(name));
    }
  }

  /// This is a template only so that a list in braces is not ambiguous.
  template <std::same_as<NameSet> Names>
  constexpr ButtonSet& operator=(const Names& names) {
    NameSet::operator=(names);
    if (more_[0]) {
      more_ = {};
    }
    return *this;
  }

  /// Returns false if the set is full.
  [[nodiscard]] constexpr bool insert(Name name) {
    if (NameSet::insert(name)) {
      return true;
    }
    for (Name& slot : more_) {
      if (!slot || slot == name) {
        slot = name;
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] constexpr bool contains(Name name) const {
    bool found = false;
    for (const Name own : *this) {
      found = found || own == name;
    }
    return found;
  }

  [[nodiscard]] constexpr std::size_t size() const {
    std::size_t count = 0;
    while (count < capacity && (*this)[count]) {
      ++count;
    }
    return count;
  }
  /// The buttons are in the order in which they were inserted.
  [[nodiscard]] constexpr const Name& operator[](std::size_t index) const {
    return index < NameSet::capacity ? NameSet::begin()[index] : more_[index - NameSet::capacity];
  }
  [[nodiscard]] constexpr Iterator begin() const { return {*this, 0}; }
  [[nodiscard]] constexpr Iterator end() const { return {*this, size()}; }

  friend constexpr bool operator==(const ButtonSet&, const ButtonSet&) = default;
  friend constexpr bool operator==(const ButtonSet& buttons, const NameSet& names) {
    return buttons == ButtonSet{names};
  }

 private:
  std::array<Name, capacity - NameSet::capacity> more_{};
};

}  // namespace surefoot
