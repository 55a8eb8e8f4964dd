#include <algorithm>
#include <limits>
#include <utility>

#include "collision/cylinder.hpp"
#include "collision/near_set.hpp"
#include "collision/polygon.hpp"
#include "math/bounds.hpp"

// How the near set is filled from a world's answer.
namespace surefoot {
namespace detail {
namespace {

/// This margin is fetched around an unexpected query, because nearby queries tend to follow it (m).
constexpr float spare_room = 0.125F;

Bounds widen(const Box& box) { return {widen(box.min), widen(box.max)}; }

Bounds bounds_of(const std::array<Vec3, 3>& corners) {
  return {lowest(lowest(corners[0], corners[1]), corners[2]),
          highest(highest(corners[0], corners[1]), corners[2])};
}

/// Where a rotation takes the X, Y and Z axes.
SUREFOOT_INLINE std::array<Float3, 3> axes_of(const Quat& turn) {
  const auto [x, y, z, w] = turn;
  return {to_float({1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)}),
          to_float({2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)}),
          to_float({2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)})};
}

SUREFOOT_INLINE std::array<Float3, 3> transposed(const std::array<Float3, 3>& rows) {
  const auto& [x, y, z] = rows;
  return {Float3{x.x(), y.x(), z.x()}, Float3{x.y(), y.y(), z.y()}, Float3{x.z(), y.z(), z.z()}};
}

}  // namespace

SUREFOOT_FLATTEN void NearSet::fetch(const Region& region, BatchReader& reader) {
  held_ = expected_;
  if (unlikely(&region != &expected_) && !contains(held_, region)) {
    held_ = merged(held_, {grown(region.core, uniform(spare_room)), region.radius});
  }
  // The form of a far triangle must depend on the query alone, so a close query fetches only what is close.
  const bool stays_close = contains(close_box, grown(held_.core, uniform(held_.radius + tolerance::margin)));
  is_close_ = likely(stays_close) || contains(close_box, region.bounds());
  // Where the last fetch overflowed, anything beyond the query itself would be fetched in vain.
  if (flushed_ || is_close_ != stays_close) [[unlikely]] {
    held_ = region;
  }
  batch_.triangle_count = batch_.rounded_count = batch_.owner_count = 0;
  flushed_ = met_solids_ = met_far_triangles_ = batch_.is_padded = batch_.has_separators = false;
  is_outside_solids_ = true;
  ask_world(held_.bounds(), reader);
  if (!batch_.is_padded) {
    kernels_->close(batch_);
  }
  reader.read(batch_);
  holds_ = !flushed_;
  only_for_wide_queries_ = unlikely(!is_close_) && met_far_triangles_;
}

void NearSet::ask_world(const Box& box, BatchReader& reader) {
  reader_ = &reader;
  Gatherer gatherer{*this};
  world_->gather(to_world(box), gatherer);
  reader_ = nullptr;
}

void NearSet::describe_to(BatchReader& reader, const Box& box, const Question& question) {
  const Question before = std::exchange(question_, question);
  const bool took_all = std::exchange(takes_all_solids_, false);
  const bool was_describing = std::exchange(is_describing_, true);
  ask_world(box, reader);
  question_ = before;
  takes_all_solids_ = took_all;
  is_describing_ = was_describing;
}

void NearSet::flush() {
  kernels_->close(batch_);
  reader_->read(batch_);
  batch_.owners[0] = batch_.owners[batch_.owner_count - 1];
  batch_.owner_count = 1;
  batch_.triangle_count = batch_.rounded_count = 0;
  batch_.is_padded = batch_.has_separators = false;
  flushed_ = true;
}

SUREFOOT_INLINE bool NearSet::wants(const Collider& collider) const {
  const Question& asked = question_;
  if (collider.trigger != asked.triggers) {
    return false;
  }
  if (unlikely(asked.movers) || unlikely(asked.without_movers) || unlikely(asked.only != no_collider) ||
      unlikely(!asked.without.empty())) {
    const bool named = (asked.movers && collider.moved) || collider.id == asked.only;
    const bool narrowed = asked.movers || asked.only != no_collider;
    if ((narrowed && !named) || (asked.without_movers && collider.moved) ||
        std::find(asked.without.begin(), asked.without.end(), collider.id) != asked.without.end()) {
      return false;
    }
  }
  return (likely(filter_.layers.empty()) || collider.trigger || filter_.layers.contains(collider.layer)) &&
         (likely(filter_.ignored.empty()) ||
          std::find(filter_.ignored.begin(), filter_.ignored.end(), collider.id) == filter_.ignored.end());
}

SUREFOOT_INLINE Owner& NearSet::add_owner(const Pose& pose) {
  if (batch_.owner_count == Batch::max_owners) [[unlikely]] {
    flush();
  }
  if (is_identity(pose.rotation)) [[likely]] {
    local_in_collider_.position = origin_ - pose.position;
    local_in_collider_.rotation = frame_;
  } else {
    local_in_collider_ = {surefoot::to_local(pose, origin_),
                          likely(upright_) ? inverse(pose.rotation) : inverse(pose.rotation) * frame_};
  }
  return batch_.owners[batch_.owner_count++];
}

bool NearSet::begin(const Collider& collider) {
  if (!wants(collider) || !reader_->admit(collider)) {
    return false;
  }
  set_owner(add_owner(collider.pose), collider);
  return true;
}

bool NearSet::begin(const Collider& collider, const Owner& owner) {
  if (!takes_all_solids()) [[unlikely]] {
    return begin(collider);
  }
  add_owner(collider.pose) = owner;
  return true;
}

/// Fills in where the local space and the wanted region are in the mesh's space.
SUREFOOT_INLINE void NearSet::place(Placement& placement) const {
  const Float3 high = placement.origin_high = to_float(local_in_collider_.position);
  placement.origin_low = to_float(local_in_collider_.position - widen(high));
  Float3 half = (held_.core.max - held_.core.min) * 0.5F;
  Float3 centre = held_.core.min + half;
  placement.rotated = !is_identity(local_in_collider_.rotation);
  if (placement.rotated) [[unlikely]] {
    placement.axes = axes_of(inverse(local_in_collider_.rotation));
    const auto [x, y, z] = transposed(placement.axes);
    centre = x * centre.x() + y * centre.y() + z * centre.z();
    half = abs(x) * half.x() + abs(y) * half.y() + abs(z) * half.z();
  }
  // The slack also covers `origin_low`, so the search need not wait for it.
  const Float3 slack = rounding_at(high);
  const float whole_slack = slack.x() + slack.y() + slack.z();
  placement.centre = centre + high;
  placement.half = half + slack;
  placement.box = grown({placement.centre, placement.centre}, placement.half);
  placement.radius = held_.radius + whole_slack;
  placement.bounds = grown(placement.box, uniform(placement.radius));
  placement.is_close = is_close_;
  // A close region is within 13 m of the local origin, however it is turned.
  static_assert(MeshTree::wide_leaf + 13 + 2 <= tolerance::far_vertex - 1);
  placement.may_reach_far = unlikely(!is_close_) || whole_slack > 0.25F;
}

/// Tests the shape's box, which spares most solids a read of their planes.
SUREFOOT_INLINE bool NearSet::may_be_buried_in(const ShapeView& shape, const Placement& placement) const {
  const auto& [x, y, z] = placement.axes;
  const Float3 offset = placement.rotated
                            ? Float3{dot(x, solid_centre_), dot(y, solid_centre_), dot(z, solid_centre_)}
                            : solid_centre_;
  const Float3 centre = placement.origin_high + offset;
  return overlaps(shape.bounds,
                  grown({centre, centre}, rounding_at(placement.origin_high) + uniform(tolerance::margin)));
}

void NearSet::add_shape(const ShapeView& shape) {
  if (shape.radius > 0) [[unlikely]] {
    add_rounded({0, -shape.half_axis, 0}, {0, shape.half_axis, 0}, shape.radius, shape.is_cylinder);
    return;
  }
  Placement placement;
  place(placement);
  if (shape.is_solid) [[unlikely]] {
    met_solids_ = true;
    if (may_be_buried_in(shape, placement)) {
      add_solid(shape.data->planes);
    }
    // `buried_` has a value only while an overlap is in progress.
    if (solid_test_ != nullptr && question_.triggers && buried_) {
      return;
    }
  }
  placement.nodes = shape.nodes;
  placement.leaves = shape.leaves;
  placement.packed = nullptr;
  placement.shortcuts = nullptr;
  if (shape.is_large) {
    const MeshTree& tree = shape.data->tree;
    placement.packed = likely(tree.packed.empty()) ? nullptr : tree.packed.data();
    placement.shortcuts = shape.data->shortcuts.empty() ? nullptr : &shape.data->shortcuts;
  }
  if (has_fast_paths && shape.is_small_box) {
    kernels_->collect_box(shape.bounds.max, placement, *this, batch_);
  } else if (shape.nodes != nullptr) [[likely]] {
    kernels_->collect(placement, *this, batch_);
  }
}

void NearSet::add_triangle(const std::array<Vec3, 3>& corners, std::uint32_t index, std::uint32_t material) {
  std::array<Vec3, 3> local{surefoot::to_local(local_in_collider_, corners[0]),
                            surefoot::to_local(local_in_collider_, corners[1]),
                            surefoot::to_local(local_in_collider_, corners[2])};
  const Bounds bounds = bounds_of(local);
  const Bounds wanted = widen(held_.bounds());
  const std::optional<Vec3> normal =
      overlaps(bounds, wanted) ? triangle_normal(local[0], local[1], local[2]) : std::nullopt;
  if (!normal || !is_finite(*normal)) {
    return;
  }
  const Vec3 half = widen(held_.core.max - held_.core.min) / 2;
  if (std::fabs(dot(*normal, widen(held_.core.min) + half - local[0])) >
      dot(magnitudes(*normal), half) + held_.radius) {
    return;
  }
  const Bounds exact_range = grown(Bounds{}, tolerance::far_vertex);
  if (contains(exact_range, bounds)) {
    store(local, *normal, index, material);
    return;
  }
  met_far_triangles_ = true;
  if (is_close_) [[likely]] {
    constexpr double corner_distance = tolerance::close_range * 1.75;
    if (!shrink_to_ball(local, corner_distance)) {
      return;
    }
    if (contains(exact_range, bounds_of(local))) [[likely]] {
      store(local, *normal, index, material);
      return;
    }
  }
  const Polygon part = clip_to_box(local, exact_range);
  for (std::size_t i = 2; i < part.count; ++i) {
    const std::array<Vec3, 3> piece{part.corners[0], part.corners[i - 1], part.corners[i]};
    if (triangle_normal(piece[0], piece[1], piece[2])) {
      store(piece, *normal, index, material);
    }
  }
}

void NearSet::store(const std::array<Vec3, 3>& corners, Vec3 normal, std::uint32_t index,
                    std::uint32_t material) {
  if (batch_.triangle_count == Batch::max_triangles) {
    flush();
  }
  batch_.is_padded = false;
  write_column(batch_.triangle_count++, corners, normal, {batch_.owner_count - 1, index, material});
}

void NearSet::write_column(unsigned column, const std::array<Vec3, 3>& corners, Vec3 normal, Source source) {
  unsigned row = 0;
  for (const Vec3 v : {corners[0], corners[1], corners[2], normal}) {
    batch_.rows[row++][column] = static_cast<float>(v.x);
    batch_.rows[row++][column] = static_cast<float>(v.y);
    batch_.rows[row++][column] = static_cast<float>(v.z);
  }
  batch_.index[column] = source.index;
  batch_.material[column] = source.material;
  batch_.owner[column] = static_cast<std::uint8_t>(source.owner);
}

bool NearSet::write_cap(unsigned number, const Box& box, float min_upright) {
  const Rounded& shape = batch_.rounded[number / 2];
  const std::optional<CapTriangle> cap =
      shape.is_cylinder ? cap_triangle(shape, number % 2 == 0, widen(box)) : std::nullopt;
  if (!cap || std::fabs(cap->normal.y) < min_upright) {
    return false;
  }
  write_column(batch_.triangle_count, cap->corners, cap->normal, {shape.owner, 0, 0});
  return true;
}

void NearSet::add_rounded(Vec3 end_a, Vec3 end_b, double radius, bool is_cylinder) {
  const Vec3 a = surefoot::to_local(local_in_collider_, end_a);
  const Vec3 b = surefoot::to_local(local_in_collider_, end_b);
  const Box axis{to_float(lowest(a, b)), to_float(highest(a, b))};
  constexpr float rounding = 8 * std::numeric_limits<float>::epsilon();
  const auto size = static_cast<float>(radius);
  const Region region{
      axis, size + tolerance::touch + rounding * (size + dot(abs(axis.min) + abs(axis.max), uniform(1)))};
  if (!is_finite(a.x + a.y + a.z + b.x + b.y + b.z + radius) || !overlaps(region, held_)) {
    return;
  }
  if (batch_.rounded_count == Batch::max_rounded) {
    flush();
  }
  batch_.rounded[batch_.rounded_count++] = {{a.x, a.y, a.z}, {b.x, b.y, b.z},        radius,
                                            region,          batch_.owner_count - 1, is_cylinder};
}

void NearSet::add_solid(std::span<const Plane> planes, const Pose& pose) {
  const Owner& owner = batch_.owners[batch_.owner_count - 1];
  met_solids_ = true;
  if (owner.one_way || planes.empty()) {
    return;
  }
  const Vec3 centre = surefoot::to_local(pose, surefoot::to_world(local_in_collider_, widen(solid_centre_)));
  const auto depth_behind = [&](const Plane& plane) { return plane.offset - dot(plane.normal, centre); };
  if (!std::all_of(planes.begin(), planes.end(),
                   [&](const Plane& plane) { return depth_behind(plane) >= 0; })) {
    return;
  }
  is_outside_solids_ = false;
  if (solid_test_ == nullptr) {
    return;
  }
  if (question_.triggers) {
    buried_.depth = 1;  // There is no need for a way out of a trigger.
    return;
  }
  const Quat to_local_space = inverse(local_in_collider_.rotation) * pose.rotation;
  LocalOverlap exit{std::numeric_limits<float>::max(), {}, {owner, 0, 0}, true};
  for (const Plane& plane : planes) {
    const Float3 normal = to_float(rotate(to_local_space, plane.normal));
    // Of two ways out that are about as short, the upper is the likelier to be free.
    constexpr float upward_bias = 0.5F;
    const float depth = static_cast<float>(depth_behind(plane)) + solid_test_->reach(normal);
    if (depth * (1 - upward_bias * normal.y()) < exit.depth * (1 - upward_bias * exit.normal.y())) {
      exit.depth = depth;
      exit.normal = normal;
    }
  }
  if (!buried_ || beats(buried_, exit.depth, exit.normal, owner.id, 0)) {
    buried_ = exit;
  }
}

void make_room(NearSet& set) { set.flush(); }

void add_far_triangle(NearSet& set, const Leaf& leaf, unsigned column) {
  const Triangle triangle = triangle_in(leaf, column);
  Gatherer{set}.triangle(triangle);
}

}  // namespace detail

bool Gatherer::wants_triggers() const { return set_->question().triggers; }
bool Gatherer::wants_movers() const { return set_->question().movers; }
ColliderId Gatherer::wanted_collider() const { return set_->question().only; }
bool Gatherer::begin(const Collider& collider) { return set_->begin(collider); }
void Gatherer::shape(const Shape& shape) { set_->add_shape(detail::ShapeView{shape.data()}); }
void Gatherer::capsule(Vec3 end_a, Vec3 end_b, double radius) {
  set_->add_rounded(end_a, end_b, radius, false);
}
void Gatherer::cylinder(Vec3 end_a, Vec3 end_b, double radius) {
  if (end_a != end_b) {
    set_->add_rounded(end_a, end_b, radius, true);
  }
}
void Gatherer::solid(std::span<const Plane> planes) { set_->add_solid(planes); }

void Gatherer::triangle(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  set_->add_triangle({a, b, c}, triangle.index, triangle.material);
}

void Gatherer::box(const Pose& pose, Vec3 half_extents) {
  set_->add_solid(detail::box_planes(half_extents), pose);
  std::uint32_t index = 0;
  for (const auto& [a, b, c] : detail::box_faces(half_extents)) {
    set_->add_triangle({to_world(pose, a), to_world(pose, b), to_world(pose, c)}, index++, 0);
  }
}

}  // namespace surefoot
