#pragma once

#include <memory>
#include <string>
#include <vector>

#include "surefoot/ability.hpp"
#include "surefoot/movement.hpp"
#include "surefoot/settings.hpp"

// Settings fall into sections, each of which fills one object: the core, the movement model, and each
// ability, overlay and reaction.
namespace surefoot::detail {

struct OverlayKeys {
  int priority = 0;
  std::vector<std::string> blocked_by;

  void declare(Fields& fields);
};

struct ReactionKeys {
  /// 0 is `code`; an event is its EventType plus one.
  std::size_t on = 0;
  std::string of;
  double at_least = -Range::limit;
  Action action = Action::start;
  std::string target;

  void declare(Fields& fields);
};

/// Fills one section's object from the settings, and keeps the rows that it declared. The object gets its
/// values after `body.scale`, and the rows get them as they were set.
class SettingsReader final : public Fields {
 public:
  /// `overlays` is in order of falling priority. Any group that `new_key` names is treated as existing.
  SettingsReader(const Settings& settings, std::string prefix, std::vector<std::string> overlays = {},
                 std::string new_key = {});

  std::unique_ptr<CoreSettings> core();
  std::unique_ptr<MovementModel> movement();
  /// The result is null if the ability's type is unknown.
  std::unique_ptr<Ability> ability(const std::string& name);

  [[nodiscard]] std::vector<Setting>& rows() { return rows_; }
  /// The error for the first stored value that is invalid, which can happen after a change of `type`.
  [[nodiscard]] const Status& status() const { return status_; }

 private:
  Value visit(Setting setting) override;
  [[nodiscard]] Value scaled(const Setting& setting);
  std::vector<std::string> group_names(const std::string& prefix) override;

  const Settings* settings_;
  double scale_ = 1;
  std::vector<std::string> overlays_;
  std::string new_key_;
  std::vector<Setting> rows_;
  Status status_;
};

/// Null when the key was not set.
const Value* value_at(const Settings& settings, std::string_view key);
/// The NAME of each `prefix`NAME that was set, in the order of first mention.
std::vector<std::string> names_under(const Settings& settings, std::string_view prefix);
/// The name of the ability's kind: its `type`, or else its own name.
std::string kind_of(const Settings& settings, const std::string& ability);

/// The prefix that all keys of this key's section share. The core's is empty.
std::string section_of(std::string_view key);
/// The settings of one section. The list is empty for an ability of unknown type.
std::vector<Setting> section_rows(const Settings& settings, const std::string& section,
                                  const std::string& new_key = {});

Setting* row_at(std::vector<Setting>& rows, const std::string& key);

/// Finds the rows of many keys. To list a section's rows takes long, and its keys mostly come together, so
/// the rows of the latest section are kept.
class RowCache {
 public:
  /// The key must be in lower case. Null if its section has no such row, as when an overlay replaces a key.
  const Setting* find(const Settings& settings, const std::string& key);

 private:
  std::vector<Setting> rows_;
};

template <class Base>
std::vector<std::string> kind_names(const std::vector<Kind<Base>>& kinds) {
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (const Kind<Base>& kind : kinds) {
    names.push_back(kind.name);
  }
  return names;
}

}  // namespace surefoot::detail
