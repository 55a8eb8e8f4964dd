#include "surefoot/presentation/rig.hpp"

#include <cmath>

#include "body/body.hpp"
#include "glue/engine.hpp"
#include "view/view.hpp"

namespace surefoot::godot {
namespace {

using presentation::ClipRole;
using FloatArray = Typed<types::floats>;

constexpr const char* no_skeleton = "the solver has no skeleton";

presentation::Bone bone_of(const std::string& name, int parent, const Transform3D& rest) {
  return {name, parent, placement_of(rest).pose, std::cbrt(determinant(basis_of(rest)))};
}

std::optional<ClipRole> role_named(const std::string& name) {
  for (std::size_t role = 0; role < presentation::clip_role_count; ++role) {
    if (name == to_string(static_cast<ClipRole>(role))) {
      return static_cast<ClipRole>(role);
    }
  }
  return std::nullopt;
}

Dictionary clips_by_role(const std::vector<std::string>& names) {
  Dictionary clips;
  const auto found = presentation::find_clips(names);
  for (std::size_t role = 0; role < found.size(); ++role) {
    clips.set(to_string(static_cast<ClipRole>(role)), found[role] >= 0 ? names[found[role]] : "");
  }
  return clips;
}

/// SurefootRigSolver. The rig has one bone more than the skeleton: its last is the Skeleton3D node itself.
class RigSolver final : public Instance {
 public:
  std::string set_skeleton(const NodeValue& skeleton, const std::vector<std::string>& names,
                           const Transform3D& placement, double scale) {
    rig_.reset();
    if (!skeleton.is_a("Skeleton3D") || skeleton.call("get_bone_count").integer() != std::ssize(names)) {
      return "it needs a Skeleton3D, and a name for each of its bones";
    }
    const int count = static_cast<int>(names.size());
    std::vector<presentation::Bone> bones;
    for (int bone = 0; bone < count; ++bone) {
      const auto parent = static_cast<int>(skeleton.call("get_bone_parent", bone).integer());
      bones.push_back(bone_of(names[bone], parent < 0 ? count : parent,
                              skeleton.call("get_bone_rest", bone).transform()));
    }
    node_ = bones.emplace_back(bone_of("Skeleton3D", presentation::no_bone, placement));
    Result<presentation::Rig> made = presentation::Rig::create(bones, {.scale = scale});
    if (!made) {
      return made.error().message;
    }
    rig_ = *std::move(made);
    return "";
  }

  std::string set_clip(const std::string& name, double duration, const FloatArray& samples) {
    constexpr std::size_t floats_per_bone = 7;
    const std::optional<ClipRole> role = role_named(name);
    if (!rig_ || !role) {
      return rig_ ? "there is no role '" + name + "'" : no_skeleton;
    }
    const std::span<const float> numbers = samples.floats();
    const std::size_t floats_per_frame = floats_per_bone * bone_count();
    if (floats_per_frame == 0 || numbers.size() % floats_per_frame != 0) {
      return "each frame needs 7 numbers for each bone";
    }
    std::vector<Pose> frames;
    for (std::size_t at = 0; at < numbers.size(); at += floats_per_bone) {
      const std::span<const float> n = numbers.subspan(at);
      frames.push_back({{n[0], n[1], n[2]}, {n[3], n[4], n[5], n[6]}});
      if ((at + floats_per_bone) % floats_per_frame == 0) {
        frames.push_back(node_.rest);
      }
    }
    const Status status = rig_->set_clip(*role, duration, frames);
    return status ? "" : status.error().message;
  }

  void copy_from(const Variant& source) {
    if (const RigSolver* other = instance_of<RigSolver>(source)) {
      rig_ = other->rig_;
      node_ = other->node_;
    } else {
      log_error("SurefootRigSolver.copy_from: the source must be a SurefootRigSolver, not " +
                source.type_name());
    }
  }

  std::string missing_bone() {
    const char* name = rig_ ? rig_->humanoid().missing() : nullptr;
    return name != nullptr ? name : "";
  }

  bool is_quadruped() { return rig_ && rig_->is_quadruped(); }

  bool update(const NodeValue& body, const NodeValue& skeleton, double dt, bool keep_pose) {
    // Reading the body can run a script, so the skeleton is checked afterwards.
    const std::optional<Body::Drawn> drawn = Body::drawn(body, dt);
    if (!drawn) {
      return false;
    }
    if (!rig_ || !skeleton.is_a("Skeleton3D") ||
        skeleton.call("get_bone_count").integer() != static_cast<std::int64_t>(bone_count())) {
      log_error("SurefootRigSolver.update: the skeleton must have the bones that set_skeleton was given");
      return false;
    }
    Handle target = skeleton.handle();
    const auto count = static_cast<std::int64_t>(bone_count());
    animated_.clear();
    if (keep_pose) {
      for (std::int64_t bone = 0; bone < count; ++bone) {
        animated_.push_back(placement_of(engine::bone_pose.call<Transform3D>(target, bone)).pose);
      }
      animated_.push_back(node_.rest);
    }
    rig_->update(*drawn->character, drawn->world, drawn->frame, animated_);
    for (std::int64_t bone = 0; bone < count; ++bone) {
      const auto& [position, turn] = rig_->bones()[bone];
      engine::set_bone_position.call(target, bone, narrow(position));
      engine::set_bone_rotation.call(target, bone,
                                     std::array{static_cast<float>(turn.x), static_cast<float>(turn.y),
                                                static_cast<float>(turn.z), static_cast<float>(turn.w)});
    }
    return true;
  }

  Transform3D skeleton_transform() {
    if (!rig_) {
      return {};
    }
    const Pose pose = rig_->world_pose(static_cast<int>(bone_count()));
    const double size = rig_->model_scale() * node_.scale;
    return transform_of(basis_of(transform_of(pose)) * Basis{{size, 0, 0}, {0, size, 0}, {0, 0, size}},
                        pose.position);
  }

  Array footsteps(const NodeValue& node) {
    Array steps;
    const Body* body = instance_of<Body>(node);
    for (int side = 0; rig_ && body != nullptr && side < 2; ++side) {
      if (const presentation::Limb& foot = rig_->pose().feet[side]; foot.touched_down) {
        steps.call("append", Variant::of_pairs({{"foot", side},
                                                {"position", foot.position},
                                                {"ground", body->node_of(foot.surface.collider)}}));
      }
    }
    return steps;
  }

  Dictionary description() {
    const presentation::Description now = rig_ ? rig_->pose().description : presentation::Description{};
    return Dictionary{Variant::of_pairs({{"state", StringName{to_string(now.state)}},
                                         {"gait", StringName{to_string(now.gait)}},
                                         {"stance", StringName{to_string(now.stance)}},
                                         {"time", now.time},
                                         {"progress", now.progress},
                                         {"jump", now.jump},
                                         {"velocity", now.velocity},
                                         {"acceleration", now.acceleration},
                                         {"lean_forward", to_radians(now.lean_forward)},
                                         {"lean_right", to_radians(now.lean_right)},
                                         {"turn_rate", to_radians(now.turn_rate)},
                                         {"turning_in_place", now.turning_in_place}})};
  }

  void cut() {
    if (rig_) {
      rig_->cut();
    }
  }

 private:
  [[nodiscard]] std::size_t bone_count() const { return rig_ ? rig_->bones().size() - 1 : 0; }

  std::optional<presentation::Rig> rig_;
  presentation::Bone node_;
  std::vector<Pose> animated_;
};

}  // namespace

void register_rig_class() {
  ClassBuilder builder{{
      .name = "SurefootRigSolver",
      .parent = "RefCounted",
      .summary = "Poses a skeleton for a character.",
      .description = "[SurefootRig3D] is built on it, and is all that most games need.",
      .make = make_instance<RigSolver>,
  }};
  builder.method<&clips_by_role>("find_clips names",
                                 "For each role, the name that suits it best, or an empty string.");
  builder.method<&RigSolver::set_skeleton>(
      "set_skeleton skeleton names placement scale",
      "Reads a [Skeleton3D]'s rest pose, and finds its limbs by [param names]. [param placement] is its "
      "transform in the model. A scale of 0 fits a humanoid to the hull. Returns the problem, if there is "
      "one.");
  builder.method<&RigSolver::set_clip>(
      "set_clip role duration samples",
      "The samples are each bone's position and quaternion, at evenly spaced times that include both ends. "
      "Returns the problem, if there is one.");
  builder.method<&RigSolver::copy_from>("copy_from source", "Shares another solver's skeleton and clips.");
  builder.method<&RigSolver::missing_bone>(
      "get_missing_bone", "A bone that a humanoid needs and that was not found, or an empty string.");
  builder.method<&RigSolver::is_quadruped>("is_quadruped", "Whether the skeleton has four legs.");
  builder.method<&RigSolver::update>(
      "update body skeleton delta keep_pose",
      "Poses the skeleton for a [SurefootBody3D], and returns whether it could. With [param keep_pose], it "
      "plays no clip, and only places the feet and hands of the present pose.");
  builder.method<&RigSolver::skeleton_transform>("get_skeleton_transform",
                                                 "The global transform to give the skeleton.");
  builder.method<&RigSolver::footsteps>("get_footsteps body",
                                        "The [code]foot[/code], [code]position[/code] and "
                                        "[code]ground[/code] of each footstep in the last update.");
  builder.method<&RigSolver::description>("get_description", "See [method SurefootRig3D.get_description].");
  builder.method<&RigSolver::cut>("cut", "Lets go of every lock and blend.");
}

}  // namespace surefoot::godot
