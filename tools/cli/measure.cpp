#include "surefoot/io/measure.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "shared.hpp"
#include "surefoot/io/scenario.hpp"

namespace surefoot::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Row {
  const char* key;
  std::optional<double> value;
  const char* unit;
  std::string note;
};

std::optional<double> metres(const std::optional<io::Feat>& feat) {
  return feat ? std::optional{feat->metres} : std::nullopt;
}

std::vector<std::string> moves(const std::optional<io::Feat>& feat) {
  return feat.value_or(io::Feat{}).moves;
}

std::string by(const std::optional<io::Feat>& feat) {
  return moves(feat).empty() ? "" : fmt::format("by {}", fmt::join(moves(feat), ", "));
}

std::vector<Row> rows_of(const io::Measurements& found) {
  std::string stances;
  for (const auto& [button, height] : found.stances) {
    stances += fmt::format("{}{} {:.3f}", stances.empty() ? ": " : ", ", button, height);
  }
  std::vector<Row> rows{
      {"jump_height", found.jump_height, "m", "one jump from rest, button held"},
      {"gap", found.gap, "m", "one jump at top speed, from the edge to a level landing"},
      {"step", found.step, "m", "walked onto"},
      {"ledge", found.ledge, "m", "got onto with one jump from its foot, and any grab"},
      {"crouch_height", found.crouch_height, "m", "the lowest stance" + stances},
      {"top_speed", found.top_speed, "m/s", "kept up on level ground"},
      {"stopping_distance", found.stopping_distance, "m", "from top speed, with no input"},
      {"walk_speed", found.walk_speed, "m/s", "with no button held"},
      {"height", found.height, "m", "of the standing hull"},
      {"width", found.width, "m", "of the hull"},
      {"best_jump_height", metres(found.best_jump_height), "m", by(found.best_jump_height)},
      {"best_gap", metres(found.best_gap), "m", by(found.best_gap)},
  };
  for (const Row& row : std::initializer_list<Row>{
           {"vault_height", found.vault_height, "m", "a thin fence, with one press of jump"},
           {"vault_depth", found.vault_depth, "m", "the deepest obstacle that is vaulted"},
           {"wall_gap", found.wall_gap, "m", "one jump at top speed, with a wall alongside"},
           {"slide_height", found.slide_height, "m", "of the hull in a slide"},
           {"slide_distance", found.slide_distance, "m", "from top speed, on level ground"},
           {"glide_ratio", found.glide_ratio, "", "metres forward for each metre down"}}) {
    if (row.value) {
      rows.push_back(row);
    }
  }
  return rows;
}

/// Rounds to a millimetre, which is the precision of the measurements.
double rounded(double value) { return std::round(value * 1000) / 1000; }

void print_json(const io::Measurements& found, double hz) {
  Json all{{"version", io::format_version}, {"hz", hz}};
  for (const Row& row : rows_of(found)) {
    all[row.key] = row.value ? Json(rounded(*row.value)) : Json{};
  }
  all["best_jump_height_moves"] = moves(found.best_jump_height);
  all["best_gap_moves"] = moves(found.best_gap);
  all["stances"] = Json::object();
  for (const auto& [button, height] : found.stances) {
    all["stances"][button] = rounded(height);
  }
  fmt::print("{}\n", all.dump(2, ' ', false, Json::error_handler_t::replace));
}

void print_text(const io::Measurements& found) {
  for (const Row& row : rows_of(found)) {
    const std::string figure = row.value ? fmt::format("{:8.3f} {}", *row.value, row.unit) : "  no end";
    fmt::print("{:<18}{:<14}{}\n", row.key, figure, printable(row.note));
  }
}

class Measure final : public Command {
 public:
  std::vector<Option> options() override {
    return {{"CHARACTER", &character_, "A preset, or a settings file"},
            {"--json", &json_, "Print JSON"},
            {"--hz RATE", &hz_, "Ticks a second (60). Shooter movement depends on it"},
            set_flags_.option()};
  }

  int run() override {
    print_character_hints(character_);
    const io::Measurements found =
        must(io::measure(must(io::load_character(character_, set_flags_.assignments())), hz_));
    if (json_) {
      print_json(found, hz_);
    } else {
      print_text(found);
    }
    return exit_done;
  }

 private:
  std::string character_;
  bool json_ = false;
  double hz_ = 60;
  SetFlags set_flags_;
};

const Register<Measure> measure_command{"measure",
                                        "Find by simulation how high, how far and how low a character goes"};

}  // namespace
}  // namespace surefoot::cli
