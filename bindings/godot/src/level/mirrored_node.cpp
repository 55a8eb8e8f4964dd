#include "level/mirrored_node.hpp"

#include "glue/engine.hpp"
#include "level/digest.hpp"
#include "surefoot/crowd.hpp"

namespace surefoot::godot {

MirroredNode::MirroredNode(const Variant& node, Colliders& colliders)
    : colliders_{&colliders},
      id_{node.id()},
      is_area_{node.is_a("Area3D")},
      is_dynamic_{node.is_a("RigidBody3D") || node.is_a("PhysicalBone3D")},
      can_move_{is_dynamic_ || node.is_a("AnimatableBody3D") || node.is_a("CharacterBody3D")} {
  if (const auto transform = engine::global_transform.call<Transform3D>(node.handle());
      is_finite(transform)) {
    transform_ = transform;
    placement_ = placement_of(transform);
  }
}

MirroredNode::~MirroredNode() {
  for (const auto& [cell, parts] : cells_) {
    remove_parts(parts);
  }
  for (const ObjectId resource : resources_) {
    colliders_->shapes->release(resource, id_);
  }
  colliders_->nodes.remove(this, slot_);
}

Handle MirroredNode::live_handle() const {
  return schedule.has_left ? nullptr : api.object_get_instance_from_id(id_);
}

void MirroredNode::rebuild() {
  Handle handle = live_handle();
  if (handle == nullptr) {
    return;
  }
  const Variant node = Variant::of_object(handle);
  for (const auto& [cell, parts] : std::exchange(cells_, {})) {
    remove_parts(parts);
  }
  bounds_.reset();
  signature_ = signature(handle);
  style_ = read_style(node, is_area_);
  const std::uint32_t bits = read_bits(node);
  world_ = bits != 0 ? &colliders_->worlds.world_for(bits, is_area_) : nullptr;
  layer_ = bits != 0 ? layer_name(bits) : default_layer;
  gives_way_ = is_dynamic_ && !node["freeze"].flag();
  conveyor_ = node["constant_linear_velocity"].vector3();
  // The old resources are released last, so that those that are still in use stay converted.
  const std::vector<ObjectId> old_resources = std::exchange(resources_, {});
  if (!is_area_ || style_.zone) {
    read_shapes(node);
  }
  switches_ = switches(handle);
  for (const ObjectId resource : old_resources) {
    if (std::find(resources_.begin(), resources_.end(), resource) == resources_.end()) {
      colliders_->shapes->release(resource, id_);
    }
  }
  file_bounds();
}

bool MirroredNode::follow_transform() {
  Handle handle = live_handle();
  const auto transform = handle != nullptr ? engine::global_transform.call<Transform3D>(handle) : transform_;
  if (transform == transform_ || !is_finite(transform)) {
    return false;
  }
  transform_ = transform;
  const Placement now = placement_of(transform);
  if (!is_same_stretch(now.stretch, placement_.stretch)) {
    placement_.stretch = now.stretch;
    rebuild();
  }
  can_move_ = true;
  set_previous_pose(std::exchange(placement_.pose, now.pose));
  file_bounds();
  return true;
}

void MirroredNode::check_shapes(std::uint64_t tick) {
  constexpr std::uint64_t full_check_period = 8;
  Handle handle = live_handle();
  if (handle == nullptr || (!is_changeable_ && tick < next_full_check_ && switches(handle) == switches_)) {
    return;
  }
  next_full_check_ = tick + full_check_period;
  if (signature(handle) != signature_) {
    is_changeable_ = true;
    rebuild();
  }
}

void MirroredNode::check_style() {
  if (Handle handle = live_handle();
      handle != nullptr && read_style(Variant::of_object(handle), is_area_) != style_) {
    rebuild();
  }
}

void MirroredNode::set_previous_pose(const Pose& from) {
  const bool teleported = length(pose().position - from.position) > max_travel;
  for (const auto& [cell, parts] : cells_) {
    for (const Part& part : parts) {
      const Pose start = compose(from, part.offset);
      const Pose end = compose(pose(), part.offset);
      static_cast<void>(world_->move(part.id, start, teleported ? start : end));
      if (teleported) {
        static_cast<void>(world_->teleport(part.id, end));
      }
    }
  }
}

void MirroredNode::append_collider_ids(std::vector<ColliderId>& ids) const {
  for (const auto& [cell, parts] : cells_) {
    for (const Part& part : parts) {
      ids.push_back(part.id);
    }
  }
}

void MirroredNode::depend_on(const Variant& resource) {
  if (std::find(resources_.rbegin(), resources_.rend(), resource.id()) == resources_.rend()) {
    resources_.push_back(resource.id());
    colliders_->shapes->watch(resource, id_);
  }
}

void MirroredNode::set_cell(Vector3i cell, const std::vector<ShapeUse>& shapes) {
  std::vector<Part>& parts = cells_[cell];
  remove_parts(std::exchange(parts, {}));
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const ShapeUse& use = shapes[index];
    const Placement local = placement_of(placement_.stretch * use.basis, placement_.stretch * use.origin);
    if (use.resource.handle() == nullptr || !is_finite(transform_of(use.basis, use.origin))) {
      continue;
    }
    depend_on(use.resource);
    const Result<std::optional<MirroredShape>> made = colliders_->shapes->get(use.resource, local.stretch);
    if (!made) {
      report(made.error());
    } else if (const std::optional<MirroredShape>& shape = *made) {
      const Pose offset = compose(local.pose, shape->offset);
      const Bounds box = place_bounds(shape->shape.bounds(), offset);
      bounds_ = merge_bounds(bounds_.value_or(box), box);
      if (use.enabled && world_ != nullptr) {
        add_part(*shape, offset, digest_of(schedule.key, cell, index), parts);
      }
    }
  }
  if (shapes.empty()) {
    cells_.erase(cell);
  }
}

void MirroredNode::add_part(const MirroredShape& shape, const Pose& offset, std::uint64_t seed,
                            std::vector<Part>& parts) {
  // Characters have the ids from `Crowd::first_id` up.
  while (colliders_->owners.contains(static_cast<ColliderId>(seed % Crowd::first_id))) {
    ++seed;
  }
  const Pose placed = compose(pose(), offset);
  const Result<ColliderId> added =
      world_->add(shape.shape, {.id = static_cast<ColliderId>(seed % Crowd::first_id),
                                .pose = placed,
                                .layer = layer_,
                                .tags = style_.tags,
                                .trigger = is_area_,
                                .zone = zone_of(style_, placement_),
                                .standable = style_.standable,
                                .one_way = style_.one_way,
                                .friction = style_.friction,
                                .conveyor = rotate(inverse(placed.rotation), conveyor_),
                                .one_sided = shape.one_sided && !is_area_,
                                .dynamic = gives_way_});
  if (!added) {
    report(added.error());
    return;
  }
  colliders_->owners[*added] = this;
  parts.push_back({*added, offset});
}

void MirroredNode::remove_parts(const std::vector<Part>& parts) {
  for (const Part& part : parts) {
    static_cast<void>(world_->remove(part.id));
    colliders_->owners.erase(part.id);
  }
}

void MirroredNode::file_bounds() {
  constexpr double everywhere = 1e30;
  if (is_unbounded_) {
    colliders_->nodes.place(this, slot_, grow_bounds({}, everywhere));
  } else {
    colliders_->nodes.place(this, slot_, place_bounds(bounds_.value_or(Bounds{}), pose()));
  }
}

void MirroredNode::report(const Error& error) {
  if (std::exchange(last_error_, error.message) != error.message) {
    log_error(path_of(Variant::of_id(id_)) +
              ": Surefoot characters will not collide with it: " + error.message);
  }
}

}  // namespace surefoot::godot
