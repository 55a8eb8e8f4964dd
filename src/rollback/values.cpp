#include "rollback/values.hpp"

#include <cmath>

namespace surefoot::detail {
namespace {

constexpr std::size_t max_movers = 1'000'000;
constexpr std::size_t max_settings = 4096;
constexpr std::size_t max_list_items = 100'000;
/// The deepest setting is a track, which is a list of lists.
constexpr int max_list_depth = 2;

}  // namespace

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
