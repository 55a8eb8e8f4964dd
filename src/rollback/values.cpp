#include "rollback/values.hpp"

#include <array>
#include <cmath>
#include <type_traits>

namespace surefoot::detail {
namespace {

constexpr std::size_t max_movers = 1'000'000;
constexpr std::size_t max_settings = 4096;
constexpr std::size_t max_list_items = 100'000;
/// The deepest setting is a track, which is a list of lists.
constexpr int max_list_depth = 2;

void put(Writer& out, double value) { out.f64(value); }
void get(Reader& in, double& value) { value = in.f64(); }
void put(Writer& out, Vec3 value) { out.vec3(value); }
void get(Reader& in, Vec3& value) { value = in.vec3(); }
void put(Writer& out, const NameSet& value) { out.names(value); }
void get(Reader& in, NameSet& value) { value = in.names(); }

void put(Writer& out, const Axis& axis) {
  out.name(axis.name);
  out.f32(axis.value);
}
void get(Reader& in, Axis& axis) { axis = {in.name(), in.f32()}; }

void put(Writer& out, const Request& request) {
  out.name(request.target);
  out.u8(static_cast<std::size_t>(request.action));
}
void get(Reader& in, Request& request) {
  request.target = in.name();
  request.action = static_cast<Action>(in.up_to(static_cast<std::size_t>(Action::react), "an action"));
}

void put(Writer& out, const RootMotion& motion) {
  out.vec3(motion.translation);
  out.f64(motion.yaw);
}
void get(Reader& in, RootMotion& motion) { motion = {in.vec3(), in.f64()}; }

template <class T, std::size_t Count>
void put(Writer& out, const std::array<T, Count>& items) {
  for (const T& item : items) {
    put(out, item);
  }
}
template <class T, std::size_t Count>
void get(Reader& in, std::array<T, Count>& items) {
  for (T& item : items) {
    get(in, item);
  }
}

template <class T>
void put(Writer& out, const std::optional<T>& value) {
  out.u8(value ? 1 : 0);
  if (value) {
    put(out, *value);
  }
}
template <class T>
void get(Reader& in, std::optional<T>& value) {
  value.reset();
  if (in.flag("a flag of an input")) {
    get(in, value.emplace());
  }
}

/// Each part of an input has one bit in a 16-bit mask. A part is a field, except that the stick is two parts.
static_assert(input_field_count + 1 <= 16,
              "the stored form of an input needs a wider mask, and a new version");

/// Calls `visit` with each part of `input`, and the same part of `other`, in the stored order.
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

void write_value(Writer& out, const Value& value) {
  out.u8(static_cast<std::size_t>(value.kind()));
  switch (value.kind()) {
    case Value::Kind::none:
      break;
    case Value::Kind::flag:
      out.u8(value.flag() ? 1 : 0);
      break;
    case Value::Kind::number:
      out.f64(value.number());
      break;
    case Value::Kind::text:
      out.text(value.text());
      break;
    case Value::Kind::list:
      out.u32(value.items().size());
      for (const Value& item : value.items()) {
        write_value(out, item);
      }
      break;
  }
}

Value read_value(Reader& in, int depth) {
  switch (static_cast<Value::Kind>(in.up_to(static_cast<std::size_t>(Value::Kind::list), "a value's kind"))) {
    case Value::Kind::none:
      return {};
    case Value::Kind::flag:
      return in.flag("a setting's flag");
    case Value::Kind::number:
      return in.f64();
    case Value::Kind::text:
      return in.text();
    case Value::Kind::list:
      break;
  }
  if (depth == max_list_depth) {
    in.fail("a setting's lists are nested too deeply");
    return {};
  }
  std::vector<Value> items(in.count(1, max_list_items, "items in a list"));
  for (Value& item : items) {
    item = read_value(in, depth + 1);
  }
  return items;
}

}  // namespace

void write_input(Writer& out, const Input& input, const Input& before) {
  Writer changed;
  Writer now;
  Writer was;
  std::size_t mask = 0;
  std::size_t place = 1;
  each_part(input, before, [&](const auto& part, const auto& part_before) {
    // The parts are compared as bytes, because 0 and -0 are equal but can lead to different states.
    now.bytes.clear();
    was.bytes.clear();
    put(now, part);
    put(was, part_before);
    if (now.bytes != was.bytes) {
      mask |= place;
      changed.append(now.bytes);
    }
    place <<= 1U;
  });
  out.u16(mask);
  out.append(changed.bytes);
}

void read_input(Reader& in, Input& input) {
  unsigned mask = in.u16();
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

Pose read_valid_pose(Reader& in) {
  constexpr double max_distance = 1e12;
  constexpr double unit_rounding = 1e-6;
  const Pose pose = in.pose();
  const auto [x, y, z, w] = pose.rotation;
  if (!(length(pose.position) <= max_distance) ||
      !(std::abs(x * x + y * y + z * z + w * w - 1) < unit_rounding)) {
    in.fail("a pose has no finite position, or no unit rotation");
  }
  return pose;
}

void write_mover_list(Writer& out, std::span<const MoverState> movers) {
  out.u32(movers.size());
  for (const MoverState& mover : movers) {
    out.u32(mover.id);
    out.u8(mover.teleported ? 1 : 0);
    out.pose(mover.pose);
    out.pose(mover.previous_pose);
  }
}

std::vector<MoverState> read_mover_list(Reader& in) {
  constexpr std::size_t mover_size = 4 + 1 + 2 * 7 * sizeof(double);
  std::vector<MoverState> movers(in.count(mover_size, max_movers, "movers"));
  for (std::size_t i = 0; i < movers.size(); ++i) {
    movers[i] = {in.u32(), in.flag("a mover's flag"), read_valid_pose(in), read_valid_pose(in)};
    if (i > 0 && movers[i].id <= movers[i - 1].id) {
      in.fail("its movers are not in rising order of id");
    }
  }
  return movers;
}

void write_settings(Writer& out, const Settings& settings) {
  const std::vector<Setting> table = settings.table();
  out.u32(table.size());
  for (const Setting& row : table) {
    out.text(row.key);
    write_value(out, row.value);
  }
}

std::vector<Settings::Entry> read_settings(Reader& in) {
  std::vector<Settings::Entry> entries(in.count(3, max_settings, "settings"));
  for (Settings::Entry& entry : entries) {
    entry = {in.text(), read_value(in, 0)};
  }
  return entries;
}

}  // namespace surefoot::detail
