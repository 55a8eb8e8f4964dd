#include "navigation/graph.hpp"

namespace surefoot::detail::nav {

Graph pruned(const Graph& graph) {
  // A node beside the explored ground is kept, so that a goal on it is not mistaken for one on that ground.
  std::vector<NodeId> new_ids(graph.nodes.size(), no_node);
  for (const LinkNodes& ends : graph.link_nodes) {
    new_ids[ends.aim] = 0;  // A link may aim at a place where it does not land.
  }
  NodeId count = 0;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (new_ids[id] == 0 || graph.nodes[id].has(Sample::explored) ||
        graph.snap(graph.position(id), true) != no_node) {
      new_ids[id] = count++;
    }
  }
  Graph out{graph.repertoire, graph.areas};
  for (const Block& block : graph.blocks) {
    std::array<std::uint8_t, block_columns> counts{};
    std::vector<Sample> samples;
    for (NodeId id = block.first.front(); id < block.first.back(); ++id) {
      const Node& node = graph.nodes[id];
      if (new_ids[id] == no_node) {
        continue;
      }
      ++counts[place_in_block(node.column)];
      Sample& sample = samples.emplace_back(node);
      for (unsigned direction = 0; direction < neighbours; ++direction) {
        const bool is_lost = node.next[direction] != no_node && new_ids[node.next[direction]] == no_node;
        sample.edges &= static_cast<std::uint16_t>(is_lost ? ~(1U << direction) : ~0U);
      }
    }
    if (!samples.empty()) {
      out.add_block(block.index, counts, samples);
      out.blocks.back().reach = block.reach;
    }
  }
  out.connect();
  for (std::size_t index = 0; index < graph.links.size(); ++index) {
    const LinkNodes& ends = graph.link_nodes[index];
    if (graph.nodes[ends.start].has(Sample::explored)) {
      const LinkNodes kept{new_ids[ends.start], new_ids[ends.take_off], new_ids[ends.aim],
                           new_ids[ends.landing]};
      out.links.push_back(graph.links[index]);
      out.link_nodes.push_back(kept);
    }
  }
  out.index_links();
  return out;
}

}  // namespace surefoot::detail::nav
