#pragma once

#include <method_hashes.h>

#include "glue/variant.hpp"

// The engine methods that run on every tick. A direct call is several times as fast as `Variant::call`, but
// nothing checks its types. An integer or an enum is 64 bits wide, and a float is a double.
namespace surefoot::godot::engine {

/// A method of an engine class. It is looked up on its first call.
class Method {
 public:
  constexpr Method(const char* owner, const char* name, std::int64_t hash)
      : owner_{owner}, name_{name}, hash_{hash} {}

  template <class Result = bool, class... Arguments>
  Result call(Handle object, const Arguments&... arguments) const {
    if (bind_ == nullptr) [[unlikely]] {
      bind_ = api.classdb_get_method_bind(StringName{owner_}.pointer(), StringName{name_}.pointer(), hash_);
    }
    const std::array<GDExtensionConstTypePtr, sizeof...(Arguments) + 1> pointers{&arguments...};
    Result result{};
    api.object_method_bind_ptrcall(bind_, object, pointers.data(), &result);
    return result;
  }

  [[nodiscard]] std::int64_t hash() const { return hash_; }

 private:
  const char* owner_;
  const char* name_;
  std::int64_t hash_;
  mutable GDExtensionMethodBindPtr bind_ = nullptr;
};

// The build finds each use of this macro, and looks up the method's hash.
#define SUREFOOT_METHOD(owner, name) \
  { #owner, #name, SUREFOOT_HASH_##owner##_##name }

inline Method notification SUREFOOT_METHOD(Object, notification);
inline Method has_connections SUREFOOT_METHOD(Object, has_connections);
inline Method unreference SUREFOOT_METHOD(RefCounted, unreference);
inline Method physics_frames SUREFOOT_METHOD(Engine, get_physics_frames);
inline Method in_physics_frame SUREFOOT_METHOD(Engine, is_in_physics_frame);
inline Method interpolation_fraction SUREFOOT_METHOD(Engine, get_physics_interpolation_fraction);
inline Method can_process SUREFOOT_METHOD(Node, can_process);
inline Method physics_delta SUREFOOT_METHOD(Node, get_physics_process_delta_time);
inline Method process_delta SUREFOOT_METHOD(Node, get_process_delta_time);
inline Method global_transform SUREFOOT_METHOD(Node3D, get_global_transform);
inline Method local_transform SUREFOOT_METHOD(Node3D, get_transform);
inline Method set_global_transform SUREFOOT_METHOD(Node3D, set_global_transform);
inline Method collision_layer SUREFOOT_METHOD(CollisionObject3D, get_collision_layer);
inline Method collision_mask SUREFOOT_METHOD(CollisionObject3D, get_collision_mask);
inline Method shape_owners SUREFOOT_METHOD(CollisionObject3D, get_shape_owners);
inline Method owner_disabled SUREFOOT_METHOD(CollisionObject3D, is_shape_owner_disabled);
inline Method owner_transform SUREFOOT_METHOD(CollisionObject3D, shape_owner_get_transform);
inline Method owner_shape_count SUREFOOT_METHOD(CollisionObject3D, shape_owner_get_shape_count);
inline Method owner_shape SUREFOOT_METHOD(CollisionObject3D, shape_owner_get_shape);
inline Method shape_disabled SUREFOOT_METHOD(CollisionShape3D, is_disabled);
inline Method surface_velocity SUREFOOT_METHOD(StaticBody3D, get_constant_linear_velocity);
inline Method is_frozen SUREFOOT_METHOD(RigidBody3D, is_freeze_enabled);
inline Method body_velocity SUREFOOT_METHOD(CharacterBody3D, get_velocity);
inline Method set_body_velocity SUREFOOT_METHOD(CharacterBody3D, set_velocity);
inline Method up_direction SUREFOOT_METHOD(CharacterBody3D, get_up_direction);
inline Method floor_max_angle SUREFOOT_METHOD(CharacterBody3D, get_floor_max_angle);
inline Method is_monitoring SUREFOOT_METHOD(Area3D, is_monitoring);
inline Method bone_pose SUREFOOT_METHOD(Skeleton3D, get_bone_pose);
inline Method set_bone_position SUREFOOT_METHOD(Skeleton3D, set_bone_pose_position);
inline Method set_bone_rotation SUREFOOT_METHOD(Skeleton3D, set_bone_pose_rotation);
inline Method visual_base SUREFOOT_METHOD(VisualInstance3D, get_base);
inline Method csg_is_root SUREFOOT_METHOD(CSGShape3D, is_root_shape);
inline Method csg_collides SUREFOOT_METHOD(CSGShape3D, is_using_collision);
inline Method csg_layer SUREFOOT_METHOD(CSGShape3D, get_collision_layer);
inline Method grid_layer SUREFOOT_METHOD(GridMap, get_collision_layer);
inline Method grid_cell_size SUREFOOT_METHOD(GridMap, get_cell_size);
inline Method grid_item SUREFOOT_METHOD(GridMap, get_cell_item);
inline Method grid_orientation SUREFOOT_METHOD(GridMap, get_cell_item_orientation);

/// The Engine singleton.
inline Handle singleton() {
  static Handle handle = api.global_get_singleton(StringName{"Engine"}.pointer());
  return handle;
}

/// The ids of a CollisionObject3D's shape owners.
class ShapeOwners {
 public:
  explicit ShapeOwners(Handle object) : array_{shape_owners.call<Storage>(object)} {
    constexpr Method size_method SUREFOOT_METHOD(PackedInt32Array, size);
    static const GDExtensionPtrBuiltInMethod size =
        api.variant_get_ptr_builtin_method(types::integers, StringName{"size"}.pointer(), size_method.hash());
    size(&array_, nullptr, &count_, 0);
  }
  ShapeOwners(const ShapeOwners&) = delete;
  ShapeOwners(ShapeOwners&&) = delete;
  ShapeOwners& operator=(const ShapeOwners&) = delete;
  ShapeOwners& operator=(ShapeOwners&&) = delete;
  ~ShapeOwners() { api.destroy[types::integers](&array_); }

  [[nodiscard]] std::span<const std::int32_t> ids() const {
    return {count_ > 0 ? api.packed_int32_array_operator_index_const(&array_, 0) : nullptr,
            static_cast<std::size_t>(count_)};
  }

 private:
  using Storage = std::array<std::uint64_t, 2>;
  Storage array_;
  std::int64_t count_ = 0;
};

/// One of a shape owner's Shape3D resources, which the owner keeps alive.
inline Handle shape_of(Handle object, std::int64_t owner, std::int64_t index) {
  auto* shape = owner_shape.call<Handle>(object, owner, index);
  if (shape != nullptr) {
    unreference.call(shape);
  }
  return shape;
}

/// The bodies that a PhysicsBody3D passes through.
inline std::vector<Variant> collision_exceptions(Handle body) {
  return Variant::of_object(body).call("get_collision_exceptions").items();
}

/// The values of Godot's `NOTIFICATION_` constants.
namespace notifications {
inline constexpr int post_initialize = 0;
inline constexpr int enter_tree = 10;
inline constexpr int exit_tree = 11;
inline constexpr int physics_process = 16;
inline constexpr int child_order_changed = 24;
inline constexpr int disabled = 28;
inline constexpr int enabled = 29;
inline constexpr int enter_world = 41;
inline constexpr int exit_world = 42;
inline constexpr int transform_changed = 2000;
}  // namespace notifications

/// Adds a child that the scene does not save, and that `get_children` does not list.
inline void add_internal_child(const Variant& parent, const Variant& child) {
  constexpr int internal_mode_back = 2;
  parent.call("add_child", child, false, internal_mode_back);
}

}  // namespace surefoot::godot::engine
