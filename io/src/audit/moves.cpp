#include "audit/moves.hpp"

#include <algorithm>

namespace surefoot::io::auditing {
namespace {

constexpr int directions = 8;
constexpr int degrees_between = 360 / directions;
constexpr int running_leaps_a_round = 3;

// The longest that each part of a move lasts (s).
constexpr double longest_walk = 1;
constexpr double longest_run_up = 1.3;
constexpr double longest_flight = 4;
constexpr double longest_wait = 10;

/// SplitMix64: it needs no warming up, and gives the same numbers with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_{seed} {}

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
  Round(Scout& scout, PlaceId from, std::uint64_t seed)
      : scout_{scout},
        pilot_{scout.pilot()},
        site_{scout.site()},
        from_{from},
        place_{scout.atlas().places()[from]},
        dice_{seed * 0xd1342543de82ef95U + place_.cell.hash()} {
    // Levels are mostly built square, so half of the places keep to the axes and the diagonals.
    twist_ = dice_.chance(50) ? 0 : dice_.between(0, degrees_between - 1);
    dice_ = Dice{static_cast<std::uint64_t>(dice_.between(0, 1 << 30)) * 1000 + place_.rounds};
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

  void leap_all_ways() {
    for (int direction = 0; direction < directions; ++direction) {
      if (((place_.obstructed >> direction) & 1U) == 0) {
        continue;
      }
      if (place_.rounds == 1) {
        try_each_button(yaw_of(direction));
      }
      stunt(wrapped(yaw_of(direction) + dice_.between(-degrees_between / 2, degrees_between / 2)), false);
    }
    for (int count = 0; count < running_leaps_a_round; ++count) {
      stunt(dice_.chance(40) ? yaw_of(dice_.between(0, directions - 1)) : dice_.between(-180, 179), true);
    }
  }

 private:
  [[nodiscard]] int yaw_of(int direction) const { return wrapped(direction * degrees_between + twist_); }
  int any_ticks(double least, double most) { return dice_.between(site_.ticks(least), site_.ticks(most)); }

  /// A swimmer or a climber goes where it looks.
  Stick heading(int yaw) {
    const int pitch = place_.cell.kind == Cell::Kind::off_ground ? dice_.between(-1, 1) * 60 : 0;
    return {.yaw = yaw, .pitch = pitch, .forward = true};
  }

  bool hold(const Stick& stick, int ticks) {
    for (; ticks > 0 && scout_.step(stick); --ticks) {
    }
    return ticks == 0;
  }

  /// Holds the controls while in the air. Returns whether it still is when the time is up.
  bool fly(const Stick& stick, int ticks) {
    for (; ticks > 0 && !pilot_.supported() && scout_.step(stick); --ticks) {
    }
    return ticks == 0 && !pilot_.supported();
  }

  void stay(double seconds) {
    scout_.begin(from_, 0);
    if (place_.cell.kind == Cell::Kind::mover) {
      hold({}, site_.ticks(seconds));
    } else {
      hold({.buttons = dice_.pick(site_.buttons.leaps)}, site_.ticks(longest_walk));
    }
    scout_.end();
  }

  /// As far as the next cell. Returns whether the way was clear.
  bool walk(int yaw) {
    Stick stick = heading(yaw);
    scout_.begin(from_, yaw);
    bool clear = true;
    for (int tick = site_.ticks(longest_walk); tick > 0; --tick) {
      const Vec3 before = pilot_.position();
      if (!scout_.step(stick) || !pilot_.supported()) {
        clear = false;
        break;
      }
      const bool hit_wall = pilot_.character().last_move().hit_wall;
      clear = clear && !hit_wall;
      constexpr double standstill = 1e-4;  // m
      const bool arrived =
          length(pilot_.position() - place_.position) > site_.cell_width && pilot_.cell() != place_.cell;
      if (arrived || (hit_wall && length(pilot_.position() - before) < standstill)) {
        break;
      }
    }
    stick.forward = dice_.chance(50);
    fly(stick, site_.ticks(longest_flight));
    scout_.end();
    return clear;
  }

  void try_each_button(int yaw) {
    for (const ButtonMask button : site_.buttons.leaps) {
      Stick stick = heading(yaw);
      stick.buttons = button | site_.buttons.sprint;
      scout_.begin(from_, yaw);
      take_off(stick);
      fly(stick, site_.ticks(longest_flight));
      scout_.end();
    }
    for (const ButtonMask button : site_.buttons.others) {
      Stick stick = heading(yaw);
      stick.buttons = button;
      scout_.begin(from_, yaw);
      hold(stick, site_.ticks(0.6));
      scout_.end();
    }
  }

  /// Some jumps wind up first.
  void take_off(const Stick& stick) {
    for (int tick = site_.ticks(0.3); tick > 0 && scout_.step(stick) && pilot_.supported(); --tick) {
    }
  }

  /// Runs until the ground ends or a wall comes, then goes back to a good moment to jump.
  void run_up(const Stick& stick) {
    marks_.clear();
    bool met_wall = false;
    for (int tick = any_ticks(0.2, longest_run_up); tick > 0 && !met_wall; --tick) {
      marks_.push_back(pilot_.mark());
      if (!scout_.step(stick) || !pilot_.supported()) {
        go_back(dice_.chance(70) ? 1 : any_ticks(0, 0.25));
        return;
      }
      met_wall = pilot_.character().last_move().hit_wall;
    }
    if (met_wall) {
      go_back(any_ticks(0, 0.5));
    }
  }

  void go_back(int ticks) {
    scout_.rewind(marks_[marks_.size() - std::min<std::size_t>(ticks, marks_.size())]);
  }

  /// Whatever a player might do in the air: jump again, use another button, turn, or let go.
  void improvise(Stick& stick, ButtonMask leap) {
    if (dice_.chance(60)) {
      stick.buttons &= ~leap;
      scout_.step(stick);
      stick.buttons |= leap;
    }
    if (dice_.chance(25)) {
      stick.buttons ^= dice_.pick(site_.buttons.others);
    }
    if (dice_.chance(25)) {
      stick.yaw = wrapped(stick.yaw + (dice_.chance(30) ? 180 : dice_.between(-90, 90)));
    }
    stick.forward = dice_.chance(85);
  }

  void stunt(int yaw, bool running) {
    const Buttons& buttons = site_.buttons;
    scout_.begin(from_, yaw);
    if (!site_.movers.parts.empty() && dice_.chance(50)) {
      hold({.yaw = yaw}, any_ticks(0, longest_wait));
    }
    Stick stick = heading(yaw);
    stick.buttons = dice_.chance(80) ? buttons.sprint : ButtonMask{};
    if (running && pilot_.fate() == Pilot::Fate::alive) {
      run_up(stick);
    }
    if (dice_.chance(20)) {
      // A crouch before a jump makes another jump of it, and one stance may lead to a lower one.
      stick.buttons |= dice_.pick(buttons.others);
      stick.forward = running || dice_.chance(50);
      hold(stick, any_ticks(0, running ? 0.05 : 0.3));
    }
    const ButtonMask leap =
        dice_.pick(buttons.leaps.empty() || dice_.chance(10) ? buttons.others : buttons.leaps);
    // Some jumps go higher for following another.
    for (int leaps = dice_.chance(15) ? 3 : 1; leaps > 0; --leaps) {
      stick.buttons |= leap;
      take_off(stick);
      stick.forward = true;
      const bool plain = dice_.chance(35);
      constexpr int most_changes = 8;
      for (int change = 0; !plain && change < most_changes && fly(stick, any_ticks(0.15, 0.55)); ++change) {
        improvise(stick, leap);
      }
      fly(stick, site_.ticks(longest_flight));
      stick.buttons &= ~leap;
      scout_.step(stick);
    }
    scout_.end();
  }

  Scout& scout_;
  const Pilot& pilot_;
  const Site& site_;
  PlaceId from_;
  const Place& place_;
  Dice dice_;
  int twist_ = 0;
  std::vector<Pilot::Mark> marks_;
};

}  // namespace

Harvest try_round(Scout& scout, PlaceId from, std::uint64_t seed) {
  Round round{scout, from, seed};
  std::uint8_t obstructed = 0;
  if (scout.atlas().places()[from].rounds == 0) {
    obstructed = round.walk_all_ways();
  } else {
    round.leap_all_ways();
  }
  Harvest harvest = scout.take_harvest();
  harvest.obstructed = obstructed;
  return harvest;
}

}  // namespace surefoot::io::auditing
