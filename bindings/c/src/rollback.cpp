#include "stored.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace surefoot::c {

sf_status hand_over(ByteView made, void* bytes, uint32_t capacity, uint32_t* out_size) {
  *out_size = count_of(made.size());
  if (bytes == nullptr || capacity < made.size()) {
    return fail(SF_ERROR_CAPACITY, "the buffer needs " + std::to_string(made.size()) + " bytes");
  }
  std::memcpy(bytes, made.data(), made.size());
  return SF_OK;
}

}  // namespace surefoot::c

sf_status sf_character_hash(const sf_character* character, uint64_t* out) {
  SF_REQUIRE(character, out);
  *out = hash(character->get().state());
  return SF_OK;
}

sf_status sf_blueprint_fingerprint(const sf_blueprint* blueprint, uint64_t* out) {
  SF_REQUIRE(blueprint, out);
  *out = fingerprint(blueprint->blueprint);
  return SF_OK;
}

sf_status sf_character_write(const sf_character* character, void* bytes, uint32_t capacity,
                             uint32_t* out_size) {
  SF_REQUIRE(character, out_size);
  return hand_over(write_snapshot(character->get()), bytes, capacity, out_size);
}

sf_status sf_character_write_compact(const sf_character* character, void* bytes, uint32_t capacity,
                                     uint32_t* out_size) {
  SF_REQUIRE(character, out_size);
  return hand_over(write_snapshot(character->get(), SnapshotForm::compact), bytes, capacity, out_size);
}

sf_status sf_character_read(sf_character* character, const void* bytes, uint32_t size) {
  SF_REQUIRE(character);
  const Result<CharacterState> state = read_snapshot(view_of(bytes, size), character->get().blueprint());
  if (!state) {
    return fail(SF_ERROR_DATA, state.error().message);
  }
  character->get().restore(*state);
  return SF_OK;
}

sf_status sf_world_write_movers(const sf_world* world, void* bytes, uint32_t capacity, uint32_t* out_size) {
  SF_REQUIRE(world, out_size);
  std::vector<MoverState> movers;
  world->own.save_movers(movers);
  return hand_over(write_movers(movers), bytes, capacity, out_size);
}

sf_status sf_world_read_movers(sf_world* world, const void* bytes, uint32_t size) {
  SF_REQUIRE(world);
  const auto movers = read_movers(view_of(bytes, size));
  return report(movers ? world->own.restore_movers(*movers) : movers.error(), SF_ERROR_DATA);
}
