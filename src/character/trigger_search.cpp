#include "character/trigger_search.hpp"

#include <algorithm>
#include <tuple>

#include "character/gravity_zones.hpp"
#include "collision/in_id_order.hpp"
#include "motor/carrier.hpp"

namespace surefoot::detail {
namespace {

/// Bounds the work of confirming that a hull which touched a trigger also went into it.
constexpr double max_trigger_samples = 64;

/// Lower is kept first: a kill zone, then the other kinds that the library acts on, then the game's own.
int importance_of(Name kind) {
  const bool is_built_in =
      kind == pad_zone || kind == gravity_zone || kind == Name{"water"} || kind == Name{"climb"};
  return kind == kill_zone ? 0 : (is_built_in ? 1 : 2);
}

/// The most important of the triggers that it is given, which must come in rising order of id.
class TriggerList {
 public:
  explicit TriggerList(std::span<Collider, max_triggers> slots) : slots_{slots} {}

  void add(const Collider& trigger) {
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
  [[nodiscard]] std::size_t size() const { return count_; }

 private:
  [[nodiscard]] std::tuple<bool, int, ColliderId> rank(const Collider& trigger) const {
    const bool repeats_a_kind = std::any_of(
        slots_.data(), slots_.data() + count_,
        [&](const Collider& other) { return other.zone.kind == trigger.zone.kind && other.id < trigger.id; });
    return {repeats_a_kind, importance_of(trigger.zone.kind), trigger.id};
  }

  std::span<Collider, max_triggers> slots_;
  std::size_t count_ = 0;
};

bool is_in_trigger(const Context& context, ColliderId trigger, Vec3 feet) {
  NearSet& set = context.probe().set();
  Collider found;
  return set.triggers(volume_of(context.hull(), set.start_at(feet)), {&found, 1},
                      {.triggers = true, .only = trigger}) > 0;
}

/// Whether the hull entered the trigger on its way to where it is. A move of under a radius can skip nothing
/// that matters, and a straight line may be a poor account of it, as round a corner.
bool went_through(const Context& context, const Collider& trigger, Vec3 travelled) {
  const Hull hull = context.hull();
  const Vec3 start = context.position() - travelled;
  const Vec3 half_height = context.up() * (hull.height / 2);
  // Between ticks no trigger moves.
  const Vec3 from = trigger.teleported || context.dt() == 0 ? start : carried_by(trigger, start + half_height) - half_height;
  const Vec3 path = context.position() - from;
  const auto& known = context.state().triggers;
  if (length(path) <= hull.radius || std::any_of(known.begin(), known.end(), [&](TriggerVisit visit) {
        return visit.collider == trigger.id;
      })) {
    return false;
  }
  NearSet& set = context.probe().set();
  set.ask({.triggers = true, .only = trigger.id});
  const std::optional<Hit> touch = context.probe().sweep(hull, from, path);
  set.ask({});
  if (!touch) {
    return false;
  }
  // A touch is not enough: a floor may lie flush with the top of a kill zone.
  const Vec3 rest = path * (1 - touch->fraction);
  const double stride = hull.radius / 2;
  const int samples = static_cast<int>(std::min(length(rest) / stride, max_trigger_samples));
  for (int sample = 1; sample <= samples; ++sample) {
    if (is_in_trigger(context, trigger.id,
                      context.position() - rest + normalized(rest) * (stride * sample))) {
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
    if (is_in_trigger(context, trigger.id, context.position()) ||
        went_through(context, trigger, travelled)) {
      list.add(trigger);
    }
    return true;
  });
  return list.size();
}

}  // namespace surefoot::detail
