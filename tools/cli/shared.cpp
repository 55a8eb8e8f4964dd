#include "shared.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "surefoot/jobs.hpp"

namespace surefoot::cli {
namespace {

void print_each_hint(const std::vector<std::string>& hints) {
  for (const std::string& hint : hints) {
    fmt::print(stderr, "hint: {}\n", printable(hint));
  }
}

}  // namespace

std::map<std::string, Listing>& commands() {
  static std::map<std::string, Listing> all;
  return all;
}

std::vector<Option> LevelFlags::after(std::vector<Option> options) {
  options.push_back({"--map NAME", &map_, "Which map of a .pk3"});
  options.push_back({"--scale METRES", &scale_, "Metres in one unit of the file (1; Quake maps 0.0254)"});
  options.push_back({"--up-axis y|z", &up_axis_, "The file's up axis (y; Quake maps z)"});
  return options;
}

io::LevelOptions LevelFlags::options() const {
  io::LevelOptions options{.scale = scale_, .map = map_};
  if (up_axis_ == "y" || up_axis_ == "Y") {
    options.up = io::UpAxis::y;
  } else if (up_axis_ == "z" || up_axis_ == "Z") {
    options.up = io::UpAxis::z;
  } else if (!up_axis_.empty()) {
    throw BadInput{fmt::format("--up-axis: must be y or z, not \"{}\"", up_axis_)};
  }
  return options;
}

Option SetFlags::option() {
  return {"--set KEY=VALUE", &texts_, "Change a setting, as in ground.footing=flat"};
}

std::vector<io::Assignment> SetFlags::assignments() const {
  std::vector<io::Assignment> all;
  all.reserve(texts_.size());
  for (const std::string& text : texts_) {
    all.push_back(must(io::parse_assignment(text)));
  }
  return all;
}

std::vector<Option> SubjectFlags::around(const std::vector<Option>& own) {
  std::vector<Option> options{
      {"LEVEL", &path_, "A level, or a scenario with its spawn, character and tick rate"},
      {"--character C", &character_, "A preset or a settings file. Default: the scenario's, or default"},
      set_flags_.option(),
  };
  options.insert(options.end(), own.begin(), own.end());
  options.push_back({"--hz RATE", &hz_, "Ticks a second. Default: the scenario's, or 60"});
  options.push_back({"--threads N", &threads_, "Default: one for each core"});
  return level_flags_.after(std::move(options));
}

io::Scenario SubjectFlags::read() const {
  io::Scenario subject{.level_options = level_flags_.options()};
  if (io::extension_of(path_) == "toml") {
    const io::Scenario given = must(io::load_scenario(path_));
    subject.hz = given.hz;
    subject.set = given.set;
    subject.character =
        io::names_a_file(given.character) ? io::path_beside(path_, given.character) : given.character;
  }
  subject.character = character_.empty() ? subject.character : character_;
  subject.hz = hz_.value_or(subject.hz);
  for (io::Assignment& assignment : set_flags_.assignments()) {
    subject.set.push_back(std::move(assignment));
  }
  return subject;
}

unsigned SubjectFlags::threads() const {
  if (threads_ < 0 || threads_ > ThreadPool::max_threads) {
    throw BadInput{fmt::format("--threads: must be from 0 to {}, not {}", ThreadPool::max_threads, threads_)};
  }
  return static_cast<unsigned>(threads_);
}

void check_output(std::string_view option, const std::string& path) {
  for (const char* input : {"toml", "gltf", "glb", "obj", "bsp", "pk3"}) {
    if (io::extension_of(path) == input) {
      throw BadInput{
          fmt::format("{} {}: a .{} file is an input, and will not be written over", option, path, input)};
    }
  }
}

void print_hints(const io::Level& level) { print_each_hint(level.hints); }

void print_character_hints(const std::string& character) { print_each_hint(io::settings_hints(character)); }

std::string point_text(Vec3 point) {
  const auto shown = [](double value) { return std::abs(value) < 0.005 ? 0 : value; };
  return fmt::format("({:.2f}, {:.2f}, {:.2f})", shown(point.x), shown(point.y), shown(point.z));
}

std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
  return text;
}

}  // namespace surefoot::cli
