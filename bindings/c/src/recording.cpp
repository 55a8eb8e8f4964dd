#include "surefoot/recording.hpp"

#include "stored.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_recorder {  // NOLINT(readability-identifier-naming): the C header gives the name.
  Recorder recorder;
};

sf_status sf_recorder_create(const sf_character* character, const sf_world* world, sf_recorder** out) {
  SF_REQUIRE(character, world, out);
  SF_ARGUMENT(world->host.gather == nullptr, "geometry from a source cannot be recorded");
  *out = new sf_recorder{Recorder{character->get(), world->own}};
  return SF_OK;
}

void sf_recorder_destroy(sf_recorder* recorder) { delete recorder; }

sf_status sf_recorder_step(sf_recorder* recorder, sf_character* character, const sf_world* world,
                           const sf_input* input, double dt) {
  SF_REQUIRE(recorder, character, world);
  SF_OPTIONAL(input);
  SF_ARGUMENT(world->host.gather == nullptr, "geometry from a source cannot be recorded");
  Input taken;
  SF_TRY(from_c(input, taken));
  const CharacterState before = character->get().state();
  SF_TRY(sf_character_step(character, world, input, dt));
  recorder->recorder.add(before, world->own, taken, dt, character->get());
  return SF_OK;
}

sf_status sf_recorder_write(const sf_recorder* recorder, void* bytes, uint32_t capacity, uint32_t* out_size) {
  SF_REQUIRE(recorder, out_size);
  const Result<Bytes> made = recorder->recorder.bytes();
  return made ? hand_over(*made, bytes, capacity, out_size) : fail(SF_ERROR_DATA, made.error().message);
}

sf_status sf_replay(const void* bytes, uint32_t size, const sf_settings* kinds, sf_replay_report* out) {
  SF_REQUIRE(out);
  const Result<ReplayReport> done =
      replay(view_of(bytes, size), {kinds != nullptr ? kinds->settings : Settings{}});
  if (!done) {
    return fail(SF_ERROR_DATA, done.error().message);
  }
  const Difference difference = done->difference.value_or(Difference{});
  sf_replay_report whole{.ticks = count_of(done->ticks),
                         .recorded = difference.recorded,
                         .replayed = difference.replayed,
                         .differing_tick = count_of(difference.tick)};
  difference.field.copy(whole.field, sizeof whole.field - 1);
  return write(out, whole);
}
