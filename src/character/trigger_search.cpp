#include "character/trigger_search.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "character/gravity_zones.hpp"
#include "collision/collider_motion.hpp"
#include "collision/in_id_order.hpp"

namespace surefoot::detail {
namespace {

/// Bounds the work of confirming that a hull which touched a trigger also went into it.
constexpr double max_trigger_samples = 64;
/// The most that a trigger turns in one straight sweep. The chord is then within 0.2% of the arc (radians).
constexpr double max_trigger_turn = 0.125;

/// A lower number is more important: kill zones come first, then the other built-in kinds, and then the
/// game's own.
int importance_of(Name kind) {
  const bool is_built_in =
      kind == pad_zone || kind == gravity_zone || kind == Name{"water"} || kind == Name{"climb"};
  return kind == kill_zone ? 0 : (is_built_in ? 1 : 2);
}

/// Keeps the most important triggers. They must be added in rising order of id.
class TriggerList {
 public:
  explicit TriggerList(std::span<Collider, max_triggers> slots) : slots_{slots} {}

  void add(const Collider& trigger) {
    ++added_;
    if (count_ == slots_.size()) {
      Collider* const last =
          std::max_element(slots_.data(), slots_.data() + count_,
                           [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
      if (rank(*last) < rank(trigger)) {
        return;
      }
      std::copy(last + 1, slots_.data() + count_--, last);
    }
    slots_[count_++] = trigger;
  }
  [[nodiscard]] std::size_t added() const { return added_; }

 private:
  [[nodiscard]] std::tuple<bool, int, ColliderId> rank(const Collider& trigger) const {
    const bool repeats_a_kind = std::any_of(
        slots_.data(), slots_.data() + count_,
        [&](const Collider& other) { return other.zone.kind == trigger.zone.kind && other.id < trigger.id; });
    return {repeats_a_kind, importance_of(trigger.zone.kind), trigger.id};
  }

  std::span<Collider, max_triggers> slots_;
  std::size_t count_ = 0;
  std::size_t added_ = 0;
};

bool is_in_trigger(const Context& context, ColliderId trigger, Vec3 feet) {
  NearSet& set = context.probe().set();
  Collider found;
  return set.triggers(volume_of(context.hull(), set.start_at(feet)), {&found, 1},
                      {.triggers = true, .only = trigger}) > 0;
}

/// Whether a straight move, relative to the trigger, takes the hull into it.
bool enters_along(const Context& context, ColliderId trigger, Vec3 from, Vec3 to) {
  const Hull hull = context.hull();
  NearSet& set = context.probe().set();
  set.ask({.triggers = true, .only = trigger});
  const std::optional<Hit> touch = context.probe().sweep(hull, from, to - from);
  set.ask({});
  if (!touch) {
    return false;
  }
  // A touch is not enough: a floor may lie flush with the top of a kill zone.
  const Vec3 rest = (to - from) * (1 - touch->fraction);
  const double spacing = hull.radius / 2;
  const int samples = static_cast<int>(std::min(length(rest) / spacing, max_trigger_samples));
  for (int sample = 1; sample <= samples; ++sample) {
    if (is_in_trigger(context, trigger, to - rest + normalized(rest) * (spacing * sample))) {
      return true;
    }
  }
  return is_in_trigger(context, trigger, to);
}

/// Whether the hull passed through the trigger during this tick. A move shorter than the radius is not
/// tested: it cannot skip anything that matters, and a straight line may not match its real path round a
/// corner.
bool went_through(const Context& context, const Collider& trigger, Vec3 travelled) {
  const Hull hull = context.hull();
  const Vec3 half_height = context.up() * (hull.height / 2);
  // Between ticks no trigger moves.
  const Mover mover = context.dt() > 0 ? Mover{trigger} : Mover{};
  const auto feet_at = [&](double time) {
    return mover.carry(context.position() - travelled * (1 - time) + half_height, time, 1) - half_height;
  };
  Vec3 from = feet_at(0);
  const auto known = context.state().visits();
  // Relative to a trigger that spins, the hull goes along an arc, which is longer than its chord.
  if (length(context.position() - from) * (1 + mover.turn()) <= hull.radius ||
      std::any_of(known.begin(), known.end(),
                  [&](TriggerVisit visit) { return visit.collider == trigger.id; })) {
    return false;
  }
  const int pieces = 1 + static_cast<int>(mover.turn() / max_trigger_turn);
  for (int piece = 1; piece <= pieces; ++piece) {
    const Vec3 to = piece == pieces ? context.position() : feet_at(static_cast<double>(piece) / pieces);
    // A sweep sees nothing from inside. The hull starts there if it has grown or has been nudged since the
    // last tick, and a box can start a later piece there because it does not turn with the trigger.
    if (is_in_trigger(context, trigger.id, from) ||
        enters_along(context, trigger.id, std::exchange(from, to), to)) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::size_t find_triggers(const Context& context, const GeometrySource& world, Vec3 travelled,
                          std::span<Collider, max_triggers> out) {
  const Hull hull = context.hull();
  if (length(travelled) <= hull.radius && !(context.dt() > 0 && world.may_have_movers())) {
    if (const std::size_t count = context.probe().triggers(hull, context.position(), out);
        count < out.size()) {
      return count;
    }
  }
  NearSet& set = context.probe().set();
  TriggerList list{out};
  const Box swept = volume_of(hull, {}).swept_bounds(set.direction_to_local(-travelled));
  for_each_in_id_order(set, context.position(), swept, {.triggers = true}, [&](const Collider& trigger) {
    if (is_in_trigger(context, trigger.id, context.position()) || went_through(context, trigger, travelled)) {
      list.add(trigger);
    }
    return true;
  });
  return list.added();
}

}  // namespace surefoot::detail
