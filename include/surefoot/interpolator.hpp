#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "surefoot/display.hpp"

namespace surefoot {

struct InterpolationSettings {
  /// How far the drawn time stays behind the latest update, in addition to the longest recent wait for one
  /// (s).
  double spare_time = 0.03;
  /// How fast the jump between two movers' spaces fades from what is drawn (1/s).
  double smoothing = 8;
};

/// Draws another player's character from updates that arrive late, out of order or never. It shows the
/// character a little in the past, between two updates, and on the present pose of the mover that it rides.
class Interpolator {
 public:
  /// `dt` is the length of the server's tick.
  Interpolator(Blueprint blueprint, double dt, InterpolationSettings settings = {});

  /// Stores an update. One that is too old to be drawn, or that has arrived before, is dropped.
  void add(const DisplayState& update);
  /// Call it once a frame. `poses` gives the movers as this frame draws them. The result has the events that
  /// the drawn time has passed, each once, and is valid until the next call.
  const Events& advance(double seconds, const ColliderPoses& poses = {});

  /// Takes the settings that the character has changed to. They name its abilities, and give its hull's shape
  /// and radius.
  void change(Blueprint blueprint) { blueprint_ = std::move(blueprint); }

  /// False until an update has been drawn, which needs its mover. The values below mean nothing until then.
  [[nodiscard]] bool ready() const { return ready_; }
  [[nodiscard]] const Pose& pose() const { return pose_; }
  [[nodiscard]] double body_pitch() const { return body_pitch_; }
  [[nodiscard]] const Animator& animator() const { return animator_; }
  /// The hit of `Character::marks`, such as the hands on a ledge, in world space.
  [[nodiscard]] const std::optional<Vec3>& hand() const { return hand_; }
  [[nodiscard]] bool grounded() const { return from_.grounded; }
  [[nodiscard]] bool active(Name ability) const;
  [[nodiscard]] Condition condition() const { return {from_.solid, from_.invulnerable}; }
  /// The hull where it is drawn, for a WorldWithCharacters.
  [[nodiscard]] CharacterCollider collider(const Member& member) const;
  /// The server's tick that is being drawn. Send it with a shot, for `CrowdHistory::list_colliders`.
  [[nodiscard]] double tick() const { return time_; }
  [[nodiscard]] const Events& events() const { return events_; }
  [[nodiscard]] const Blueprint& blueprint() const { return blueprint_; }

 private:
  void advance_clock(double seconds);
  void pass_update(const ColliderPoses& poses);
  void begin_segment(const ColliderPoses& poses);
  void draw(const ColliderPoses& poses);

  Blueprint blueprint_;
  double dt_;
  InterpolationSettings settings_;
  /// The latest update that the drawn time has passed, and those still to come in rising order of tick.
  DisplayState from_{};
  std::vector<DisplayState> waiting_;
  /// The drawn time has left `from_`, so the next update is fixed.
  bool in_segment_ = false;
  bool ready_ = false;
  /// The drawn time, and the time up to which updates have recently been sure to be there (ticks).
  double time_ = 0;
  double safe_time_ = 0;
  /// How fast the character moved over its mover between the last two updates (m/s).
  double speed_ = 0;
  /// What remains of a jump between two movers' spaces.
  Vec3 offset_{};

  Pose pose_{};
  double body_pitch_ = 0;
  Animator animator_{};
  std::optional<Vec3> hand_{};
  Events events_{};
};

}  // namespace surefoot
