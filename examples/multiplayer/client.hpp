#pragma once

#include <optional>

#include "game.hpp"
#include "link.hpp"

namespace game {

/// How well a client has predicted.
struct Score {
  int agreed = 0;
  int corrected = 0;
  /// Whether the latest snapshot agreed.
  bool agreeing = false;
  double longest_correction = 0;
  /// The most that the drawn position has moved in one tick because of corrections (m).
  double largest_drawn_step = 0;
  /// From the drawn position to the predicted one, now (m).
  double drawn_error = 0;
};

/// Moves its character at once, and runs far enough ahead that its inputs reach the server in time.
class Client {
 public:
  Client(int player, surefoot::Blueprint blueprint, const ENetAddress& server, const Weather& weather);

  void tick();
  [[nodiscard]] const Score& score() const { return score_; }
  [[nodiscard]] const Link& link() const { return link_; }

 private:
  void receive(const Message& message);
  void keep_score(const surefoot::Correction& correction);

  std::uint8_t player_;
  surefoot::Blueprint blueprint_;
  surefoot::World world_ = make_world();
  Link link_;
  ENetPeer* server_;
  std::optional<surefoot::Predictor> predictor_;
  std::uint32_t frame_ = 0;
  Score score_;
};

}  // namespace game
