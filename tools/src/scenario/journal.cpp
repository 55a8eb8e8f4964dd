#include "surefoot/io/journal.hpp"

#include "scenario/checks.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

/// Returns a phrase such as ` on the bridge`, or an empty string for a collider with no name.
std::string named(const Runner& runner, std::string_view word, ColliderId collider) {
  const std::string name = collider_name(runner, collider);
  return name.empty() ? "" : fmt::format(" {} \"{}\"", word, name);
}

std::string sentence_for(const Runner& runner, const Event& event) {
  std::string name = runner.text(event.name);
  switch (event.type) {
    case EventType::landed:
      return fmt::format("lands at {:.1f} m/s{}", event.value, named(runner, "on", event.collider));
    case EventType::left_ground:
      return "leaves the ground";
    case EventType::jumped:
      return fmt::format("jumps at {:.1f} m/s{}", event.value, name == "jump" ? "" : " (" + name + ")");
    case EventType::fell_out:
      return "falls out of the level";
    case EventType::killed:
      return "is killed" + named(runner, "by", event.collider);
    case EventType::respawned:
      return "returns to its spawn point";
    case EventType::ability_started:
      return name + " starts";
    case EventType::ability_stopped:
      return name + " stops";
    case EventType::height_adjusted:
      return fmt::format("{} makes the hull {:.2f} m tall", name, full_height(runner.character().hull()));
    case EventType::trigger_entered:
      return fmt::format("enters {}", name.empty() ? "a trigger" : name) +
             named(runner, "at", event.collider);
    case EventType::trigger_left:
      return fmt::format("leaves {}", name.empty() ? "a trigger" : name) +
             named(runner, "at", event.collider);
    case EventType::launched:
      return fmt::format("is launched at {:.1f} m/s{}", event.value, named(runner, "by", event.collider));
    case EventType::crushed:
      return "is crushed" + named(runner, "by", event.collider) + named(runner, "against", event.other);
    case EventType::stuck:
      return "is stuck inside a solid";
    case EventType::custom:
      return name;
    default:
      return fmt::format("{} {}", to_string(event.type), name);
  }
}

}  // namespace

Happening& Journal::add(const Runner& runner, std::string type, std::string name, std::string sentence) {
  return happenings_.emplace_back(Happening{.type = std::move(type),
                                            .name = std::move(name),
                                            .first_tick = runner.tick(),
                                            .last_tick = runner.tick(),
                                            .position = runner.character().position(),
                                            .sentence = std::move(sentence)});
}

void Journal::note_refusals(const Runner& runner) {
  const auto abilities = runner.character().blueprint().abilities();
  for (std::size_t id = 0; id < abilities.size(); ++id) {
    const Refusal refusal = runner.character().refusal(Name{abilities[id]});
    if (!refusal) {
      continue;
    }
    Happening* last = refusals_.contains(id) ? &happenings_[refusals_[id]] : nullptr;
    if (last != nullptr && last->last_tick + 1 == runner.tick() && last->refusal.reason == refusal.reason &&
        last->refusal.detail == refusal.detail) {
      last->last_tick = runner.tick();
      continue;
    }
    const std::string blocker = named(runner, ", because of", refusal.collider);
    const std::string why = blocker.empty()
                                ? explain(refusal)
                                : explain({refusal.reason, no_collider, refusal.detail}) + blocker.substr(1);
    refusals_[id] = happenings_.size();
    add(runner, "refused", abilities[id],
        fmt::format("{} is refused with {}: {}", abilities[id], to_string(refusal.reason), why))
        .refusal = refusal;
  }
}

void Journal::note_places(const Runner& runner) {
  const Character& character = runner.character();
  const std::vector<Goal>& goals = runner.level().goals;
  for (std::size_t id = 0; id < goals.size(); ++id) {
    if (length(goals[id].position - character.position()) > goals[id].radius) {
      continue;
    }
    if (visits_.contains(id) && happenings_[visits_[id]].last_tick + 1 == runner.tick()) {
      happenings_[visits_[id]].last_tick = runner.tick();
    } else {
      visits_[id] = happenings_.size();
      add(runner, "reached", goals[id].name, fmt::format("reaches \"{}\"", goals[id].name));
    }
  }
  if (character.grounded()) {
    const std::string ground = collider_name(runner, character.state().foothold.collider);
    if (ground != std::exchange(ground_, ground) && !ground.empty() &&
        character.events().find(EventType::landed) == nullptr) {
      add(runner, "stood_on", ground, fmt::format("is on \"{}\"", ground));
    }
  }
}

void Journal::note_navigation(const Runner& runner) {
  const Follower& follower = runner.follower();
  if (std::exchange(nav_reason_, follower.reason()) != follower.reason() &&
      follower.reason() != NavReason::none) {
    add(runner, "no_path", to_string(follower.reason()),
        fmt::format("finds no path: {}", explain_path(follower.reason())));
  }
  if (std::exchange(follow_status_, follower.status()) == follower.status()) {
    return;
  }
  if (follower.status() == FollowStatus::arrived) {
    add(runner, "arrived", "", "arrives at its goal");
  } else if (follower.status() == FollowStatus::crossing && follower.link() != nullptr) {
    const char* kind = to_string(follower.link()->kind);
    add(runner, "took_link", kind, fmt::format("takes a {} link", kind));
  }
}

void Journal::observe(const Runner& runner) {
  // Events from the initial ground query are delivered with the first tick.
  if (runner.tick() > 0) {
    for (const Event& event : runner.character().events()) {
      add(runner, to_string(event.type), runner.text(event.name), sentence_for(runner, event)).value =
          event.value;
    }
    note_refusals(runner);
    note_navigation(runner);
  }
  note_places(runner);
}

}  // namespace surefoot::io
