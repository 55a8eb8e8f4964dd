#pragma once

#include <unordered_map>

#include "glue/instance.hpp"
#include "settings/recipe.hpp"
#include "surefoot/blueprint.hpp"

namespace surefoot::godot {

/// SurefootSettings. Its methods are described where `register_class` declares them.
class SettingsResource final : public Instance {
 public:
  static void register_class();

  /// The compiled settings. It is empty if they have a problem, which is logged once.
  const std::optional<Blueprint>& blueprint();
  /// It changes with each edit.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  std::vector<std::string> problems();

  std::vector<Property> list_properties() override;
  bool set_property(const Variant& name, const Variant& value) override;
  std::optional<Variant> get_property(const Variant& name) override;
  std::optional<Variant> default_of_property(const Variant& name) override;

 private:
  /// What the recipe gives. It is built when it is first needed, so the stored properties can load in any
  /// order.
  struct Built {
    std::vector<AbilityKind> kinds;
    Settings base;
    Settings settings;
    std::vector<Setting> table;
    std::unordered_map<std::string, std::size_t> rows_by_property;
    std::vector<std::string> problems;
    std::optional<Blueprint> blueprint;
    bool is_reported = false;
  };

  Built& built();
  /// Call it after each edit. `reshapes` says that the list of properties may have changed too.
  void changed(bool reshapes);
  bool refuse(const Error& error) const;
  void drop_stale_lines();

  [[nodiscard]] std::string preset() const { return recipe_.preset; }
  void set_preset(const std::string& preset);
  [[nodiscard]] std::vector<std::string> changes() const { return recipe_.changes; }
  void set_changes(const std::vector<std::string>& changes);
  [[nodiscard]] std::vector<std::string> removed() const { return recipe_.removed; }
  void set_removed(const std::vector<std::string>& removed);
  [[nodiscard]] Array script_abilities() const;
  void set_script_abilities(const Array& abilities);

  bool set_setting(const std::string& key, const Variant& value);
  Variant get_setting(const std::string& key);
  Dictionary describe_setting(const std::string& key);
  std::vector<std::string> keys();
  std::vector<std::string> groups() { return groups_of(built().table); }
  Dictionary ability_kinds();
  bool add_ability(const std::string& name, const std::string& kind);
  bool add_group(const std::string& group);
  bool remove(const std::string& key);
  bool load_file(const std::string& path);
  bool save_file(const std::string& path);

  Recipe recipe_;
  std::vector<Variant> abilities_;
  std::optional<Built> built_;
  std::uint64_t revision_ = 1;
};

/// In a method's signature, a SurefootSettings or null.
struct SettingsValue : Variant {
  static constexpr Type declared_type = types::object;
  static constexpr const char* declared_class = "SurefootSettings";
  explicit SettingsValue(Variant value = {}) : Variant{std::move(value)} {}
};

}  // namespace surefoot::godot
