// The stored form of a graph. docs/reference/stored-formats.md has the layout.
#include <algorithm>

#include "collision/collider_digest.hpp"
#include "collision/shape_data.hpp"
#include "math/bounds.hpp"
#include "math/digest.hpp"
#include "math/float_mode.hpp"
#include "navigation/graph.hpp"
#include "rollback/values.hpp"

namespace surefoot {
namespace detail::nav {
namespace {

constexpr std::size_t max_listed = 0xffffffffU;
/// No stored length, speed or time is larger than this.
constexpr double max_stored = 1e9;

/// The hashes of a setting's key and value.
struct SettingHash {
  Name key;
  std::uint32_t value = 0;
};

/// Whether a setting can change where the character is able to go.
bool affects_movement(std::string_view key) {
  return !key.starts_with("view.") && !key.starts_with("camera.");
}

SettingHash hash_of(const Setting& setting) {
  Writer value;
  write_value(value, setting.value);
  std::uint64_t mixed = digest_start;
  for (const std::uint8_t byte : value.bytes) {
    mixed = digest(mixed, byte);
  }
  return {Name{setting.key}, static_cast<std::uint32_t>(mixed)};
}

void write_character(Writer& out, const Blueprint& blueprint) {
  out.u32(blueprint.abilities().size());
  for (const std::string& ability : blueprint.abilities()) {
    out.text(ability);
  }
  std::vector<Setting> table = blueprint.settings().table();
  std::erase_if(table, [](const Setting& setting) { return !affects_movement(setting.key); });
  out.u32(table.size());
  for (const Setting& setting : table) {
    const SettingHash hashed = hash_of(setting);
    out.name(hashed.key);
    out.u32(hashed.value);
  }
}

/// A setting that the file does not list may be one that a later release has added, so it is not compared.
void check_character(Reader& in, const Blueprint& blueprint) {
  std::vector<std::string> abilities(in.count(2, max_abilities, "abilities"));
  std::generate(abilities.begin(), abilities.end(), [&in] { return in.text(); });
  for (const std::string& name : blueprint.abilities()) {
    if (in.ok() && std::erase(abilities, name) == 0) {
      in.fail("it is stale: it was baked for a character without the ability '" + name + "'");
    }
  }
  if (!abilities.empty()) {
    in.fail("it is stale: it was baked for a character with the ability '" + abilities[0] + "'");
  }
  const std::vector<Setting> table = blueprint.settings().table();
  IdMap rows;
  for (std::uint32_t row = 0; row < table.size(); ++row) {
    if (const std::uint32_t key = Name{table[row].key}.hash();
        key != no_collider && rows.find(key) == nullptr) {
      rows.insert({key, row});
    }
  }
  for (std::size_t left = in.count(8, max_listed, "settings"); left > 0; --left) {
    const std::uint32_t* row = rows.find(in.u32());
    const std::uint32_t value = in.u32();
    if (row == nullptr) {
      in.fail("it is stale: it was baked with a profile, an overlay or a reaction that this character lacks");
    } else if (hash_of(table[*row]).value != value) {
      in.fail("it is stale: it was baked with another value of " + table[*row].key);
    }
  }
}

void write_block(Writer& out, const Graph& graph, const Block& block) {
  out.u32(key_of(block.index));
  out.u8(block.reach ? 1 : 0);
  if (block.reach) {
    out.vec3(block.reach->min);
    out.vec3(block.reach->max);
  }
  for (std::size_t place = 0; place < block_columns; ++place) {
    out.u8(block.first[place + 1] - block.first[place]);
  }
  for (const Node& node : Run{block.first.front(), block.first.back()}.of(graph.nodes)) {
    out.f32(node.y);
    out.u8(static_cast<std::uint8_t>(node.dx));
    out.u8(static_cast<std::uint8_t>(node.dz));
    out.u8(node.gait);
    out.u16(node.area);
    out.u16(std::size_t{node.edges} | std::size_t{node.flags} << neighbours);
  }
}

void write_link(Writer& out, const NavLink& link, const LinkNodes& nodes) {
  out.u8(static_cast<std::size_t>(link.kind));
  for (const NodeId node : {nodes.start, nodes.take_off, nodes.aim, nodes.landing}) {
    out.u32(node);
  }
  out.u8(direction_along(link.heading));
  for (const float number :
       {link.span[0], link.span[1], link.entry_speed, link.seconds, link.inputs.run_speed}) {
    out.f32(number);
  }
  out.names(link.names);
  out.name(link.inputs.button);
  out.name(link.inputs.second_button);
  out.u8(link.inputs.thrusts ? 1 : 0);
  out.u8(static_cast<std::size_t>(link.inputs.steering));
  if (link.kind == LinkKind::lift) {
    out.u32(link.ride.collider);
    for (const Vec3 point : {link.ride.deck, link.ride.from, link.ride.to}) {
      out.vec3(point);
    }
  }
}

class GraphReader {
 public:
  GraphReader(Reader& in, Graph& graph) : in_{in}, graph_{graph} {}

  void read() {
    graph_.areas.resize(std::max<std::size_t>(in_.count(1, 0xffff, "areas"), 1));
    std::generate(graph_.areas.begin(), graph_.areas.end(), [this] { return in_.names(); });
    for (std::size_t left = in_.count(block_columns, max_listed, "blocks"); left > 0 && in_.ok(); --left) {
      read_block();
    }
    if (in_.ok() && !graph_.connect()) {
      in_.fail("an edge leads to no place");
    }
    for (std::size_t left = in_.count(sizeof(LinkNodes), max_listed, "links"); left > 0 && in_.ok(); --left) {
      read_link();
    }
  }

 private:
  float number(double least) {
    const float value = in_.f32();
    if (!is_finite(value) || value < least || value > max_stored) {
      in_.fail("a height, a speed or a time is out of range");
    }
    return value;
  }

  Vec3 point() {
    const Vec3 value = in_.vec3();
    if (!is_finite(value) || largest_part(value) > max_stored) {
      in_.fail("a position is out of range");
    }
    return value;
  }

  void read_block() {
    const std::uint32_t key = in_.u32();
    const Cell index{static_cast<int>(key >> 16U) - 0x8000, static_cast<int>(key & 0xffffU) - 0x8000};
    if (std::max(std::abs(index.x), std::abs(index.z)) > lattice_reach / block_side + 1 ||
        (!graph_.blocks.empty() && !(graph_.blocks.back().index < index))) {
      in_.fail("a block is out of range or out of order");
    }
    std::optional<Bounds> reach;
    if (in_.flag("whether a block has a reach")) {
      reach = Bounds{point(), point()};
    }
    const ByteView counts = in_.take(block_columns);
    std::vector<Sample> samples;
    for (const std::uint8_t count : counts) {
      for (unsigned left = count; left > 0 && in_.ok(); --left) {
        samples.push_back(read_sample());
      }
    }
    if (in_.ok()) {
      graph_.add_block(index, counts, samples);
      graph_.blocks.back().reach = reach;
    }
  }

  Sample read_sample() {
    Sample sample{number(-max_stored), static_cast<std::int8_t>(in_.u8()), static_cast<std::int8_t>(in_.u8()),
                  in_.up_to(graph_.repertoire.gaits.size() - 1, "a gait")};
    sample.area = in_.u16();
    const std::uint16_t bits = in_.u16();
    sample.edges = bits & ((1U << neighbours) - 1);
    sample.flags = static_cast<std::uint8_t>(bits >> neighbours);
    if (sample.area >= graph_.areas.size()) {
      in_.fail("a place has an unknown area");
    }
    return sample;
  }

  void read_link() {
    const auto kind =
        static_cast<LinkKind>(in_.up_to(static_cast<std::size_t>(LinkKind::lift), "a link's kind"));
    const LinkNodes nodes{in_.u32(), in_.u32(), in_.u32(), in_.u32()};
    const unsigned direction = in_.up_to(directions - 1, "a link's heading");
    if (std::max({nodes.start, nodes.take_off, nodes.aim, nodes.landing}) >= graph_.nodes.size()) {
      in_.fail("a link joins places that do not exist");
      return;
    }
    NavLink link = graph_.link_between(nodes, direction, {});
    link.kind = kind;
    for (float* value :
         {link.span.data(), &link.span[1], &link.entry_speed, &link.seconds, &link.inputs.run_speed}) {
      *value = number(0);
    }
    link.names = in_.names();
    link.inputs.button = in_.name();
    link.inputs.second_button = in_.name();
    link.inputs.thrusts = in_.flag("whether a link thrusts");
    link.inputs.steering = static_cast<LinkSteering>(
        in_.up_to(static_cast<std::size_t>(LinkSteering::coast), "a link's steering"));
    if (kind == LinkKind::lift) {
      link.ride = {in_.u32(), point(), point(), point()};
    }
    graph_.links.push_back(link);
    graph_.link_nodes.push_back(nodes);
  }

  Reader& in_;
  Graph& graph_;
};

}  // namespace
}  // namespace detail::nav

std::uint64_t level_key(const World& world) {
  std::uint64_t key = detail::digest_start;
  for (const ColliderId id : world.ids()) {
    key = detail::digest_collider(key, world.shape(id)->data().fingerprint, *world.collider_as_added(id));
  }
  return key;
}

Bytes write_nav_graph(const NavGraph& graph, std::uint64_t key) {
  const detail::nav::Graph& data = graph.data();
  detail::Writer out;
  out.u64(key);
  detail::nav::write_character(out, graph.blueprint());
  out.f64(data.repertoire.hz);
  out.u32(data.areas.size());
  for (const NameSet& area : data.areas) {
    out.names(area);
  }
  out.u32(data.blocks.size());
  for (const detail::nav::Block& block : data.blocks) {
    detail::nav::write_block(out, data, block);
  }
  out.u32(data.links.size());
  for (std::size_t index = 0; index < data.links.size(); ++index) {
    detail::nav::write_link(out, data.links[index], data.link_nodes[index]);
  }
  return detail::seal(detail::Format::nav_graph, out.bytes);
}

Result<NavGraph> read_nav_graph(ByteView bytes, const Blueprint& blueprint, std::uint64_t key) {
  const detail::StandardFloatMode mode;
  detail::Reader in = detail::open(detail::Format::nav_graph, bytes);
  if (in.u64() != key) {
    in.fail("it is stale: it was baked for another level, or the level has changed since");
  }
  detail::nav::check_character(in, blueprint);
  const double hz = in.f64();
  if (!in.ok()) {
    return in.error();
  }
  Result<detail::nav::Repertoire> repertoire = detail::nav::measure_repertoire(blueprint, hz);
  if (!repertoire) {
    in.fail(repertoire.error().message);
    return in.error();
  }
  auto graph = std::make_shared<detail::nav::Graph>(detail::nav::Graph{*std::move(repertoire)});
  detail::nav::GraphReader{in, *graph}.read();
  if (!in.finish()) {
    return in.error();
  }
  graph->index_links();
  return NavGraph{std::move(graph)};
}

}  // namespace surefoot
