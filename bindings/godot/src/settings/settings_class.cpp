// How SurefootSettings appears in Godot.
#include "glue/classes.hpp"
#include "settings/settings_resource.hpp"
#include "surefoot/presets.hpp"

namespace surefoot::godot {

void SettingsResource::register_class() {
  using Self = SettingsResource;
  ClassBuilder builder{{
      .name = "SurefootSettings",
      .parent = "Resource",
      .summary = "The size, movement and abilities of a [SurefootBody3D].",
      .description =
          "Start from a [member preset], and change what you like. Only the differences are saved. Any "
          "number of characters can share one resource, and an edit during play applies to them at once.\n"
          "Each setting has a dotted key, which is also a property with slashes:\n"
          "[codeblock]\n"
          "settings.set_setting(\"motor.step_height\", 0.4)\n"
          "settings.add_ability(\"dash\")\n"
          "[/codeblock]\n"
          "Settings are in metres, seconds and degrees. A method that fails logs the cause, changes "
          "nothing, and returns [code]false[/code].",
      .make = make_instance<Self>,
      .has_own_properties = true,
  }};
  std::string choices;
  std::string preset_help = "The ready-made character to start from.";
  for (const std::string& name : presets::names()) {
    choices += name + ',';
    preset_help += "\n[code]" + name + "[/code]: " + std::string{presets::summary(name)};
  }
  constexpr std::uint32_t edited = usages::stored | usages::shown;
  builder.property<&Self::preset, &Self::set_preset>("preset", preset_help.c_str(), edited, hints::choice,
                                                     (choices + "none").c_str());
  builder.property<&Self::script_abilities, &Self::set_script_abilities>(
      "script_abilities",
      "Abilities that are written as scripts. Reading this property gives a copy, so assign the whole array.",
      edited, hints::element_type, "24/17:SurefootAbility");
  builder.property<&Self::removed, &Self::set_removed>(
      "removed", "The keys and groups of the preset to delete.", usages::stored);
  builder.property<&Self::changes, &Self::set_changes>(
      "changes", "What differs from the preset, as lines of [code]key = value[/code].", usages::stored);

  builder.method<&Self::set_setting>("set_setting key value",
                                     "Changes a setting. Naming a new ability, overlay or profile adds it.");
  builder.method<&Self::get_setting>("get_setting key", "Returns a setting's value.");
  builder.method<&Self::describe_setting>(
      "describe_setting key",
      "Returns the [code]help[/code], [code]unit[/code], [code]allowed[/code] values, [code]default[/code] "
      "and "
      "[code]summary[/code] of a setting. The result is empty if the character has no such setting.");
  builder.method<&Self::keys>("get_keys", "Returns the key of every setting that this character has.");
  builder.method<&Self::groups>("get_groups",
                                "Returns the abilities, ledge profiles, overlays and the like, such as "
                                "[code]abilities.jump[/code].");
  builder.method<&Self::ability_kinds>("get_ability_kinds",
                                       "Returns each kind of ability, with a line about it.");
  builder.method<&Self::add_ability>("add_ability name kind",
                                     "Adds an ability with its defaults. [param kind] may be left out if the "
                                     "ability is named after its kind.",
                                     {""});
  builder.method<&Self::add_group>(
      "add_group group",
      "Adds a group with its defaults, such as [code]abilities.ledge_grab.profiles.vault[/code] or "
      "[code]overlays.aim[/code].");
  builder.method<&Self::remove>(
      "remove key",
      "Removes a whole group, such as [code]abilities.crouch[/code], or returns one key "
      "to the default that it has with no preset.");
  builder.method<&Self::problems>(
      "get_problems",
      "Returns what is wrong with the settings as a whole, such as a hull that is wider than it is tall. A "
      "character keeps its last good settings while there is a problem.");
  builder.method<&Self::load_file>("load_file path",
                                   "Replaces the settings with those of a Surefoot TOML file.");
  builder.method<&Self::save_file>(
      "save_file path",
      "Writes a Surefoot TOML file, which the command line and the other bindings can read.");
}

}  // namespace surefoot::godot
