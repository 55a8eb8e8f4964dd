#include "server.hpp"

#include <string>

namespace game {
namespace {

using namespace surefoot;

/// 20 snapshots a second.
constexpr std::uint32_t ticks_between_snapshots = 3;
/// A client that claims to have begun longer ago than this is not believed.
constexpr std::uint32_t most_ticks_owed = hz;

}  // namespace

Server::Server(Blueprint blueprint, const Weather& weather)
    : blueprint_{std::move(blueprint)}, link_{weather} {}

Server::Player* Server::player(int number) {
  const auto found = players_.find(static_cast<std::uint8_t>(number));
  return found != players_.end() ? &found->second : nullptr;
}

void Server::receive(const Message& message) {
  if (message.kind == Kind::hello &&
      std::string(message.bytes.begin(), message.bytes.end()) == std::to_string(fingerprint(blueprint_))) {
    players_.try_emplace(message.player, Player{message.peer, spawn(blueprint_, message.player)});
    link_.send({Kind::welcome, message.player, tick_, message.number, {}, message.peer});
  }
  Player* sender = player(message.player);
  if (message.kind != Kind::inputs || sender == nullptr || sender->peer != message.peer) {
    return;
  }
  if (const Result<InputRun> run = read_inputs(message.bytes)) {
    if (!sender->inputs) {
      sender->inputs.emplace(std::max(run->first_tick, tick_ - std::min(tick_, most_ticks_owed)));
    }
    sender->inputs->add(*run);
  }
}

void Server::tick() {
  for (const Message& message : link_.exchange()) {
    receive(message);
  }
  for (auto& [number, player] : players_) {
    // Once a tick, but for catching up with a client whose first inputs came late.
    while (player.inputs && player.inputs->next_tick() <= tick_) {
      const std::uint32_t tick = player.inputs->next_tick();
      move_movers(world_, tick);
      player.character.step(world_, player.inputs->take(), dt);
      if (tick % ticks_between_snapshots == 0) {
        link_.send({Kind::state, number, tick, 0, write_snapshot(player.character, SnapshotForm::compact),
                    player.peer});
      }
    }
  }
  ++tick_;
}

}  // namespace game
