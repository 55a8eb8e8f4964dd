#pragma once

#include <optional>

#include "surefoot/grip.hpp"

// The search for a ledge, as Hang and Ledge Grab use it. docs/abilities/ledge-grab.md has a diagram.
namespace surefoot::traversal {

/// The upper limit of the heights and lengths in a ledge search (m).
inline constexpr double longest_probe = 10;

/// The settings that say what counts as a ledge. Call `declare` and `prepare` from the ability's functions of
/// the same names. docs/reference/settings.md explains each setting, under `hang`.
struct LedgeRules {
  NameSet layers{};
  NameSet tags{};
  double wall_front_angle = 135;
  double min_terrain_angle = 45;
  double wall_checker = 0.1;
  double min_depth = 0;
  double min_width = 0;

  /// `prepare` computes these cosines from `min_terrain_angle` and `wall_front_angle`.
  double min_top_cosine = 0;
  double max_wall_cosine = 0;

  void declare(Fields& fields);
  void prepare();
};

/// The region in front of a character in which to look for a ledge.
struct LedgeWindow {
  Vec3 feet{};
  /// A horizontal unit vector toward the wall.
  Vec3 forward{};
  /// The range of heights above the feet at which the ledge's top may be (m).
  double low = 0;
  double high = 0;
  /// How far the wall may be from the hull's axis (m).
  double reach = 0;
  /// If set, the space above the ledge must be free only this far behind the wall's face, instead of all the
  /// way to `reach` (m).
  std::optional<double> hand_depth{};
  /// If true, a roof between the character's head and `high` refuses the ledge.
  bool check_upwards = false;
  /// These two are added to the minimum sizes in the LedgeRules (m).
  double min_depth = 0;
  double min_width = 0;
};

/// The result of a search.
struct Ledge {
  /// Why no ledge was found. The other members are valid only if this is empty.
  Refusal refusal{};
  /// A point on the edge, and the yaw that faces the wall.
  Handhold grip{};
  Vec3 top_normal{};
};

/// Looks for a ledge in the window. If `debug` is not null, it receives the rays.
Ledge find_ledge(const Context& context, const LedgeRules& rules, const LedgeWindow& window,
                 const DebugSink* debug = nullptr);

/// A broad-phase early-out for abilities that are tried on every tick. If it returns false, `find_ledge`
/// would find nothing.
bool may_have_top(const Context& context, const LedgeRules& rules, const LedgeWindow& window);

/// Extends the window's heights by the last tick's rise or fall, so that a fast character cannot skip a
/// ledge.
void cover_last_tick(const Context& context, LedgeWindow& window);

/// The most that a wall which leans away can add to the reach, for an edge this far above the feet (m).
double lean_allowance(const View& view, double height);

/// Whether a solid now covers the edge where the hands are.
bool is_covered(const Context& context, const Handhold& grip);

}  // namespace surefoot::traversal
