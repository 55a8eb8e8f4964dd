#pragma once

#include "presentation/animal/placer.hpp"
#include "presentation/clearance.hpp"
#include "presentation/describer.hpp"
#include "presentation/feet.hpp"
#include "presentation/holds.hpp"
#include "presentation/parkour.hpp"

namespace surefoot::presentation {

/// The steps that a Presenter and a Rig share. Each frame calls them in the order in which they are declared.
class Poser {
 public:
  /// Describes the character, and finds its holds. Returns true if the frame is a cut.
  bool begin(Stage& stage, const Proportions& figure);
  /// The pose for a character that has no clip.
  [[nodiscard]] Posture posture(const Stage& stage, const Proportions& figure) const;
  /// How far to move the body so that it absorbs a landing and its head stays out of solids. Both vectors are
  /// in the body's axes.
  Vec3 clear_head(Stage& stage, const Proportions& figure, Vec3 head);
  /// Puts the feet on the ground if the character stands, and returns how far to lower the pelvis.
  double place_feet(Stage& stage, const Proportions& figure, const AnimatedLegs& legs);

  /// For an animal, these two replace all the steps above. `shows_stance` says that the pose crouches by
  /// itself.
  bool begin_animal(Stage& stage, const AnimalShape& shape);
  Girdles place_animal(Stage& stage, const AnimalShape& shape, const AnimalPose& pose, bool shows_stance);

  void cut() { last_ = {}; }
  [[nodiscard]] bool is_holding() const { return holding_.has_value(); }
  [[nodiscard]] bool is_standing() const { return is_standing_; }
  /// The eased horizontal velocity, in the body's axes.
  [[nodiscard]] Vec3 velocity() const { return procedural_.velocity(); }

  [[nodiscard]] double stride_share() const { return feet_.stride_share() * placer.stride_share(); }

  BodyPose out{};
  Clearance clearance{};
  AnimalStride stride{};
  AnimalPlacer placer{};

 private:
  /// What every frame begins with. Returns true if the frame is a cut.
  bool describe(Stage& stage);
  /// How far the knees of a leg of this length are giving way after a landing (m).
  [[nodiscard]] double landing_dip(double leg) const;

  Describer describer_{};
  Procedural procedural_{};
  Holds holds_{};
  ParkourPoser parkour_{};
  FootPlacer feet_{};
  std::optional<Posture> holding_{};
  detail::LastShown last_{};
  TurnLag turn_lag_{};
  bool is_standing_ = false;
  unsigned landings_ = 0;
  /// The speed of the last landing, and the time since (m/s, s).
  double landing_speed_ = 0;
  double landing_age_ = 0;
};

Proportions scaled(Proportions figure, double factor);

}  // namespace surefoot::presentation
