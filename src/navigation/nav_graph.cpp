#include "surefoot/nav_graph.hpp"

#include <algorithm>

#include "navigation/graph.hpp"

namespace surefoot {

using detail::nav::Node;
using detail::nav::Sample;

const char* to_string(LinkKind kind) {
  constexpr std::array names{"walk", "drop", "jump", "climb", "ladder", "pad", "lift"};
  return names[static_cast<std::size_t>(kind)];
}

const Blueprint& NavGraph::blueprint() const { return data_->repertoire.blueprint; }
double NavGraph::cell_size() const { return data_->cell(); }
std::span<const NavGait> NavGraph::gaits() const { return data_->repertoire.gaits; }
double NavGraph::top_speed() const { return data_->repertoire.top_speed; }
std::span<const NavLink> NavGraph::links() const { return data_->links; }
std::uint64_t NavGraph::hash() const { return data_->hash; }

std::vector<NavPlace> NavGraph::places() const {
  std::vector<NavPlace> places;
  for (const Node& node : data_->nodes) {
    if (node.has(Sample::explored)) {
      places.push_back({node.position, node.gait});
    }
  }
  return places;
}

void NavGraph::draw(const DebugSink& sink) const {
  using namespace detail::nav;
  const auto is_border = [](const Node& node) {
    return node.has(Sample::explored) && !node.has(Sample::submerged) && !node.is_open();
  };
  for (const Node& node : data_->nodes) {
    // Two of the four straight directions draw each line once.
    for (const unsigned direction : {0U, 2U}) {
      if (is_border(node) && node.next[direction] != no_node &&
          is_border(data_->nodes[node.next[direction]])) {
        const Colour colour =
            gaits()[node.gait].swims ? Colour::blue : (node.gait == 0 ? Colour::green : Colour::white);
        sink({"nav_border", DebugShape::Form::line, colour, false, node.position,
              data_->position(node.next[direction])});
      }
    }
  }
  constexpr std::array colours{Colour::green,   Colour::orange, Colour::yellow, Colour::magenta,
                               Colour::magenta, Colour::red,    Colour::blue};
  for (const NavLink& link : links()) {
    const Colour colour = colours[static_cast<std::size_t>(link.kind)];
    // The bend shows the direction: it is nearer to the landing.
    Vec3 bend = link.take_off + (link.landing - link.take_off) * 0.75;
    bend.y = std::max(link.take_off.y, link.landing.y) + cell_size();
    sink({to_string(link.kind), DebugShape::Form::line, colour, false, link.take_off, bend});
    sink({to_string(link.kind), DebugShape::Form::line, colour, false, bend, link.landing});
  }
}

}  // namespace surefoot
