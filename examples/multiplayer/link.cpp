#include "link.hpp"

#include <optional>
#include <stdexcept>

namespace game {
namespace {

constexpr std::size_t header_size = 10;
constexpr std::size_t most_peers = 2;

void transmit(const Message& message) {
  surefoot::Bytes bytes{static_cast<std::uint8_t>(message.kind), message.player};
  for (const std::uint32_t number : {message.tick, message.number}) {
    for (const unsigned shift : {0U, 8U, 16U, 24U}) {
      bytes.push_back(static_cast<std::uint8_t>(number >> shift));
    }
  }
  bytes.insert(bytes.end(), message.bytes.begin(), message.bytes.end());
  ENetPacket* packet = enet_packet_create(
      bytes.data(), bytes.size(), ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
  // It fails until the connection is made, which is one more lost packet.
  if (packet != nullptr && enet_peer_send(message.peer, 0, packet) != 0) {
    enet_packet_destroy(packet);
  }
}

std::optional<Message> parse(surefoot::ByteView bytes, ENetPeer* peer) {
  if (bytes.size() < header_size) {
    return std::nullopt;
  }
  const auto number = [bytes](std::size_t at) {
    return bytes[at] | bytes[at + 1] << 8U | bytes[at + 2] << 16U | std::uint32_t{bytes[at + 3]} << 24U;
  };
  return Message{static_cast<Kind>(bytes[0]),
                 bytes[1],
                 number(2),
                 number(6),
                 {bytes.begin() + header_size, bytes.end()},
                 peer};
}

ENetHost* open_on_loopback() {
  // Port 0: the system picks a free one.
  ENetAddress address{};
  enet_address_set_host_ip(&address, "127.0.0.1");
  ENetHost* host = enet_host_create(&address, most_peers, 1, 0, 0);
  if (host == nullptr) {
    throw std::runtime_error{"cannot open a UDP socket on 127.0.0.1"};
  }
  return host;
}

}  // namespace

Link::Link(const Weather& weather)
    : host_{open_on_loopback(), enet_host_destroy}, weather_{weather}, random_{weather.seed} {}

ENetPeer* Link::connect(const ENetAddress& address) { return enet_host_connect(host_.get(), &address, 1, 0); }

void Link::send(Message message) {
  ++traffic_.packets;
  traffic_.bytes += header_size + message.bytes.size();
  if (static_cast<double>(random_()) < weather_.loss * (std::mt19937::max() + 1.0)) {
    ++traffic_.lost;
  } else {
    delayed_.push_back({now_ + weather_.delay_ticks, std::move(message)});
  }
}

std::vector<Message> Link::exchange() {
  for (++now_; !delayed_.empty() && delayed_.front().due <= now_; delayed_.pop_front()) {
    transmit(delayed_.front().message);
  }
  std::vector<Message> arrived;
  for (ENetEvent event; enet_host_service(host_.get(), &event, 0) > 0;) {
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      // ENet drops packets when a round trip is slow, as on a busy machine. Only our own loss is wanted.
      event.peer->packetThrottleDeceleration = 0;
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
      if (std::optional<Message> message =
              parse({event.packet->data, event.packet->dataLength}, event.peer)) {
        arrived.push_back(*std::move(message));
      }
      enet_packet_destroy(event.packet);
    }
  }
  enet_host_flush(host_.get());
  return arrived;
}

}  // namespace game
