#pragma once

#include <map>
#include <optional>

#include "game.hpp"
#include "link.hpp"

namespace game {

/// How well a client has predicted.
struct Score {
  int agreed = 0;
  int corrected = 0;
  double longest_correction = 0;
  /// The ticks in which its character ran into another player.
  int bumps = 0;
  /// How often it was told that its knockback had started.
  int knockbacks = 0;
  std::size_t largest_display = 0;
};

/// Moves its character at once, runs far enough ahead that its inputs reach the server in time, and draws the
/// other players.
class Client {
 public:
  Client(std::uint8_t player, surefoot::Blueprint blueprint, const ENetAddress& server,
         const Weather& weather);

  /// Runs one frame of real time, which is usually one tick.
  void frame();

  /// Where another player's feet are drawn, if they are.
  [[nodiscard]] std::optional<surefoot::Vec3> drawn_at(std::uint8_t player) const;
  /// The tick after the one whose ship is drawn.
  [[nodiscard]] std::uint32_t next_tick() const { return predictor_ ? predictor_->next_tick() : 0; }
  [[nodiscard]] const Score& score() const { return score_; }
  void clear_score() { score_ = {}; }
  [[nodiscard]] const Link& link() const { return link_; }

 private:
  void receive_state(const Message& message, surefoot::Predictor& predictor);
  void tick(surefoot::Predictor& predictor);

  std::uint8_t player_;
  surefoot::Blueprint blueprint_;
  surefoot::World world_ = make_world();
  Link link_;
  ENetPeer* server_;
  surefoot::FixedStep clock_{hz};
  std::optional<surefoot::Predictor> predictor_;
  std::map<std::uint8_t, surefoot::Interpolator> others_;
  std::int32_t frame_ = 0;
  Score score_;
};

}  // namespace game
