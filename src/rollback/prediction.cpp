#include "surefoot/prediction.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "character/input_checks.hpp"
#include "character/tick.hpp"

namespace surefoot {
namespace {

constexpr std::uint32_t max_history = 65536;
/// A remaining correction below this is dropped, so that the drawn pose becomes exact (m and degrees).
constexpr double min_offset = 1e-5;
/// If a correction undoes an event, and the event comes again within this time, it is the same event (s).
constexpr double same_event_time = 0.25;

bool is_same(const Blueprint& a, const Blueprint& b) { return &a.compiled() == &b.compiled(); }

void set_ignored(Character& character, std::span<const ColliderId> wanted) {
  if (std::equal(wanted.begin(), wanted.end(), character.ignored().begin(), character.ignored().end())) {
    return;
  }
  while (!character.ignored().empty()) {
    character.ignore(character.ignored().front(), false);
  }
  for (const ColliderId id : wanted) {
    character.ignore(id);
  }
}

}  // namespace

Predictor::Predictor(Character character, double dt, std::uint32_t first_tick, PredictionSettings settings)
    : character_{std::move(character)},
      dt_{dt},
      settings_{settings},
      next_{first_tick},
      first_unconfirmed_{first_tick},
      history_(std::clamp<std::uint32_t>(settings.history, 1, max_history)),
      confirmed_{character_.state()},
      confirmed_blueprint_{character_.blueprint()} {}

const Events& Predictor::step(const GeometrySource& world, const Input& input, const World& movers) {
  std::vector<MoverState>& kept = history_[place(next_)].movers;
  const Events& events = step(world, input);
  movers.save_movers(kept);
  return events;
}

void Predictor::advance(const GeometrySource& world, const Input& input) {
  if (!crowd_) {
    character_.step(world, input, dt_);
    return;
  }
  *crowd_->character(own_) = character_;
  *crowd_->input(own_) = input;
  crowd_->step(world, dt_);
  character_ = *crowd_->character(own_);
}

const Events& Predictor::step(const GeometrySource& world, const Input& input) {
  Past& past = history_[place(next_)];
  past.input = input;
  past.movers.clear();
  past.blueprint = character_.blueprint();
  past.changed = std::exchange(changed_, false);
  past.ignored.assign(character_.ignored().begin(), character_.ignored().end());
  advance(world, input);
  past.state = character_.state();

  detail::Report& report = character_.body_.report;
  const Events& events = report.events;
  ledger_.tell(next_++, report.events);
  report.delivered = static_cast<std::uint8_t>(events.size());
  if (!events.empty()) {
    detail::wake(character_.body_);  // A tick of sleep would return these events again.
  }
  if (next_ > history_.size()) {
    ledger_.confirm(next_ - static_cast<std::uint32_t>(history_.size()) - 1);
  }

  previous_offset_ = offset_;
  if (length(offset_.position) + std::abs(offset_.yaw) < min_offset ||
      events.find(EventType::respawned) != nullptr) {
    offset_ = previous_offset_ = {};
  } else {
    const double left = decay(settings_.smoothing * dt_);
    offset_ = {offset_.position * left, offset_.yaw * left};
  }
  return events;
}

void Predictor::change(const GeometrySource& world, const Blueprint& blueprint) {
  character_.change(world, blueprint);
  changed_ = true;
}

const Blueprint& Predictor::blueprint_at(std::uint32_t tick) const {
  const std::optional<Blueprint>& kept = history_[place(tick)].blueprint;
  return tick < next_ && next_ - tick <= history_.size() && kept ? *kept : character_.blueprint();
}

void Predictor::steer_lead(double margin) {
  // A change of pace shows in the margin a round trip later, so a higher gain would make the lead oscillate.
  constexpr double gain = 0.01;
  if (is_finite(margin)) {
    pace_ = std::clamp(1 + gain * (settings_.spare_ticks - margin), 0.9, 1.25);
  }
}

Correction Predictor::reconcile(std::uint32_t tick, const CharacterState& state, World& world) {
  return reconcile(
      {tick, state}, [&world](std::uint32_t) -> const GeometrySource& { return world; }, &world);
}

Correction Predictor::reconcile(std::uint32_t tick, const CharacterState& state, const WorldAt& world_at) {
  return reconcile({tick, state}, world_at);
}

Correction Predictor::reconcile(std::uint32_t tick, const CharacterState& state, const WorldAt& world_at,
                                World& movers) {
  return reconcile({tick, state}, world_at, &movers);
}

Correction Predictor::reconcile(std::uint32_t tick, const Crowd& crowd, ColliderId own, World& world) {
  return reconcile(
      tick, crowd, own, [&world](std::uint32_t) -> const GeometrySource& { return world; }, &world);
}

Correction Predictor::reconcile(std::uint32_t tick, const Crowd& crowd, ColliderId own,
                                const WorldAt& world_at, World* movers) {
  const Character* member = crowd.character(own);
  return member != nullptr ? reconcile({tick, member->state(), &crowd, own}, world_at, movers)
                           : Correction{Correction::Outcome::stale};
}

Correction Predictor::reconcile(const Confirmed& server, const WorldAt& world_at, World* movers) {
  if (movers == nullptr) {
    return reconcile(server, world_at);
  }
  bool rewound = false;
  const auto rewind = [&](std::uint32_t past) -> const GeometrySource& {
    if (!std::exchange(rewound, true)) {
      movers->save_movers(present_movers_);
    }
    // This cannot fail, because the world itself saved these movers.
    static_cast<void>(movers->restore_movers(history_[place(past)].movers));
    return world_at(past);
  };
  const Correction correction = reconcile(server, std::cref(rewind));
  if (rewound) {
    static_cast<void>(movers->restore_movers(present_movers_));
  }
  return correction;
}

/// Takes the server's state, settings and nearby players.
void Predictor::adopt(const Confirmed& server) {
  const Blueprint blueprint =
      server.crowd != nullptr ? server.crowd->character(server.own)->blueprint() : blueprint_at(server.tick);
  if (!is_same(blueprint, character_.blueprint())) {
    const DebugSink* debug = character_.body_.debug;
    character_ = Character{blueprint};
    character_.set_debug(debug);
  }
  character_.restore(server.state);
  if (is_same(blueprint, confirmed_blueprint_)) {
    ledger_.add(server.tick, events_between(confirmed_, server.state, blueprint), blueprint);
  }
  confirmed_ = server.state;
  confirmed_blueprint_ = blueprint;
  crowd_.reset();
  if (server.crowd != nullptr && server.crowd->size() > 1) {
    crowd_ = *server.crowd;
    own_ = server.own;
    for (Input& input : crowd_->inputs()) {
      input = detail::held_part_of(input);
    }
  }
}

/// Runs the unconfirmed ticks again from the server's state, and returns how many there were.
std::uint32_t Predictor::replay(const Confirmed& server, const WorldAt& world_at) {
  const Character before = character_;
  ledger_.begin(server.tick, before.state());
  adopt(server);
  for (std::uint32_t tick = server.tick + 1; tick != next_; ++tick) {
    Past& past = history_[place(tick)];
    const GeometrySource& world = world_at(tick);
    if (past.changed && past.blueprint) {
      character_.change(world, *past.blueprint);
    }
    past.blueprint = character_.blueprint();
    set_ignored(character_, past.ignored);
    advance(world, past.input);
    past.state = character_.state();
    ledger_.add(tick, character_.events(), character_.blueprint());
  }
  set_ignored(character_, before.ignored());
  if (changed_) {
    character_.change(world_at(next_ - 1), before.blueprint());
  }
  const double expiry = std::min(same_event_time / dt_, double{max_history});
  ledger_.end(next_ + static_cast<std::uint32_t>(expiry > 0 ? expiry : 0), character_,
              is_same(before.blueprint(), character_.blueprint()));
  // The game has had the last tick's events already.
  character_.body_.report.events = before.events();
  character_.body_.report.delivered = before.body_.report.delivered;
  return next_ - server.tick - 1;
}

Correction Predictor::reconcile(const Confirmed& server, const WorldAt& world_at) {
  using Outcome = Correction::Outcome;
  const std::uint32_t tick = server.tick;
  if (tick < first_unconfirmed_) {
    return {Outcome::stale};
  }
  const bool ahead = tick >= next_;
  if (!ahead && next_ - tick > history_.size()) {
    return {Outcome::too_old};
  }
  first_unconfirmed_ = tick + 1;
  Correction correction{Outcome::jumped};
  if (!ahead) {
    correction.field = first_difference(history_[place(tick)].state, server.state);
    correction.outcome = correction.field == nullptr ? Outcome::agreed : Outcome::corrected;
  }
  // Other players may have done something that was not predicted, so their ticks are always run again.
  const bool has_others = crowd_ || (server.crowd != nullptr && server.crowd->size() > 1);
  const bool keeps_settings = server.crowd == nullptr ||
                              is_same(server.crowd->character(server.own)->blueprint(), blueprint_at(tick));
  if (correction.outcome == Outcome::agreed && !has_others && keeps_settings) {
    confirmed_ = server.state;
    confirmed_blueprint_ = blueprint_at(tick);
    ledger_.confirm(tick);
    return correction;
  }

  const Vec3 was_at = character_.position();
  const Vec3 came_from = character_.previous_pose().position;
  const double faced = character_.yaw();
  if (ahead) {
    next_ = tick + 1;
    history_[place(tick)].blueprint = character_.blueprint();
    changed_ = false;
  }
  correction.replayed = replay(server, world_at);

  const Vec3 back = was_at - character_.position();
  const double turn_back = wrap_degrees(faced - character_.yaw());
  correction.distance = length(back);
  offset_ = {offset_.position + back, wrap_degrees(offset_.yaw + turn_back)};
  previous_offset_ = {previous_offset_.position + (came_from - character_.previous_pose().position),
                      previous_offset_.yaw + turn_back};
  if (!(settings_.smoothing > 0) || !(length(offset_.position) <= settings_.snap_distance)) {
    offset_ = previous_offset_ = {};
  }
  return correction;
}

InputRun Predictor::unconfirmed(std::uint32_t most) const {
  const std::uint32_t count =
      std::min({next_ - first_unconfirmed_, most, static_cast<std::uint32_t>(history_.size())});
  InputRun run{next_ - count, {}};
  run.inputs.reserve(count);
  for (std::uint32_t tick = run.first_tick; tick != next_; ++tick) {
    run.inputs.push_back(history_[place(tick)].input);
  }
  return run;
}

Pose Predictor::pose_at(double fraction) const { return smoothed(character_.pose_at(fraction), fraction); }

const Character* Predictor::mount() const { return crowd_ ? crowd_->character(character_.seat()) : nullptr; }

std::optional<Pose> Predictor::mount_pose_at(double fraction) const {
  const Character* ridden = mount();
  return ridden != nullptr ? std::optional{smoothed(ridden->pose_at(fraction), fraction)} : std::nullopt;
}

Pose Predictor::smoothed(const Pose& pose, double fraction) const {
  const Offset& from = previous_offset_;
  const double yaw = from.yaw + wrap_degrees(offset_.yaw - from.yaw) * fraction;
  return {pose.position + from.position + (offset_.position - from.position) * fraction,
          pose.rotation * rotation_about({0, 1, 0}, yaw)};
}

}  // namespace surefoot
