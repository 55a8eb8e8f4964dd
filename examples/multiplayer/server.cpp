#include "server.hpp"

#include <string>

namespace game {
namespace {

using namespace surefoot;

/// 20 snapshots a second.
constexpr std::uint32_t ticks_between_snapshots = 3;
/// A player within this distance may touch a client's character before the next snapshot can say so (m).
constexpr double touching_range = 6;

}  // namespace

Server::Server(Blueprint blueprint, const Weather& weather)
    : blueprint_{std::move(blueprint)}, link_{weather} {}

void Server::knock_back(std::uint8_t player) {
  if (const auto found = connections_.find(player); found != connections_.end()) {
    found->second.is_knocked = true;
  }
}

std::uint32_t Server::missed_inputs() const {
  std::uint32_t sum = 0;
  for (const auto& [player, connection] : connections_) {
    sum += connection.inputs ? connection.inputs->missed() : 0;
  }
  return sum;
}

void Server::receive(const Message& message) {
  if (message.parts.size() != 1) {
    return;
  }
  const Part& part = message.parts[0];
  if (message.kind == Kind::hello &&
      std::string(part.bytes.begin(), part.bytes.end()) == std::to_string(fingerprint(blueprint_))) {
    connections_.try_emplace(part.player, Connection{message.peer});
    link_.send({Kind::welcome, tick_, message.number, {}, message.peer});
  }
  const auto sender = connections_.find(part.player);
  if (message.kind != Kind::inputs || sender == connections_.end() || sender->second.peer != message.peer) {
    return;
  }
  if (const Result<InputRun> run = read_inputs(part.bytes)) {
    std::optional<InputQueue>& inputs = sender->second.inputs;
    (inputs ? *inputs : inputs.emplace(std::max(run->first_tick, tick_))).add(*run);
  }
}

void Server::take_input(std::uint8_t player, Connection& connection) {
  if (!connection.inputs || connection.inputs->next_tick() != tick_) {
    return;
  }
  if (character(player) == nullptr) {
    must(crowd_.add(spawn(blueprint_, player, tick_), {.id = id_of(player)}));
  }
  Input input = made_safe(connection.inputs->take());
  if (std::exchange(connection.is_knocked, false)) {
    input.request({Action::force_start, "knockback"});
  }
  *crowd_.input(id_of(player)) = input;
}

void Server::send_state(std::uint8_t receiver, const Connection& connection) {
  const Character* own = character(receiver);
  if (own == nullptr || !connection.inputs) {
    return;
  }
  Message message{Kind::state, tick_, connection.inputs->margin(), {}, connection.peer};
  for (std::size_t i = 0; i < crowd_.size(); ++i) {
    const Character& other = crowd_.characters()[i];
    const auto player = static_cast<std::uint8_t>(crowd_.ids()[i] - Crowd::first_id);
    if (length(other.position() - own->position()) < touching_range) {
      message.parts.push_back({player, Content::snapshot, write_snapshot(other, SnapshotForm::compact)});
      message.parts.push_back({player, Content::input, write_inputs({tick_, {crowd_.inputs()[i]}})});
    }
    if (player != receiver) {
      message.parts.push_back(
          {player, Content::display, write_display(display_of(other, tick_, world_), blueprint_)});
    }
  }
  link_.send(message);
}

void Server::tick() {
  for (const Message& message : link_.exchange()) {
    receive(message);
  }
  for (auto& [player, connection] : connections_) {
    take_input(player, connection);
  }
  move_movers(world_, tick_);
  crowd_.step(world_, dt);
  if (tick_ % ticks_between_snapshots == 0) {
    for (const auto& [player, connection] : connections_) {
      send_state(player, connection);
    }
  }
  ++tick_;
}

}  // namespace game
