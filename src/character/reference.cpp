// The reference page, written from the settings table.
#include "character/sections.hpp"
#include "character/text.hpp"

namespace surefoot {
namespace {

constexpr const char* introduction =
    "# Settings\n\n"
    "Every key that files, `--set`, overlays and `Settings::set` take. Keys and words ignore case.\n"
    "This page is written from the table in the code: after changing a setting, run the `character` tests\n"
    "with `SUREFOOT_UPDATE_DOCS=1`.\n";

std::string table_of(const std::vector<Setting>& rows) {
  if (rows.empty()) {
    return {};
  }
  std::string text = "\n| key | default | takes | meaning |\n|---|---|---|---|\n";
  for (const Setting& row : rows) {
    const bool is_free = row.default_value == Value{-Range::limit};
    text += "| `" + row.key + "` | ";
    text += (is_free ? "any" : '`' + to_string(row.default_value) + '`') + " | ";
    text += row.allowed() + (row.unit.empty() ? "" : " (" + row.unit + ")") + " | " + row.help + " |\n";
  }
  return text;
}

template <class Section>
std::vector<Setting> rows_of(Section& section) {
  const Settings none;
  detail::SettingsReader reader{none, ""};
  section.declare(reader);
  return std::move(reader.rows());
}

/// Lists the common keys whose defaults this kind changes.
std::string own_defaults(Ability& ability) {
  AbilityKeys plain;
  const std::vector<Setting> plain_rows = rows_of(plain);
  const std::vector<Setting> rows = rows_of(ability.keys);
  std::vector<std::string> changed;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!(rows[i].default_value == plain_rows[i].default_value)) {
      changed.push_back('`' + rows[i].key + " = " + to_string(rows[i].default_value) + '`');
    }
  }
  return changed.empty() ? "" : "\nIts defaults: " + detail::join(changed) + ".\n";
}

}  // namespace

std::string settings_reference() {
  const Settings none;
  std::string text = introduction;
  text += "\n## Body, hull, motor, ground, view, camera and input\n" +
          table_of(detail::section_rows(none, "", "hull.extra.NAME"));

  MovementKeys movement;
  text +=
      "\n## Movement\n\nUnder `movement`. `model` names one of the models below, and is `direct` by "
      "default.\n" +
      table_of(rows_of(movement));
  for (const MovementKind& kind : none.movement_kinds()) {
    text += "\n### Model `" + kind.name + "`\n\n" + kind.help + '\n' + table_of(rows_of(*kind.make()));
  }

  AbilityKeys common;
  text +=
      "\n## Abilities\n\nUnder `abilities.NAME`. `type` names one of the kinds below, and may be left out "
      "when NAME is that kind.\nEvery kind has these keys.\n" +
      table_of(rows_of(common));
  for (const AbilityKind& kind : none.ability_kinds()) {
    const std::unique_ptr<Ability> ability = kind.make();
    text += "\n### Kind `" + kind.name + "`\n\n" + kind.help + '\n' + own_defaults(*ability) +
            table_of(rows_of(*ability));
  }

  detail::OverlayKeys overlay;
  text += "\n## Overlays\n\nUnder `overlays.NAME`, beside the keys that the overlay replaces.\n" +
          table_of(rows_of(overlay));
  detail::ReactionKeys reaction;
  return text + "\n## Reactions\n\nUnder `reactions.NAME`.\n" + table_of(rows_of(reaction));
}

}  // namespace surefoot
