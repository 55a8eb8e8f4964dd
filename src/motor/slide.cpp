#include "motor/slide.hpp"

#include "motor/planes.hpp"

namespace surefoot::detail {
namespace {

/// The rules of a slide that treats floors, walls and ceilings alike.
struct PlainSlide {
  Float3 wish;
  Planes planes;

  [[nodiscard]] Float3 next_move(float left) const { return planes.slide(wish) * left; }
  bool on_hit(const LocalHit& hit) { return planes.add(hit.normal); }
};

}  // namespace

Vec3 slide_toward(const MotorBody& body, Vec3 from, Vec3 to) {
  NearSet& set = body.set();
  const double distance = length(to - from);
  if (distance == 0 || !is_finite(distance)) {
    return from;
  }
  const double substeps = std::ceil(distance / tolerance::local_range);
  const Vec3 move = (to - from) / substeps;
  Vec3 feet = from;
  bool was_free = true;
  for (int substep = 0; substep < max_substeps && substep < substeps; ++substep) {
    const Float3 start = set.start_at(feet);
    Float3 end = start;
    PlainSlide rules{set.direction_to_local(move)};
    collide_and_slide(body, end, rules);
    was_free = was_free && rules.planes.empty();
    feet += rules.planes.empty() ? move : set.direction_to_world(end - start);
  }
  return was_free && substeps <= max_substeps ? to : feet;
}

}  // namespace surefoot::detail
