#include "surefoot/presentation/rig.hpp"

#include "body_pose.hpp"
#include "surefoot/presentation/inertializer.hpp"

using namespace surefoot;
using namespace surefoot::c;

// NOLINTBEGIN(readability-identifier-naming): the C header gives these names.
struct sf_skeleton {
  std::vector<presentation::Bone> bones;
};

struct sf_rig {
  presentation::Rig rig;
  /// Room for a game's own pose, so that a frame allocates nothing.
  std::vector<Pose> animated;
};

struct sf_inertializer {
  presentation::Inertializer inertializer;
  std::vector<Pose> pose;
};
// NOLINTEND(readability-identifier-naming)

static_assert(presentation::clip_role_count == SF_CLIP_DEATH + 1);

namespace {

bool is_role(std::int32_t role) { return role >= 0 && role <= SF_CLIP_DEATH; }

/// Returns false if a number is not finite.
bool read_transforms(const float* from, std::span<Pose> out) {
  for (Pose& pose : out) {
    pose = {{from[0], from[1], from[2]}, {from[3], from[4], from[5], from[6]}};
    if (!usable(to_c(pose))) {
      return false;
    }
    from += SF_TRANSFORM_FLOATS;
  }
  return true;
}

void write_transforms(std::span<const Pose> poses, float* out) {
  for (const auto& [p, q] : poses) {
    for (const double number : {p.x, p.y, p.z, q.x, q.y, q.z, q.w}) {
      *out++ = static_cast<float>(number);
    }
  }
}

}  // namespace

const char* sf_clip_role_name(int32_t role) {
  return is_role(role) ? to_string(static_cast<presentation::ClipRole>(role)) : nullptr;
}

sf_status sf_find_clip(const char* const* names, uint32_t count, int32_t role, int32_t* out) {
  SF_REQUIRE(out);
  SF_ARGUMENT(is_role(role), "the role must be one of SF_CLIP_*");
  SF_ARGUMENT(count == 0 || (names != nullptr && std::find(names, names + count, nullptr) == names + count),
              "a name is null");
  *out = presentation::find_clips(std::vector<std::string>(names, names + count))[role];
  return SF_OK;
}

sf_status sf_skeleton_create(sf_skeleton** out) {
  SF_REQUIRE(out);
  *out = new sf_skeleton;
  return SF_OK;
}

void sf_skeleton_destroy(sf_skeleton* skeleton) { delete skeleton; }

sf_status sf_skeleton_add_bone(sf_skeleton* skeleton, const char* name, int32_t parent, const sf_pose* rest,
                               double scale) {
  SF_REQUIRE(skeleton, name, rest);
  SF_ARGUMENT(usable(*rest) && scale > 0 && usable(scale),
              "the transform must be finite, and the scale above 0");
  skeleton->bones.push_back({name, parent, from_c(*rest), scale});
  return SF_OK;
}

sf_status sf_rig_create(const sf_skeleton* skeleton, double scale, sf_rig** out) {
  SF_REQUIRE(skeleton, out);
  Result<presentation::Rig> rig = presentation::Rig::create(skeleton->bones, {.scale = scale});
  if (!rig) {
    return fail(SF_ERROR_ARGUMENT, rig.error().message);
  }
  *out = new sf_rig{*std::move(rig), std::vector<Pose>(skeleton->bones.size())};
  return SF_OK;
}

sf_status sf_rig_copy(const sf_rig* rig, sf_rig** out) {
  SF_REQUIRE(rig, out);
  *out = new sf_rig{*rig};
  return SF_OK;
}

void sf_rig_destroy(sf_rig* rig) { delete rig; }

const char* sf_rig_missing_bone(const sf_rig* rig) {
  return rig != nullptr ? rig->rig.humanoid().missing() : nullptr;
}

sf_bool sf_rig_is_quadruped(const sf_rig* rig) { return to_bool(rig != nullptr && rig->rig.is_quadruped()); }

sf_status sf_rig_set_clip(sf_rig* rig, int32_t role, double duration, const float* transforms,
                          uint32_t frame_count) {
  SF_REQUIRE(rig, transforms);
  SF_ARGUMENT(is_role(role), "the role must be one of SF_CLIP_*");
  SF_ARGUMENT(frame_count >= 2 && frame_count <= presentation::Rig::max_clip_frames,
              "a clip needs from 2 to 4096 frames");
  std::vector<Pose> frames(rig->animated.size() * frame_count);
  SF_ARGUMENT(read_transforms(transforms, frames), "the transforms must be finite");
  return report(rig->rig.set_clip(static_cast<presentation::ClipRole>(role), duration, frames),
                SF_ERROR_ARGUMENT);
}

double sf_rig_clip_speed(const sf_rig* rig, int32_t role) {
  return rig != nullptr && is_role(role) ? rig->rig.clip_speed(static_cast<presentation::ClipRole>(role)) : 0;
}

sf_status sf_rig_update(sf_rig* rig, const sf_character* character, const sf_world* world, double dt,
                        double fraction, const float* animated, sf_body_pose* out) {
  SF_REQUIRE(rig, character, world);
  SF_OPTIONAL(out);
  SF_FRAME(dt, fraction);
  const std::span<Pose> given{rig->animated.data(), animated != nullptr ? rig->animated.size() : 0};
  SF_ARGUMENT(read_transforms(animated, given), "the transforms must be finite");
  return write(out, to_c(rig->rig.update(character->get(), world->source(), {dt, fraction}, given)));
}

sf_status sf_rig_cut(sf_rig* rig) {
  SF_REQUIRE(rig);
  rig->rig.cut();
  return SF_OK;
}

sf_status sf_rig_bones(const sf_rig* rig, float* transforms, uint32_t bone_count) {
  SF_REQUIRE(rig, transforms);
  if (bone_count < rig->animated.size()) {
    return fail(SF_ERROR_CAPACITY,
                "sf_rig_bones: the rig has " + std::to_string(rig->animated.size()) + " bones");
  }
  write_transforms(rig->rig.bones(), transforms);
  return SF_OK;
}

sf_status sf_rig_model(const sf_rig* rig, sf_pose* out_pose, double* out_scale) {
  SF_REQUIRE(rig, out_pose, out_scale);
  *out_pose = to_c(rig->rig.model_pose());
  *out_scale = rig->rig.model_scale();
  return SF_OK;
}

sf_status sf_rig_world_pose(const sf_rig* rig, uint32_t bone, sf_pose* out) {
  SF_REQUIRE(rig, out);
  if (bone >= rig->animated.size()) {
    return fail_index(__func__, bone, rig->animated.size());
  }
  *out = to_c(rig->rig.world_pose(static_cast<int>(bone)));
  return SF_OK;
}

sf_status sf_inertializer_create(uint32_t bone_count, sf_inertializer** out) {
  SF_REQUIRE(out);
  SF_ARGUMENT(bone_count <= presentation::Rig::max_bones, "there can be at most 4096 bones");
  *out = new sf_inertializer{presentation::Inertializer{bone_count}, std::vector<Pose>(bone_count)};
  return SF_OK;
}

void sf_inertializer_destroy(sf_inertializer* inertializer) { delete inertializer; }

sf_status sf_inertializer_transition(sf_inertializer* inertializer, double half_life) {
  SF_REQUIRE(inertializer);
  SF_ARGUMENT(half_life >= 0 && usable(half_life), "half_life must be finite, and 0 or more");
  inertializer->inertializer.transition(half_life);
  return SF_OK;
}

sf_status sf_inertializer_apply(sf_inertializer* inertializer, float* transforms, double dt) {
  SF_REQUIRE(inertializer, transforms);
  SF_ARGUMENT(dt >= 0 && usable(dt), "dt must be finite, and 0 or more");
  SF_ARGUMENT(read_transforms(transforms, inertializer->pose), "the transforms must be finite");
  inertializer->inertializer.apply(inertializer->pose, dt);
  write_transforms(inertializer->pose, transforms);
  return SF_OK;
}
