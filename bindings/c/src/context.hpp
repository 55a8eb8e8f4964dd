#pragma once

#include <span>

#include "convert.hpp"

struct sf_context {  // NOLINT(readability-identifier-naming): the C header gives the name.
  const surefoot::Ability& ability;
  std::span<const double> parameters;
  const surefoot::View& view;
  /// Null where there is only a view.
  const surefoot::Context* tick = nullptr;
  /// Null where nothing may change.
  surefoot::Context* changes = nullptr;
  bool may_request = false;
  /// What sf_context_explain has added.
  mutable surefoot::Refusal explained{};
};
