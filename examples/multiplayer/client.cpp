#include "client.hpp"

#include <algorithm>
#include <string>

namespace game {
namespace {

using namespace surefoot;

/// An input is in this many more packets before the server needs it. At 10% loss, one in a billion misses.
constexpr std::uint32_t spare_ticks = 8;

}  // namespace

Client::Client(int player, Blueprint blueprint, const ENetAddress& server, const Weather& weather)
    : player_{static_cast<std::uint8_t>(player)},
      blueprint_{std::move(blueprint)},
      link_{weather},
      server_{link_.connect(server)} {}

void Client::receive(const Message& message) {
  if (message.kind == Kind::welcome && !predictor_) {
    const std::uint32_t round_trip = frame_ - message.number;
    predictor_.emplace(spawn(blueprint_, player_), dt, message.tick + round_trip + spare_ticks,
                       PredictionSettings{.snap_distance = 10});
  } else if (message.kind == Kind::state && predictor_) {
    if (const Result<CharacterState> state = read_snapshot(message.bytes, blueprint_)) {
      keep_score(predictor_->reconcile(message.tick, *state, world_));
    }
  }
}

void Client::keep_score(const Correction& correction) {
  if (correction.outcome != Correction::Outcome::stale) {
    score_.agreeing = correction.outcome == Correction::Outcome::agreed;
    ++(score_.agreeing ? score_.agreed : score_.corrected);
    score_.longest_correction = std::max(score_.longest_correction, correction.distance);
  }
}

void Client::tick() {
  const Vec3 drawn_before =
      predictor_ ? predictor_->pose_at(1).position : spawn(blueprint_, player_).position();
  ++frame_;
  for (const Message& message : link_.exchange()) {
    receive(message);
  }
  if (!predictor_) {
    const std::string print = std::to_string(fingerprint(blueprint_));
    link_.send({Kind::hello, player_, 0, frame_, {print.begin(), print.end()}, server_});
    return;
  }

  const std::uint32_t tick = predictor_->next_tick();
  move_movers(world_, tick);
  predictor_->step(world_, play(player_, tick));
  link_.send({Kind::inputs, player_, 0, 0, write_inputs(predictor_->unconfirmed()), server_});

  // A game would draw the character here.
  const Vec3 drawn = predictor_->pose_at(1).position;
  const Character& hero = predictor_->character();
  const Vec3 own_travel = hero.position() - hero.previous_pose().position;
  score_.largest_drawn_step = std::max(score_.largest_drawn_step, length(drawn - drawn_before - own_travel));
  score_.drawn_error = length(drawn - hero.position());
}

}  // namespace game
