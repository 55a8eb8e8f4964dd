#pragma once

#include <optional>

#include "surefoot/grip.hpp"

// Which way a ladder faces and runs. A ladder is only a trigger, so both come from the trigger's shape.
namespace surefoot::traversal {

inline constexpr Name climb_zone{"climb"};

class Ladder {
 public:
  /// Measures the part of the trigger that is near the character.
  Ladder(const Context& context, const Collider& zone);

  /// The level direction, nearest to `heading`, in which a climber can face the ladder. The wall behind the
  /// ladder is looked for at the height of `hands`.
  [[nodiscard]] Vec3 facing(Vec3 heading, Vec3 hands) const;
  /// It is false for a trigger that is not a box, such as a pole, which can be climbed from any side.
  [[nodiscard]] bool has_front() const { return has_sides_ || zone_.zone.vector != Vec3{}; }
  /// The direction up the ladder, as a unit vector.
  [[nodiscard]] Vec3 rails() const { return rails_; }
  /// The shortest move that takes a point between its sides.
  [[nodiscard]] Vec3 way_in_from(Vec3 point) const;

 private:
  /// The space between two opposite sides, measured along their normal from the character's feet.
  struct Span {
    Vec3 normal{};
    double min = 1e30;
    double max = -1e30;

    [[nodiscard]] double size() const { return max - min; }
  };

  /// The point on its centre line that is beside `point`.
  [[nodiscard]] Vec3 centre_beside(Vec3 point) const;
  /// How far the first wall is beyond one side of the ladder.
  [[nodiscard]] std::optional<double> gap_behind(const Span& span, double sign, Vec3 centre) const;

  const Context& context_;
  const Collider& zone_;
  bool has_sides_ = false;
  Vec3 rails_{};
  Span thickness_;
  Span width_;
};

/// A wall may be this far behind a ladder's zone (m).
inline constexpr double ladder_reach = 0.8;

}  // namespace surefoot::traversal
