// Events as signals, and refusals as words.
#include "body/body.hpp"
#include "glue/engine.hpp"
#include "glue/names.hpp"
#include "surefoot/push.hpp"

namespace surefoot::godot {
namespace {

/// A signal, and the names that it gives to the members of its event. A member with no name is left out.
struct EventSignal {
  EventType type;
  const char* signal;
  const char* help;
  const char* name = nullptr;
  const char* value = nullptr;
  const char* collider = nullptr;
  const char* other = nullptr;
};

constexpr std::array<EventSignal, 20> event_signals{{
    {EventType::landed, "landed", "The character came down on the ground.", nullptr, "speed", "ground"},
    {EventType::left_ground, "left_ground", "The character jumped, fell or was thrown off the ground."},
    {EventType::jumped, "jumped", "An ability made the character jump.", "ability", "speed"},
    {EventType::fell_out, "fell_out", "The character went below the kill height."},
    {EventType::killed, "killed", "The character entered a kill zone.", nullptr, nullptr, "zone"},
    {EventType::respawned, "respawned", "The character is back at its spawn point."},
    {EventType::ability_started, "ability_started", "An ability started.", "ability"},
    {EventType::ability_stopped, "ability_stopped", "An ability stopped.", "ability"},
    {EventType::overlay_on, "overlay_on", "An overlay began to replace some settings.", "overlay"},
    {EventType::overlay_off, "overlay_off", "An overlay ended.", "overlay"},
    {EventType::height_adjusted, "height_adjusted", "A stance changed the hull's height.", "ability",
     "change"},
    {EventType::trigger_entered, "zone_entered", "The character entered a zone.", "kind", nullptr, "area"},
    {EventType::trigger_left, "zone_exited", "The character left a zone.", "kind", nullptr, "area"},
    {EventType::launched, "launched", "A jump pad threw the character.", nullptr, "speed", "pad"},
    {EventType::crushed, "crushed", "A mover squeezes the character against something.", nullptr, nullptr,
     "mover", "against"},
    {EventType::stuck, "stuck", "The hull is inside a solid, with no way out."},
    {EventType::custom, "custom_event", "An ability called [method SurefootContext.raise].", "name", "value"},
    {EventType::limit_reached, "limit_reached",
     "The character has no room for more triggers, reactions, modifiers or layered moves.", "what", "limit"},
    {EventType::modifier_ended, "modifier_ended", "A modifier's time is up.", "name"},
    {EventType::move_ended, "move_ended", "A layered move ended, this far from any destination that it had.",
     "name", "distance"},
}};

}  // namespace

void Body::declare_signals(ClassBuilder& builder) {
  for (const EventSignal& entry : event_signals) {
    std::vector<Property> arguments;
    for (const auto& [name, type] :
         {std::pair{entry.name, types::name}, std::pair{entry.value, types::number},
          std::pair{entry.collider, types::object}, std::pair{entry.other, types::object}}) {
      if (name != nullptr) {
        arguments.push_back({name, type, type == types::object ? "Node" : ""});
      }
    }
    builder.signal(entry.signal, arguments, entry.help);
  }
  builder.signal(
      "refused", {{"ability", types::name}, {"reason", types::string}},
      "A press or release of a button could not start or stop an ability. If several abilities share the "
      "button, another may have used it.");
  builder.signal(
      "block_pushed", {{"block", types::object, "Node"}, {"velocity", types::vector3}},
      "The Push ability wants a block to move at this velocity. A [RigidBody3D] is moved for you.");
  builder.signal("stepped", {{"delta", types::number}},
                 "A tick has ended, and its other signals have been emitted.");
}

void Body::emit_event(const Event& event) {
  if (event.type == EventType::input_refused) {
    fail("a number in the input is too large, so the tick was skipped");
  }
  const auto* entry = std::find_if(event_signals.begin(), event_signals.end(),
                                   [&](const EventSignal& own) { return own.type == event.type; });
  if (entry == event_signals.end() || handle() == nullptr) {
    return;
  }
  const StringName signal{entry->signal};
  if (!engine::has_connections.call(handle(), signal)) {
    return;
  }
  std::vector<Variant> arguments{signal};
  if (entry->name != nullptr) {
    arguments.emplace_back(StringName{text_of(event.name)});
  }
  if (entry->value != nullptr) {
    arguments.emplace_back(event.value);
  }
  if (entry->collider != nullptr) {
    arguments.push_back(node_of(event.collider));
  }
  if (entry->other != nullptr) {
    arguments.push_back(node_of(event.other));
  }
  self().call_with("emit_signal", arguments);
}

void Body::emit_events() {
  // A handler may step or rewind the character, which replaces its events.
  const std::vector<Event> events{character().events().begin(), character().events().end()};
  const std::optional<BlockPush> push = block_push(character());
  for (const Event& event : events) {
    emit_event(event);
  }
  if (push && handle() != nullptr) {
    self().call("emit_signal", "block_pushed", node_of(push->block), push->velocity);
  }
}

void Body::emit_refusals() {
  if (handle() == nullptr || !engine::has_connections.call(handle(), StringName{"refused"})) {
    return;
  }
  std::vector<std::pair<std::string, std::string>> refusals;
  for (const std::string& ability : character().blueprint().abilities()) {
    if (const Refusal own = character().refusal(Name{ability})) {
      refusals.emplace_back(ability, words_for(own));
    }
  }
  for (const auto& [ability, words] : refusals) {
    self().call("emit_signal", "refused", StringName{ability}, words);
  }
}

std::string Body::text_of(Name name) const {
  const std::string_view known = character_ ? character_->blueprint().text(name) : "";
  return known.empty() ? text_of_name(name) : std::string{known};
}

NodeValue Body::node_of(ColliderId collider) const {
  return NodeValue{level_ ? level_->node_of(collider) : Variant{}};
}

std::string Body::words_for(const Refusal& refusal) const {
  if (!refusal.refused()) {
    return "";
  }
  if (refusal.reason == Reason::custom && refusal.detail != nullptr) {
    return refusal.detail;
  }
  const Variant node = node_of(refusal.collider);
  return explain({refusal.reason, no_collider, refusal.detail}) +
         (node.is_null() ? "" : " (" + node["name"].text() + ")");
}

}  // namespace surefoot::godot
