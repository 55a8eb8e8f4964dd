#include "rollback/input_codec.hpp"

#include <array>
#include <cmath>
#include <type_traits>

// Each `put` takes a value and the value before it. Each `get` replaces the value before with the next one.
namespace surefoot::detail {
namespace {

/// The number in steps, if it is a whole number of them. -0 is not, because it can lead to another state than
/// 0.
std::optional<std::int64_t> in_steps(double number) {
  constexpr double max_steps = 1e12;
  const double steps = number / input_step;
  const bool is_whole =
      std::abs(steps) < max_steps && steps == std::floor(steps) && (steps != 0 || !std::signbit(steps));
  return is_whole ? std::optional{static_cast<std::int64_t>(steps)} : std::nullopt;
}

/// A varint of 0 is followed by an f64. Any other is one more than the zigzag code of the change in steps.
void put(Writer& out, double value, double before) {
  if (const std::optional<std::int64_t> steps = in_steps(value)) {
    const std::int64_t change = *steps - in_steps(before).value_or(0);
    out.varint(static_cast<std::uint64_t>(change < 0 ? -2 * change : 2 * change + 1));
  } else {
    out.varint(0);
    out.f64(value);
  }
}
void get(Reader& in, double& value) {
  const std::uint64_t code = in.is_version_1() ? 0 : in.varint();
  const auto size = static_cast<double>(code >> 1U);
  const auto steps = static_cast<double>(in_steps(value).value_or(0));
  value = code == 0 ? in.f64() : (steps + ((code & 1U) != 0 ? size : -size)) * input_step;
}

void put(Writer& out, Vec3 value, Vec3 before) {
  put(out, value.x, before.x);
  put(out, value.y, before.y);
  put(out, value.z, before.z);
}
void get(Reader& in, Vec3& value) {
  get(in, value.x);
  get(in, value.y);
  get(in, value.z);
}

void put(Writer& out, const ButtonSet& buttons, const ButtonSet& /*before*/) {
  out.u8(buttons.size());
  for (const Name button : buttons) {
    out.name(button);
  }
}
void get(Reader& in, ButtonSet& buttons) {
  buttons = {};
  for (std::size_t left = in.up_to(ButtonSet::capacity, "a count of buttons"); left > 0; --left) {
    static_cast<void>(buttons.insert(in.name()));
  }
}

void put(Writer& out, const Axis& axis, const Axis& /*before*/) {
  out.name(axis.name);
  out.f32(axis.value);
}
void get(Reader& in, Axis& axis) { axis = {in.name(), in.f32()}; }

template <class Enum>
void get_choice(Reader& in, Enum& choice, Enum last, const char* what) {
  choice = static_cast<Enum>(in.up_to(static_cast<std::size_t>(last), what));
}

/// A request with no target is skipped, so nothing else of it is stored.
void put(Writer& out, const Request& request, const Request& /*before*/) {
  out.u8(request.target ? 1 : 0);
  if (!request.target) {
    return;
  }
  out.name(request.target);
  out.u8(static_cast<std::size_t>(request.action));
  put(out, request.point, {});
  put(out, request.direction, {});
  put(out, Vec3{request.number, request.seconds, request.radius}, {});
  out.varint(static_cast<ColliderId>(request.collider + 1));
  out.u8(static_cast<std::size_t>(request.stat));
  out.u8(static_cast<std::size_t>(request.blend));
}
void get(Reader& in, Request& request) {
  request = {};
  if (!in.is_version_1() && !in.flag("a flag of a request")) {
    return;
  }
  request.target = in.name();
  get_choice(in, request.action, in.is_version_1() ? Action::react : Action::remove, "an action");
  if (in.is_version_1()) {
    return;
  }
  get(in, request.point);
  get(in, request.direction);
  for (double* number : {&request.number, &request.seconds, &request.radius}) {
    get(in, *number);
  }
  request.collider = static_cast<ColliderId>(in.varint() - 1);
  get_choice(in, request.stat, Stat::jump_speed, "a stat");
  get_choice(in, request.blend, Blend::add, "a blend");
}

void put(Writer& out, const RootMotion& motion, const RootMotion& before) {
  put(out, motion.translation, before.translation);
  put(out, motion.yaw, before.yaw);
}
void get(Reader& in, RootMotion& motion) {
  get(in, motion.translation);
  get(in, motion.yaw);
}

template <class T, std::size_t Count>
void put(Writer& out, const std::array<T, Count>& items, const std::array<T, Count>& before) {
  for (std::size_t i = 0; i < Count; ++i) {
    put(out, items[i], before[i]);
  }
}
template <class T, std::size_t Count>
void get(Reader& in, std::array<T, Count>& items) {
  for (T& item : items) {
    get(in, item);
  }
}

template <class T>
void put(Writer& out, const std::optional<T>& value, const std::optional<T>& before) {
  out.u8(value ? 1 : 0);
  if (value) {
    put(out, *value, before.value_or(T{}));
  }
}
template <class T>
void get(Reader& in, std::optional<T>& value) {
  if (in.flag("a flag of an input")) {
    get(in, value ? *value : value.emplace());
  } else {
    value.reset();
  }
}

/// Calls `visit` with each part of `input`, and the same part of `other`, in the stored order. A part is a
/// field, except that the stick is two parts.
template <class InputType, class Visit>
void each_part(InputType& input, const Input& other, const Visit& visit) {
  for_each_input_field([&]<class T>(InputField<T> field) {
    auto& own = input.*field.member;
    const T& others = other.*field.member;
    if constexpr (std::is_same_v<T, Move>) {
      visit(own.right, others.right);
      visit(own.forward, others.forward);
    } else {
      visit(own, others);
    }
  });
}

}  // namespace

void write_input(Writer& out, const Input& input, const Input& before) {
  Writer changed;
  Writer now;
  Writer was;
  std::uint64_t mask = 0;
  std::uint64_t place = 1;
  each_part(input, before, [&](const auto& part, const auto& part_before) {
    // The parts are compared as bytes, because 0 and -0 are equal but can lead to different states.
    now.bytes.clear();
    was.bytes.clear();
    put(now, part, part_before);
    put(was, part_before, part_before);
    if (now.bytes != was.bytes) {
      mask |= place;
      changed.append(now.bytes);
    }
    place <<= 1U;
  });
  out.varint(mask);
  out.append(changed.bytes);
}

void read_input(Reader& in, Input& input) {
  std::uint64_t mask = in.is_version_1() ? in.u16() : in.varint();
  each_part(input, input, [&](auto& part, const auto& /*the_same*/) {
    if ((mask & 1U) != 0) {
      get(in, part);
    }
    mask >>= 1U;
  });
  if (mask != 0) {
    in.fail("an input has a part that this release does not know; a later one may have written it");
  }
}

}  // namespace surefoot::detail
