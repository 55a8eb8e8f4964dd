#include "surefoot/collider.hpp"

namespace surefoot {

Zone move_zone(const Zone& zone, const Pose& from, const Pose& to) {
  if (zone.kind == Name{"jump_pad"} && from != to) {
    return {zone.kind, to_world(to, to_local(from, zone.vector))};
  }
  const bool is_direction =
      zone.kind == Name{"water"} || zone.kind == Name{"climb"} || zone.kind == Name{"gravity"};
  if (is_direction && from.rotation != to.rotation && zone.vector != Vec3{}) {
    return {zone.kind, rotate(to.rotation * inverse(from.rotation), zone.vector)};
  }
  return zone;
}

}  // namespace surefoot
