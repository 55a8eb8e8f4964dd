#pragma once

#include <enet/enet.h>

#include <cstdint>
#include <map>
#include <memory>
#include <random>
#include <vector>

#include "surefoot/snapshot.hpp"

namespace game {

enum class Kind : std::uint8_t {
  hello,    ///< `number`: the client's frame. One part: its settings' fingerprint.
  welcome,  ///< `number`: that frame again. `tick`: the server's.
  inputs,   ///< One part: the latest inputs.
  state,    ///< `number`: the margin of the client's inputs. The parts describe the players after `tick`.
};

/// What the parts of a `state` message hold.
enum class Content : std::uint8_t {
  display,   ///< Enough to draw another player.
  snapshot,  ///< The whole state of the client's own character, or of a player who may soon touch it.
  input,     ///< The latest input of the player whose snapshot came just before.
};

struct Part {
  std::uint8_t player = 0;
  Content content = Content::input;
  surefoot::Bytes bytes{};
};

struct Message {
  Kind kind = Kind::hello;
  std::uint32_t tick = 0;
  std::int32_t number = 0;
  std::vector<Part> parts{};
  ENetPeer* peer = nullptr;
};

/// What the network does to packets in one direction.
struct Weather {
  /// The delay drifts a third above and below this, over 40 seconds.
  double delay_ms = 0;
  /// Each packet's delay is up to this much longer or shorter, so packets can overtake each other.
  double jitter_ms = 0;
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

  void send(const Message& message);
  /// Call it once a frame. It sends what is due, and returns what has arrived.
  std::vector<Message> exchange();
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }

 private:
  struct Packet {
    ENetPeer* peer;
    surefoot::Bytes bytes;
  };

  /// A random number from 0 to 1.
  double roll();

  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_;
  Weather weather_;
  std::mt19937 random_;
  /// The packets on their way, by the frame in which they arrive.
  std::multimap<double, Packet> delayed_;
  std::uint32_t frame_ = 0;
  Traffic traffic_;
};

}  // namespace game
