// Jolt's shapes as Surefoot's primitives and triangles, in their body's space.

#include "surefoot/adapters/jolt.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include "fingerprint.hpp"
#include "jolt_collector.hpp"

namespace surefoot {
namespace {

using MaterialNumber = std::function<std::uint32_t(const JPH::PhysicsMaterial&)>;

/// A shape with no sub-shapes, positioned by its centre of mass.
struct Leaf {
  const JPH::Shape& shape;
  JPH::Vec3 position;
  JPH::Quat rotation;
  JPH::Vec3 scale;
};

Vec3f corner(const JPH::Float3& point) { return {point.x, point.y, point.z}; }

/// Calls `visit(three corners, material)`. Jolt gives whole leaves of its tree, so many are outside the box.
template <class Visit>
void for_each_triangle(const Leaf& leaf, const JPH::AABox& box, bool with_materials, Visit visit) {
  // Jolt never splits a height field's block (up to 128 triangles) or a hull's face (up to 254) between
  // batches. With a smaller batch it repeats the block forever, or stops at the face.
  constexpr int batch = 256;
  // The extra element is padding, because the last corner is loaded as four floats.
  std::array<JPH::Float3, 3 * batch + 1> corners;
  std::array<const JPH::PhysicsMaterial*, batch> materials;
  JPH::Shape::GetTrianglesContext context;
  leaf.shape.GetTrianglesStart(context, box, leaf.position, leaf.rotation, leaf.scale);
  while (const int count = leaf.shape.GetTrianglesNext(context, batch, corners.data(),
                                                       with_materials ? materials.data() : nullptr)) {
    for (std::size_t index = 0; index < static_cast<std::size_t>(count); ++index) {
      visit(&corners[3 * index], with_materials ? materials[index] : nullptr);
    }
  }
}

bool may_touch(const JPH::Float3* corners, const JPH::AABox& box) {
  const JPH::Vec3 a = JPH::Vec3::sLoadFloat3Unsafe(corners[0]);
  const JPH::Vec3 b = JPH::Vec3::sLoadFloat3Unsafe(corners[1]);
  const JPH::Vec3 c = JPH::Vec3::sLoadFloat3Unsafe(corners[2]);
  return box.Overlaps({JPH::Vec3::sMin(a, JPH::Vec3::sMin(b, c)), JPH::Vec3::sMax(a, JPH::Vec3::sMax(b, c))});
}

void give_triangles(const Leaf& leaf, const JPH::AABox& box, const MaterialNumber& number, Gatherer& out) {
  const bool solid = leaf.shape.GetType() == JPH::EShapeType::Convex &&
                     leaf.shape.GetSubType() != JPH::EShapeSubType::Triangle;
  // The buffer is reused, so a thread allocates only in its first ticks.
  thread_local std::vector<Plane> faces;
  if (solid) {
    faces.clear();
  }
  for_each_triangle(leaf, box, static_cast<bool>(number),
                    [&](const JPH::Float3* corners, const JPH::PhysicsMaterial* material) {
                      if (may_touch(corners, box)) {
                        out.triangle({{corner(corners[0]), corner(corners[1]), corner(corners[2])},
                                      0,
                                      material != nullptr ? number(*material) : 0});
                      }
                      if (solid) {
                        const Vec3 first = corner(corners[0]);
                        const Vec3 normal =
                            normalized(cross(corner(corners[1]) - first, corner(corners[2]) - first));
                        if (normal != Vec3{}) {
                          faces.push_back({normal, dot(normal, first)});
                        }
                      }
                    });
  if (solid) {
    out.solid(faces);
  }
}

void give_leaf(const Leaf& leaf, const JPH::AABox& box, const MaterialNumber& number, Gatherer& out) {
  const JPH::Vec3 size = leaf.scale.Abs();
  const Vec3 centre = from_jolt(leaf.position);
  switch (leaf.shape.GetSubType()) {
    case JPH::EShapeSubType::Box:
      out.box({centre, from_jolt(leaf.rotation)},
              from_jolt(static_cast<const JPH::BoxShape&>(leaf.shape).GetHalfExtent() * size));
      break;
    case JPH::EShapeSubType::Sphere:
      out.capsule(centre, centre, static_cast<const JPH::SphereShape&>(leaf.shape).GetRadius() * size.GetX());
      break;
    case JPH::EShapeSubType::Capsule: {
      const auto& capsule = static_cast<const JPH::CapsuleShape&>(leaf.shape);
      const Vec3 end =
          rotate(from_jolt(leaf.rotation), {0, capsule.GetHalfHeightOfCylinder() * size.GetY(), 0});
      out.capsule(centre - end, centre + end, capsule.GetRadius() * size.GetX());
      break;
    }
    case JPH::EShapeSubType::Cylinder: {
      const auto& cylinder = static_cast<const JPH::CylinderShape&>(leaf.shape);
      const Vec3 end = rotate(from_jolt(leaf.rotation), {0, cylinder.GetHalfHeight() * size.GetY(), 0});
      out.cylinder(centre - end, centre + end, cylinder.GetRadius() * size.GetX());
      break;
    }
    default:
      give_triangles(leaf, box, number, out);
  }
}

template <class Visit>
void for_each_leaf(const JPH::Shape& shape, const JPH::AABox& box, Visit visit) {
  const Leaf whole{shape, shape.GetCenterOfMass(), JPH::Quat::sIdentity(), JPH::Vec3::sOne()};
  if (shape.GetType() != JPH::EShapeType::Compound && shape.GetType() != JPH::EShapeType::Decorated) {
    visit(whole);
    return;
  }
  auto leaves = detail::collector<JPH::TransformedShapeCollector>([&](const JPH::TransformedShape& part) {
    visit(Leaf{*part.mShape, JPH::Vec3{part.mShapePositionCOM}, part.mShapeRotation, part.GetShapeScale()});
  });
  shape.CollectTransformedShapes(box, whole.position, whole.rotation, whole.scale, {}, leaves, {});
}

}  // namespace

void JoltWorld::give_shape(const JPH::Shape& shape, const Bounds& local_box, Gatherer& out) const {
  const JPH::AABox box = detail::jolt_box(local_box);
  for_each_leaf(shape, box, [&](const Leaf& leaf) { give_leaf(leaf, box, material, out); });
}

std::uint64_t JoltWorld::hash_shape(const JPH::Shape& shape, const Bounds& local_box) {
  std::uint64_t hash = detail::digest_start;
  for_each_leaf(shape, detail::jolt_box(local_box), [&](const Leaf& leaf) {
    // The bounds distinguish a new shape from a freed one at the same address.
    const JPH::AABox bounds = leaf.shape.GetLocalBounds();
    hash =
        detail::digest(hash, detail::address_of(&leaf.shape), from_jolt(bounds.mMin), from_jolt(bounds.mMax),
                       from_jolt(leaf.position), from_jolt(leaf.rotation), from_jolt(leaf.scale));
    // Jolt's meshes and convex shapes cannot be edited.
    if (leaf.shape.GetType() != JPH::EShapeType::Convex && leaf.shape.GetType() != JPH::EShapeType::Mesh) {
      for_each_triangle(leaf, detail::jolt_box(detail::watched_part(local_box)), true,
                        [&](const JPH::Float3* corners, const JPH::PhysicsMaterial* surface) {
                          hash += detail::digest(detail::digest_start, corners[0], corners[1], corners[2],
                                                 detail::address_of(surface));
                        });
    }
  });
  return hash;
}

}  // namespace surefoot
