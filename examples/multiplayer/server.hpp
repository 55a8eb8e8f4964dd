#pragma once

#include <map>

#include "game.hpp"
#include "link.hpp"

namespace game {

/// Runs on its own clock, and has the last word on every character.
class Server {
 public:
  Server(surefoot::Blueprint blueprint, const Weather& weather);

  void tick();
  /// Starts a player's knockback in the next tick.
  void knock_back(std::uint8_t player);

  /// It is null until the player's first input is due.
  [[nodiscard]] const surefoot::Character* character(std::uint8_t player) const {
    return crowd_.character(id_of(player));
  }
  [[nodiscard]] std::uint32_t next_tick() const { return tick_; }
  /// How many inputs came too late, or never.
  [[nodiscard]] std::uint32_t missed_inputs() const;
  [[nodiscard]] const Link& link() const { return link_; }

 private:
  struct Connection {
    ENetPeer* peer;
    /// It is made when the first inputs arrive, which say at what tick the client began.
    std::optional<surefoot::InputQueue> inputs{};
    bool is_knocked = false;
  };

  void receive(const Message& message);
  void take_input(std::uint8_t player, Connection& connection);
  void send_state(std::uint8_t receiver, const Connection& connection);

  surefoot::Blueprint blueprint_;
  surefoot::World world_ = make_world();
  surefoot::Crowd crowd_;
  Link link_;
  std::map<std::uint8_t, Connection> connections_;
  std::uint32_t tick_ = 0;
};

}  // namespace game
