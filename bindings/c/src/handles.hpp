#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "convert.hpp"
#include "surefoot/world.hpp"

// What the opaque handles are.
// NOLINTBEGIN(readability-identifier-naming): the C header gives these names.

struct sf_shape {
  surefoot::Shape shape;
};

struct sf_world final : surefoot::GeometrySource {
  surefoot::World own;
  sf_source host{};

  /// The built-in world itself unless there is a callback, which saves a call on each question.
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
  /// One that a crowd or a predictor holds.
  explicit sf_character(surefoot::Character* lent) : lent_{lent} {}

  [[nodiscard]] surefoot::Character& get() { return own_ ? *own_ : *lent_; }
  [[nodiscard]] const surefoot::Character& get() const { return own_ ? *own_ : *lent_; }
  [[nodiscard]] bool is_lent() const { return !own_; }
  void lend(surefoot::Character* lent) { lent_ = lent; }
  /// A copy that does not draw, since the sink belongs to this handle.
  [[nodiscard]] surefoot::Character copy() const;
  void forget_drawings();

  std::unique_ptr<Drawings> drawings;

 private:
  std::optional<surefoot::Character> own_;
  surefoot::Character* lent_ = nullptr;
};

// NOLINTEND(readability-identifier-naming)
