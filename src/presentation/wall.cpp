#include "presentation/wall.hpp"

#include "surefoot/presentation/presenter.hpp"

namespace surefoot::presentation {
namespace {

// These lengths suit a human, and are scaled with the character (m).
/// The top of an edge is probed this far behind the wall's face, and the face this far under the top.
constexpr double edge_inset = 0.01;
/// An edge may be this much higher, lower, nearer or further under one hand than at the ability's grip.
constexpr double edge_play = 0.2;
/// How far beyond the hull a limb looks for the wall.
constexpr double limb_reach = 0.55;
/// The radius of the probe for rungs, which is too large to pass between two of them.
constexpr double rung_probe = 0.16;
/// A limb stays this far inside a ladder's rails.
constexpr double rail_gap = 0.07;
constexpr Name ladder_zone{"climb"};

}  // namespace

Wall::Wall(Stage& stage, const Handhold& grip)
    : stage_{stage},
      pose_{stage.root.position, stage.character.state().frame * rotation_about(body_up, grip.yaw)},
      grip_{to_local(pose_, stage.drawn(grip.collider, grip.point))},
      collider_{grip.collider} {}

std::optional<Wall::Hold> Wall::cast(Vec3 from, Vec3 move) {
  const auto hit = stage_.ray(to_world(pose_, from), rotate(pose_.rotation, move));
  return hit ? std::optional{Hold{to_local(pose_, hit->point), hit->surface}} : std::nullopt;
}

std::optional<Wall::Hold> Wall::edge(double right) {
  const double inset = edge_inset * stage_.size;
  const double play = edge_play * stage_.size;
  for (const double part : {1.0, 0.6, 0.3}) {
    const Vec3 near = grip_ + body_right * (right * part);
    // The top gives the height at which to look for the face, and the face gives the place for the top.
    std::optional<Hold> above = cast(near + Vec3{0, play, -5 * inset}, {0, -2 * play, 0});
    const std::optional<Hold> side =
        cast({near.x, (above ? above->point.y : near.y) - 3 * inset, near.z + play}, {0, 0, -2 * play});
    above = side ? cast(side->point + Vec3{0, play, -inset / 2}, {0, -2 * play, 0}) : std::nullopt;
    if (above) {
      return above;
    }
  }
  return Hold{grip_, {.collider = collider_}};
}

std::optional<Wall::Hold> Wall::face(Vec3 point) {
  const double reach = stage_.character.hull().radius + limb_reach * stage_.size / 2;
  return cast({point.x, point.y, std::max(0.0, grip_.z + edge_play * stage_.size)}, body_forward * reach);
}

std::optional<Wall::Hold> Wall::top(Vec3 point) {
  const double play = edge_play * stage_.size;
  return cast(point + body_up * play, body_up * (-2 * play));
}

std::optional<Wall::Ladder> Wall::find_ladder() const {
  const Hull hull = stage_.character.hull();
  for (const TriggerVisit& visit : stage_.character.state().visits()) {
    if (visit.zone != ladder_zone) {
      continue;
    }
    constexpr double far = 1e30;
    Ladder ladder{visit.collider, {{far, far, far}, {-far, -far, -far}}};
    std::array<double, 2> squarest{0.5, 0.5};
    const Quat to_wall = inverse(pose_.rotation);
    stage_.probe().for_each_trigger_triangle(
        visit.collider, hull, pose_.position, stage_.size,
        [&](Vec3 normal, const std::array<Vec3, 3>& corners) {
          Bounds& box = ladder.extent;
          for (const Vec3 corner : corners) {
            const Vec3 p = rotate(to_wall, corner);
            box = {{std::min(box.min.x, p.x), std::min(box.min.y, p.y), std::min(box.min.z, p.z)},
                   {std::max(box.max.x, p.x), std::max(box.max.y, p.y), std::max(box.max.z, p.z)}};
          }
          const Vec3 facing = rotate(to_wall, normal);
          const std::size_t side = facing.z > 0 ? 0 : 1;
          if (std::abs(facing.z) > squarest[side]) {
            squarest[side] = std::abs(facing.z);
            ladder.sides[side] = {rotate(to_wall, corners[0]), facing};
          }
        });
    // A round pole has no triangles, and is taken to be just in front of the hull.
    if (ladder.extent.min.x > ladder.extent.max.x) {
      ladder.extent = {{0, -dot(pose_.position, stage_.up), -hull.radius}, {0, far, -hull.radius}};
    }
    return ladder;
  }
  return std::nullopt;
}

std::optional<Wall::Hold> Wall::rung(Vec3 point) {
  const std::optional<Ladder> ladder = find_ladder();
  if (ladder) {
    const Bounds& box = ladder->extent;
    const double middle = (box.min.x + box.max.x) / 2;
    const double half = std::max((box.max.x - box.min.x) / 2 - rail_gap * stage_.size, 0.0);
    const double rungs = std::floor((std::min(point.y, box.max.y) - box.min.y) / rung_spacing + 0.5);
    point.x = std::clamp(point.x, middle - half, middle + half);
    point.y = std::min(box.min.y + std::max(rungs, 1.0) * rung_spacing, box.max.y);
  }
  const double radius = std::min(rung_probe * stage_.size, stage_.character.hull().radius * 0.9);
  const double reach = stage_.character.hull().radius + limb_reach * stage_.size - radius;
  const Vec3 from = to_world(pose_, {point.x, point.y, 0});
  std::optional<Hit> hit = stage_.sweep_sphere(from, radius, rotate(pose_.rotation, body_forward) * reach);
  if (hit && hit->fraction == 0) {
    // A sphere that starts in a solid, as under an overhang, reports a point of its own surface.
    hit = stage_.ray(from, (hit->point - from) * 2);
  }
  if (hit) {
    return Hold{to_local(pose_, hit->point), hit->surface};
  }
  if (!ladder) {
    return std::nullopt;
  }
  // A ladder that is only a zone has its rungs halfway between its front and its back.
  const auto depth = [&](const std::optional<std::array<Vec3, 2>>& side, double fallback) {
    return side ? dot((*side)[0] - Vec3{point.x, point.y, 0}, (*side)[1]) / (*side)[1].z : fallback;
  };
  point.z =
      (depth(ladder->sides[0], ladder->extent.max.z) + depth(ladder->sides[1], ladder->extent.min.z)) / 2;
  return Hold{point, {.collider = ladder->zone}};
}

}  // namespace surefoot::presentation
