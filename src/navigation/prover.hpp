#pragma once

#include <optional>

#include "navigation/crossing.hpp"
#include "navigation/ground.hpp"

namespace surefoot::detail::nav {

struct FoundLink {
  NavLink link;
  LinkNodes nodes;
};

/// Tries links with the real character.
class Prover {
 public:
  Prover(const Survey& survey, const Graph& graph)
      : survey_{survey}, graph_{graph}, character_{graph.repertoire.blueprint} {}

  [[nodiscard]] FoundLink propose(const LinkNodes& nodes, unsigned direction,
                                  const LinkInputs& inputs) const {
    return {graph_.link_between(nodes, direction, inputs), nodes};
  }
  /// Crosses the link from rest at its start. If the character lands, it fills in the rest of the link and
  /// returns true.
  bool discover(FoundLink& found);
  /// Whether the link also succeeds from slightly wrong starts. If so, it measures the take-off span.
  bool prove(NavLink& link);

  /// Puts the character at rest at a place, facing along the link.
  Character& place(const NavLink& link, Vec3 feet, const GeometrySource& world);
  /// Whether a jump pad threw the character in the latest trial.
  [[nodiscard]] bool was_launched() const { return seen_.launched; }
  /// The box around everywhere that the character's feet have been.
  [[nodiscard]] const std::optional<Bounds>& visited() const { return visited_; }

 private:
  /// What happened in a trial.
  struct Seen {
    bool launched = false;
    bool held = false;
    bool held_in_zone = false;
    bool left_ground = false;
    double seconds = 0;
    double entry_speed = 0;
    /// The kinds of zone that were entered, and the parkour moves that started.
    NameSet names{};
  };

  /// Returns the node on which the character landed, or `no_node`.
  NodeId run(const NavLink& link, Vec3 feet);
  /// Runs the link from a start that is moved by `offset`, as far as walls allow.
  bool succeeds_from(const NavLink& link, Vec3 start, Vec3 offset);

  const Survey& survey_;
  const Graph& graph_;
  Character character_;
  Seen seen_;
  std::optional<Bounds> visited_;
};

}  // namespace surefoot::detail::nav
