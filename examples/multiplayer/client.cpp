#include "client.hpp"

#include <algorithm>
#include <string>

namespace game {
namespace {

using namespace surefoot;

/// The lead that a client starts with, beyond the round trip. `steer_lead` adjusts it from then on.
constexpr std::uint32_t first_margin = 12;
/// Inputs are sent 30 times a second, and each is in 8 packets. An older one would come too late anyway.
constexpr std::uint32_t ticks_between_packets = 2;
constexpr std::uint32_t inputs_per_packet = 16;

}  // namespace

Client::Client(std::uint8_t player, Blueprint blueprint, const ENetAddress& server, const Weather& weather)
    : player_{player}, blueprint_{std::move(blueprint)}, link_{weather}, server_{link_.connect(server)} {}

void Client::receive_state(const Message& message, Predictor& predictor) {
  Crowd nearby;
  for (const Part& part : message.parts) {
    if (part.content == Content::display) {
      if (const Result<DisplayState> display = read_display(part.bytes, blueprint_, message.tick)) {
        others_.try_emplace(part.player, blueprint_, dt).first->second.add(*display);
        score_.largest_display = std::max(score_.largest_display, part.bytes.size());
      }
    } else if (part.content == Content::snapshot) {
      if (const Result<CharacterState> state = read_snapshot(part.bytes, blueprint_)) {
        Character character{blueprint_};
        character.restore(*state);
        must(nearby.add(std::move(character), {.id = id_of(part.player)}));
      }
    } else if (const Result<InputRun> run = read_inputs(part.bytes);
               run && !run->inputs.empty() && nearby.index_of(id_of(part.player))) {
      *nearby.input(id_of(part.player)) = run->inputs.back();
    }
  }
  const Correction correction = predictor.reconcile(message.tick, nearby, id_of(player_), world_);
  if (correction.outcome != Correction::Outcome::stale) {
    predictor.steer_lead(message.number);
    ++(correction.outcome == Correction::Outcome::agreed ? score_.agreed : score_.corrected);
    score_.longest_correction = std::max(score_.longest_correction, correction.distance);
  }
}

void Client::tick(Predictor& predictor) {
  const std::uint32_t tick = predictor.next_tick();
  move_movers(world_, tick);
  for (const Event& event : predictor.step(world_, quantized(play(player_, tick, predictor.character())))) {
    score_.knockbacks += event.type == EventType::ability_started && event.name == Name{"knockback"} ? 1 : 0;
  }
  const auto contacts = predictor.character().contacts();
  score_.bumps += std::ranges::any_of(
                      contacts, [](const Contact& contact) { return contact.collider >= Crowd::first_id; })
                      ? 1
                      : 0;
  if (tick % ticks_between_packets == 0) {
    link_.send({Kind::inputs,
                0,
                0,
                {{player_, Content::input, write_inputs(predictor.unconfirmed(inputs_per_packet))}},
                server_});
  }
}

void Client::frame() {
  ++frame_;
  for (const Message& message : link_.exchange()) {
    if (message.kind == Kind::welcome && !predictor_) {
      const std::uint32_t first_tick =
          message.tick + static_cast<std::uint32_t>(frame_ - message.number) + first_margin;
      predictor_.emplace(spawn(blueprint_, player_, first_tick), dt, first_tick,
                         PredictionSettings{.snap_distance = 10});
    } else if (message.kind == Kind::state && predictor_) {
      receive_state(message, *predictor_);
    }
  }
  if (!predictor_) {
    const std::string print = std::to_string(fingerprint(blueprint_));
    link_.send({Kind::hello, 0, frame_, {{player_, Content::input, {print.begin(), print.end()}}}, server_});
    return;
  }
  clock_.add_frame(dt * predictor_->pace(), {});
  while (clock_.next()) {
    tick(*predictor_);
  }
  // A game would now draw `predictor_->pose_at(clock_.fraction())`, and the pose and animator of each of the
  // others.
  for (auto& [player, other] : others_) {
    other.advance(dt, world_);
  }
}

std::optional<Vec3> Client::drawn_at(std::uint8_t player) const {
  const auto other = others_.find(player);
  if (!predictor_ || other == others_.end() || !other->second.ready()) {
    return std::nullopt;
  }
  return other->second.pose().position;
}

}  // namespace game
