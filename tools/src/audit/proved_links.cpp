#include "audit/proved_links.hpp"

#include "surefoot/io/navigation.hpp"

namespace surefoot::io::auditing {

std::vector<ProvedLink> find_proved_links(const Level& level, const SearchContext& context,
                                          const Graph& graph, JobSystem* jobs) {
  // The bake reaches this far beyond the known places (m).
  constexpr double margin = 30;
  Result<NavLevel> prepared = prepare_navigation(level);
  if (!prepared || graph.places().empty()) {
    return {};
  }
  std::vector<Vec3> known;
  for (const Place& place : graph.places()) {
    known.push_back(place.position);
  }
  // The audit rides movers by itself, on their own schedule.
  const NavOptions options{.seeds = known,
                           .bounds = bounds_around(prepared->world, known, margin),
                           .hz = context.hz,
                           .jobs = jobs};
  const Result<NavGraph> baked = bake_navigation(prepared->world, context.fresh.blueprint(), options);
  std::vector<ProvedLink> links;
  for (const NavLink& link : baked ? baked->links() : std::span<const NavLink>{}) {
    // The search goes on from a new character at the landing, so one must fit there.
    if (!Probe{context.world, link.landing, {}, context.filter()}.overlap(context.fresh.hull(),
                                                                          link.landing)) {
      links.push_back({cell_at(link.start, context.cell_width, context.cell_height), link.landing});
    }
  }
  return links;
}

}  // namespace surefoot::io::auditing
