#include "bullet_shapes.hpp"

#include <BulletCollision/CollisionShapes/btConvex2dShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>

#include <algorithm>

#include "fingerprint.hpp"

namespace surefoot::detail {
namespace {

/// Round shapes get this many sides, which keeps them within 0.5% of their radius.
constexpr int sides = 32;
/// An infinite plane becomes the top of a box that extends this far (m).
constexpr double plane_reach = 100'000;

Bounds bounds_of(const btCollisionShape& shape, const btTransform& pose = btTransform::getIdentity()) {
  btVector3 low;
  btVector3 high;
  shape.getAabb(pose, low, high);
  return {from_bullet(low), from_bullet(high)};
}

/// Passes each triangle to a function. It implements both of Bullet's triangle callback interfaces.
template <class Visit>
class TriangleVisitor final : public btTriangleCallback, public btInternalTriangleIndexCallback {
 public:
  explicit TriangleVisitor(Visit visit) : visit_{visit} {}
  void processTriangle(btVector3* corners, int part, int index) override { visit_(corners, part, index); }
  void internalProcessTriangleIndex(btVector3* corners, int part, int index) override {
    visit_(corners, part, index);
  }

 private:
  Visit visit_;
};

bool is_primitive(const btCollisionShape& shape) {
  const int type = shape.getShapeType();
  return type == BOX_SHAPE_PROXYTYPE || type == SPHERE_SHAPE_PROXYTYPE || type == CAPSULE_SHAPE_PROXYTYPE ||
         type == CYLINDER_SHAPE_PROXYTYPE || type == TRIANGLE_SHAPE_PROXYTYPE;
}

/// A direction from its azimuth about an axis (0 is X) and its elevation towards that axis.
btVector3 direction(int up_axis, int around, int above) {
  const SinCos turn = sin_cos_degrees(360.0 * around / sides);
  const SinCos rise = sin_cos_degrees(360.0 * above / sides);
  btVector3 way{0, 0, 0};
  way[up_axis] = static_cast<btScalar>(rise.sin);
  way[(up_axis + 1) % 3] = static_cast<btScalar>(rise.cos * turn.cos);
  way[(up_axis + 2) % 3] = static_cast<btScalar>(rise.cos * turn.sin);
  return way;
}

/// The points of a convex shape. Polyhedra, cylinders and cones are taken without the margin that rounds
/// their edges.
std::vector<Vec3f> points_of(const btConvexShape& shape) {
  std::vector<Vec3f> points;
  const auto add = [&](const btVector3& point) { points.push_back(narrow(from_bullet(point))); };
  if (shape.getShapeType() == UNIFORM_SCALING_SHAPE_PROXYTYPE) {
    const auto& scaled = static_cast<const btUniformScalingShape&>(shape);
    for (const Vec3f point : points_of(*scaled.getChildShape())) {
      points.push_back(narrow(point * static_cast<double>(scaled.getUniformScalingFactor())));
    }
    return points;
  }
  if (shape.getShapeType() == CONVEX_2D_SHAPE_PROXYTYPE) {
    return points_of(*static_cast<const btConvex2dShape&>(shape).getChildShape());
  }
  if (shape.getShapeType() == CONVEX_TRIANGLEMESH_SHAPE_PROXYTYPE) {
    // This shape is a polyhedron, but reports no vertices.
    TriangleVisitor visitor{[&](const btVector3* corners, int /*part*/, int /*index*/) {
      std::for_each(corners, corners + 3, add);
    }};
    const btVector3 everywhere{BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT};
    static_cast<const btConvexTriangleMeshShape&>(shape).getMeshInterface()->InternalProcessAllTriangles(
        &visitor, -everywhere, everywhere);
    return points;
  }
  if (shape.isPolyhedral()) {
    const auto& polyhedron = static_cast<const btPolyhedralConvexShape&>(shape);
    for (int index = 0; index < polyhedron.getNumVertices(); ++index) {
      btVector3 vertex;
      polyhedron.getVertex(index, vertex);
      add(vertex);
    }
    return points;
  }
  for (int around = 0; around < sides; ++around) {
    if (shape.getShapeType() == CYLINDER_SHAPE_PROXYTYPE) {
      const auto& cylinder = static_cast<const btCylinderShape&>(shape);
      const int axis = cylinder.getUpAxis();
      const btVector3 rim = direction(axis, around, 0) * cylinder.getRadius();
      const btVector3 end = direction(axis, 0, sides / 4) * cylinder.getHalfExtentsWithMargin()[axis];
      add(rim + end);
      add(rim - end);
    } else if (shape.getShapeType() == CONE_SHAPE_PROXYTYPE) {
      const int axis = static_cast<const btConeShape&>(shape).getConeUpIndex();
      add(shape.localGetSupportingVertexWithoutMargin(direction(axis, around, -1)));
      add(shape.localGetSupportingVertexWithoutMargin(direction(axis, 0, sides / 4)));
    } else {
      for (int above = -sides / 4; above <= sides / 4; ++above) {
        add(shape.localGetSupportingVertex(direction(1, around, above)));
      }
    }
  }
  return points;
}

/// The index of the mesh part is used as the material.
Triangle placed_triangle(const Pose& pose, const btVector3* corners, int part, int index) {
  const auto place = [&](const btVector3& corner) { return narrow(to_world(pose, from_bullet(corner))); };
  return {{place(corners[0]), place(corners[1]), place(corners[2])},
          static_cast<std::uint32_t>(index),
          static_cast<std::uint32_t>(part)};
}

/// Returns null if the shape is not a GImpact shape.
const btGImpactShapeInterface* as_gimpact(const btCollisionShape& shape, eGIMPACT_SHAPE_TYPE kind) {
  if (shape.getShapeType() != GIMPACT_SHAPE_PROXYTYPE) {
    return nullptr;
  }
  const auto& gimpact = static_cast<const btGImpactShapeInterface&>(shape);
  return gimpact.getGImpactShapeType() == kind ? &gimpact : nullptr;
}

/// GImpact's own triangle query changes a lock count in the shape, so two threads cannot share it. This
/// function locks a copy instead.
void process_gimpact_triangles(const btGImpactShapeInterface& part, const Bounds& box,
                               btTriangleCallback& callback) {
  using Manager = btGImpactMeshShapePart::TrimeshPrimitiveManager;
  Manager manager{*static_cast<const Manager*>(part.getPrimitiveManager())};
  // The buffer is reused, so a thread allocates only in its first ticks.
  thread_local btAlignedObjectArray<int> found;
  found.resize(0);
  btAABB wanted;
  wanted.m_min = to_bullet(box.min);
  wanted.m_max = to_bullet(box.max);
  part.getBoxSet()->boxQuery(wanted, found);
  manager.lock();
  for (int at = 0; at < found.size(); ++at) {
    btPrimitiveTriangle triangle;
    manager.get_primitive_triangle(found[at], triangle);
    callback.processTriangle(triangle.m_vertices, manager.m_part, found[at]);
  }
  manager.unlock();
}

/// Calls `visit(three corners, part, index)` for the triangles of a mesh or height field near the box.
template <class Visit>
void for_each_triangle(const btCollisionShape& shape, const Bounds& box, Visit visit) {
  // A height field has no parts: it reports a cell's column and row in their place.
  const bool is_terrain = shape.getShapeType() == TERRAIN_SHAPE_PROXYTYPE;
  TriangleVisitor visitor{[&](const btVector3* corners, int part, int index) {
    visit(corners, is_terrain ? 0 : part, is_terrain ? 0 : index);
  }};
  if (const btGImpactShapeInterface* part = as_gimpact(shape, CONST_GIMPACT_TRIMESH_SHAPE_PART)) {
    process_gimpact_triangles(*part, box, visitor);
  } else {
    static_cast<const btConcaveShape&>(shape).processAllTriangles(&visitor, to_bullet(box.min),
                                                                  to_bullet(box.max));
  }
}

/// Calls `visit(child, transform)` for each shape that this one is made of. False if it is a leaf.
template <class Visit>
bool for_each_child(const btCollisionShape& shape, Visit visit) {
  if (shape.isCompound()) {
    const auto& compound = static_cast<const btCompoundShape&>(shape);
    for (int child = 0; child < compound.getNumChildShapes(); ++child) {
      visit(*compound.getChildShape(child), compound.getChildTransform(child));
    }
  } else if (const btGImpactShapeInterface* group = as_gimpact(shape, CONST_GIMPACT_COMPOUND_SHAPE)) {
    for (int child = 0; child < group->getNumChildShapes(); ++child) {
      visit(*group->getChildShape(child),
            group->childrenHasTransform() ? group->getChildTransform(child) : btTransform::getIdentity());
    }
  } else if (as_gimpact(shape, CONST_GIMPACT_TRIMESH_SHAPE) != nullptr) {
    const auto& mesh = static_cast<const btGImpactMeshShape&>(shape);
    for (int part = 0; part < mesh.getMeshPartCount(); ++part) {
      visit(*mesh.getMeshPart(part), btTransform::getIdentity());
    }
  } else {
    return false;
  }
  return true;
}

/// Calls `visit(leaf, pose)` for the leaves near the box. `pose` places a shape in the space of `box`.
template <class Visit>
void for_each_leaf(const btCollisionShape& shape, const Pose& pose, const Bounds& box, const Visit& visit) {
  std::optional<Bounds> own_box;
  const bool has_children =
      for_each_child(shape, [&](const btCollisionShape& child, const btTransform& place) {
        own_box = own_box ? own_box : bounds_in(pose, box);
        if (boxes_touch(bounds_of(child, place), *own_box)) {
          const Pose inner = from_bullet(place);
          for_each_leaf(child, {to_world(pose, inner.position), pose.rotation * inner.rotation}, box, visit);
        }
      });
  if (!has_children) {
    visit(shape, pose);
  }
}

void give_primitive(const btCollisionShape& shape, const Pose& pose, Gatherer& out) {
  if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
    out.box(pose, from_bullet(static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin()));
  } else if (shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
    out.capsule(pose.position, pose.position, static_cast<const btSphereShape&>(shape).getRadius());
  } else if (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
    const auto& capsule = static_cast<const btCapsuleShape&>(shape);
    const Vec3 end = from_bullet(direction(capsule.getUpAxis(), 0, sides / 4)) * capsule.getHalfHeight();
    out.capsule(to_world(pose, -end), to_world(pose, end), capsule.getRadius());
  } else if (shape.getShapeType() == CYLINDER_SHAPE_PROXYTYPE) {
    const auto& cylinder = static_cast<const btCylinderShape&>(shape);
    const int axis = cylinder.getUpAxis();
    const Vec3 end = from_bullet(direction(axis, 0, sides / 4)) * cylinder.getHalfExtentsWithMargin()[axis];
    out.cylinder(to_world(pose, -end), to_world(pose, end), cylinder.getRadius());
  } else {
    std::array<btVector3, 3> corners;
    for (int index = 0; index < 3; ++index) {
      static_cast<const btPolyhedralConvexShape&>(shape).getVertex(index, corners[index]);
    }
    out.triangle(placed_triangle(pose, corners.data(), 0, 0));
  }
}

/// Bullet's own triangles for a plane depend on the query box, which would make the result depend on it too.
void give_plane(const btStaticPlaneShape& plane, const Pose& pose, Gatherer& out) {
  const Vec3 normal = normalized(from_bullet(plane.getPlaneNormal()));
  out.box({to_world(pose, normal * (plane.getPlaneConstant() - plane_reach)),
           pose.rotation * rotation_between({0, 1, 0}, normal)},
          {plane_reach, plane_reach, plane_reach});
}

}  // namespace

BulletShapes::Polyhedron::Polyhedron(const btConvexShape& shape)
    : type{shape.getShapeType()}, bounds{bounds_of(shape)} {
  std::vector<Vec3f> points = points_of(shape);
  auto hull = Shape::convex_hull(points);
  if (!hull) {
    // The shape is flat, so its margin provides the thickness.
    for (int around = 0; around < sides; ++around) {
      for (int above = -sides / 4; above <= sides / 4; above += 2) {
        points.push_back(narrow(from_bullet(shape.localGetSupportingVertex(direction(1, around, above)))));
      }
    }
    hull = Shape::convex_hull(points);
  }
  if (hull) {
    triangles = hull->triangles();
    planes.assign(hull->planes().begin(), hull->planes().end());
  }
}

bool BulletShapes::Polyhedron::matches(const btCollisionShape& shape) const {
  const Bounds now = bounds_of(shape);
  return type == shape.getShapeType() && bounds.min == now.min && bounds.max == now.max;
}

void BulletShapes::Polyhedron::give(const Pose& pose, Gatherer& out) const {
  for (Triangle triangle : triangles) {
    for (Vec3f& corner : triangle.corners) {
      corner = narrow(to_world(pose, corner));
    }
    out.triangle(triangle);
  }
  // The buffer is reused, so a thread allocates only in its first ticks.
  thread_local std::vector<Plane> placed;
  placed.clear();
  for (const Plane& plane : planes) {
    const Vec3 normal = rotate(pose.rotation, plane.normal);
    placed.push_back({normal, plane.offset + dot(normal, pose.position)});
  }
  out.solid(placed);
}

void BulletShapes::note(const btCollisionShape& shape) {
  for_each_child(shape, [this](const btCollisionShape& child, const btTransform& /*place*/) { note(child); });
  if (shape.isConvex() && !is_primitive(shape)) {
    const auto known = polyhedra_.find(&shape);
    if (known != polyhedra_.end() && known->second.matches(shape)) {
      known->second.noted = true;
    } else {
      polyhedra_.insert_or_assign(&shape, Polyhedron{static_cast<const btConvexShape&>(shape)});
    }
  }
}

void BulletShapes::forget_unnoted() {
  std::erase_if(polyhedra_, [](const auto& entry) { return !entry.second.noted; });
  for (auto& entry : polyhedra_) {
    entry.second.noted = false;
  }
}

void BulletShapes::give(const btCollisionShape& shape, const Bounds& box, Gatherer& out) const {
  for_each_leaf(shape, {}, box, [&](const btCollisionShape& leaf, const Pose& pose) {
    if (is_primitive(leaf)) {
      give_primitive(leaf, pose, out);
    } else if (leaf.isConvex()) {
      const auto known = polyhedra_.find(&leaf);
      if (known != polyhedra_.end()) {
        known->second.give(pose, out);
      } else {
        Polyhedron{static_cast<const btConvexShape&>(leaf)}.give(pose, out);
      }
    } else if (leaf.getShapeType() == STATIC_PLANE_PROXYTYPE) {
      give_plane(static_cast<const btStaticPlaneShape&>(leaf), pose, out);
    } else if (leaf.isConcave()) {
      for_each_triangle(leaf, bounds_in(pose, box), [&](const btVector3* corners, int part, int index) {
        out.triangle(placed_triangle(pose, corners, part, index));
      });
    }
  });
}

std::uint64_t hash_shape(const btCollisionShape& shape, const Bounds& box) {
  std::uint64_t hash = digest_start;
  for_each_leaf(shape, {}, box, [&](const btCollisionShape& leaf, const Pose& pose) {
    // The bounds reveal a change of scale, and distinguish a new shape from a freed one at the same address.
    hash = digest(hash, address_of(&leaf), leaf.getShapeType(), bounds_of(leaf), pose);
    if (leaf.getShapeType() == STATIC_PLANE_PROXYTYPE) {
      const auto& plane = static_cast<const btStaticPlaneShape&>(leaf);
      hash = digest(hash, from_bullet(plane.getPlaneNormal()), plane.getPlaneConstant());
    } else if (leaf.isConcave()) {
      for_each_triangle(leaf, watched_part(bounds_in(pose, box)),
                        [&](const btVector3* corners, int part, int index) {
                          hash += digest(digest_start, from_bullet(corners[0]), from_bullet(corners[1]),
                                         from_bullet(corners[2]), part, index);
                        });
    }
  });
  return hash;
}

}  // namespace surefoot::detail
