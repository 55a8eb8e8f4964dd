#include "navigation/graph.hpp"

#include <algorithm>
#include <numeric>

#include "math/digest.hpp"
#include "math/sort.hpp"

namespace surefoot::detail::nav {
namespace {

/// In a search for the nearest node, a difference in height counts this many times.
constexpr double height_weight = 1.5;
constexpr PatchId no_patch = 0xffffffffU;

/// The node of a list that is nearest to the list's mean position.
NodeId middle_of(const Graph& graph, std::span<const NodeId> list) {
  Vec3 mean{};
  for (const NodeId node : list) {
    mean += graph.position(node) / static_cast<double>(list.size());
  }
  return *std::min_element(list.begin(), list.end(), [&](NodeId a, NodeId b) {
    return length_squared(graph.position(a) - mean) < length_squared(graph.position(b) - mean);
  });
}

void grow_patch(Graph& graph, NodeId seed) {
  std::vector<NodeId>& list = graph.patch_nodes;
  const auto id = static_cast<PatchId>(graph.patches.size());
  const auto first = static_cast<std::uint32_t>(list.size());
  graph.nodes[seed].patch = id;
  list.push_back(seed);
  for (std::size_t at = first; at < list.size(); ++at) {
    const Node& node = graph.nodes[list[at]];
    for (unsigned direction = 0; direction < neighbours; ++direction) {
      Node* other = node.next[direction] != no_node ? &graph.nodes[node.next[direction]] : nullptr;
      if (other != nullptr && other->patch == no_patch && other->next[opposite(direction)] == list[at] &&
          other->is_like(node) && block_of(other->column) == block_of(node.column)) {
        other->patch = id;
        list.push_back(node.next[direction]);
      }
    }
  }
  const Run run{first, static_cast<std::uint32_t>(list.size())};
  graph.patches.push_back({.nodes = run, .centre = middle_of(graph, run.of(list))});
}

void find_portals(Graph& graph, Patch& patch) {
  std::vector<std::pair<PatchId, NodeId>> crossings;
  for (const NodeId id : patch.nodes.of(graph.patch_nodes)) {
    for (const NodeId next : graph.nodes[id].next) {
      if (next != no_node && graph.nodes[next].patch != graph.nodes[id].patch) {
        crossings.emplace_back(graph.nodes[next].patch, next);
      }
    }
  }
  sort_items(crossings.begin(), crossings.end());
  patch.portals.first = static_cast<std::uint32_t>(graph.portals.size());
  std::vector<NodeId> border;
  for (std::size_t at = 0; at < crossings.size(); ++at) {
    border.push_back(crossings[at].second);
    if (at + 1 == crossings.size() || crossings[at + 1].first != crossings[at].first) {
      graph.portals.push_back({crossings[at].first, middle_of(graph, border)});
      border.clear();
    }
  }
  patch.portals.end = static_cast<std::uint32_t>(graph.portals.size());
}

}  // namespace

Cell Graph::column_at(Vec3 point) const {
  const auto index = [this](double coordinate) {
    constexpr double beyond = lattice_reach + 1000;
    return static_cast<std::int32_t>(std::floor(std::clamp(coordinate / cell(), -beyond, beyond) + 0.5));
  };
  return {index(point.x), index(point.z)};
}

Vec3 Graph::position_of(Cell column, const Sample& sample) const {
  return {(column.x + sample.dx / Sample::offset_units) * cell(), sample.y,
          (column.z + sample.dz / Sample::offset_units) * cell()};
}

Run Graph::column(Cell index) const {
  const std::uint32_t* number = block_numbers.find(key_of(block_of(index)));
  if (number == nullptr) {
    return {};
  }
  const std::size_t place = place_in_block(index);
  return {blocks[*number].first[place], blocks[*number].first[place + 1]};
}

NodeId Graph::nearest_in(Cell index, double y) const {
  const Run run = column(index);
  NodeId best = no_node;
  for (NodeId id = run.first; id < run.end; ++id) {
    if (best == no_node || std::fabs(nodes[id].y - y) < std::fabs(nodes[best].y - y)) {
      best = id;
    }
  }
  return best;
}

NodeId Graph::beside(NodeId node, unsigned direction) const {
  if (direction < directions) {
    return nearest_in(nodes[node].column + steps[direction], nodes[node].y);
  }
  const NodeId other = direction == upward ? node - 1 : node + 1;
  return other < nodes.size() && nodes[other].column == nodes[node].column ? other : no_node;
}

NodeId Graph::locate(Vec3 point, int rings, double above, double below, bool only_explored) const {
  const Cell middle = column_at(point);
  NodeId best = no_node;
  double least = 0;
  const auto search = [&](Cell index) {
    const Run run = column(index);
    for (NodeId id = run.first; id < run.end; ++id) {
      const Vec3 off = nodes[id].position - point;
      const double distance = length_squared(Vec3{off.x, off.y * height_weight, off.z});
      if (off.y <= above && -off.y <= below && (best == no_node || distance < least) &&
          (!only_explored || nodes[id].has(Sample::explored))) {
        best = id;
        least = distance;
      }
    }
  };
  search(middle);
  // A node that is this near cannot be beaten by enough to matter.
  for (int ring = 1; ring <= rings && (best == no_node || least > ring * ring * cell() * cell()); ++ring) {
    for (int along = -ring; along < ring; ++along) {
      for (const Cell off :
           {Cell{along, -ring}, Cell{ring, along}, Cell{-along, ring}, Cell{-ring, -along}}) {
        search(middle + off);
      }
    }
  }
  return best;
}

NodeId Graph::node_under(Vec3 feet, int rings) const {
  const double tolerance = repertoire.height() / 3;
  return locate(feet, rings, tolerance, tolerance);
}

bool Graph::leads_into(NodeId from, NodeId to) const {
  const PatchId wanted = nodes[to].patch;
  const std::span<const Portal> out = patches[nodes[from].patch].portals.of(portals);
  return nodes[from].patch == wanted ||
         std::any_of(out.begin(), out.end(), [wanted](const Portal& portal) { return portal.to == wanted; });
}

NavLink Graph::link_between(const LinkNodes& ends, unsigned direction, const LinkInputs& inputs) const {
  NavLink link{.start = position(ends.start),
               .take_off = position(ends.take_off),
               .landing = position(ends.landing),
               .heading = heading_of(direction),
               .inputs = inputs};
  link.inputs.aim = position(ends.aim);
  link.inputs.gait_before = nodes[ends.take_off].gait;
  link.inputs.gait_after = nodes[ends.aim].gait;
  return link;
}

void Graph::add_block(Cell index, std::span<const std::uint8_t> counts, std::span<const Sample> samples) {
  block_numbers.insert({key_of(index), static_cast<std::uint32_t>(blocks.size())});
  Block& block = blocks.emplace_back(Block{index});
  const Sample* sample = samples.data();
  for (std::size_t place = 0; place < block_columns; ++place) {
    block.first[place] = static_cast<NodeId>(nodes.size());
    const Cell column_index = column_in(index, place);
    for (const Sample* end = sample + counts[place]; sample != end; ++sample) {
      lowest = nodes.empty() ? sample->y : std::min<double>(lowest, sample->y);
      nodes.push_back({*sample, no_patch, position_of(column_index, *sample), column_index});
    }
  }
  block.first.back() = static_cast<NodeId>(nodes.size());
}

bool Graph::connect() {
  for (NodeId id = 0; id < nodes.size(); ++id) {
    for (unsigned direction = 0; direction < neighbours; ++direction) {
      const bool has_edge = (nodes[id].edges >> direction & 1U) != 0;
      nodes[id].next[direction] = has_edge ? beside(id, direction) : no_node;
      if (has_edge && nodes[id].next[direction] == no_node) {
        return false;
      }
    }
  }
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (nodes[id].patch == no_patch) {
      grow_patch(*this, id);
    }
  }
  for (Patch& patch : patches) {
    find_portals(*this, patch);
  }
  return true;
}

void Graph::index_links() {
  const auto patch_of = [this](const LinkNodes& ends) { return nodes[ends.start].patch; };
  std::vector<std::size_t> order(links.size());
  std::iota(order.begin(), order.end(), 0);
  sort_stably(
      order, [&](std::size_t a, std::size_t b) { return patch_of(link_nodes[a]) < patch_of(link_nodes[b]); });
  const std::vector<NavLink> unsorted = std::exchange(links, {});
  const std::vector<LinkNodes> unsorted_nodes = std::exchange(link_nodes, {});
  hash = digest_start;
  for (const std::size_t index : order) {
    const LinkNodes& ends = link_nodes.emplace_back(unsorted_nodes[index]);
    const NavLink& link = links.emplace_back(unsorted[index]);
    Run& run = patches[patch_of(ends)].links;
    const auto end = static_cast<std::uint32_t>(links.size());
    run = {run.end == 0 ? end - 1 : run.first, end};
    hash = digest(hash, ends, link.kind, link.seconds, link.entry_speed, link.inputs.button);
  }
  for (const Node& node : nodes) {
    hash = digest(hash, static_cast<const Sample&>(node), node.column);
  }
}

}  // namespace surefoot::detail::nav
