// Compiles Settings into the constant form that characters share.
#include <algorithm>
#include <map>

#include "character/compiled.hpp"
#include "character/long_body/settings.hpp"
#include "character/riding/riding.hpp"
#include "character/sections.hpp"
#include "character/text.hpp"
#include "collision/batch.hpp"
#include "math/sort.hpp"
#include "surefoot/blueprint.hpp"
#include "surefoot/limits.hpp"

namespace surefoot {
namespace detail {
namespace {

/// Bounds the time and memory that compiling takes. Ten overlays that each change a different key reach it.
constexpr std::size_t max_variants = 1024;

bool is_given(const std::string& text) { return !text.empty() && Name{text} != Name{"none"}; }

Error too_many(const std::string& key, std::size_t count, const std::string& what, std::size_t limit) {
  return {key + ": this character has " + std::to_string(count) + ' ' + what + ", and the most is " +
          std::to_string(limit)};
}

class Compiler {
 public:
  explicit Compiler(Compiled& out) : out_{out}, settings_{out.settings} {}

  Status run() {
    for (const auto stage : {&Compiler::check_entries, &Compiler::rank_abilities, &Compiler::rank_overlays,
                             &Compiler::read_sections, &Compiler::link_abilities, &Compiler::place_memory,
                             &Compiler::check_abilities, &Compiler::read_reactions}) {
      if (Status status = (this->*stage)(); !status) {
        return status;
      }
    }
    for (const char* name : {"water", "climb", "kill", "jump_pad", "gravity", "triggers", "reactions",
                             "modifiers", "layered_moves"}) {
      out_.other_names.add(name);
    }
    return has_long_bodies ? check_long_body(out_) : Status{};
  }

 private:
  using Ranking = std::vector<std::pair<int, std::string>>;

  static void rank(Ranking ranking, NameList& list) {
    sort_items(ranking.begin(), ranking.end(), [](const auto& a, const auto& b) {
      return a.first != b.first ? a.first > b.first : a.second < b.second;
    });
    for (const auto& ranked : ranking) {
      list.add(ranked.second);
    }
  }

  [[nodiscard]] std::string prefix_of(std::size_t id) const {
    return "abilities." + out_.ability_names.texts[id] + '.';
  }
  [[nodiscard]] const Ability& base(std::size_t id) const { return *out_.abilities[id].objects[0]; }

  /// A key that was valid when it was set becomes invalid if its ability is removed or changes type.
  Status check_entries() {
    RowCache rows;
    for (const Settings::Entry& entry : settings_.entries()) {
      if (entry.value.kind() == Value::Kind::none || rows.find(settings_, entry.key) != nullptr) {
        continue;
      }
      if (const Result<Setting> row = settings_.find(entry.key); !row) {
        return row.error();
      }
    }
    return {};
  }

  Status rank_abilities() {
    Ranking ranking;
    overlays_ = names_under(settings_, "overlays.");
    for (const std::string& name : names_under(settings_, "abilities.")) {
      const auto ability = SettingsReader{settings_, "abilities." + name + '.'}.ability(name);
      if (!ability) {
        return Error{"abilities." + name + ".type: must be set"};
      }
      ranking.emplace_back(ability->keys.priority, name);
      if (is_given(ability->keys.overlay)) {
        add_once(overlays_, lower_case(ability->keys.overlay));
      }
    }
    if (ranking.size() > max_abilities) {
      return too_many("abilities", ranking.size(), "abilities", max_abilities);
    }
    rank(std::move(ranking), out_.ability_names);
    return {};
  }

  [[nodiscard]] OverlayKeys overlay_keys(const std::string& name) const {
    SettingsReader reader{settings_, "overlays." + name + '.'};
    OverlayKeys keys;
    keys.declare(reader);
    return keys;
  }

  Status rank_overlays() {
    if (overlays_.size() > max_overlays) {
      return too_many("overlays", overlays_.size(), "overlays", max_overlays);
    }
    Ranking ranking;
    for (const std::string& name : overlays_) {
      ranking.emplace_back(overlay_keys(name).priority, name);
    }
    rank(std::move(ranking), out_.overlay_names);
    for (const std::string& name : out_.overlay_names.texts) {
      OverlayMask& blockers = out_.overlay_blockers.emplace_back();
      for (const std::string& blocker : overlay_keys(name).blocked_by) {
        const auto place = out_.overlay_names.find(Name{blocker});
        if (!place || Name{blocker} == Name{name}) {
          return unknown("overlays." + name + ".blocked_by", "other overlay", blocker,
                         place ? std::vector<std::string>{} : overlays_);
        }
        blockers |= bit<OverlayMask>(*place);
      }
    }
    return {};
  }

  static Error unknown(const std::string& key, const std::string& what, const std::string& name,
                       const std::vector<std::string>& known) {
    return {key + ": there is no " + what + " named '" + name + "'" + suggestion(name, known)};
  }

  /// Maps each key of a section to the overlays that replace it. Keys that no overlay replaces are left out.
  [[nodiscard]] std::map<std::string, OverlayMask> overlays_by_key(const std::string& section) const {
    std::map<std::string, OverlayMask> found;
    for (const Settings::Entry& entry : settings_.entries()) {
      const std::string own = section_of(entry.key);
      const auto overlay = out_.overlay_names.find(Name{segment_after(entry.key, "overlays.")});
      if (overlay && entry.key.find('.', own.size()) != std::string::npos &&
          section_of(entry.key.substr(own.size())) == section) {
        found[entry.key.substr(own.size())] |= bit<OverlayMask>(*overlay);
      }
    }
    return found;
  }

  template <class T, class Make>
  Status read_variant(const std::string& section, OverlayMask overlays, Variants<T>& variants,
                      const Make& make) {
    std::vector<std::string> names;
    for (const std::size_t overlay : Each{overlays}) {
      names.push_back(out_.overlay_names.texts[overlay]);
    }
    const std::string when = names.empty() ? "" : " (with overlay " + join(names, " and ") + " on)";
    SettingsReader reader{settings_, section, names};
    variants.objects.push_back(make(reader));
    if (!reader.status()) {
      return Error{reader.status().error().message + when};
    }
    const Status prepared = variants.objects.back()->prepare();
    return prepared ? Status{} : Error{section + prepared.error().message + when};
  }

  /// Lists the combinations of overlays that need an object of their own. Combinations in which the same
  /// overlays win share one, and those that `blocked_by` rules out get none.
  Status index_variants(const std::string& section, VariantIndex& index) {
    for (const auto& [key, overlays] : overlays_by_key(section)) {
      index.relevant |= overlays;
      if (std::find(index.replacers.begin(), index.replacers.end(), overlays) == index.replacers.end()) {
        index.replacers.push_back(overlays);
      }
    }
    out_.effective_overlays |= index.relevant;
    index.winners = {0};
    for (const std::size_t overlay : Each{index.relevant}) {
      for (std::size_t i = 0, known = index.winners.size(); i < known; ++i) {
        const OverlayMask more = index.winners[i] | bit<OverlayMask>(overlay);
        if (index.winners_of(out_.overlays_for(0, more)) == more) {
          index.winners.push_back(more);
        }
      }
      if (index.winners.size() > max_variants) {
        return Error{"overlays: they give over " + std::to_string(max_variants) + " different mixes of " +
                     (section.empty() ? "hull, motor and ground " : section + "* ") +
                     "settings; use blocked_by for overlays that are never on together"};
      }
    }
    return {};
  }

  template <class T, class Make>
  Status read_variants(const std::string& section, Variants<T>& variants, const Make& make) {
    Status status = index_variants(section, variants);
    for (std::size_t i = 0; status && i < variants.winners.size(); ++i) {
      status = read_variant(section, variants.winners[i], variants, make);
    }
    return status;
  }

  Status read_sections() {
    Status status = read_variants("", out_.core, [](SettingsReader& reader) { return reader.core(); });
    if (status) {
      status =
          read_variants("movement.", out_.movement, [](SettingsReader& reader) { return reader.movement(); });
    }
    for (std::size_t id = 0; status && id < out_.ability_names.texts.size(); ++id) {
      status = read_variants(prefix_of(id), out_.abilities.emplace_back(), [&](SettingsReader& reader) {
        return reader.ability(out_.ability_names.texts[id]);
      });
    }
    return status;
  }

  /// The name of a kind is accepted even if the character has no such ability, because default settings list
  /// such names.
  Status link_names(const std::string& key, const std::vector<std::string>& names, AbilityMask& abilities,
                    OverlayMask* overlays) const {
    std::vector<std::string> known = kind_names(settings_.ability_kinds());
    for (const std::string& name : names) {
      const auto ability = out_.ability_names.find(Name{name});
      const auto overlay = out_.overlay_names.find(Name{name});
      abilities |= ability ? bit(*ability) : 0;
      if (overlay && overlays != nullptr) {
        *overlays |= bit<OverlayMask>(*overlay);
      } else if (!ability && std::find(known.begin(), known.end(), lower_case(name)) == known.end()) {
        known = out_.ability_names.texts;
        known.insert(known.end(), overlays_.begin(), overlays_.end());
        return unknown(key, overlays != nullptr ? "ability or overlay" : "ability", name, known);
      }
    }
    return {};
  }

  void link_others(Ability& ability) const {
    const AbilityKeys& keys = ability.keys;
    for (std::size_t id = 0; id < out_.abilities.size(); ++id) {
      const Ability& other = base(id);
      const bool grouped = is_given(keys.group) && Name{keys.group} == Name{other.keys.group};
      if (id != ability.links.id) {
        ability.links.rivals |= grouped || (!keys.concurrent && !other.keys.concurrent) ? bit(id) : 0;
        ability.links.stops |= ability.stops(other) ? bit(id) : 0;
      }
    }
  }

  Status link(Ability& ability, std::size_t id) {
    const AbilityKeys& keys = ability.keys;
    AbilityLinks& links = ability.links;
    links.id = static_cast<AbilityId>(id);
    link_others(ability);
    if (const Status found = ability.find_others(out_.ability_names.texts); !found) {
      return Error{prefix_of(id) + found.error().message};
    }
    if (const auto overlay =
            is_given(keys.overlay) ? out_.overlay_names.find(Name{keys.overlay}) : std::nullopt) {
      links.overlay = bit<OverlayMask>(*overlay);
      out_.with_overlay |= bit(id);
    }
    out_.exclusive |= keys.concurrent ? 0 : bit(id);
    for (const std::string& button : keys.inputs) {
      const std::size_t place = out_.button_names.add(button);
      if (place >= max_buttons) {
        return Error{prefix_of(id) + "inputs: '" + button + "' is one button too many: the most is " +
                     std::to_string(max_buttons)};
      }
      links.buttons |= bit<ButtonMask>(place);
    }
    for (const std::string& button : ability.traits.reads) {
      if (is_given(button) && out_.button_names.add(button) >= max_buttons) {
        return too_many("abilities", max_buttons + 1, "buttons with '" + button + "'", max_buttons);
      }
    }
    for (const std::string& zone : keys.zones) {
      out_.other_names.add(zone);
      if (!links.zones.insert(Name{zone})) {
        return too_many(prefix_of(id) + "zones", keys.zones.size(), "zones for it", NameSet::capacity);
      }
    }
    const Status status = link_names(prefix_of(id) + "blocked_by", keys.blocked_by, links.blocking_abilities,
                                     &links.blocking_overlays);
    return status ? link_names(prefix_of(id) + "automatic_in", keys.automatic_in, links.automatic_in, nullptr)
                  : status;
  }

  Status link_abilities() {
    for (std::size_t id = 0; id < out_.abilities.size(); ++id) {
      for (const auto& ability : out_.abilities[id].objects) {
        if (Status status = link(*ability, id); !status) {
          return status;
        }
      }
      out_.tunings.push_back(base(id).tuning());
      if (has_long_bodies) {
        out_.rides |= base(id).traits.family == ride_family ? bit(id) : 0;
        out_.saddles |= base(id).traits.family == saddle_family ? bit(id) : 0;
      }
    }
    return {};
  }

  /// Lays out the ability memory. Each ability's private bytes come first, and the bytes that exclusive
  /// abilities share come last.
  Status place_memory() {
    std::size_t used = 0;
    std::size_t shared = 0;
    for (const bool sharing : {false, true}) {
      for (Variants<Ability>& variants : out_.abilities) {
        const Ability& first = *variants.objects[0];
        if (sharing != (first.traits.memory_while_running && !first.keys.concurrent)) {
          continue;
        }
        std::size_t size = 0;
        for (const auto& ability : variants.objects) {
          size = std::max(size, ability->traits.memory);
          ability->links.memory_offset = used;
        }
        shared = sharing ? std::max(shared, size) : 0;
        used += sharing ? 0 : size;
      }
    }
    if (used + shared > ability_memory_bytes) {
      return too_many("abilities", used + shared, "bytes of ability memory", ability_memory_bytes);
    }
    return {};
  }

  [[nodiscard]] Status check_adjustment(const Ability& ability) const {
    const Hull& hull = out_.core.under(ability.links.overlay).motor.hull;
    const double min_height = hull.shape == HullShape::capsule ? 2 * hull.radius : 0;
    const double height = hull.height + ability.traits.height_adjustment;
    // This tolerance makes 1.8 - 1.2 count as equal to 2 * 0.3, however the two round (m).
    constexpr double rounding = 1e-9;
    if (height > limits::max_hull_height) {
      return Error{"height_adjustment: " + to_string(ability.traits.height_adjustment) +
                   " is too large: it makes the hull " + to_string(height) + " m tall, and the most is " +
                   to_string(limits::max_hull_height) + " m"};
    }
    // A move that tucks makes a small hull as low as it can be.
    if (ability.traits.height_adjustment == 0 || ability.traits.tucks || height > min_height + rounding) {
      return {};
    }
    return Error{"height_adjustment: " + to_string(ability.traits.height_adjustment) +
                 " is too large: it leaves the hull " + to_string(height) +
                 " m tall, and it must be taller than " + to_string(min_height) +
                 (min_height > 0 ? " m, twice its radius" : " m")};
  }

  Status check_abilities() {
    for (std::size_t id = 0; id < out_.abilities.size(); ++id) {
      for (const auto& ability : out_.abilities[id].objects) {
        Status status = check_adjustment(*ability);
        for (std::size_t other = 0; status && other < out_.abilities.size(); ++other) {
          status =
              other != id ? ability->check_beside(base(other), out_.ability_names.texts[other]) : Status{};
        }
        if (!status) {
          return Error{prefix_of(id) + status.error().message};
        }
      }
    }
    return {};
  }

  Status read_reactions() {
    for (const std::string& name : names_under(settings_, "reactions.")) {
      const std::string prefix = "reactions." + name + '.';
      SettingsReader reader{settings_, prefix};
      ReactionKeys keys;
      keys.declare(reader);
      const bool of_overlay = keys.action >= Action::overlay_on;
      const NameList& targets = of_overlay ? out_.overlay_names : out_.ability_names;
      if (!targets.find(Name{keys.target})) {
        return unknown(prefix + "target", of_overlay ? "overlay" : "ability", keys.target, targets.texts);
      }
      const auto on = keys.on > 0 ? std::optional{static_cast<EventType>(keys.on - 1)} : std::nullopt;
      out_.reactions.push_back(
          {Name{name}, on, Name{keys.of}, keys.at_least, {keys.action, Name{keys.target}}});
      out_.other_names.add(name);
      out_.other_names.add(keys.of);
    }
    return {};
  }

  Compiled& out_;
  const Settings& settings_;
  std::vector<std::string> overlays_;
};

}  // namespace
}  // namespace detail

Result<Blueprint> Settings::compile() const {
  auto compiled = std::make_shared<detail::Compiled>();
  compiled->settings = *this;
  if (const Status status = detail::Compiler{*compiled}.run(); !status) {
    return status.error();
  }
  return Blueprint{std::move(compiled)};
}

}  // namespace surefoot
