// Characters take turns, and each meets the others where they are by then, so no two ever take the same
// gap. Tiles gives the order of turns. Districts of one colour run at once, and see each other's characters
// as they were before, so no thread reads what another is writing.
#include "crowd/crowd_tick.hpp"

#include "collision/near_set.hpp"
#include "crowd/prefetch.hpp"
#include "math/bounds.hpp"

namespace surefoot::detail {
namespace {

/// Hulls that are this deep in each other overlap. It is just short of what the motor would jump out of (m).
constexpr double least_overlap = 0.95 * tolerance::overlap;
/// About how many characters make a job: enough to pay for handing it to a thread.
constexpr std::size_t job_size = 32;
constexpr std::size_t figures_a_job = Tiles::batch_size;

std::size_t jobs_for(std::size_t count, std::size_t each) { return (count + each - 1) / each; }

/// The world and the other characters, as one character meets them in its turn.
class Surroundings final : public GeometrySource {
 public:
  Surroundings(const GeometrySource& world, const CrowdRoster& roster, CrowdScratch& scratch, Vec3 reach,
               Tiles::Turns colour)
      : world_{world},
        scratch_{scratch},
        stand_on_heads_{roster.settings.stand_on_heads},
        reach_{reach},
        colour_{colour},
        next_{roster, scratch} {}

  void start_turn(Tiles::Turn turn, Tiles::Turn end_of_job) {
    next_.start(turn, end_of_job);
    turn_ = turn;
    entry_ = &scratch_.tiles.entries()[turn];
    overlapping_ = false;
  }

  /// Returns the figure for later turns to meet. One that went further than a tile, as by respawning, would
  /// make everyone search that far, so it is left out until the next tick.
  Figure end_turn(Figure figure) {
    next_.fetch_part();
    const Vec3 start = scratch_.before[turn_].pose.position;
    const Vec3 reach = highest(figure.box.max - start, start - figure.box.min);
    if (largest_part(reach) <= scratch_.tiles.side()) {
      reach_ = highest(reach_, reach);
    } else {
      figure.solid = false;
    }
    return figure;
  }

  [[nodiscard]] Vec3 reach() const { return reach_; }
  /// Whether the turn began inside another character.
  [[nodiscard]] bool overlapping() const { return overlapping_; }

  template <class Visit>
  void for_each_other(const Figure& own, const Bounds& box, Visit visit) const {
    scratch_.tiles.for_each_in({box.min - reach_, box.max + reach_}, [&](Tiles::Turn turn) {
      if (turn == turn_) {
        return;
      }
      const bool has_gone = turn < colour_.first || (turn >= entry_->first_in_district && turn < turn_);
      const Figure& other = (has_gone ? scratch_.after : scratch_.before)[turn];
      if (overlaps(other.box, box) && block_each_other(own, other)) {
        visit(other);
      }
    });
  }

  void gather(const Bounds& box, Gatherer& out) const override {
    next_.fetch_part();
    world_.gather(box, out);
    // While a mover carries or pushes a character the others are no obstacle: they are being moved too.
    const Question& asked = out.set().question();
    if (asked.triggers || asked.movers || asked.only != no_collider || asked.without_movers) {
      return;
    }
    scratch_.trails[entry_->index] = out.set().trail();
    const Figure& own = scratch_.before[turn_];
    for_each_other(own, box, [&](const Figure& other) {
      // One that it is inside already is made just small enough to touch: the overlap can then grow no
      // deeper, and the motor does not throw it out in one tick, perhaps upward.
      const double depth = depth_in(own, other);
      overlapping_ = overlapping_ || depth > least_overlap;
      give(other, depth > least_overlap ? depth : 0, stand_on_heads_, out);
    });
  }

  [[nodiscard]] std::uint64_t fingerprint(const Bounds& box) const override {
    std::uint64_t sum = world_.fingerprint(box);
    if (sum == 0) {
      return 0;
    }
    const Figure& own = scratch_.before[turn_];
    bool overlaps_one = false;
    for_each_other(own, box, [&](const Figure& other) {
      sum += hash(other) + (stand_on_heads_ ? 1 : 0);
      overlaps_one = overlaps_one || depth_in(own, other) > least_overlap;
    });
    return overlaps_one ? 0 : sum;
  }

  [[nodiscard]] std::optional<Bounds> bounds() const override { return world_.bounds(); }
  [[nodiscard]] bool may_have_triggers(const Bounds& box) const override {
    next_.fetch_part();
    return world_.may_have_triggers(box);
  }
  [[nodiscard]] bool may_have_movers() const override { return world_.may_have_movers(); }

 private:
  const GeometrySource& world_;
  CrowdScratch& scratch_;
  bool stand_on_heads_;
  Vec3 reach_;
  Tiles::Turns colour_;
  Tiles::Turn turn_ = 0;
  const Tiles::Entry* entry_ = nullptr;
  mutable NextTurn next_;
  mutable bool overlapping_ = false;
};

class CrowdTick {
 public:
  CrowdTick(CrowdRoster& roster, CrowdScratch& scratch, const GeometrySource& world, double dt,
            JobSystem* jobs)
      : roster_{roster}, scratch_{scratch}, world_{world}, dt_{dt}, jobs_{jobs} {}

  void run() {
    const auto count = static_cast<Tiles::Turn>(roster_.ids.size());
    Tiles& tiles = scratch_.tiles;
    in_parallel(jobs_for(count, figures_a_job), [&](std::size_t job) {
      make_figures(job * figures_a_job, std::min<std::size_t>(count, (job + 1) * figures_a_job));
      tiles.survey(job, scratch_.figures);
    });
    tiles.sort(scratch_.figures);
    in_parallel(jobs_for(count, figures_a_job), [&](std::size_t job) {
      tiles.finish(tiles.part_of({0, count}, job, figures_a_job), scratch_.figures, scratch_.before);
    });
    reach_ = tiles.reach();
    for (unsigned colour = 0; colour < Tiles::colours; ++colour) {
      take_turns(tiles.turns_of_colour(colour));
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

  [[nodiscard]] Figure figure(std::size_t index, Vec3 feet) const {
    return figure_of(roster_.characters[index], feet, roster_.ids[index], roster_.layers[index]);
  }

  void make_figures(std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      CharacterPrefetch{roster_.characters[i]}.pages_for_queries();
    }
    for (std::size_t i = first; i < end; ++i) {
      const std::size_t soon = std::min(i + 4, end - 1);
      prefetch(&scratch_.figures[soon], 0, sizeof(Figure));
      CharacterPrefetch{roster_.characters[soon]}.for_queries();
      scratch_.figures[i] = figure(i, after_movers(roster_.characters[i]));
    }
  }

  /// Where this tick's movers will put a character. Riders of one platform would otherwise run into the
  /// places that their neighbours are about to leave.
  [[nodiscard]] Vec3 after_movers(const Character& character) const {
    const CharacterState& state = character.state();
    if (!world_.may_have_movers()) {
      return state.position;
    }
    const View view = character.view();
    Probe probe{world_, state.position, state.frame, {view.settings().solid_layers, character.ignored()}};
    return view.motor().ride(probe, state.position, state.foothold, dt_).position;
  }

  void take_turns(Tiles::Turns colour) {
    const std::size_t count = jobs_for(colour.end - colour.first, job_size);
    in_parallel(count, [&](std::size_t job) {
      const Tiles::Turns own = scratch_.tiles.part_of(colour, job, job_size);
      Surroundings around{world_, roster_, scratch_, reach_, colour};
      NextTurn{roster_, scratch_}.look_up_pages(own);
      for (Tiles::Turn turn = own.first; turn < own.end; ++turn) {
        around.start_turn(turn, own.end);
        take_turn(turn, around);
      }
      scratch_.reaches[job] = around.reach();
    });
    for (const Vec3 reach : std::span{scratch_.reaches}.first(count)) {
      reach_ = highest(reach_, reach);
    }
  }

  void take_turn(Tiles::Turn turn, Surroundings& around) {
    const std::size_t index = scratch_.tiles.entries()[turn].index;
    Character& character = roster_.characters[index];
    const double time = character.state().time;
    character.step(around, roster_.inputs[index], dt_);
    const bool ticked = character.state().time != time;
    if (ticked && around.overlapping()) {
      separate(index, around);
    }
    const Foothold& foothold = character.state().foothold;
    if (ticked && foothold.found && (!foothold.grounded || foothold.wedged) &&
        !roster_.settings.stand_on_heads) {
      leave_head(index, around);
    }
    const Figure& before = scratch_.before[turn];
    scratch_.after[turn] =
        around.end_turn(figure_of(character, character.position(), before.id, before.layer));
  }

  /// Only the world stops this push, so that a knot in the middle of a throng makes room for itself.
  void separate(std::size_t index, const Surroundings& around) {
    Character& character = roster_.characters[index];
    const Figure own = figure(index, character.position());
    Vec3 push;
    around.for_each_other(own, own.box, [&](const Figure& other) {
      if (const double depth = depth_in(own, other); depth > least_overlap) {
        push += way_out(own, other) * depth;
      }
    });
    character.nudge(world_,
                    normalized(push) * std::min(length(push), roster_.settings.separation_speed * dt_));
  }

  /// Gravity alone would leave it balanced on the very top of a capsule, or anywhere on a box.
  void leave_head(std::size_t index, const Surroundings& around) {
    Character& character = roster_.characters[index];
    const Figure own = figure(index, character.position());
    const Foothold& foothold = character.state().foothold;
    const Vec3 point = character.position() + foothold.offset;
    Vec3 way;
    around.for_each_other(own, grown(Bounds{point, point}, tolerance::margin), [&](const Figure& other) {
      way = other.id == foothold.collider ? way_out(own, other) : way;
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
  figures.resize(characters);
  before.resize(characters);
  after.resize(characters);
  trails.resize(characters);
  reaches.resize(jobs_for(characters, job_size));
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
