#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "surefoot.h"

#define OK(call) ASSERT_EQ(call, SF_OK) << sf_last_error()
#define FAILS(call, code, words) \
  EXPECT_EQ(call, code);         \
  EXPECT_NE(std::string{sf_last_error()}.find(words), std::string::npos) << sf_last_error()

namespace surefoot::test {

using CBytes = std::vector<std::uint8_t>;

template <class Struct>
Struct sized(Struct made = {}) {
  made.size = sizeof made;
  return made;
}

/// A struct as a program built for the first release has it. The bytes after `size` belong to something else,
/// so they are filled with a value that the library must neither read nor change.
template <class Struct>
Struct of_first_release(Struct made, std::size_t size) {
  made.size = static_cast<std::uint32_t>(size);
  std::memset(reinterpret_cast<char*>(&made) + size, 0x5a, sizeof made - size);
  return made;
}

template <class Struct>
bool has_untouched_tail(const Struct& made) {
  const std::string tail{reinterpret_cast<const char*>(&made) + made.size, sizeof made - made.size};
  return !tail.empty() && tail == std::string(tail.size(), 0x5a);
}

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

/// Calls an sf_*_create function, and owns the result.
template <class Handle, class Create, class... Arguments>
Owned<Handle> created(Create create, void (*destroy)(Handle*), Arguments... arguments) {
  Handle* handle = nullptr;
  EXPECT_EQ(create(arguments..., &handle), SF_OK) << sf_last_error();
  return {handle, destroy};
}

/// The address of a temporary, which lasts for the call.
inline const sf_vec3* at(const sf_vec3& v) { return &v; }

/// Asks for the size, and then for the bytes.
template <class Write, class... First>
CBytes written(Write write, First... first) {
  std::uint32_t size = 0;
  EXPECT_EQ(write(first..., nullptr, 0, &size), SF_ERROR_CAPACITY);
  CBytes bytes(size);
  EXPECT_EQ(write(first..., bytes.data(), size, &size), SF_OK);
  return bytes;
}

inline std::uint32_t size_of(const CBytes& bytes) { return static_cast<std::uint32_t>(bytes.size()); }

/// A floor with id 0, and the default character's settings.
class CApi : public testing::Test {
 protected:
  static constexpr double dt = 1.0 / 60;

  void SetUp() override {
    OK(sf_world_create(&world));
    OK(sf_world_add_box(world, at({-50, -1, -50}), at({50, 0, 50}), nullptr, nullptr));
    OK(sf_settings_create("default", &settings));
  }

  void TearDown() override {
    // The blueprint goes first, since any order is allowed.
    sf_blueprint_destroy(blueprint);
    sf_settings_destroy(settings);
    sf_world_destroy(world);
    sf_character_destroy(hero);
  }

  void spawn(sf_vec3 feet = {}) {
    OK(sf_blueprint_create(settings, &blueprint));
    OK(sf_character_create(blueprint, &feet, 0, &hero));
  }

  void tick(int count = 1) {
    for (int i = 0; i < count; ++i) {
      OK(sf_character_step(hero, world, &input, dt));
    }
  }

  void press(const char* button) {
    input.buttons[5] = sf_name_of(button);
    tick();
    input.buttons[5] = 0;
  }

  /// Makes a request of the hero, and returns the reason for a refusal.
  std::int32_t ask(std::int32_t action, const char* target, const sf_request_details& details = {}) {
    auto refusal = sized<sf_refusal>();
    EXPECT_EQ(sf_character_request_with(hero, world, action, target, &details, nullptr, &refusal), SF_OK)
        << sf_last_error();
    return refusal.reason;
  }

  /// Starts a tick of the world, in which a collider moves to a position.
  void slide(std::uint32_t id, sf_vec3 position) {
    const sf_pose to{position, {}};
    OK(sf_world_begin_tick(world));
    OK(sf_world_move(world, id, nullptr, &to));
  }

  void add_box(std::uint32_t id, sf_vec3 min, sf_vec3 max) {
    const sf_collider solid = collider(id);
    OK(sf_world_add_box(world, &min, &max, &solid, nullptr));
  }

  void add_zone(std::uint32_t id, const char* kind, sf_vec3 min, sf_vec3 max) {
    sf_collider zone = collider(id);
    zone.flags = SF_COLLIDER_TRIGGER;
    zone.zone = sf_name_of(kind);
    OK(sf_world_add_box(world, &min, &max, &zone, nullptr));
  }

  /// Adds a kind, and one ability of that kind which only a request starts.
  void add_ability(const sf_ability_kind& kind, double priority = 99) {
    const std::string group = std::string{"abilities."} + kind.name;
    OK(sf_settings_add_kind(settings, &kind));
    OK(sf_settings_set_text(settings, (group + ".start").c_str(), "manual"));
    OK(sf_settings_set_number(settings, (group + ".priority").c_str(), priority));
  }

  static sf_body body_of(const sf_character* character) {
    auto out = sized<sf_body>();
    EXPECT_EQ(sf_character_body(character, &out), SF_OK);
    return out;
  }
  [[nodiscard]] sf_body body() const { return body_of(hero); }

  static std::uint64_t hash_of(const sf_character* character) {
    std::uint64_t hash = 0;
    EXPECT_EQ(sf_character_hash(character, &hash), SF_OK);
    return hash;
  }

  /// The last tick's first of a type. Its size is 0 if there was none.
  [[nodiscard]] sf_event event(std::int32_t type) const {
    auto found = sized<sf_event>();
    for (std::uint32_t i = 0; sf_character_event(hero, i, &found) == SF_OK; ++i) {
      if (found.type == type) {
        return found;
      }
    }
    return {};
  }

  static sf_collider collider(std::uint32_t id) {
    sf_collider made;
    EXPECT_EQ(sf_collider_init(&made, sizeof made), SF_OK);
    made.id = id;
    return made;
  }

  sf_world* world = nullptr;
  sf_settings* settings = nullptr;
  sf_blueprint* blueprint = nullptr;
  sf_character* hero = nullptr;
  sf_input input = sized<sf_input>();
};

}  // namespace surefoot::test
