#pragma once

#include "surefoot/input.hpp"

namespace surefoot {

/// Turns frames of any length into ticks of one length.
///
///     clock.add_frame(frame_seconds, input);
///     while (const auto tick_input = clock.next()) hero.step(world, *tick_input, clock.dt());
///     draw(hero.pose_at(clock.fraction()));
class FixedStep {
 public:
  /// Time beyond `max_ticks` ticks is dropped, so that a stall cannot snowball. A rate that is not from
  /// 1 to 10,000 is taken as 60.
  explicit FixedStep(double hz = 60, int max_ticks = 8);

  /// A press, a release, a turn, root motion and requests all wait for the next tick, however short the
  /// frame. A time that is negative or not finite counts as 0.
  void add_frame(double seconds, const Input& input);
  /// The input for the next tick, while one is due.
  std::optional<Input> next();

  [[nodiscard]] double dt() const { return dt_; }
  /// How far the frame is past the last tick, from 0 to 1.
  [[nodiscard]] double fraction() const;
  /// Requests that do not fit in one tick wait for the next. This counts those that were lost because 16 were
  /// waiting.
  [[nodiscard]] std::size_t dropped_requests() const { return dropped_requests_; }

 private:
  double dt_;
  double max_accumulated_;
  double accumulated_ = 0;
  Input waiting_{};
  /// The requests that no tick has taken yet, from the oldest.
  std::array<Request, 16> requests_{};
  std::size_t request_count_ = 0;
  std::size_t dropped_requests_ = 0;
  /// The buttons that were down in the last tick, and those pressed or released in any frame since.
  ButtonSet last_buttons_{};
  ButtonSet pressed_{};
  ButtonSet released_{};
};

}  // namespace surefoot
