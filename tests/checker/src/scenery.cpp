#include "checker/scenery.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

namespace surefoot::checker {
namespace {

constexpr double cell_size = 2;
constexpr double most_cells_a_piece = 20'000;
constexpr std::size_t least_pieces_for_a_grid = 600;
/// How far a hull moves before the gauge searches the grid again (m).
constexpr double search_margin = 0.6;

Vec3 magnitudes(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

Bounds around(const Corners& corners, double margin) {
  const auto& [a, b, c] = corners;
  const Vec3 extra{margin, margin, margin};
  return {Vec3{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}), std::min({a.z, b.z, c.z})} - extra,
          Vec3{std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y}), std::max({a.z, b.z, c.z})} + extra};
}

bool all_at_most(Vec3 a, Vec3 b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; }

/// Half the size of the axis-aligned box around a turned one.
Vec3 turned_half(const Quat& rotation, Vec3 half) {
  return magnitudes(rotate(rotation, {half.x, 0, 0})) + magnitudes(rotate(rotation, {0, half.y, 0})) +
         magnitudes(rotate(rotation, {0, 0, half.z}));
}

bool may_touch(const Piece& piece, const Bounds& box) {
  if (!all_at_most(piece.bounds.min, box.max) || !all_at_most(box.min, piece.bounds.max)) {
    return false;
  }
  // Pieces other than triangles have no normal, and pass.
  const double twice_height = dot(box.min + box.max - piece.corners[0] * 2, piece.normal);
  return std::abs(twice_height) <= dot(box.max - box.min, magnitudes(piece.normal)) + 1e-9;
}

/// Calls `visit(key, cell's box)`. Cells far apart may share a key, which costs only time.
template <class Visit>
void for_each_cell(const Bounds& box, Visit visit) {
  const auto index = [](double coordinate) { return std::llround(std::floor(coordinate / cell_size)); };
  const std::array low{index(box.min.x), index(box.min.y), index(box.min.z)};
  const std::array high{index(box.max.x), index(box.max.y), index(box.max.z)};
  for (auto x = low[0]; x <= high[0]; ++x) {
    for (auto y = low[1]; y <= high[1]; ++y) {
      for (auto z = low[2]; z <= high[2]; ++z) {
        const Vec3 corner =
            Vec3{static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)} * cell_size;
        visit((static_cast<std::uint64_t>(x) * 1'000'003 + static_cast<std::uint64_t>(y)) * 1'000'003 +
                  static_cast<std::uint64_t>(z),
              Bounds{corner, corner + Vec3{cell_size, cell_size, cell_size}});
      }
    }
  }
}

/// A hull about its own centre, upright.
struct Solid {
  bool is_box = false;
  Vec3 half{};
  Pose pose{};

  explicit Solid(const Body& body) : is_box{body.hull.shape == HullShape::box} {
    const double radius = body.hull.radius;
    half = {radius, body.hull.shape == HullShape::sphere ? radius : body.hull.height / 2, radius};
    pose = {body.feet + rotate(body.frame, {0, half.y, 0}), body.frame};
  }

  [[nodiscard]] double distance_to(const Piece& piece) const {
    if (piece.kind == Piece::Kind::interior) {
      // A hull that crosses a face is measured against the face. This finds one that is wholly inside.
      double outside = -std::numeric_limits<double>::infinity();
      for (const Plane& plane : piece.planes) {
        outside = std::max(outside, dot(plane.normal, pose.position) - plane.offset);
      }
      return outside < 0 ? outside - half.x : std::numeric_limits<double>::infinity();
    }
    const Corners corners{to_local(pose, piece.corners[0]), to_local(pose, piece.corners[1]),
                          to_local(pose, piece.corners[2])};
    const Segment axis{{0, half.x - half.y, 0}, {0, half.y - half.x, 0}};
    if (piece.kind == Piece::Kind::triangle) {
      return is_box ? separation_from_box(corners, half) : distance(axis, corners) - half.x;
    }
    const Segment other{corners[0], corners[1]};
    if (piece.kind == Piece::Kind::cylinder) {
      return is_box ? distance_to_cylinder(other, piece.radius, half)
                    : distance_to_cylinder(other, piece.radius, axis.b) - half.x;
    }
    return (is_box ? distance_to_box(other, half) : distance(axis, other) - half.x) - piece.radius;
  }
};

/// The upright capsule that makes a long body's trunk when it slides from end to end. Its underside is one
/// radius above the feet.
Body slice_of(const Body& body) {
  const double radius = body.hull.radius;
  return {{HullShape::capsule, radius, body.hull.height - radius},
          body.feet + rotate(body.frame, {0, radius, 0}),
          body.frame};
}

class LongSolid {
 public:
  explicit LongSolid(const Body& body)
      : ends_{Solid{end_of(body, 1)}, Solid{end_of(body, -1)}},
        slice_{slice_of(body)},
        front_{front_of(body)} {
    const Vec3 centre = slice_.pose.position;
    const Vec3 top = rotate(body.frame, {0, slice_.half.y - slice_.half.x, 0});
    core_ = {centre + front_ + top, centre + front_ - top, centre - front_ - top, centre - front_ + top};
    for (std::size_t i = 0; i < 2; ++i) {
      const Vec3 half = turned_half(body.frame, ends_.at(i).half);
      end_bounds_.at(i) = {ends_.at(i).pose.position - half, ends_.at(i).pose.position + half};
    }
    const Vec3 across = normalized(cross(front_, rotate(body.frame, {0, 1, 0})));
    axes_ = {across, normalized(cross(across, front_))};
  }

  /// A distance over `limit` may be given as any other that is over it.
  [[nodiscard]] double distance_to(const Piece& piece, double limit) const {
    double nearest = distance_to_trunk(piece, limit);
    const Vec3 margin = Vec3{1, 1, 1} * std::max(limit, 0.0);
    for (std::size_t i = 0; i < 2; ++i) {
      if (may_touch(piece, {end_bounds_.at(i).min - margin, end_bounds_.at(i).max + margin})) {
        nearest = std::min(nearest, ends_.at(i).distance_to(piece));
      }
    }
    return nearest;
  }

 private:
  /// The gap between a triangle and the trunk's core along a unit vector, which is at most their distance.
  [[nodiscard]] double gap_along(const Corners& corners, Vec3 axis) const {
    const auto [low, high] =
        std::minmax({dot(corners[0], axis), dot(corners[1], axis), dot(corners[2], axis)});
    const auto [own_low, own_high] =
        std::minmax({dot(core_[0], axis), dot(core_[1], axis), dot(core_[2], axis), dot(core_[3], axis)});
    return std::max(low - own_high, own_low - high);
  }

  [[nodiscard]] double distance_to_core(const Segment& segment) const {
    return std::min(distance(segment, Corners{core_[0], core_[1], core_[2]}),
                    distance(segment, Corners{core_[0], core_[2], core_[3]}));
  }

  [[nodiscard]] double distance_to_trunk(const Piece& piece, double limit) const {
    const double radius = slice_.half.x;
    const auto& [a, b, c] = piece.corners;
    if (piece.kind == Piece::Kind::interior) {
      return slice_.distance_to(piece);
    }
    if (piece.kind == Piece::Kind::triangle) {
      for (const Vec3 axis : {piece.normal, axes_[0], axes_[1]}) {
        if (const double gap = gap_along(piece.corners, axis) - radius; gap > limit) {
          return gap;
        }
      }
      double nearest =
          std::min({distance_to_core({a, b}), distance_to_core({b, c}), distance_to_core({c, a})});
      for (std::size_t i = 0; i < 4; ++i) {
        nearest = std::min(nearest, distance(Segment{core_.at(i), core_.at((i + 1) % 4)}, piece.corners));
      }
      return nearest - radius;
    }
    // A cylinder lies within the capsule that has its axis and its radius.
    const double to_capsule = distance_to_core({a, b}) - piece.radius - radius;
    if (piece.kind == Piece::Kind::capsule || to_capsule > limit) {
      return to_capsule;
    }
    return least_within(1, 1e-4, [&](double station) {
      Solid moved = slice_;
      moved.pose.position += front_ * station;
      return moved.distance_to(piece);
    });
  }

  std::array<Solid, 2> ends_;
  std::array<Bounds, 2> end_bounds_{};
  Solid slice_;
  Vec3 front_;
  /// The corners of the parallelogram that the slice's axis sweeps.
  std::array<Vec3, 4> core_{};
  std::array<Vec3, 2> axes_{};
};

}  // namespace

Vec3 front_of(const Body& body) {
  if (body.hull.length == 0) {
    return {};
  }
  constexpr double radians = std::numbers::pi / 180;
  const auto [yaw, pitch] = body.attitude;
  const Vec3 heading{-std::sin(yaw * radians), std::tan(pitch * radians), -std::cos(yaw * radians)};
  return rotate(body.frame, heading) * (body.hull.length / 2 - body.hull.radius);
}

Body end_of(const Body& body, double end) {
  return {
      {body.hull.shape, body.hull.radius, body.hull.height}, body.feet + front_of(body) * end, body.frame};
}

Vec3 centre_of(const Body& body) { return Solid{body.hull.length > 0 ? slice_of(body) : body}.pose.position; }

Body core_of(const Body& body) {
  const Solid solid{body.hull.length > 0 ? slice_of(body) : body};
  const double radius = std::min(solid.half.x, solid.half.y);
  return {{HullShape::sphere, radius, 2 * radius}, solid.pose.position - Vec3{0, radius, 0}};
}

Body seen_from(const Pose& pose, const Body& body) {
  return {body.hull, to_local(pose, body.feet), inverse(pose.rotation) * body.frame, body.attitude};
}

Scenery::Scenery(const Shape& shape, ColliderId id) {
  add(shape, {.id = id});
  for (std::uint32_t index = 0; index < pieces_.size(); ++index) {
    file(index);
  }
}

Scenery::Scenery(const World& world, const NameSet& layers, std::span<const ColliderId> left_out) {
  for (const ColliderId id : world.ids()) {
    const Collider& collider = *world.collider(id);
    if (!collider.trigger && !collider.one_way && (layers.empty() || layers.contains(collider.layer)) &&
        std::find(left_out.begin(), left_out.end(), id) == left_out.end()) {
      add(*world.shape(id), collider);
    }
  }
  for (std::uint32_t index = 0; index < pieces_.size(); ++index) {
    file(index);
  }
}

void Scenery::add(const Shape& shape, const Collider& collider) {
  const Pose& pose = collider.pose;
  const Bounds local = shape.bounds();
  if (shape.radius() > 0) {
    const bool is_cylinder = shape.kind() == ShapeKind::cylinder;
    const Vec3 end{0, is_cylinder ? local.max.y : local.max.y - shape.radius(), 0};
    const Corners ends{to_world(pose, end), to_world(pose, -end), pose.position};
    pieces_.push_back({around(ends, shape.radius()),
                       is_cylinder ? Piece::Kind::cylinder : Piece::Kind::capsule,
                       collider.id,
                       ends,
                       {},
                       shape.radius()});
    return;
  }
  for (const Triangle& triangle : shape.triangles()) {
    const Corners corners{to_world(pose, triangle.corners[0]), to_world(pose, triangle.corners[1]),
                          to_world(pose, triangle.corners[2])};
    const Vec3 normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
    pieces_.push_back({around(corners, 0), Piece::Kind::triangle, collider.id, corners, normal});
  }
  if (!shape.planes().empty()) {
    const Vec3 centre = to_world(pose, (local.min + local.max) / 2);
    const Vec3 half = turned_half(pose.rotation, (local.max - local.min) / 2);
    Piece interior{{centre - half, centre + half}, Piece::Kind::interior, collider.id};
    for (const Plane& plane : shape.planes()) {
      const Vec3 normal = rotate(pose.rotation, plane.normal);
      interior.planes.push_back({normal, plane.offset + dot(normal, pose.position)});
    }
    pieces_.push_back(std::move(interior));
  }
}

void Scenery::file(std::uint32_t index) {
  const Piece& piece = pieces_[index];
  const Vec3 cells = (piece.bounds.max - piece.bounds.min) / cell_size + Vec3{1, 1, 1};
  if (pieces_.size() < least_pieces_for_a_grid || cells.x * cells.y * cells.z > most_cells_a_piece) {
    huge_.push_back(index);
    return;
  }
  for_each_cell(piece.bounds, [&](std::uint64_t key, const Bounds& cell) {
    if (may_touch(piece, cell)) {
      cells_[key].push_back(index);
    }
  });
}

void Scenery::find(const Bounds& box, std::vector<const Piece*>& out) const {
  out.clear();
  const auto take = [&](const std::vector<std::uint32_t>& indices) {
    for (const std::uint32_t index : indices) {
      if (may_touch(pieces_[index], box)) {
        out.push_back(&pieces_[index]);
      }
    }
  };
  take(huge_);
  if (cells_.empty()) {
    return;
  }
  for_each_cell(box, [&](std::uint64_t key, const Bounds&) {
    if (const auto cell = cells_.find(key); cell != cells_.end()) {
      take(cell->second);
    }
  });
  std::sort(out.begin(), out.end());
  out.erase(std::unique(out.begin(), out.end()), out.end());
}

Clearance Gauge::clearance(const Body& body, double limit) {
  const Solid solid{body};
  const std::optional<LongSolid> long_solid =
      body.hull.length > 0 ? std::optional<LongSolid>{body} : std::nullopt;
  const Vec3 half =
      turned_half(body.frame, solid.half) + magnitudes(front_of(body)) + Vec3{1, 1, 1} * std::max(limit, 0.0);
  const Bounds box{solid.pose.position - half, solid.pose.position + half};
  if (!all_at_most(covered_.min, box.min) || !all_at_most(box.max, covered_.max)) {
    const Vec3 margin{search_margin, search_margin, search_margin};
    covered_ = {box.min - margin, box.max + margin};
    scenery_->find(covered_, near_);
  }
  Clearance nearest{limit};
  for (const Piece* piece : near_) {
    if (may_touch(*piece, box)) {
      if (const double gap = long_solid ? long_solid->distance_to(*piece, limit) : solid.distance_to(*piece);
          gap < nearest.distance) {
        nearest = {gap, piece->collider};
      }
    }
  }
  return nearest;
}

}  // namespace surefoot::checker
