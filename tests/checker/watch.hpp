#pragma once

#include <algorithm>
#include <optional>

#include "checker/checker.hpp"
#include "surefoot/character.hpp"

namespace surefoot::checker {

/// Puts a whole character under the checker. To learn what solids did to a tick, it takes the same tick with
/// a twin in a world that has only the triggers.
///
///     watch.before(hero);
///     hero.step(world, input, dt);
///     const auto fault = watch.after(hero, input, dt);
class Watch {
 public:
  Watch(const World& world, const Character& hero);
  /// For a world that never changes, and of which there is a copy already.
  Watch(const World& world, const Scenery& scenery, const Character& hero);

  /// Call it just before a step, or before a call that may move the hull.
  void before(const Character& hero);
  std::optional<Fault> after(const Character& hero, const Input& input, double dt);
  /// After a call that may move the hull by at most `distance`, at a time when no mover has moved.
  /// If the call may walk along the ground, the distance is measured in plan.
  std::optional<Fault> after_call(const Character& hero, double distance, bool may_walk = false);

  /// The host has done something that may leave the hull inside a solid, now or in the next tick.
  void excuse(Misplaced reason = Misplaced::put) { misplaced_ = std::max(misplaced_, reason); }
  /// See `Rules::agile`.
  void set_agile(bool agile) { agile_ = agile; }

  [[nodiscard]] const Sample& start() const { return start_; }
  [[nodiscard]] const Sample& end() const { return end_; }
  [[nodiscard]] Surroundings& surroundings() { return checker_.surroundings(); }
  [[nodiscard]] const Influence& influence() const { return checker_.influence(); }

 private:
  class TriggersOnly final : public GeometrySource {
   public:
    explicit TriggersOnly(const World& world) : world_{&world} {}
    [[nodiscard]] const World& world() const { return *world_; }
    void gather(const Bounds& box, Gatherer& out) const override;
    [[nodiscard]] std::optional<Bounds> bounds() const override { return world_->bounds(); }
    [[nodiscard]] bool may_have_triggers(const Bounds& box) const override {
      return world_->may_have_triggers(box);
    }
    [[nodiscard]] bool may_have_movers() const override { return world_->may_have_movers(); }

   private:
    const World* world_;
  };

  /// Whether the same tick in a world with no solids is a fair comparison.
  [[nodiscard]] bool has_a_twin(const Character& hero);
  std::optional<FreeMove> free_move(const Character& hero, const Input& input, double dt);
  std::optional<Fault> judge(const Character& hero, bool may_be_inside);

  Checker checker_;
  TriggersOnly triggers_;
  Character twin_;
  CharacterState before_{};
  Sample start_;
  Sample end_;
  bool was_acting_ = false;
  bool was_resized_ = false;
  Misplaced misplaced_ = Misplaced::no;
  bool agile_ = true;
};

}  // namespace surefoot::checker
