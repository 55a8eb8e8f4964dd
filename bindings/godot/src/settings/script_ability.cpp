#include "settings/script_ability.hpp"

#include <algorithm>
#include <bitset>

#include "glue/classes.hpp"
#include "settings/script_context.hpp"
#include "settings/script_state.hpp"
#include "settings/values.hpp"

namespace surefoot::godot {
namespace {

enum class Hook : std::uint8_t { can_start, can_stop, is_finished, start, stop, update, after_move, observe };
constexpr std::array hook_names{"_can_start", "_can_stop", "_is_finished", "_start",
                                "_stop",      "_update",   "_after_move",  "_observe"};

/// Fills in an ability's common keys from a script's DEFAULTS.
class DefaultsReader final : public Fields {
 public:
  explicit DefaultsReader(Variant defaults) : Fields{""}, defaults_{std::move(defaults)} {}

  Status read(AbilityKeys& keys) {
    keys.declare(*this);
    for (const std::string& key : defaults_.call("keys").texts()) {
      if (std::find(known_.begin(), known_.end(), key) == known_.end()) {
        return Error{key + ": there is no such key" + suggestion(key, known_)};
      }
    }
    return status_;
  }

 private:
  Value visit(Setting setting) override {
    known_.push_back(setting.key);
    const Variant given = defaults_[setting.key];
    const Result<Value> value = given.is_null() ? setting.default_value : accept_variant(setting, given);
    status_ = value ? status_ : value.error();
    return value ? *value : setting.default_value;
  }
  std::vector<std::string> group_names(const std::string& /*prefix*/) override { return {}; }

  Variant defaults_;
  std::vector<std::string> known_;
  Status status_;
};

/// What all the compiled copies of one script's ability share.
struct AbilityScript {
  explicit AbilityScript(const Variant& ability) : resource{ability}, state{ability} {}

  /// A Refusal only points to its text, so the latest texts are kept in place.
  const char* keep_text(const std::string& text) {
    auto& kept = texts[next_text++ % texts.size()];
    kept[text.copy(kept.data(), kept.size() - 1)] = '\0';
    return kept.data();
  }

  Variant resource;
  ScriptState state;
  AbilityKeys keys;
  std::bitset<hook_names.size()> hooks;
  Variant context = create_own("SurefootContext");
  std::array<std::array<char, 200>, 256> texts{};
  std::size_t next_text = 0;
};

class ScriptAbility final : public Ability {
 public:
  explicit ScriptAbility(std::shared_ptr<AbilityScript> script) : script_{std::move(script)} {
    keys = script_->keys;
    traits.memory = script_->state.size();
    traits.memory_outlasts_change = true;
    traits.observes = script_->hooks[static_cast<std::size_t>(Hook::observe)];
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    return refusal_of(run(Hook::can_start, {this, &context}));
  }
  [[nodiscard]] Refusal can_stop(const Context& context) const override {
    return refusal_of(run(Hook::can_stop, {this, &context}));
  }
  [[nodiscard]] bool finished(const Context& context) const override {
    return run(Hook::is_finished, {this, &context}).flag();
  }
  void start(Context& context) const override { run(Hook::start, {this, &context, &context}); }
  void stop(Context& context) const override { run(Hook::stop, {this, &context, &context}); }
  void update(Context& context, Motion& motion) const override {
    run(Hook::update, {this, &context, &context, &motion});
  }
  void after_move(Context& context, const MoveResult& /*result*/) const override {
    run(Hook::after_move, {this, &context, &context});
  }
  void observe(Context& context) const override { run(Hook::observe, {this, &context, &context}); }

  [[nodiscard]] Dictionary variables(const View& view) const {
    return script_->state.read(memory_bytes(view));
  }

 private:
  Variant run(Hook hook, const ScriptContext::Call& call) const {
    const auto index = static_cast<std::size_t>(hook);
    if (!script_->hooks[index]) {
      return {};
    }
    ScriptContext& context = *instance_of<ScriptContext>(script_->context);
    context.call = call;
    script_->state.load(memory_bytes(static_cast<const View&>(*call.reader)));
    Variant result = script_->resource.call(hook_names[index], script_->context);
    if (call.writer != nullptr) {
      script_->state.store(memory_bytes(*call.writer));
    }
    script_->state.reset();
    context.call = {};
    return result;
  }

  [[nodiscard]] Refusal refusal_of(const Variant& answer) const {
    const std::string text = answer.type() == types::string ? answer.text() : "";
    return text.empty() ? Refusal{} : Refusal{Reason::custom, no_collider, script_->keep_text(text)};
  }

  std::shared_ptr<AbilityScript> script_;
};

std::string ability_name(const Variant& resource, const Variant& script) {
  const Variant given = resource["resource_name"];
  const Variant path = script["resource_path"];
  // The path of a script that is built into a scene names the scene.
  const bool has_file = !path.call("contains", "::").flag();
  const Variant name = given.text().empty() && has_file ? path.call("get_file").call("get_basename") : given;
  return name.call("to_snake_case").text();
}

}  // namespace

Result<AbilityKind> script_ability_kind(const Variant& resource) {
  const Variant source = resource.call("get_script");
  if (source.handle() == nullptr) {
    return Error{"a SurefootAbility has no script"};
  }
  const std::string name = ability_name(resource, source);
  if (name.empty()) {
    return Error{"an ability whose script has no file of its own needs a resource_name"};
  }
  const auto script = std::make_shared<AbilityScript>(resource);
  // A constant can be read in the editor, where the script does not run. A derived script's hides its base's.
  Variant defaults;
  for (Variant own = source; defaults.is_null() && own.handle() != nullptr;
       own = own.call("get_base_script")) {
    defaults = own.call("get_script_constant_map")["DEFAULTS"];
  }
  if (!defaults.is_null() && defaults.type() != types::dictionary) {
    return Error{name + ": DEFAULTS must be a Dictionary, not a " + defaults.type_name()};
  }
  if (const Status read = DefaultsReader{defaults}.read(script->keys); !read) {
    return Error{name + ": DEFAULTS: " + read.error().message};
  }
  if (!script->state.unsupported().empty()) {
    return Error{
        name + ": the variable '" + script->state.unsupported().front() +
        "' cannot be rewound. Make it a bool, int, float, vector or Quaternion. If it never changes, "
        "export it or make it a constant"};
  }
  for (std::size_t i = 0; i < hook_names.size(); ++i) {
    script->hooks[i] =
        api.object_has_script_method(resource.handle(), StringName{hook_names[i]}.pointer()) != 0;
  }
  return AbilityKind{name, "An ability that is written as a script.",
                     [script] { return std::make_unique<ScriptAbility>(script); }};
}

Dictionary script_ability_state(const Ability& ability, const View& view) {
  const auto* scripted = dynamic_cast<const ScriptAbility*>(&ability);
  return scripted != nullptr ? scripted->variables(view) : Dictionary{};
}

void register_ability_classes() {
  ScriptContext::register_class();
  ClassBuilder builder{{
      .name = "SurefootAbility",
      .parent = "Resource",
      .summary = "The base class of an ability that is written as a script.",
      .description =
          "Extend it, and add an instance to [member SurefootSettings.script_abilities]. The ability is "
          "named after "
          "its script's file, unless it has a [member Resource.resource_name].\n"
          "Exported variables are settings, and must not change during a call. Every other variable is "
          "state: each "
          "character has its own value, which [member SurefootBody3D.state] saves and rewinds. Such a "
          "variable must "
          "be a [bool], [int], [float], [Vector2], [Vector3] or [Quaternion].\n"
          "The constant [code]DEFAULTS[/code] gives the defaults of the keys that every ability has.\n"
          "[codeblock]\n"
          "extends SurefootAbility\n\n"
          "const DEFAULTS = {\"inputs\": [\"jetpack\"], \"start\": \"button_held\", \"stop\": \"button_up\", "
          "\"concurrent\": true}\n"
          "@export var lift := 8.0\n"
          "var fuel := 2.0\n\n"
          "func _can_start(_context: SurefootContext) -> String:\n"
          "\treturn \"\" if fuel > 0.0 else \"the tank is empty\"\n\n"
          "func _update(context: SurefootContext) -> void:\n"
          "\tfuel -= context.get_delta()\n"
          "\tcontext.gravity = -lift\n\n"
          "func _is_finished(_context: SurefootContext) -> bool:\n"
          "\treturn fuel <= 0.0\n"
          "[/codeblock]",
      .make = make_instance<Instance>,
  }};
  const auto hook = [&builder](Hook which, std::optional<Property> result, const char* help) {
    builder.hook(hook_names[static_cast<std::size_t>(which)], {{"context", types::object, "SurefootContext"}},
                 std::move(result), help);
  };
  const Property reason{"", types::string};
  hook(Hook::can_start, reason,
       "Return an empty string to allow the start, or else the reason for refusing it.");
  hook(Hook::can_stop, reason,
       "Return an empty string to allow the stop, or else the reason for refusing it.");
  hook(Hook::is_finished, Property{"", types::flag},
       "Called on each tick while the ability runs. Return true to stop.");
  hook(Hook::start, {}, "Called when the ability starts.");
  hook(Hook::stop, {}, "Called when the ability stops, for any reason.");
  hook(Hook::update, {}, "Called on each tick while the ability runs, before the move.");
  hook(Hook::after_move, {}, "Called on each tick while the ability runs, after the move.");
  hook(Hook::observe, {}, "Called at the end of every tick, even while the ability is not running.");
}

}  // namespace surefoot::godot
