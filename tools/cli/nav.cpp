#include <fmt/core.h>

#include <map>

#include "progress.hpp"
#include "shared.hpp"
#include "surefoot/io/navigation.hpp"

namespace surefoot::cli {
namespace {

std::string describe_graph(const NavGraph& graph) {
  const std::size_t places = graph.places().size();
  std::string text =
      fmt::format("{} places on {:.0f} m², and {} links\n", places,
                  static_cast<double>(places) * graph.cell_size() * graph.cell_size(), graph.links().size());
  std::map<LinkKind, std::size_t> counts;
  for (const NavLink& link : graph.links()) {
    ++counts[link.kind];
  }
  for (const auto& [kind, count] : counts) {
    text += fmt::format("  {:<7}{:>6}\n", to_string(kind), count);
  }
  return text;
}

class Nav final : public Command {
 public:
  std::vector<Option> options() override {
    return subject_flags_.around({
        {"--out FILE", &out_, "Where to save the graph"},
        {"--json", &json_, "Print JSON, with the links in the forms that Detour and Godot take"},
        {"--within METRES", &within_, "Bake only this far beyond the box around the spawn points"},
    });
  }

  int run() override {
    if (out_.empty() && !json_) {
      throw BadInput{"nav needs --out FILE, or --json"};
    }
    check_output("--out", out_);
    ThreadPool pool{subject_flags_.threads()};
    const io::Scenario subject = subject_flags_.read();
    const io::Level level = must(io::load_level(subject_flags_.path(), subject.level_options));
    print_hints(level);
    io::NavLevel prepared = must(io::prepare_navigation(level));
    NavOptions& options = prepared.options;
    if (within_) {
      if (!(*within_ > 0) || options.seeds.empty()) {
        throw BadInput{"--within needs a distance above 0, and a level with a spawn point"};
      }
      options.bounds = io::bounds_around(prepared.world, options.seeds, *within_);
    }
    options.hz = subject.hz;
    options.jobs = &pool;
    print_character_hints(subject.character);
    const NavGraph graph = bake(prepared, must(io::load_character(subject.character, subject.set)));
    if (!out_.empty()) {
      const Bytes bytes = write_nav_graph(graph, prepared.key);
      must(io::write_file(out_, std::string(bytes.begin(), bytes.end())));
      fmt::print(stderr, "The graph is in {} ({} kB)\n", printable(out_), (bytes.size() + 999) / 1000);
    }
    fmt::print("{}", json_ ? io::nav_json(graph) : describe_graph(graph));
    return exit_done;
  }

 private:
  static NavGraph bake(const io::NavLevel& prepared, const Blueprint& character) {
    ProgressBar bar;
    NavOptions options = prepared.options;
    options.progress = [&bar](double share) { bar.show(share, "baking"); };
    return must(bake_navigation(prepared.world, character, options));
  }

  std::string out_;
  bool json_ = false;
  std::optional<double> within_;
  SubjectFlags subject_flags_;
};

const Register<Nav> nav_command{"nav", "Bake a character's navigation graph"};

}  // namespace
}  // namespace surefoot::cli
