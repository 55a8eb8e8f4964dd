#include "surefoot/presentation/trajectory.hpp"

#include <algorithm>
#include <cmath>

#include "character/compiled.hpp"

namespace surefoot::presentation {
namespace {

constexpr double max_prediction_time = 10;
constexpr double min_prediction_step = 1e-3;
/// A character that is slower than this has stopped (m/s).
constexpr double stopped_speed = 0.01;

/// Hides the movers' motion. Each predicted tick would otherwise repeat the last tick's carry, although the
/// mover stays where it is.
class StillWorld final : public GeometrySource {
 public:
  explicit StillWorld(const GeometrySource& world) : world_{&world} {}

  void gather(const Bounds& box, Gatherer& out) const override { world_->gather(box, out); }
  [[nodiscard]] std::optional<Bounds> bounds() const override { return world_->bounds(); }
  [[nodiscard]] bool may_have_triggers(const Bounds& box) const override {
    return world_->may_have_triggers(box);
  }
  [[nodiscard]] bool may_have_movers() const override { return false; }

 private:
  const GeometrySource* world_;
};

/// A copy of a character that runs ahead of it.
class Prediction {
 public:
  Prediction(const Character& character, const GeometrySource& world, const Input& input, double dt)
      : copy_{character},
        world_{world},
        input_{input},
        dt_{is_finite(dt) ? std::clamp(dt, min_prediction_step, 1.0) : 1.0 / 60} {
    copy_.set_debug(nullptr);
    if (character.state().ground_velocity != Vec3f{} &&
        character.state().presentation.frame_collider != no_collider) {
      // The copy moves relative to its frame, and the frame's own motion is added to the results.
      CharacterState state = character.state();
      drift_ = state.ground_velocity;
      state.ground_velocity = {};
      copy_.restore(state);
    }
  }

  void step() {
    const bool was_moving = is_moving();
    const bool landed = copy_.step(world_, input_, dt_).find(EventType::landed) != nullptr;
    input_.requests = {};
    time_ += dt_;
    if (landed && !found.landing) {
      found.landing = Arrival{time_, copy_.position() + drift_ * time_};
    }
    if (was_moving && copy_.grounded() && !is_moving() && !found.stop) {
      found.stop = Arrival{time_, copy_.position() + drift_ * time_};
    }
  }

  [[nodiscard]] bool has_reached(double time) const { return time_ >= time - dt_ * 1e-6; }

  TrajectoryPoint point_at(double time) {
    while (!has_reached(time)) {
      step();
    }
    Pose pose = copy_.pose_at(std::clamp(1 - (time_ - time) / dt_, 0.0, 1.0));
    pose.position += drift_ * time;
    return {time, pose, copy_.velocity(), copy_.grounded()};
  }

  Forecast found{};

 private:
  [[nodiscard]] bool is_moving() const {
    return length(copy_.velocity()) > stopped_speed * copy_.view().scale();
  }

  Character copy_;
  StillWorld world_;
  Input input_;
  double dt_;
  double time_ = 0;
  Vec3 drift_{};
};

double horizon(double seconds) {
  return is_finite(seconds) ? std::clamp(seconds, 0.0, max_prediction_time) : 0;
}

}  // namespace

Input held_input(const Character& character) {
  const CharacterState& state = character.state();
  Input input{.move = {state.presentation.move_right, state.presentation.move_forward}};
  for (const AbilityId button : detail::Each{state.buttons}) {
    input.hold(character.blueprint().compiled().button_names.names[button]);
  }
  return input;
}

Forecast predict_trajectory(const Character& character, const GeometrySource& world, const Input& input,
                            double seconds, std::span<TrajectoryPoint> out, double dt) {
  Prediction prediction{character, world, input, dt};
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] =
        prediction.point_at(horizon(seconds) * static_cast<double>(i + 1) / static_cast<double>(out.size()));
  }
  prediction.point_at(horizon(seconds));
  return prediction.found;
}

Forecast forecast(const Character& character, const GeometrySource& world, const Input& input, double seconds,
                  double dt) {
  Prediction prediction{character, world, input, dt};
  while (!prediction.has_reached(horizon(seconds)) && !prediction.found.landing && !prediction.found.stop) {
    prediction.step();
  }
  return prediction.found;
}

}  // namespace surefoot::presentation
