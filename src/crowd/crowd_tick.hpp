#pragma once

#include <vector>

#include "collision/batch.hpp"
#include "crowd/tiles.hpp"
#include "surefoot/crowd.hpp"

namespace surefoot::detail {

/// A crowd's characters, as lists in one order.
struct CrowdRoster {
  CrowdSettings settings;
  std::vector<Character> characters;
  std::vector<Input> inputs;
  std::vector<ColliderId> ids;
  std::vector<Name> layers;
};

/// A tick's working memory. No result of the next tick depends on it.
struct CrowdScratch {
  /// Each character when the tick begins.
  std::vector<Figure> figures;
  /// Before and after each turn. In this order, neighbours are near in memory.
  std::vector<Figure> before;
  std::vector<Figure> after;
  /// Where each character last searched the world.
  std::vector<Trail> trails;
  /// For each job, how far its characters have reached from their entries.
  std::vector<Vec3> reaches;
  Tiles tiles;

  void resize(std::size_t characters);
};

void step_crowd(CrowdRoster& roster, CrowdScratch& scratch, const GeometrySource& world, double dt,
                JobSystem* jobs);

}  // namespace surefoot::detail
