#pragma once

#include <gtest/gtest.h>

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
