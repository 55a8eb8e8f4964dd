#pragma once

#include <enet/enet.h>

#include <cstdint>
#include <deque>
#include <memory>
#include <random>
#include <vector>

#include "surefoot/snapshot.hpp"

namespace game {

enum class Kind : std::uint8_t {
  hello,    ///< `number`: the client's frame. `bytes`: its settings' fingerprint.
  welcome,  ///< `number`: that frame again. `tick`: the server's.
  inputs,   ///< `bytes`: all that are not confirmed.
  state,    ///< `bytes`: the character after `tick`.
};

struct Message {
  Kind kind = Kind::hello;
  std::uint8_t player = 0;
  std::uint32_t tick = 0;
  std::uint32_t number = 0;
  surefoot::Bytes bytes{};
  ENetPeer* peer = nullptr;
};

struct Weather {
  /// Each way.
  std::uint32_t delay_ticks = 0;
  double loss = 0;
  std::uint32_t seed = 1;
};

struct Traffic {
  std::uint64_t packets = 0;
  std::uint64_t lost = 0;
  std::uint64_t bytes = 0;
};

/// An ENet host on the loopback address, which delays and loses what it sends. Nothing is sent reliably.
class Link {
 public:
  explicit Link(const Weather& weather);

  [[nodiscard]] const ENetAddress& address() const { return host_->address; }
  ENetPeer* connect(const ENetAddress& address);

  void send(Message message);
  /// Call it once a tick. It sends what is due, and returns what has arrived.
  std::vector<Message> exchange();
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }

 private:
  struct Delayed {
    std::uint32_t due = 0;
    Message message;
  };

  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_;
  Weather weather_;
  std::mt19937 random_;
  std::deque<Delayed> delayed_;
  std::uint32_t now_ = 0;
  Traffic traffic_;
};

}  // namespace game
