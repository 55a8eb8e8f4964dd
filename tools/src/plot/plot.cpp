#include "surefoot/io/plot.hpp"

#include <algorithm>

#include "plot/views.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

constexpr std::size_t max_samples = 20'000;
/// Probes that do not change are drawn this often (s).
constexpr double probe_interval = 0.5;
/// The animator's states from this one up are swimming, flying and climbing.
constexpr int first_held_state = 4;
constexpr int last_held_state = 8;
constexpr int ghosts = 3;

PlotSample::Mode mode_of(const Character& character) {
  using Mode = PlotSample::Mode;
  const Animator animator = character.animator();
  if (animator.state >= first_held_state && animator.state <= last_held_state) {
    return Mode::held;
  }
  return !character.grounded() ? Mode::air : animator.height != 0 ? Mode::stance : Mode::ground;
}

std::vector<Body> bodies_of(const Runner& runner) {
  const double start = static_cast<double>(runner.scenario().start_tick) / runner.scenario().hz;
  std::vector<Body> bodies;
  for (const Part& part : runner.level().parts) {
    const std::vector<Triangle> surface = surface_of(part);
    for (int stage = part.motion.moves() ? 0 : ghosts; stage <= ghosts; ++stage) {
      const Pose pose = pose_at(part, start + runner.time() * stage / ghosts);
      Body& body = bodies.emplace_back(Body{.part = &part, .ghost = stage < ghosts});
      for (const Triangle& triangle : surface) {
        const auto& [a, b, c] = triangle.corners;
        body.triangles.push_back({to_world(pose, a), to_world(pose, b), to_world(pose, c)});
      }
    }
  }
  return bodies;
}

std::string heading(const Runner& runner, const std::vector<Verdict>& verdicts) {
  const Scenario& scenario = runner.scenario();
  const auto met =
      std::count_if(verdicts.begin(), verdicts.end(), [](const Verdict& it) { return it.passed; });
  const bool passed = static_cast<std::size_t>(met) == verdicts.size();
  const std::string outcome =
      verdicts.empty() ? "" : fmt::format("{} of {} expectations met", met, verdicts.size());
  return fmt::format(R"(<text x="{0}" y="34" class="heading">{1}</text>
<text x="{2}" y="34" class="end" font-weight="bold" fill="{3}">{4}</text>
<text x="{0}" y="54" fill="#64748b">{5}, {6:g} s at {7:g} Hz. {8}</text>
)",
                     page_margin, xml_text(scenario.path.substr(scenario.path.find_last_of("/\\") + 1)),
                     page_width - page_margin, passed ? "#15803d" : "#b91c1c", outcome,
                     xml_text(scenario.character), runner.time(), scenario.hz,
                     xml_text(scenario.description));
}

}  // namespace

void Plot::observe(const Runner& runner) {
  const Character& character = runner.character();
  const Events& events = character.events();
  journal_.observe(runner);
  std::vector<DebugShape> probes = std::exchange(probes_, {});
  const bool respawned = events.find(EventType::respawned) != nullptr;
  placed_ = placed_ || respawned || (!samples_.empty() && character.previous_pose().position != last_feet_);
  last_feet_ = character.position();
  // An endless fall would shrink the rest to nothing.
  const bool falling_on = fell_out_ && character.state().has(CharacterState::fell_out);
  fell_out_ = character.state().has(CharacterState::fell_out);
  if (!samples_.empty() && (falling_on || (runner.tick() % stride_ != 0 && !runner.finished()))) {
    return;
  }

  std::string outcome;
  for (const DebugShape& shape : probes) {
    outcome += fmt::format("{} {} {};", shape.label, static_cast<int>(shape.colour), shape.hit);
  }
  if (outcome == std::exchange(last_probes_, outcome) && runner.time() < last_probe_time_ + probe_interval) {
    probes.clear();
  } else {
    last_probe_time_ = runner.time();
  }
  samples_.push_back({runner.tick(), character.position(), character.view().up(), character.hull(),
                      mode_of(character), std::exchange(placed_, false), std::move(probes)});
  if (samples_.size() > max_samples) {
    stride_ *= 2;
    std::erase_if(samples_, [&](const PlotSample& sample) { return sample.tick % stride_ != 0; });
  }
}

std::string Plot::svg(const Runner& runner, const std::vector<Verdict>& verdicts) const {
  const std::vector<PlotSample> now{
      {.feet = runner.character().position(), .hull = runner.character().hull()}};
  const Subject subject{samples_.empty() ? now : samples_, journal_.happenings(), runner.level().goals,
                        runner.scenario().hz, bodies_of(runner)};
  std::string page = heading(runner, verdicts);
  double bottom = draw_from_above(subject, 92, page);
  bottom = draw_from_side(subject, bottom + 56, page);
  page += legend(bottom + 48, subject);
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}"
 font-family="system-ui, Helvetica, Arial, sans-serif" font-size="12" stroke-linejoin="round">
<style>
.heading {{ font-size: 19px; font-weight: bold; fill: #0f172a }}
.title {{ font-size: 13px; font-weight: bold; fill: #0f172a; text-anchor: start }}
.end {{ text-anchor: end }}
.halo {{ fill: #fff; stroke: #fff; stroke-width: 3; opacity: .8 }}
.grid {{ stroke: #0f172a; stroke-opacity: .05 }}
.wall {{ fill: none; stroke: #334155; stroke-width: 1.5; stroke-linecap: round }}
.edge {{ fill: none; stroke: #64748b; stroke-linecap: round }}
.path {{ fill: none; stroke-width: 2.5; stroke-linecap: round }}
.probe {{ fill: none; stroke-opacity: .8 }}
</style>
<rect width="{0}" height="{1}" fill="#fff"/>
{2}</svg>
)",
                     page_width, bottom + 68, page);
}

}  // namespace surefoot::io
