#include "presentation/stage.hpp"

#include <utility>

#include "collision/collider_motion.hpp"
#include "collision/near_set.hpp"

namespace surefoot::detail {

namespace {

/// A mover's pose between two ticks. It turns at a steady rate, as a host's slerp turns it.
Pose drawn_pose(const Collider& collider, double fraction) {
  const Mover mover{collider};
  // Above this cosine of half the turn, a linear blend is off by less than a millionth of a degree.
  constexpr double small_turn = 0.999999;
  const double cosine = std::abs(presentation::dot(mover.from.rotation, mover.to.rotation));
  Pose pose = mover.pose_at(fraction);
  if (cosine < small_turn) {
    const double angle = acos_degrees(cosine);
    const double done = sin_cos_degrees(angle * fraction).sin;
    pose.rotation = mover.pose_at(done / (done + sin_cos_degrees(angle * (1 - fraction)).sin)).rotation;
  }
  return pose;
}

}  // namespace

// A world gives a mover at its final pose. Viewing that from a displaced local space has the same result as
// moving the collider, and works for a host's world too.
void DrawnWorld::gather(const Bounds& box, Gatherer& out) const {
  struct Displacer final : BatchReader {
    Displacer(NearSet& own, double time)
        : set{own}, reader{own.reader_}, home{own.origin_, own.frame_}, fraction{time} {}

    void place(const Pose& space) const {
      set.origin_ = space.position;
      set.frame_ = space.rotation;
      set.upright_ = is_identity(space.rotation);
    }
    bool admit(const Collider& collider) override {
      place(home);
      if (!reader->admit(collider)) {
        return false;
      }
      if (collider.moved) {
        const Pose drawn = drawn_pose(collider, fraction);
        place(presentation::compose(
            collider.pose, {to_local(drawn, home.position), inverse(drawn.rotation) * home.rotation}));
      }
      return true;
    }
    void read(const Batch& batch) override {
      const Pose displaced{set.origin_, set.frame_};
      place(home);
      reader->read(batch);
      place(displaced);
    }

    NearSet& set;
    BatchReader* reader;
    Pose home;
    double fraction;
  } displacer{out.set(), fraction_};

  out.set().reader_ = &displacer;
  const bool took_all = std::exchange(out.set().takes_all_solids_, false);
  world_->gather(box, out);
  out.set().takes_all_solids_ = took_all;
  displacer.place(displacer.home);
  out.set().reader_ = displacer.reader;
}

}  // namespace surefoot::detail

namespace surefoot::presentation {
namespace {

/// A longer frame is taken as this long, by which time everything has settled (s).
constexpr double max_frame_time = 1;
constexpr double human_height = 1.8;
/// A move that speed does not explain is a cut if it is longer than this fraction of the standing height. A
/// change of stance or a step moves the hull's centre by less.
constexpr double max_unexplained_move = 0.6;
/// A human who is placed this near to the ground stands on it (m).
constexpr double placed_gap = 0.05;
/// How far a human's rays usually go from the hull's axis, and below its feet (m).
constexpr Vec3 surroundings{0.65, 0.55, 0.65};

Hull sphere_of(double radius) { return {HullShape::sphere, radius, 2 * radius}; }

}  // namespace

Stage::Stage(const Character& hero, const GeometrySource& source, const Frame& frame)
    : character{hero},
      world{source},
      dt{is_finite(frame.dt) ? std::clamp(frame.dt, 0.0, max_frame_time) : 0},
      fraction{is_finite(frame.fraction) ? std::clamp(frame.fraction, 0.0, 1.0) : 1},
      feet{hero.pose_at(fraction)},
      up{rotate(feet.rotation, body_up)},
      root{feet.position + up * hero.step_offset_at(fraction), feet.rotation},
      height{full_height(hero.hull())},
      standing_height{std::max(height, full_height(hero.view().settings().motor.hull))},
      size{standing_height / human_height},
      floor{feet.position, hero.state().foothold.tangent_normal, hero.state().foothold.offset},
      hull_up_{hero.view().up()},
      drawn_world_{source, fraction},
      probe_{fraction < 1 ? drawn_world_ : source,
             feet.position,
             hero.state().frame,
             {hero.view().settings().solid_layers, hero.ignored()}},
      grounded_{hero.grounded()} {
  if (!hero.state().has(CharacterState::sensed) && !grounded_) {
    probe_.set_attitude(hero.state().attitude());
    grounded_ = probe_.sweep(hero.hull(), feet.position, up * (-placed_gap * size)).has_value();
  }
}

bool Stage::is_cut(detail::LastShown& last) const {
  const CharacterState& state = character.state();
  const Presentation& shown = state.presentation;
  const detail::LastShown now{true, shown.teleports * 256U + shown.respawns, state.time,
                              state.position + hull_up_ * (height / 2),
                              length(character.world_velocity()) + shown.layered_speed};
  const detail::LastShown before = std::exchange(last, now);
  const double explained = 2 * std::max(now.speed, before.speed) * std::max(now.time - before.time, 0.0);
  return !before.exists || now.teleports != before.teleports ||
         length(now.centre - before.centre) > explained + standing_height * max_unexplained_move;
}

std::optional<Hit> Stage::sweep_sphere(Vec3 centre, double radius, Vec3 move) {
  return probe_.sweep(sphere_of(radius), centre - hull_up_ * radius, move);
}

std::optional<Overlap> Stage::overlap_sphere(Vec3 centre, double radius) {
  return probe_.overlap(sphere_of(radius), centre - hull_up_ * radius);
}

void Stage::fetch_surroundings() {
  detail::NearSet& set = probe_.set();
  const detail::Float3 middle = set.start_at(centre());
  const detail::Float3 half = detail::to_float(Vec3{0, height / 2, 0} + surroundings * size +
                                               Vec3{1, 0.5, 1} * (character.hull().length / 2));
  // No normal has a part as large as this, so no triangle is visited.
  constexpr float no_triangle = 2;
  set.for_each_triangle({middle - half, middle + half}, no_triangle, [](const detail::Batch&, unsigned) {});
}

const Stage::Placement& Stage::placement(ColliderId id) {
  if (id != placement_.id) {
    placement_ = {.id = id};
    std::optional<Collider> found;
    detail::NearSet& set = probe_.set();
    const detail::Float3 local = set.start_at(centre());
    const detail::Box reach =
        grown({local, local},
              detail::uniform(static_cast<float>(1 + standing_height + character.hull().length / 2)));
    for (const bool triggers : {false, true}) {
      if (!found && id != no_collider) {
        set.describe(reach, {.triggers = triggers, .only = id}, [&](const Collider& one) { found = one; });
      }
    }
    if (found) {
      placement_ = {id, true, detail::drawn_pose(*found, fraction), found->pose, found->conveyor};
    }
  }
  return placement_;
}

Anchor Stage::anchor(const Pose& place, const Surface& surface) {
  const Pose& owner = placement(surface.collider).drawn;
  return {{to_local(owner, place.position), inverse(owner.rotation) * place.rotation}, surface};
}

std::optional<Pose> Stage::follow(Anchor& anchor) {
  const Placement& owner = placement(anchor.surface.collider);
  if (!owner.exists) {
    return std::nullopt;
  }
  if (owner.conveyor != Vec3{}) {
    anchor.local.position += without(owner.conveyor, rotate(anchor.local.rotation, body_up)) * dt;
  }
  return compose(owner.drawn, anchor.local);
}

Vec3 Stage::drawn(ColliderId collider, Vec3 point) {
  const Placement& owner = placement(collider);
  return to_world(owner.drawn, to_local(owner.at_tick, point));
}

Quat Stage::rotation_of(ColliderId collider) { return placement(collider).drawn.rotation; }

}  // namespace surefoot::presentation
