#include "bullet_shapes.hpp"

namespace surefoot::detail {
namespace {

/// Round shapes get this many sides, which keeps them within 0.5% of their radius.
constexpr int sides = 32;
/// An endless plane becomes the top of a box that reaches this far (m).
constexpr double plane_reach = 100'000;

Bounds bounds_of(const btCollisionShape& shape, const btTransform& pose = btTransform::getIdentity()) {
  btVector3 low;
  btVector3 high;
  shape.getAabb(pose, low, high);
  return {from_bullet(low), from_bullet(high)};
}

bool overlaps(const Bounds& a, const Bounds& b) {
  return TestAabbAgainstAabb2(to_bullet(a.min), to_bullet(a.max), to_bullet(b.min), to_bullet(b.max));
}

bool is_primitive(const btCollisionShape& shape) {
  const int type = shape.getShapeType();
  return type == BOX_SHAPE_PROXYTYPE || type == SPHERE_SHAPE_PROXYTYPE || type == CAPSULE_SHAPE_PROXYTYPE ||
         type == TRIANGLE_SHAPE_PROXYTYPE;
}

/// A direction by its angles about and above the plane square to an axis (0 is X).
btVector3 direction(int up_axis, int around, int above) {
  const SinCos turn = sin_cos_degrees(360.0 * around / sides);
  const SinCos rise = sin_cos_degrees(360.0 * above / sides);
  btVector3 way{0, 0, 0};
  way[up_axis] = static_cast<btScalar>(rise.sin);
  way[(up_axis + 1) % 3] = static_cast<btScalar>(rise.cos * turn.cos);
  way[(up_axis + 2) % 3] = static_cast<btScalar>(rise.cos * turn.sin);
  return way;
}

/// Polyhedra, cylinders and cones are taken as they are drawn, without the margin that rounds them.
std::vector<Vec3f> points_of(const btConvexShape& shape) {
  std::vector<Vec3f> points;
  const auto add = [&](const btVector3& point) { points.push_back(narrow(from_bullet(point))); };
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

/// The material is the mesh's part.
class TriangleGiver final : public btTriangleCallback {
 public:
  TriangleGiver(const Pose& pose, Gatherer& out) : pose_{pose}, out_{&out} {}

  void processTriangle(btVector3* corners, int part, int index) override {
    out_->triangle({{place(corners[0]), place(corners[1]), place(corners[2])},
                    static_cast<std::uint32_t>(index),
                    static_cast<std::uint32_t>(part)});
  }

 private:
  [[nodiscard]] Vec3f place(const btVector3& corner) const {
    return narrow(to_world(pose_, from_bullet(corner)));
  }

  Pose pose_;
  Gatherer* out_;
};

void give_primitive(const btCollisionShape& shape, const Pose& pose, Gatherer& out) {
  if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
    out.box(pose, from_bullet(static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin()));
  } else if (shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
    out.capsule(pose.position, pose.position, static_cast<const btSphereShape&>(shape).getRadius());
  } else if (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
    const auto& capsule = static_cast<const btCapsuleShape&>(shape);
    const Vec3 end = from_bullet(direction(capsule.getUpAxis(), 0, sides / 4)) * capsule.getHalfHeight();
    out.capsule(to_world(pose, -end), to_world(pose, end), capsule.getRadius());
  } else {
    std::array<btVector3, 3> corners;
    for (int index = 0; index < 3; ++index) {
      static_cast<const btPolyhedralConvexShape&>(shape).getVertex(index, corners[index]);
    }
    TriangleGiver{pose, out}.processTriangle(corners.data(), 0, 0);
  }
}

/// Bullet's own triangles for a plane depend on the box that is asked about, and so would the result.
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
    // It is flat, and has only its margin for a thickness.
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
  // Kept, so that only a thread's first ticks allocate.
  thread_local std::vector<Plane> placed;
  placed.clear();
  for (const Plane& plane : planes) {
    const Vec3 normal = rotate(pose.rotation, plane.normal);
    placed.push_back({normal, plane.offset + dot(normal, pose.position)});
  }
  out.solid(placed);
}

void BulletShapes::note(const btCollisionShape& shape) {
  if (shape.isCompound()) {
    const auto& compound = static_cast<const btCompoundShape&>(shape);
    for (int child = 0; child < compound.getNumChildShapes(); ++child) {
      note(*compound.getChildShape(child));
    }
  } else if (shape.isConvex() && !is_primitive(shape)) {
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

void BulletShapes::give(const btCollisionShape& shape, const Pose& pose, const Bounds& box,
                        Gatherer& out) const {
  if (is_primitive(shape)) {
    give_primitive(shape, pose, out);
  } else if (shape.isConvex()) {
    const auto known = polyhedra_.find(&shape);
    if (known != polyhedra_.end()) {
      known->second.give(pose, out);
    } else {
      Polyhedron{static_cast<const btConvexShape&>(shape)}.give(pose, out);
    }
  } else if (shape.isCompound()) {
    const auto& compound = static_cast<const btCompoundShape&>(shape);
    const Bounds own_box = bounds_in(pose, box);
    for (int child = 0; child < compound.getNumChildShapes(); ++child) {
      const btCollisionShape& part = *compound.getChildShape(child);
      if (overlaps(bounds_of(part, compound.getChildTransform(child)), own_box)) {
        const Pose inner = from_bullet(compound.getChildTransform(child));
        give(part, {to_world(pose, inner.position), pose.rotation * inner.rotation}, box, out);
      }
    }
  } else if (shape.getShapeType() == STATIC_PLANE_PROXYTYPE) {
    give_plane(static_cast<const btStaticPlaneShape&>(shape), pose, out);
  } else if (shape.isConcave()) {
    const Bounds own_box = bounds_in(pose, box);
    TriangleGiver giver{pose, out};
    static_cast<const btConcaveShape&>(shape).processAllTriangles(&giver, to_bullet(own_box.min),
                                                                  to_bullet(own_box.max));
  }
}

}  // namespace surefoot::detail
