#include "crowd.hpp"

#include "stored.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_crowd_checkpoint {  // NOLINT(readability-identifier-naming): the C header gives the name.
  CrowdCheckpoint saved;
  bool is_filled = false;
};

sf_status sf_crowd_create(uint32_t threads, sf_crowd** out) {
  SF_REQUIRE(out);
  SF_ARGUMENT(threads <= ThreadPool::max_threads, "the most threads is 256");
  *out = new sf_crowd{threads};
  return SF_OK;
}

void sf_crowd_destroy(sf_crowd* crowd) { delete crowd; }

sf_status sf_crowd_settings_get(const sf_crowd* crowd, sf_crowd_settings* out) {
  SF_REQUIRE(crowd, out);
  const CrowdSettings& settings = crowd->crowd.settings();
  return write(out, {.stand_on_heads = to_bool(settings.stand_on_heads),
                     .separation_speed = settings.separation_speed});
}

sf_status sf_crowd_settings_set(sf_crowd* crowd, const sf_crowd_settings* settings) {
  SF_REQUIRE(crowd, settings);
  CrowdSettings changed = crowd->crowd.settings();
  changed.stand_on_heads = settings->stand_on_heads != 0;
  changed.separation_speed = settings->separation_speed;
  return report(crowd->crowd.configure(changed), SF_ERROR_SETTING);
}

sf_status sf_crowd_set_jobs(sf_crowd* crowd, sf_run_jobs run, void* user) {
  SF_REQUIRE(crowd);
  crowd->host_jobs.function = run;
  crowd->host_jobs.user = user;
  return SF_OK;
}

sf_status sf_crowd_add(sf_crowd* crowd, const sf_character* character, uint32_t id, sf_name layer,
                       uint32_t* out_id) {
  SF_REQUIRE(crowd, character);
  const Character* first_before = crowd->crowd.characters().data();
  const Result<ColliderId> added =
      crowd->crowd.add(character->copy(), {id, layer != 0 ? Name::from_hash(layer) : default_layer});
  if (!added) {
    return fail(SF_ERROR_ARGUMENT, added.error().message);
  }
  if (crowd->crowd.characters().data() != first_before) {
    crowd->follow_members();
  }
  if (out_id != nullptr) {
    *out_id = *added;
  }
  return SF_OK;
}

sf_status sf_crowd_remove(sf_crowd* crowd, uint32_t id) {
  SF_REQUIRE(crowd);
  SF_TRY(report(crowd->crowd.remove(id), SF_ERROR_NOT_FOUND));
  crowd->handles.erase(id);
  crowd->follow_members();
  return SF_OK;
}

uint32_t sf_crowd_count(const sf_crowd* crowd) {
  return crowd != nullptr ? count_of(crowd->crowd.size()) : 0;
}

uint32_t sf_crowd_id(const sf_crowd* crowd, uint32_t index) {
  return index < sf_crowd_count(crowd) ? crowd->crowd.ids()[index] : no_collider;
}

sf_character* sf_crowd_character(sf_crowd* crowd, uint32_t id) {
  Character* member = crowd != nullptr ? crowd->crowd.character(id) : nullptr;
  return member != nullptr ? &crowd->handles.try_emplace(id, member).first->second : nullptr;
}

sf_status sf_crowd_set_input(sf_crowd* crowd, uint32_t id, const sf_input* input) {
  SF_REQUIRE(crowd);
  SF_OPTIONAL(input);
  Input taken;
  SF_TRY(from_c(input, taken));
  Input* kept = crowd->crowd.input(id);
  if (kept == nullptr) {
    return no_member(id);
  }
  *kept = taken;
  return SF_OK;
}

sf_status sf_crowd_step(sf_crowd* crowd, const sf_world* world, double dt) {
  SF_REQUIRE(crowd, world);
  SF_ARGUMENT(dt >= 0 && dt <= 3600, "dt must be from 0 to 3600 seconds");
  for (auto& [id, handle] : crowd->handles) {
    handle.forget_drawings();
  }
  JobSystem* jobs = &crowd->pool;
  crowd->crowd.step(world->source(), dt, crowd->host_jobs.function != nullptr ? &crowd->host_jobs : jobs);
  return SF_OK;
}

sf_status sf_crowd_poses(const sf_crowd* crowd, double fraction, sf_pose* poses, uint32_t capacity) {
  SF_REQUIRE(crowd, poses);
  SF_ARGUMENT(usable(fraction), "the fraction must be finite");
  if (capacity < crowd->crowd.size()) {
    return fail(SF_ERROR_CAPACITY,
                "the buffer needs room for " + std::to_string(crowd->crowd.size()) + " poses");
  }
  for (const Character& member : crowd->crowd.characters()) {
    *poses++ = to_c(member.pose_at(fraction));
  }
  return SF_OK;
}

sf_status sf_crowd_hash(const sf_crowd* crowd, uint64_t* out) {
  SF_REQUIRE(crowd, out);
  *out = crowd->crowd.hash();
  return SF_OK;
}

sf_status sf_crowd_write(const sf_crowd* crowd, void* bytes, uint32_t capacity, uint32_t* out_size) {
  SF_REQUIRE(crowd, out_size);
  return hand_over(write_snapshot(crowd->crowd), bytes, capacity, out_size);
}

sf_status sf_crowd_write_compact(const sf_crowd* crowd, void* bytes, uint32_t capacity, uint32_t* out_size) {
  SF_REQUIRE(crowd, out_size);
  return hand_over(write_snapshot(crowd->crowd, SnapshotForm::compact), bytes, capacity, out_size);
}

sf_status sf_crowd_read(sf_crowd* crowd, const void* bytes, uint32_t size) {
  SF_REQUIRE(crowd);
  const Result<CrowdState> state = read_snapshot(view_of(bytes, size), crowd->crowd);
  return report(state ? crowd->crowd.restore(*state) : state.error(), SF_ERROR_DATA);
}

sf_status sf_crowd_checkpoint_create(sf_crowd_checkpoint** out) {
  SF_REQUIRE(out);
  *out = new sf_crowd_checkpoint{};
  return SF_OK;
}

void sf_crowd_checkpoint_destroy(sf_crowd_checkpoint* checkpoint) { delete checkpoint; }

sf_status sf_crowd_save(const sf_crowd* crowd, sf_crowd_checkpoint* checkpoint) {
  SF_REQUIRE(crowd, checkpoint);
  crowd->crowd.save(checkpoint->saved);
  checkpoint->is_filled = true;
  return SF_OK;
}

sf_status sf_crowd_restore(sf_crowd* crowd, const sf_crowd_checkpoint* checkpoint) {
  SF_REQUIRE(crowd, checkpoint);
  SF_ARGUMENT(checkpoint->is_filled, "nothing has been saved in the checkpoint");
  crowd->crowd.restore(checkpoint->saved);
  std::erase_if(crowd->handles, [crowd](const auto& entry) { return !crowd->crowd.index_of(entry.first); });
  crowd->follow_members();
  // A saved character may point to drawings that are gone.
  for (Character& member : crowd->crowd.characters()) {
    member.set_debug(nullptr);
  }
  for (auto& [id, handle] : crowd->handles) {
    handle.get().set_debug(handle.drawings ? &handle.drawings->sink : nullptr);
  }
  return SF_OK;
}
