#include "surefoot/prediction.hpp"

#include "crowd.hpp"
#include "stored.hpp"
#include "surefoot/network_input.hpp"

using namespace surefoot;
using namespace surefoot::c;

// NOLINTBEGIN(readability-identifier-naming): the C header gives these names.
struct sf_predictor {
  Predictor predictor;
  /// It is only ever handed out as const.
  sf_character lent{const_cast<Character*>(&predictor.character())};
};

struct sf_input_queue {
  InputQueue queue;
};
// NOLINTEND(readability-identifier-naming)

namespace {

/// Gives a Predictor the world of a past tick.
struct Rewinder {
  const sf_world& world;
  sf_rewind rewind;
  void* user;

  const GeometrySource& operator()(std::uint32_t tick) const {
    if (rewind != nullptr) {
      rewind(user, tick);
    }
    return world.source();
  }
};

/// A predictor keeps a copy of the crowd, and that copy must not draw into handles that may be destroyed. The
/// result is empty if no member draws.
std::optional<Crowd> without_drawings(const sf_crowd& crowd) {
  const auto draws = [](const auto& entry) { return entry.second.drawings != nullptr; };
  if (std::none_of(crowd.handles.begin(), crowd.handles.end(), draws)) {
    return std::nullopt;
  }
  Crowd copy = crowd.crowd;
  for (Character& member : copy.characters()) {
    member.set_debug(nullptr);
  }
  return copy;
}

sf_correction correction_to_c(const Correction& correction) {
  return {.outcome = static_cast<int32_t>(correction.outcome),
          .distance = correction.distance,
          .replayed = correction.replayed,
          .field = correction.field};
}

}  // namespace

sf_status sf_predictor_create(const sf_character* character, const sf_prediction* settings,
                              sf_predictor** out) {
  SF_REQUIRE(character, settings, out);
  const sf_prediction given = read(settings);
  SF_ARGUMENT(given.dt > 0 && given.dt <= 1, "dt must be above 0, and at most 1 second");
  SF_ARGUMENT(usable(given.smoothing) && usable(given.snap_distance) && given.snap_distance >= 0,
              "smoothing must be finite, and snap_distance 0 or more");
  SF_ARGUMENT(usable(given.spare_ticks) && given.spare_ticks >= 0,
              "spare_ticks must be finite, and 0 or more");
  PredictionSettings chosen;
  chosen.spare_ticks = given.spare_ticks != 0 ? given.spare_ticks : chosen.spare_ticks;
  chosen.history = given.history != 0 ? given.history : chosen.history;
  chosen.smoothing = given.smoothing != 0 ? std::max(given.smoothing, 0.0) : chosen.smoothing;
  chosen.snap_distance = given.snap_distance != 0 ? given.snap_distance : chosen.snap_distance;
  *out = new sf_predictor{Predictor{character->copy(), given.dt, given.first_tick, chosen}};
  return SF_OK;
}

void sf_predictor_destroy(sf_predictor* predictor) { delete predictor; }

const sf_character* sf_predictor_character(const sf_predictor* predictor) {
  return predictor != nullptr ? &predictor->lent : nullptr;
}

uint32_t sf_predictor_next_tick(const sf_predictor* predictor) {
  return predictor != nullptr ? predictor->predictor.next_tick() : 0;
}

sf_status sf_predictor_step(sf_predictor* predictor, const sf_world* world, const sf_input* input) {
  SF_REQUIRE(predictor, world);
  SF_OPTIONAL(input);
  Input taken;
  SF_TRY(from_c(input, taken));
  predictor->predictor.step(world->source(), taken, world->own);
  return SF_OK;
}

sf_status sf_predictor_reconcile(sf_predictor* predictor, sf_world* world, uint32_t tick,
                                 const void* snapshot, uint32_t size, sf_rewind rewind, void* user,
                                 sf_correction* out) {
  SF_REQUIRE(predictor, world);
  SF_OPTIONAL(out);
  Predictor& own = predictor->predictor;
  const Result<CharacterState> state = read_snapshot(view_of(snapshot, size), own.blueprint_at(tick));
  if (!state) {
    return fail(SF_ERROR_DATA, state.error().message);
  }
  const Rewinder world_at{*world, rewind, user};
  return write(out, correction_to_c(own.reconcile(tick, *state, std::cref(world_at), world->own)));
}

sf_status sf_predictor_reconcile_crowd(sf_predictor* predictor, sf_world* world, uint32_t tick,
                                       const sf_crowd* crowd, uint32_t own, sf_rewind rewind, void* user,
                                       sf_correction* out) {
  SF_REQUIRE(predictor, world, crowd);
  SF_OPTIONAL(out);
  if (!crowd->crowd.index_of(own)) {
    return no_member(own);
  }
  const std::optional<Crowd> undrawn = without_drawings(*crowd);
  const Rewinder world_at{*world, rewind, user};
  return write(out, correction_to_c(predictor->predictor.reconcile(tick, undrawn ? *undrawn : crowd->crowd,
                                                                   own, std::cref(world_at), &world->own)));
}

sf_status sf_predictor_ignore(sf_predictor* predictor, uint32_t collider, sf_bool ignored) {
  SF_REQUIRE(predictor);
  return predictor->predictor.ignore(collider, ignored != 0)
             ? SF_OK
             : fail(SF_ERROR_CAPACITY, "the character ignores 8 colliders already");
}

sf_status sf_predictor_change(sf_predictor* predictor, const sf_world* world, const sf_blueprint* blueprint) {
  SF_REQUIRE(predictor, world, blueprint);
  predictor->predictor.change(world->source(), blueprint->blueprint);
  return SF_OK;
}

sf_status sf_predictor_steer_lead(sf_predictor* predictor, double margin) {
  SF_REQUIRE(predictor);
  SF_ARGUMENT(usable(margin), "the margin must be finite");
  predictor->predictor.steer_lead(margin);
  return SF_OK;
}

double sf_predictor_pace(const sf_predictor* predictor) {
  return predictor != nullptr ? predictor->predictor.pace() : 1;
}

sf_status sf_predictor_write_inputs(const sf_predictor* predictor, uint32_t most, void* bytes,
                                    uint32_t capacity, uint32_t* out_size) {
  SF_REQUIRE(predictor, out_size);
  return hand_over(write_inputs(predictor->predictor.unconfirmed(most)), bytes, capacity, out_size);
}

sf_status sf_predictor_pose(const sf_predictor* predictor, double fraction, sf_pose* out) {
  SF_REQUIRE(predictor, out);
  SF_ARGUMENT(usable(fraction), "the fraction must be finite");
  *out = to_c(predictor->predictor.pose_at(fraction));
  return SF_OK;
}

sf_status sf_predictor_mount(const sf_predictor* predictor, double fraction, sf_character* mount,
                             sf_pose* out_pose) {
  SF_REQUIRE(predictor, mount, out_pose);
  SF_ARGUMENT(usable(fraction), "the fraction must be finite");
  const Character* predicted = predictor->predictor.mount();
  if (predicted == nullptr) {
    return fail(SF_ERROR_NOT_FOUND, "the predicted character has no mount");
  }
  SF_ARGUMENT(&predicted->blueprint().compiled() == &mount->get().blueprint().compiled(),
              "the character to copy into must have the mount's blueprint");
  mount->get() = *predicted;
  mount->get().set_debug(mount->drawings ? &mount->drawings->sink : nullptr);
  *out_pose = to_c(predictor->predictor.mount_pose_at(fraction).value_or(Pose{}));
  return SF_OK;
}

sf_status sf_input_queue_create(uint32_t first_tick, uint32_t capacity, sf_input_queue** out) {
  SF_REQUIRE(out);
  SF_ARGUMENT(capacity >= 1 && capacity <= 65536, "the capacity must be from 1 to 65,536");
  *out = new sf_input_queue{InputQueue{first_tick, capacity}};
  return SF_OK;
}

void sf_input_queue_destroy(sf_input_queue* queue) { delete queue; }

sf_status sf_input_queue_read(sf_input_queue* queue, const void* bytes, uint32_t size) {
  SF_REQUIRE(queue);
  const Result<InputRun> run = read_inputs(view_of(bytes, size));
  if (!run) {
    return fail(SF_ERROR_DATA, run.error().message);
  }
  queue->queue.add(*run);
  return SF_OK;
}

sf_bool sf_input_queue_ready(const sf_input_queue* queue) {
  return to_bool(queue != nullptr && queue->queue.ready());
}

uint32_t sf_input_queue_next_tick(const sf_input_queue* queue) {
  return queue != nullptr ? queue->queue.next_tick() : 0;
}

sf_status sf_input_queue_take(sf_input_queue* queue, sf_input* out) {
  SF_REQUIRE(queue, out);
  return write(out, to_c(queue->queue.take()));
}

uint32_t sf_input_queue_missed(const sf_input_queue* queue) {
  return queue != nullptr ? queue->queue.missed() : 0;
}

int32_t sf_input_queue_margin(const sf_input_queue* queue) {
  return queue != nullptr ? queue->queue.margin() : 0;
}

sf_status sf_input_quantize(sf_input* input) {
  SF_REQUIRE(input);
  Input taken;
  SF_TRY(from_c(input, taken));
  return write(input, to_c(quantized(taken)));
}

sf_status sf_input_make_safe(sf_input* input, const sf_input_policy* policy) {
  SF_REQUIRE(input);
  SF_OPTIONAL(policy);
  const sf_input_policy given = read(policy);
  SF_ARGUMENT(given.max_root_motion >= 0, "max_root_motion must be 0 or more");
  SF_ARGUMENT(usable(given.min_end_cap_height) && given.min_end_cap_height <= given.max_end_cap_height,
              "min_end_cap_height must be finite, and at most max_end_cap_height");
  // A client can send any number as an enum, and that must not leave the rest of its input unchecked.
  sf_input known = read(input);
  for (std::size_t i = 0; i < std::size(known.requests); ++i) {
    if (!is_action(known.requests[i].action) || !is_stat(known.details[i].stat) ||
        !is_blend(known.details[i].blend)) {
      known.requests[i] = {};
    }
  }
  Input taken;
  SF_TRY(from_c(&known, taken));
  return write(input, to_c(made_safe(taken, {names_from_c(given.requests),
                                             given.request_details != 0,
                                             given.max_root_motion,
                                             {given.min_end_cap_height, given.max_end_cap_height}})));
}
