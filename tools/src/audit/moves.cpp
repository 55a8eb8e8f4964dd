#include "audit/moves.hpp"

#include <algorithm>

namespace surefoot::io::auditing {
namespace {

constexpr int directions = 8;
constexpr int degrees_between = 360 / directions;
constexpr int running_jumps_per_round = 3;

// The time limit for each part of a move (s).
constexpr double longest_walk = 1;
constexpr double longest_run_up = 1.3;
constexpr double longest_flight = 4;
constexpr double longest_wait = 10;

/// The SplitMix64 generator, which needs no warm-up and gives the same numbers with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_{seed} {}

  /// From `low` to `high`, both included.
  int between(int low, int high) {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return low + static_cast<int>((bits ^ (bits >> 31U)) % static_cast<std::uint64_t>(high - low + 1));
  }
  bool chance(int percent) { return between(0, 99) < percent; }
  ButtonMask pick(const std::vector<ButtonMask>& buttons) {
    return buttons.empty() ? ButtonMask{} : buttons[between(0, static_cast<int>(buttons.size()) - 1)];
  }

 private:
  std::uint64_t state_;
};

int wrapped(int degrees) { return ((degrees + 180) % 360 + 360) % 360 - 180; }

class Round {
 public:
  Round(Explorer& explorer, PlaceId from, std::uint64_t seed)
      : explorer_{explorer},
        driver_{explorer.driver()},
        context_{explorer.context()},
        from_{from},
        place_{explorer.graph().places()[from]},
        random_{seed * 0xd1342543de82ef95U + place_.cell.hash()} {
    // Most levels are aligned to the axes, so half of the places use only the axes and the diagonals.
    yaw_offset_ = random_.chance(50) ? 0 : random_.between(0, degrees_between - 1);
    random_ = Random{static_cast<std::uint64_t>(random_.between(0, 1 << 30)) * 1000 + place_.rounds};
  }

  /// Returns the directions that were obstructed.
  std::uint8_t walk_all_ways() {
    std::uint8_t obstructed = 0;
    for (int direction = 0; direction < directions; ++direction) {
      if (!walk(yaw_of(direction))) {
        obstructed |= static_cast<std::uint8_t>(1U << direction);
      }
    }
    if (place_.cell.kind != Cell::Kind::ground) {
      stay(longest_wait);
    }
    return place_.cell.kind == Cell::Kind::ground ? obstructed : 0xff;
  }

  void jump_all_ways() {
    for (int direction = 0; direction < directions; ++direction) {
      if (((place_.obstructed >> direction) & 1U) == 0) {
        continue;
      }
      if (place_.rounds == 1) {
        try_each_button(yaw_of(direction));
      }
      random_jump(wrapped(yaw_of(direction) + random_.between(-degrees_between / 2, degrees_between / 2)),
                  false);
    }
    for (int count = 0; count < running_jumps_per_round; ++count) {
      random_jump(
          random_.chance(40) ? yaw_of(random_.between(0, directions - 1)) : random_.between(-180, 179), true);
    }
  }

 private:
  [[nodiscard]] int yaw_of(int direction) const { return wrapped(direction * degrees_between + yaw_offset_); }
  int any_ticks(double min, double max) { return random_.between(context_.ticks(min), context_.ticks(max)); }

  /// Input that moves along `yaw`. Off the ground it has a random pitch, because a swimmer or climber moves
  /// where it looks.
  Controls heading(int yaw) {
    const int pitch = place_.cell.kind == Cell::Kind::off_ground ? random_.between(-1, 1) * 60 : 0;
    return {.yaw = yaw, .pitch = pitch, .forward = true};
  }

  bool hold(const Controls& controls, int ticks) {
    for (; ticks > 0 && explorer_.step(controls); --ticks) {
    }
    return ticks == 0;
  }

  /// Holds the input while the character is airborne. Returns whether it is still airborne when the time is
  /// up.
  bool hold_in_air(const Controls& controls, int ticks) {
    for (; ticks > 0 && !driver_.supported() && explorer_.step(controls); --ticks) {
    }
    return ticks == 0 && !driver_.supported();
  }

  void stay(double seconds) {
    explorer_.begin(from_, 0);
    if (place_.cell.kind == Cell::Kind::mover) {
      hold({}, context_.ticks(seconds));
    } else {
      hold({.buttons = random_.pick(context_.buttons.jumps)}, context_.ticks(longest_walk));
    }
    explorer_.end();
  }

  /// Walks as far as the next cell. Returns whether the way was clear.
  bool walk(int yaw) {
    Controls controls = heading(yaw);
    explorer_.begin(from_, yaw);
    bool clear = true;
    for (int tick = context_.ticks(longest_walk); tick > 0; --tick) {
      const Vec3 before = driver_.position();
      if (!explorer_.step(controls) || !driver_.supported()) {
        clear = false;
        break;
      }
      const bool hit_wall = driver_.character().last_move().hit_wall;
      clear = clear && !hit_wall;
      constexpr double standstill = 1e-4;  // m
      const bool arrived =
          length(driver_.position() - place_.position) > context_.cell_width && driver_.cell() != place_.cell;
      if (arrived || (hit_wall && length(driver_.position() - before) < standstill)) {
        break;
      }
    }
    controls.forward = random_.chance(50);
    hold_in_air(controls, context_.ticks(longest_flight));
    explorer_.end();
    return clear;
  }

  void try_each_button(int yaw) {
    for (const ButtonMask button : context_.buttons.jumps) {
      Controls controls = heading(yaw);
      controls.buttons = button | context_.buttons.sprint;
      explorer_.begin(from_, yaw);
      take_off(controls);
      hold_in_air(controls, context_.ticks(longest_flight));
      explorer_.end();
    }
    for (const ButtonMask button : context_.buttons.others) {
      Controls controls = heading(yaw);
      controls.buttons = button;
      explorer_.begin(from_, yaw);
      hold(controls, context_.ticks(0.6));
      explorer_.end();
    }
  }

  /// Holds the input until the character leaves the ground, because some jumps have a wind-up.
  void take_off(const Controls& controls) {
    for (int tick = context_.ticks(0.3); tick > 0 && explorer_.step(controls) && driver_.supported();
         --tick) {
    }
  }

  /// Runs until an edge or a wall, and then rewinds to a good moment to jump.
  void run_up(const Controls& controls) {
    checkpoints_.clear();
    bool met_wall = false;
    for (int tick = any_ticks(0.2, longest_run_up); tick > 0 && !met_wall; --tick) {
      checkpoints_.push_back(driver_.checkpoint());
      if (!explorer_.step(controls) || !driver_.supported()) {
        go_back(random_.chance(70) ? 1 : any_ticks(0, 0.25));
        return;
      }
      met_wall = driver_.character().last_move().hit_wall;
    }
    if (met_wall) {
      go_back(any_ticks(0, 0.5));
    }
  }

  void go_back(int ticks) {
    explorer_.rewind(checkpoints_[checkpoints_.size() - std::min<std::size_t>(ticks, checkpoints_.size())]);
  }

  /// Changes the input as a player might in the air: jumps again, presses another button, turns, or releases
  /// the stick.
  void vary_air_input(Controls& controls, ButtonMask jump) {
    if (random_.chance(60)) {
      controls.buttons &= ~jump;
      explorer_.step(controls);
      controls.buttons |= jump;
    }
    if (random_.chance(25)) {
      controls.buttons ^= random_.pick(context_.buttons.others);
    }
    if (random_.chance(25)) {
      controls.yaw = wrapped(controls.yaw + (random_.chance(30) ? 180 : random_.between(-90, 90)));
    }
    controls.forward = random_.chance(85);
  }

  void random_jump(int yaw, bool running) {
    const Buttons& buttons = context_.buttons;
    explorer_.begin(from_, yaw);
    if (!context_.movers.parts.empty() && random_.chance(50)) {
      hold({.yaw = yaw}, any_ticks(0, longest_wait));
    }
    Controls controls = heading(yaw);
    controls.buttons = random_.chance(80) ? buttons.sprint : ButtonMask{};
    if (running && driver_.outcome() == Driver::Outcome::alive) {
      run_up(controls);
    }
    if (random_.chance(20)) {
      // Crouching first can select a different jump, and one stance may lead to a lower one.
      controls.buttons |= random_.pick(buttons.others);
      controls.forward = running || random_.chance(50);
      hold(controls, any_ticks(0, running ? 0.05 : 0.3));
    }
    const ButtonMask jump =
        random_.pick(buttons.jumps.empty() || random_.chance(10) ? buttons.others : buttons.jumps);
    // Some jumps go higher when they are chained.
    for (int jumps = random_.chance(15) ? 3 : 1; jumps > 0; --jumps) {
      controls.buttons |= jump;
      take_off(controls);
      controls.forward = true;
      const bool plain = random_.chance(35);
      constexpr int max_changes = 8;
      for (int change = 0; !plain && change < max_changes && hold_in_air(controls, any_ticks(0.15, 0.55));
           ++change) {
        vary_air_input(controls, jump);
      }
      hold_in_air(controls, context_.ticks(longest_flight));
      controls.buttons &= ~jump;
      explorer_.step(controls);
    }
    explorer_.end();
  }

  Explorer& explorer_;
  const Driver& driver_;
  const SearchContext& context_;
  PlaceId from_;
  const Place& place_;
  Random random_;
  int yaw_offset_ = 0;
  std::vector<Driver::Checkpoint> checkpoints_;
};

}  // namespace

MoveResults try_round(Explorer& explorer, PlaceId from, std::uint64_t seed) {
  Round round{explorer, from, seed};
  std::uint8_t obstructed = 0;
  if (explorer.graph().places()[from].rounds == 0) {
    obstructed = round.walk_all_ways();
  } else {
    round.jump_all_ways();
  }
  MoveResults results = explorer.take_results();
  results.obstructed = obstructed;
  return results;
}

}  // namespace surefoot::io::auditing
