#include "link.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "game.hpp"

namespace game {
namespace {

using surefoot::Bytes;

void put(Bytes& bytes, std::uint32_t number, unsigned width) {
  for (unsigned i = 0; i < width; ++i) {
    bytes.push_back(static_cast<std::uint8_t>(number >> (8 * i)));
  }
}

Bytes pack(const Message& message) {
  Bytes bytes{static_cast<std::uint8_t>(message.kind)};
  put(bytes, message.tick, 4);
  put(bytes, static_cast<std::uint32_t>(message.number), 4);
  for (const Part& part : message.parts) {
    bytes.insert(bytes.end(), {part.player, static_cast<std::uint8_t>(part.content)});
    put(bytes, static_cast<std::uint32_t>(part.bytes.size()), 2);
    bytes.insert(bytes.end(), part.bytes.begin(), part.bytes.end());
  }
  return bytes;
}

std::optional<Message> unpack(surefoot::ByteView bytes, ENetPeer* peer) {
  bool is_whole = true;
  const auto take = [&](std::size_t count) {
    is_whole = is_whole && count <= bytes.size();
    const surefoot::ByteView taken = bytes.first(std::min(count, bytes.size()));
    bytes = bytes.subspan(taken.size());
    return taken;
  };
  const auto number = [&](std::size_t width) {
    const surefoot::ByteView taken = take(width);
    return std::accumulate(taken.rbegin(), taken.rend(), 0U,
                           [](std::uint32_t sum, std::uint8_t byte) { return sum << 8U | byte; });
  };
  Message message{static_cast<Kind>(number(1)), number(4), static_cast<std::int32_t>(number(4)), {}, peer};
  while (!bytes.empty()) {
    Part& part = message.parts.emplace_back(
        Part{static_cast<std::uint8_t>(number(1)), static_cast<Content>(number(1))});
    const surefoot::ByteView content = take(number(2));
    part.bytes.assign(content.begin(), content.end());
    is_whole = is_whole && part.player < player_count;
  }
  return is_whole ? std::optional{std::move(message)} : std::nullopt;
}

void transmit(ENetPeer* peer, const Bytes& bytes) {
  ENetPacket* packet = enet_packet_create(
      bytes.data(), bytes.size(), ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
  // It fails until the connection is made, which is one more lost packet.
  if (packet != nullptr && enet_peer_send(peer, 0, packet) != 0) {
    enet_packet_destroy(packet);
  }
}

ENetHost* open_on_loopback() {
  // Port 0: the system picks a free one.
  ENetAddress address{};
  enet_address_set_host_ip(&address, "127.0.0.1");
  ENetHost* host = enet_host_create(&address, player_count, 1, 0, 0);
  if (host == nullptr) {
    throw std::runtime_error{"cannot open a UDP socket on 127.0.0.1"};
  }
  return host;
}

}  // namespace

Link::Link(const Weather& weather)
    : host_{open_on_loopback(), enet_host_destroy}, weather_{weather}, random_{weather.seed} {}

ENetPeer* Link::connect(const ENetAddress& address) { return enet_host_connect(host_.get(), &address, 1, 0); }

double Link::roll() { return static_cast<double>(random_()) / (std::mt19937::max() + 1.0); }

void Link::send(const Message& message) {
  Packet packet{message.peer, pack(message)};
  ++traffic_.packets;
  traffic_.bytes += packet.bytes.size();
  if (roll() < weather_.loss) {
    ++traffic_.lost;
    return;
  }
  const double drift = 1 + surefoot::sin_cos_degrees(360 * frame_ * dt / 40).sin / 3;
  const double delay_ms = weather_.delay_ms * drift + weather_.jitter_ms * (2 * roll() - 1);
  delayed_.emplace(frame_ + delay_ms * hz / 1000, std::move(packet));
}

std::vector<Message> Link::exchange() {
  for (++frame_; !delayed_.empty() && delayed_.begin()->first <= frame_; delayed_.erase(delayed_.begin())) {
    transmit(delayed_.begin()->second.peer, delayed_.begin()->second.bytes);
  }
  std::vector<Message> arrived;
  for (ENetEvent event; enet_host_service(host_.get(), &event, 0) > 0;) {
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      // ENet drops packets when a round trip is slow, as on a busy machine. Only our own loss is wanted.
      event.peer->packetThrottleDeceleration = 0;
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
      if (std::optional<Message> message =
              unpack({event.packet->data, event.packet->dataLength}, event.peer)) {
        arrived.push_back(*std::move(message));
      }
      enet_packet_destroy(event.packet);
    }
  }
  enet_host_flush(host_.get());
  return arrived;
}

}  // namespace game
