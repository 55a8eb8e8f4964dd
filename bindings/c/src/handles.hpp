#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "convert.hpp"
#include "surefoot/world.hpp"

// The definitions of the opaque handles.
// NOLINTBEGIN(readability-identifier-naming): the C header gives these names.

struct sf_shape {
  surefoot::Shape shape;
};

struct sf_world final : surefoot::GeometrySource {
  surefoot::World own;
  sf_source host{};

  /// Without a callback this returns the built-in world itself, which saves a call in each query.
  [[nodiscard]] const surefoot::GeometrySource& source() const {
    return host.gather != nullptr ? static_cast<const GeometrySource&>(*this) : own;
  }

  void gather(const surefoot::Bounds& box, surefoot::Gatherer& out) const override;
  [[nodiscard]] std::optional<surefoot::Bounds> bounds() const override;
  [[nodiscard]] bool may_have_triggers(const surefoot::Bounds& box) const override;
  [[nodiscard]] bool may_have_movers() const override;
};

struct sf_settings {
  surefoot::Settings settings;
};

struct sf_blueprint {
  surefoot::Blueprint blueprint;
};

struct sf_character {
  struct Drawings {
    std::vector<surefoot::DebugShape> shapes;
    surefoot::DebugSink sink;
  };

  explicit sf_character(surefoot::Character own) : own_{std::move(own)} {}
  /// Borrows a character that a crowd or a predictor owns.
  explicit sf_character(surefoot::Character* lent) : lent_{lent} {}

  [[nodiscard]] surefoot::Character& get() { return own_ ? *own_ : *lent_; }
  [[nodiscard]] const surefoot::Character& get() const { return own_ ? *own_ : *lent_; }
  [[nodiscard]] bool is_lent() const { return !own_; }
  void lend(surefoot::Character* lent) { lent_ = lent; }
  /// Returns a copy with debug drawing off, because the sink belongs to this handle.
  [[nodiscard]] surefoot::Character copy() const;
  void forget_drawings();

  std::unique_ptr<Drawings> drawings;

 private:
  std::optional<surefoot::Character> own_;
  surefoot::Character* lent_ = nullptr;
};

// NOLINTEND(readability-identifier-naming)
