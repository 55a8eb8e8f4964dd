#pragma once

#include <utility>

#include "surefoot/input.hpp"

namespace surefoot::godot {

/// Collects what a game says between ticks into the input of the next one.
class Controls {
 public:
  /// The members other than the buttons. Those that describe one tick are cleared when it is taken.
  Input input;

  /// A button that is released before the next tick is still down for that tick, so no press is lost.
  void set_button(Name button, bool down) {
    if (down && !held_.contains(button)) {
      static_cast<void>(held_.insert(button));
      press(button);
    } else if (!down && held_.contains(button)) {
      ButtonSet rest;
      for (const Name other : held_) {
        static_cast<void>(other == button || rest.insert(other));
      }
      held_ = rest;
      buttons_changed_ = true;
      if (!pressed_.contains(button)) {
        rebuild_buttons();
      }
    }
  }

  /// Holds a button for the next tick only.
  void press(Name button) {
    static_cast<void>(pressed_.insert(button));
    buttons_changed_ = true;
    rebuild_buttons();
  }

  /// Returns false if 4 other axes are in use.
  bool set_axis(Name name, float value) {
    Axis* free = nullptr;
    for (Axis& axis : input.axes) {
      if (axis.name == name) {
        axis = {};
      }
      free = free == nullptr && !axis.name ? &axis : free;
    }
    if (free != nullptr && value != 0) {
      *free = {name, value};
    }
    return free != nullptr || value == 0;
  }

  [[nodiscard]] bool have_buttons_changed() const { return buttons_changed_; }

  /// Call it after each tick. Returns whether a button was pressed or released for that tick.
  bool end_tick() {
    input.yaw = input.pitch = input.clip_time = std::nullopt;
    input.turn = 0;
    input.root_motion.reset();
    const bool changed = std::exchange(buttons_changed_, false);
    if (changed) {
      const ButtonSet before = input.buttons;
      pressed_ = ButtonSet{};
      rebuild_buttons();
      buttons_changed_ = before.size() != input.buttons.size();
    }
    return changed;
  }

 private:
  void rebuild_buttons() {
    input.buttons = held_;
    for (const Name button : pressed_) {
      static_cast<void>(input.buttons.insert(button));
    }
  }

  ButtonSet held_;
  ButtonSet pressed_;
  bool buttons_changed_ = false;
};

}  // namespace surefoot::godot
