/* Presets, settings by name, the settings table, and compiled blueprints. */
#ifndef SUREFOOT_C_SETTINGS_H
#define SUREFOOT_C_SETTINGS_H

#include "surefoot/c/base.h"

SF_API uint32_t sf_preset_count(void);
/* Returns null if the index is out of range. */
SF_API const char* sf_preset_name(uint32_t index);

/* A null `preset` gives a character with no abilities. */
SF_API sf_status sf_settings_create(const char* preset, sf_settings** out);
SF_API sf_status sf_settings_copy(const sf_settings* settings, sf_settings** out);
SF_API void sf_settings_destroy(sf_settings* settings);

/* Keys are dotted, as in "abilities.jump.speed". */
SF_API sf_status sf_settings_set_flag(sf_settings* settings, const char* key, sf_bool flag);
SF_API sf_status sf_settings_set_number(sf_settings* settings, const char* key, double number);
SF_API sf_status sf_settings_set_text(sf_settings* settings, const char* key, const char* text);
SF_API sf_status sf_settings_set_texts(sf_settings* settings, const char* key, const char* const* texts,
                                       uint32_t count);
/* `count` numbers in all. A `width` of 0 is a plain list; 2 makes a curve's rows, and 5 a track's. */
SF_API sf_status sf_settings_set_numbers(sf_settings* settings, const char* key, const double* numbers,
                                         uint32_t count, uint32_t width);
/* Adds a group with its defaults, such as "abilities.quick_turn". */
SF_API sf_status sf_settings_add(sf_settings* settings, const char* group);
/* Returns a key to its default, or removes a group. SF_ERROR_NOT_FOUND when nothing was set there. */
SF_API sf_status sf_settings_remove(sf_settings* settings, const char* key);
/* Some keys must be set before others. To set many keys, first sort them by this number with a stable sort.
 * */
SF_API int32_t sf_settings_order(const char* key);
/* A flag is given as 0 or 1. For other kinds of value, use sf_settings_find. */
SF_API sf_status sf_settings_get_number(const sf_settings* settings, const char* key, double* out);

/* The value of a setting. It is valid as long as the table that it belongs to. */
typedef struct sf_value sf_value;
enum { SF_VALUE_NONE = 0, SF_VALUE_FLAG = 1, SF_VALUE_NUMBER = 2, SF_VALUE_TEXT = 3, SF_VALUE_LIST = 4 };

SF_API int32_t sf_value_kind(const sf_value* value);
/* A flag is given as 0 or 1. */
SF_API double sf_value_number(const sf_value* value);
SF_API const char* sf_value_text(const sf_value* value);
SF_API uint32_t sf_value_count(const sf_value* value);
/* Returns null if the index is out of range. */
SF_API const sf_value* sf_value_item(const sf_value* value, uint32_t index);

enum {
  SF_SETTING_FLAG = 0,
  SF_SETTING_NUMBER = 1,
  SF_SETTING_INTEGER = 2,
  SF_SETTING_OPTIONAL_NUMBER = 3, /* A number, or the word in `choices`. */
  SF_SETTING_CHOICE = 4,
  SF_SETTING_TEXT = 5,
  SF_SETTING_NAMES = 6,
  SF_SETTING_VECTOR = 7,
  SF_SETTING_CURVE = 8, /* A list of [t, value]. */
  SF_SETTING_TRACK = 9  /* "none", "host", or a list of [t, x, y, z, yaw]. */
};

/* One row of a table. Its pointers last as long as the table. */
typedef struct sf_setting {
  uint32_t size;
  int32_t type;
  double min, max;
  uint32_t length; /* A vector's length, or a list's limit on names. 0 is no limit. */
  uint32_t reserved;
  const char* key;
  const char* unit;
  const char* help;
  const char* allowed;     /* The allowed values, in words. */
  const sf_value* choices; /* A list of texts. */
  const sf_value* default_value;
  const sf_value* value;
} sf_setting;

/* A table is a copy, so later changes to the settings do not affect it. */
typedef struct sf_table sf_table;

/* Every setting that this character has. */
SF_API sf_status sf_settings_table(const sf_settings* settings, sf_table** out);
/* A table of one row, for any key that can be set. */
SF_API sf_status sf_settings_find(const sf_settings* settings, const char* key, sf_table** out);
SF_API void sf_table_destroy(sf_table* table);
SF_API uint32_t sf_table_count(const sf_table* table);
SF_API sf_status sf_table_row(const sf_table* table, uint32_t index, sf_setting* out);

/* Checks the settings against each other. Any number of characters, on any threads, can share the result. */
SF_API sf_status sf_blueprint_create(const sf_settings* settings, sf_blueprint** out);
SF_API void sf_blueprint_destroy(sf_blueprint* blueprint);

enum { SF_LIST_ABILITIES = 0, SF_LIST_OVERLAYS = 1, SF_LIST_BUTTONS = 2 };

/* A name's index is its bit in the masks of sf_body. The texts are valid as long as the blueprint. */
SF_API uint32_t sf_blueprint_count(const sf_blueprint* blueprint, int32_t list);
/* Returns null if the index is out of range. */
SF_API const char* sf_blueprint_name(const sf_blueprint* blueprint, int32_t list, uint32_t index);
/* The text of a name that the settings use, such as the name in an event. It is empty for any other name. */
SF_API const char* sf_blueprint_text(const sf_blueprint* blueprint, sf_name name);

#endif
