#pragma once

#include <array>
#include <memory>
#include <vector>

#include "presentation/model.hpp"

namespace surefoot::presentation {

/// A sampled clip, and what was measured of it. Lengths are in the model's units.
struct Clip {
  static Result<Clip> make(const Model& model, ClipRole role, double duration, std::span<const Pose> frames);

  double duration = 0;
  /// One less than the number of frames.
  std::size_t intervals = 0;
  std::vector<Pose> frames;
  /// For each frame, whether each foot is on the ground. The last two are a quadruped's front feet.
  std::vector<std::array<bool, 4>> contacts;
  double speed = 0;
  /// How many cycles of two steps it has, and the fraction of its time at which the left foot first passes
  /// under the body.
  int cycles = 1;
  double first_pass = 0;
  /// The mean position of the centre of the head.
  Vec3 head{};

  [[nodiscard]] double stride() const { return speed * duration / cycles; }
};

using Clips = std::array<std::shared_ptr<const Clip>, clip_role_count>;

/// Chooses clips for a description, and keeps their clocks.
class ClipPlayer {
 public:
  struct Choice {
    /// The first role of the clips that blend together, or nothing if the model has no clip for the state.
    std::optional<ClipRole> family{};
    /// How far the legs are turned toward the direction of travel (degrees), and how much longer the strides
    /// are than the clips'.
    double heading = 0;
    double stride_scale = 1;
    std::array<bool, 4> is_down{};
    /// The clip does not show what the character is doing, but there is no better one.
    bool is_stand_in = false;
    /// The mean position of the head, in the model's units.
    Vec3 head{};
  };

  /// `velocity` is in the body's axes, and in the model's units a second. `stride_share` shortens the
  /// strides. If there is a clip, its pose goes to `pose`.
  Choice play(const Stage& stage, const Model& model, const Clips& clips, const Description& now,
              Vec3 velocity, double stride_share, std::span<Pose> pose);

 private:
  struct Layer {
    const Clip* clip = nullptr;
    /// The fraction of the clip's duration.
    double time = 0;
    double weight = 0;
  };
  using Layers = std::array<Layer, 2>;

  [[nodiscard]] Layer looped(const Clip* clip, double weight) const;
  Layers by_speed(const Stage& stage, std::span<const std::shared_ptr<const Clip>> ladder, double speed,
                  Choice& choice);
  Layers on_foot(const Stage& stage, const Model& model, const Clips& clips, const Description& now,
                 Vec3 velocity, Choice& choice);
  Layers off_foot(const Stage& stage, const Clips& clips, const Description& now, Choice& choice);
  static void sample(const Layers& layers, std::span<Pose> pose);

  double clock_ = 0;
  /// The number of cycles of two steps so far.
  double phase_ = 0;
  double stride_share_ = 1;
  double heading_ = 0;
  double swimming_ = 0;
  bool is_reversed_ = false;
  bool is_four_legged_ = false;
};

}  // namespace surefoot::presentation
