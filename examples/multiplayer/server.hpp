#pragma once

#include <map>
#include <optional>

#include "game.hpp"
#include "link.hpp"

namespace game {

/// Runs on its own clock, and has the last word on every character.
class Server {
 public:
  struct Player {
    ENetPeer* peer;
    surefoot::Character character;
    /// From the first inputs to arrive, which say at what tick the client began.
    std::optional<surefoot::InputQueue> inputs{};
  };

  Server(surefoot::Blueprint blueprint, const Weather& weather);

  void tick();
  /// Null until it has said hello.
  Player* player(int number);
  [[nodiscard]] const Link& link() const { return link_; }

 private:
  void receive(const Message& message);

  surefoot::Blueprint blueprint_;
  surefoot::World world_ = make_world();
  Link link_;
  std::map<std::uint8_t, Player> players_;
  std::uint32_t tick_ = 0;
};

}  // namespace game
