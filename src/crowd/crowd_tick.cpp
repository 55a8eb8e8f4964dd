// Characters are stepped one at a time, and each collides with the others at their latest positions, so no
// two can move into the same gap. Tiles assigns each character an update slot, which is its position in that
// order. Partitions of one colour run in parallel. They see each other's characters as those were before the
// tick, so no thread reads what another is writing. Riders are stepped last, one at a time, because they
// read and change their mounts.
#include "crowd/crowd_tick.hpp"

#include "character/kinematics.hpp"
#include "character/riding/riding.hpp"
#include "collision/near_set.hpp"
#include "crowd/prefetch.hpp"
#include "math/bounds.hpp"

namespace surefoot::detail {
namespace {

/// Two hulls overlap if they penetrate by more than this (m). It is just under the depth at which the motor
/// would depenetrate.
constexpr double min_overlap = 0.95 * tolerance::overlap;
/// A sidestep from straight ahead of a heavier character gains no distance at first. It is taken to gain this
/// share of its length.
constexpr double min_sidestep_gain = 0.1;
/// The approximate number of characters in a job. It is large enough to pay for handing the job to a thread.
constexpr std::size_t job_size = 32;
constexpr std::size_t proxies_per_job = Tiles::batch_size;

std::size_t jobs_for(std::size_t count, std::size_t each) { return (count + each - 1) / each; }

/// The geometry that one character collides with during its update: the world, and the other characters.
class WorldWithCrowd final : public GeometrySource {
 public:
  WorldWithCrowd(const GeometrySource& world, const CrowdRoster& roster, CrowdScratch& scratch, Vec3 reach,
                 Tiles::SlotRange colour)
      : world_{world},
        scratch_{scratch},
        stand_on_heads_{roster.settings.stand_on_heads},
        reach_{reach},
        colour_{colour},
        next_{roster, scratch} {}

  void begin_slot(Tiles::Slot slot, Tiles::Slot end_of_job) {
    next_.start(slot, end_of_job);
    slot_ = slot;
    entry_ = &scratch_.tiles.entries()[slot];
    overlapping_ = false;
  }

  /// Returns the proxy that later characters will collide with. A character that moved further than a tile,
  /// for example by respawning, would widen every search. Its proxy is therefore not solid until the next
  /// tick.
  Proxy end_slot(Proxy proxy) {
    next_.fetch_part();
    const Vec3 start = scratch_.before[slot_].pose.position;
    const Vec3 reach = highest(proxy.box.max - start, start - proxy.box.min);
    if (largest_part(reach) <= scratch_.tiles.side()) {
      reach_ = highest(reach_, reach);
    } else {
      proxy.solid = false;
    }
    return proxy;
  }

  [[nodiscard]] Vec3 reach() const { return reach_; }
  /// Whether the character overlapped another at the start of its update.
  [[nodiscard]] bool overlapping() const { return overlapping_; }

  template <class Visit>
  void for_each_other(const Proxy& own, const Bounds& box, Visit visit) const {
    scratch_.tiles.for_each_in({box.min - reach_, box.max + reach_}, [&](Tiles::Slot slot) {
      if (slot == slot_) {
        return;
      }
      const bool has_stepped = slot < colour_.first || (slot >= entry_->first_in_partition && slot < slot_);
      const Proxy& other = (has_stepped ? scratch_.after : scratch_.before)[slot];
      if (overlaps(other.box, box) && block_each_other(own, other) && !outweighs(own, other) &&
          (!has_long_bodies || other.id != own.mount)) {
        visit(other);
      }
    });
  }

  void gather(const Bounds& box, Gatherer& out) const override {
    next_.fetch_part();
    world_.gather(box, out);
    // While a mover carries or pushes a character, the other characters are not obstacles, because they are
    // being moved too.
    const Question& asked = out.set().question();
    if (asked.triggers || asked.movers || asked.only != no_collider || asked.without_movers) {
      return;
    }
    if (has_prefetch) {
      scratch_.trails[entry_->index] = out.set().trail();
    }
    const Proxy& own = scratch_.before[slot_];
    for_each_other(own, box, [&](const Proxy& other) {
      // A character that already overlaps this one is shrunk until the two only touch. The overlap then
      // cannot deepen, and the motor does not resolve it in a single tick, which could push the character
      // upward.
      const double depth = penetration(own, other);
      overlapping_ = overlapping_ || depth > min_overlap;
      gather_proxy(other, depth > min_overlap ? depth : 0, stand_on_heads_, out);
    });
  }

  [[nodiscard]] std::uint64_t fingerprint(const Bounds& box) const override {
    std::uint64_t sum = world_.fingerprint(box);
    if (sum == 0) {
      return 0;
    }
    const Proxy& own = scratch_.before[slot_];
    bool overlaps_one = false;
    for_each_other(own, box, [&](const Proxy& other) {
      sum += hash(other) + (stand_on_heads_ ? 1 : 0);
      overlaps_one = overlaps_one || penetration(own, other) > min_overlap;
    });
    return overlaps_one ? 0 : sum;
  }

  [[nodiscard]] std::optional<Bounds> bounds() const override { return world_.bounds(); }
  [[nodiscard]] bool may_have_triggers(const Bounds& box) const override {
    next_.fetch_part();
    return world_.may_have_triggers(box);
  }
  [[nodiscard]] bool may_have_movers() const override { return world_.may_have_movers(); }
  [[nodiscard]] bool may_have_tags() const override { return world_.may_have_tags(); }

 private:
  const GeometrySource& world_;
  CrowdScratch& scratch_;
  bool stand_on_heads_;
  Vec3 reach_;
  Tiles::SlotRange colour_;
  Tiles::Slot slot_ = 0;
  const Tiles::Entry* entry_ = nullptr;
  mutable NextSlotPrefetch next_;
  mutable bool overlapping_ = false;
};

class CrowdMounts final : public Mounts {
 public:
  CrowdMounts(CrowdRoster& roster, const CrowdScratch& scratch, const GeometrySource& world, Vec3 reach,
              ColliderId rider)
      : roster_{roster}, scratch_{scratch}, world_{world}, reach_{reach}, rider_{rider} {}

  [[nodiscard]] const GeometrySource& world() const override { return world_; }
  [[nodiscard]] ColliderId rider_id() const override { return rider_; }
  [[nodiscard]] Character* member(ColliderId id) const override {
    const std::optional<std::size_t> index = id != rider_ ? roster_.index_of(id) : std::nullopt;
    return index ? &roster_.characters[*index] : nullptr;
  }
  void visit_members_near(const Bounds& box, Visitor visitor) const override {
    scratch_.tiles.for_each_in({box.min - reach_, box.max + reach_}, [&](Tiles::Slot slot) {
      if (const Proxy& other = scratch_.after[slot]; other.id != rider_ && overlaps(other.box, box)) {
        visitor.visit(visitor.context, other.id);
      }
    });
  }

 private:
  CrowdRoster& roster_;
  const CrowdScratch& scratch_;
  const GeometrySource& world_;
  Vec3 reach_;
  ColliderId rider_;
};

class CrowdTick {
 public:
  CrowdTick(CrowdRoster& roster, CrowdScratch& scratch, const GeometrySource& world, double dt,
            JobSystem* jobs)
      : roster_{roster}, scratch_{scratch}, world_{world}, dt_{dt}, jobs_{jobs} {}

  void run() {
    const auto count = static_cast<Tiles::Slot>(roster_.ids.size());
    Tiles& tiles = scratch_.tiles;
    in_parallel(jobs_for(count, proxies_per_job), [&](std::size_t job) {
      make_proxies(job * proxies_per_job, std::min<std::size_t>(count, (job + 1) * proxies_per_job));
      tiles.measure(job, scratch_.proxies);
    });
    tiles.sort(scratch_.proxies);
    in_parallel(jobs_for(count, proxies_per_job), [&](std::size_t job) {
      tiles.finish(tiles.part_of({0, count}, job, proxies_per_job), scratch_.proxies, scratch_.before);
    });
    reach_ = tiles.reach();
    for (unsigned colour = 0; colour < Tiles::colours; ++colour) {
      step_colour(tiles.slots_of_colour(colour));
    }
    if (has_long_bodies && std::count(scratch_.has_riders.begin(), scratch_.has_riders.end(), 1) > 0) {
      step_riders(count);
    }
  }

 private:
  template <class Work>
  void in_parallel(std::size_t count, const Work& work) const {
    const auto job = [&work](std::size_t index) {
      const StandardFloatMode mode;
      work(index);
    };
    if (jobs_ != nullptr && count > 1) {
      jobs_->run(count, Job::of(job));
      return;
    }
    for (std::size_t index = 0; index < count; ++index) {
      job(index);
    }
  }

  [[nodiscard]] Proxy proxy(std::size_t index, Vec3 feet) const {
    return proxy_of(roster_.characters[index], roster_.inputs[index], feet, roster_.ids[index],
                    roster_.layers[index]);
  }

  void make_proxies(std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      CharacterPrefetch{roster_.characters[i]}.pages_for_queries();
    }
    bool has_riders = false;
    for (std::size_t i = first; i < end; ++i) {
      const std::size_t soon = std::min(i + 4, end - 1);
      prefetch(&scratch_.proxies[soon], 0, sizeof(Proxy));
      CharacterPrefetch{roster_.characters[soon]}.for_queries();
      scratch_.proxies[i] = proxy(i, after_movers(roster_.characters[i]));
      has_riders = has_riders || scratch_.proxies[i].is_rider;
    }
    if (has_long_bodies) {
      scratch_.has_riders[first / proxies_per_job] = has_riders ? 1 : 0;
    }
  }

  /// The position to which this tick's movers will carry a character. Without this, riders of one platform
  /// would collide with the places that their neighbours are about to leave.
  [[nodiscard]] Vec3 after_movers(const Character& character) const {
    const CharacterState& state = character.state();
    if (!world_.may_have_movers()) {
      return state.position;
    }
    const View view = character.view();
    Probe probe{world_, state.position, state.frame, {view.settings().solid_layers, character.ignored()}};
    face(probe, state);
    return view.motor().ride(probe, state.position, state.foothold, dt_).position;
  }

  void step_colour(Tiles::SlotRange colour) {
    const std::size_t count = jobs_for(colour.end - colour.first, job_size);
    in_parallel(count, [&](std::size_t job) {
      const Tiles::SlotRange own = scratch_.tiles.part_of(colour, job, job_size);
      WorldWithCrowd around{world_, roster_, scratch_, reach_, colour};
      NextSlotPrefetch{roster_, scratch_}.look_up_pages(own);
      for (Tiles::Slot slot = own.first; slot < own.end; ++slot) {
        around.begin_slot(slot, own.end);
        if (has_long_bodies && scratch_.before[slot].is_rider) [[unlikely]] {
          scratch_.after[slot] = scratch_.before[slot];
        } else {
          step_slot(slot, around);
        }
      }
      scratch_.reaches[job] = around.reach();
    });
    for (const Vec3 reach : std::span{scratch_.reaches}.first(count)) {
      reach_ = highest(reach_, reach);
    }
  }

  SUREFOOT_NOINLINE void step_riders(Tiles::Slot count) {
    WorldWithCrowd around{world_, roster_, scratch_, reach_, {count, count}};
    for (Tiles::Slot slot = 0; slot < count; ++slot) {
      if (Proxy& before = scratch_.before[slot]; before.is_rider) {
        // Nobody is blocked by a rider, but a rider must see the others to find a place to get off.
        before.solid = before.solid || before.mount != no_collider;
        around.begin_slot(slot, slot + 1);
        step_slot(slot, around);
      }
    }
  }

  /// The tick of a character that has a `ride` or a `saddle`.
  SUREFOOT_NOINLINE void step_rider_or_mount(std::size_t index, const WorldWithCrowd& around) {
    Character& character = roster_.characters[index];
    const Input& input = roster_.inputs[index];
    if (scratch_.proxies[index].is_rider) {
      CrowdMounts mounts{roster_, scratch_, world_, around.reach(), roster_.ids[index]};
      Riding::step_rider(character, around, input, dt_, mounts);
      return;
    }
    // Another thread may be stepping a character that has got off, so its proxy is asked first.
    const std::optional<std::size_t> rider = roster_.index_of(character.rider());
    if (rider && scratch_.proxies[*rider].mount == roster_.ids[index]) {
      const Input ridden =
          Riding::input_of_mount(character, input, roster_.characters[*rider], roster_.inputs[*rider]);
      CharacterPrefetch::step_loaded(character, around, ridden, dt_);
      return;
    }
    if (character.rider() != no_collider && dt_ > 0) {
      Riding::unload(character, world_);
    }
    CharacterPrefetch::step_loaded(character, around, input, dt_);
  }

  SUREFOOT_INLINE_LARGE void step_slot(Tiles::Slot slot, WorldWithCrowd& around) {
    const std::size_t index = scratch_.tiles.entries()[slot].index;
    Character& character = roster_.characters[index];
    const double time = character.state().time;
    if (Riding::takes_part(character)) [[unlikely]] {
      step_rider_or_mount(index, around);
    } else {
      CharacterPrefetch::step_loaded(character, around, roster_.inputs[index], dt_);
    }
    const bool ticked = character.state().time != time;
    if (ticked && around.overlapping()) {
      separate(index, around);
    }
    const Foothold& foothold = character.state().foothold;
    if (ticked && foothold.found && (!foothold.grounded || foothold.wedged) &&
        !roster_.settings.stand_on_heads) {
      slide_off_head(index, around);
    }
    const Proxy& before = scratch_.before[slot];
    scratch_.after[slot] = around.end_slot(
        proxy_of(character, roster_.inputs[index], character.position(), before.id, before.layer));
  }

  /// Pushes overlapping characters apart. Only the world blocks this push, so that a cluster in the middle of
  /// a dense crowd can spread out.
  void separate(std::size_t index, const WorldWithCrowd& around) {
    Character& character = roster_.characters[index];
    const Proxy own = proxy(index, character.position());
    Vec3 push;
    Vec3 aside;
    around.for_each_other(own, own.box, [&](const Proxy& other) {
      const double depth = penetration(own, other);
      if (depth > min_overlap && outweighs(other, own)) {
        // The lighter character must get clear faster than the heavier one comes on.
        const double speed = std::max(roster_.settings.separation_speed, 2 * length(other.velocity));
        const Vec3 way = way_aside(own, other);
        const double gain = std::max(dot(way, separation_direction(own, other)), min_sidestep_gain);
        aside += way * std::min(depth / gain, speed * dt_);
      } else if (depth > min_overlap) {
        push += separation_direction(own, other) * depth;
      }
    });
    character.nudge(world_,
                    normalized(push) * std::min(length(push), roster_.settings.separation_speed * dt_));
    if (aside != Vec3{} && keeps_its_ground(character, aside)) {
      character.nudge(world_, aside);
    }
  }

  /// A character that gives way is never pushed over an edge. If it has nowhere to go, the heavier one passes
  /// through it.
  [[nodiscard]] bool keeps_its_ground(const Character& character, Vec3 step) const {
    const CharacterState& state = character.state();
    if (!character.grounded()) {
      return true;
    }
    const View view = character.view();
    Probe probe{world_, state.position, state.frame, {view.settings().solid_layers, character.ignored()}};
    face(probe, state);
    // With this footing, only ground under the hull's axis counts.
    Motor motor = view.motor();
    motor.ground.footing = Footing::point;
    return motor.move(probe, {state.position, step, state.foothold}).ground.grounded;
  }

  /// Slides a character off another's head. Gravity alone would leave it balanced on the top of a capsule, or
  /// anywhere on a box.
  void slide_off_head(std::size_t index, const WorldWithCrowd& around) {
    Character& character = roster_.characters[index];
    const Proxy own = proxy(index, character.position());
    const Foothold& foothold = character.state().foothold;
    const Vec3 point = character.position() + foothold.offset;
    Vec3 way;
    around.for_each_other(own, grown(Bounds{point, point}, tolerance::margin), [&](const Proxy& other) {
      way = other.id == foothold.collider ? separation_direction(own, other) : way;
    });
    constexpr double slide_speed = 2;  // m/s
    character.nudge(around, way * (slide_speed * dt_));
  }

  CrowdRoster& roster_;
  CrowdScratch& scratch_;
  const GeometrySource& world_;
  double dt_;
  JobSystem* jobs_;
  Vec3 reach_{};
};

}  // namespace

void CrowdScratch::resize(std::size_t characters) {
  proxies.resize(characters);
  before.resize(characters);
  after.resize(characters);
  trails.resize(characters);
  reaches.resize(jobs_for(characters, job_size));
  if (has_long_bodies) {
    has_riders.resize(jobs_for(characters, proxies_per_job));
  }
  tiles.resize(characters);
}

void step_crowd(CrowdRoster& roster, CrowdScratch& scratch, const GeometrySource& world, double dt,
                JobSystem* jobs) {
  if (roster.ids.empty()) {
    return;
  }
  const StandardFloatMode mode;
  CrowdTick{roster, scratch, world, dt, jobs}.run();
}

}  // namespace surefoot::detail
