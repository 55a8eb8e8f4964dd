#include "handles.hpp"
#include "surefoot/presets.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_table {  // NOLINT(readability-identifier-naming): the C header gives the name.
  struct Row {
    Setting setting;
    std::string allowed;
    Value choices;
  };
  std::vector<Row> rows;
};

namespace {

const sf_value* lend(const Value& value) { return reinterpret_cast<const sf_value*>(&value); }

const Value& value_of(const sf_value* value) {
  static const Value none;
  return value != nullptr ? *reinterpret_cast<const Value*>(value) : none;
}

const std::vector<std::string>& preset_names() {
  static const std::vector<std::string> names = presets::names();
  return names;
}

sf_status set(sf_settings* settings, const char* key, const Value& value) {
  const Status status = settings->settings.set(key, value);
  return report(status, status || settings->settings.find(key) ? SF_ERROR_SETTING : SF_ERROR_NOT_FOUND);
}

sf_table* make_table(const std::vector<Setting>& settings) {
  auto* table = new sf_table;
  table->rows.reserve(settings.size());
  for (const Setting& setting : settings) {
    table->rows.push_back(
        {setting, setting.allowed(), std::vector<Value>(setting.choices.begin(), setting.choices.end())});
  }
  return table;
}

std::span<const std::string> list_of(const sf_blueprint* blueprint, int32_t list) {
  switch (blueprint != nullptr ? list : -1) {
    case SF_LIST_ABILITIES:
      return blueprint->blueprint.abilities();
    case SF_LIST_OVERLAYS:
      return blueprint->blueprint.overlays();
    case SF_LIST_BUTTONS:
      return blueprint->blueprint.buttons();
    default:
      return {};
  }
}

}  // namespace

uint32_t sf_preset_count() { return count_of(preset_names().size()); }

const char* sf_preset_name(uint32_t index) {
  return index < preset_names().size() ? preset_names()[index].c_str() : nullptr;
}

sf_status sf_settings_create(const char* preset, sf_settings** out) {
  SF_REQUIRE(out);
  Result<Settings> found = preset != nullptr ? presets::find(preset) : Settings{};
  if (!found) {
    return fail(SF_ERROR_NOT_FOUND, found.error().message);
  }
  *out = new sf_settings{*std::move(found)};
  return SF_OK;
}

sf_status sf_settings_copy(const sf_settings* settings, sf_settings** out) {
  SF_REQUIRE(settings, out);
  *out = new sf_settings{*settings};
  return SF_OK;
}

void sf_settings_destroy(sf_settings* settings) { delete settings; }

sf_status sf_settings_set_flag(sf_settings* settings, const char* key, sf_bool flag) {
  SF_REQUIRE(settings, key);
  return set(settings, key, flag != 0);
}

sf_status sf_settings_set_number(sf_settings* settings, const char* key, double number) {
  SF_REQUIRE(settings, key);
  return set(settings, key, number);
}

sf_status sf_settings_set_text(sf_settings* settings, const char* key, const char* text) {
  SF_REQUIRE(settings, key, text);
  return set(settings, key, text);
}

sf_status sf_settings_set_texts(sf_settings* settings, const char* key, const char* const* texts,
                                uint32_t count) {
  SF_REQUIRE(settings, key);
  SF_ARGUMENT(count == 0 || (texts != nullptr && std::find(texts, texts + count, nullptr) == texts + count),
              "a text is null");
  return set(settings, key, std::vector<Value>(texts, texts + count));
}

sf_status sf_settings_set_numbers(sf_settings* settings, const char* key, const double* numbers,
                                  uint32_t count, uint32_t width) {
  SF_REQUIRE(settings, key);
  SF_ARGUMENT(numbers != nullptr || count == 0, "numbers is null");
  SF_ARGUMENT(width == 0 || count % width == 0, "the count is not a whole number of rows");
  std::vector<Value> items;
  for (uint32_t i = 0; i < count; i += std::max(width, 1U)) {
    items.push_back(width == 0 ? Value{numbers[i]} : std::vector<Value>(numbers + i, numbers + i + width));
  }
  return set(settings, key, std::move(items));
}

sf_status sf_settings_add(sf_settings* settings, const char* group) {
  SF_REQUIRE(settings, group);
  return report(settings->settings.add(group), SF_ERROR_SETTING);
}

sf_status sf_settings_remove(sf_settings* settings, const char* key) {
  SF_REQUIRE(settings, key);
  return settings->settings.remove(key)
             ? SF_OK
             : fail(SF_ERROR_NOT_FOUND, std::string{key} + ": nothing is set there");
}

int32_t sf_settings_order(const char* key) { return Settings::order_of(key != nullptr ? key : ""); }

sf_status sf_settings_get_number(const sf_settings* settings, const char* key, double* out) {
  SF_REQUIRE(settings, key, out);
  const Result<Value> value = settings->settings.get(key);
  if (!value) {
    return fail(SF_ERROR_NOT_FOUND, value.error().message);
  }
  if (value->kind() != Value::Kind::number && value->kind() != Value::Kind::flag) {
    return fail(SF_ERROR_SETTING, std::string{key} + ": " + to_string(*value) + " is not a number");
  }
  *out = sf_value_number(lend(*value));
  return SF_OK;
}

int32_t sf_value_kind(const sf_value* value) { return static_cast<int32_t>(value_of(value).kind()); }
double sf_value_number(const sf_value* value) {
  return value_of(value).flag() ? 1 : value_of(value).number();
}
const char* sf_value_text(const sf_value* value) { return value_of(value).text().c_str(); }
uint32_t sf_value_count(const sf_value* value) { return count_of(value_of(value).items().size()); }

const sf_value* sf_value_item(const sf_value* value, uint32_t index) {
  return index < sf_value_count(value) ? lend(value_of(value).items()[index]) : nullptr;
}

sf_status sf_settings_table(const sf_settings* settings, sf_table** out) {
  SF_REQUIRE(settings, out);
  *out = make_table(settings->settings.table());
  return SF_OK;
}

sf_status sf_settings_find(const sf_settings* settings, const char* key, sf_table** out) {
  SF_REQUIRE(settings, key, out);
  const Result<Setting> found = settings->settings.find(key);
  if (!found) {
    return fail(SF_ERROR_NOT_FOUND, found.error().message);
  }
  *out = make_table({*found});
  return SF_OK;
}

void sf_table_destroy(sf_table* table) { delete table; }
uint32_t sf_table_count(const sf_table* table) { return table != nullptr ? count_of(table->rows.size()) : 0; }

sf_status sf_table_row(const sf_table* table, uint32_t index, sf_setting* out) {
  SF_REQUIRE(table, out);
  if (index >= table->rows.size()) {
    return fail_index(__func__, index, table->rows.size());
  }
  const auto& [setting, allowed, choices] = table->rows[index];
  return write(out, {.type = static_cast<int32_t>(setting.type),
                     .min = setting.range.min,
                     .max = setting.range.max,
                     .length = count_of(setting.size),
                     .key = setting.key.c_str(),
                     .unit = setting.unit.c_str(),
                     .help = setting.help.c_str(),
                     .allowed = allowed.c_str(),
                     .choices = lend(choices),
                     .default_value = lend(setting.default_value),
                     .value = lend(setting.value)});
}

sf_status sf_blueprint_create(const sf_settings* settings, sf_blueprint** out) {
  SF_REQUIRE(settings, out);
  Result<Blueprint> compiled = settings->settings.compile();
  if (!compiled) {
    return fail(SF_ERROR_SETTING, compiled.error().message);
  }
  *out = new sf_blueprint{*std::move(compiled)};
  return SF_OK;
}

void sf_blueprint_destroy(sf_blueprint* blueprint) { delete blueprint; }

uint32_t sf_blueprint_count(const sf_blueprint* blueprint, int32_t list) {
  return count_of(list_of(blueprint, list).size());
}

const char* sf_blueprint_name(const sf_blueprint* blueprint, int32_t list, uint32_t index) {
  const std::span<const std::string> names = list_of(blueprint, list);
  return index < names.size() ? names[index].c_str() : nullptr;
}

const char* sf_blueprint_text(const sf_blueprint* blueprint, sf_name name) {
  // The view is of a whole string, so it ends in a zero.
  const std::string_view text = blueprint != nullptr ? blueprint->blueprint.text(Name::from_hash(name)) : "";
  return text.empty() ? "" : text.data();
}
