#pragma once

#include <span>

#include "convert.hpp"

struct sf_context {  // NOLINT(readability-identifier-naming): the C header gives the name.
  const surefoot::Ability& ability;
  std::span<const double> parameters;
  const surefoot::View& view;
  /// It is null in callbacks that run outside a tick.
  const surefoot::Context* tick = nullptr;
  /// It is null in callbacks that must not change the character.
  surefoot::Context* changes = nullptr;
  bool may_request = false;
  /// What sf_context_explain has added.
  mutable surefoot::Refusal explained{};
};
