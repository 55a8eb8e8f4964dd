// The peer: a Recast mesh that is built for the character's hull, and a follower of Detour's paths.
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "navigation/journeys.hpp"

namespace surefoot::bench {
namespace {

using Point = std::array<float, 3>;
constexpr int max_polygons = 2048;
/// The follower finds its path again after this many ticks, and jumps after this many without headway.
constexpr int ticks_between_paths = 6;
constexpr int ticks_before_jump = 30;

Point to_point(Vec3 v) { return {narrow(v).x, narrow(v).y, narrow(v).z}; }

void require(bool succeeded) {
  if (!succeeded) {
    throw std::runtime_error{"Recast could not build its mesh"};
  }
}

rcConfig configure(const Bounds& bounds, const Motor& motor) {
  rcConfig config{};
  config.cs = static_cast<float>(motor.hull.radius / 3);
  config.ch = 0.05F;
  config.walkableSlopeAngle = static_cast<float>(motor.settings.slope_limit);
  config.walkableHeight = static_cast<int>(std::ceil(motor.hull.height / config.ch));
  config.walkableClimb = static_cast<int>(motor.settings.step_height / config.ch);
  config.walkableRadius = 3;
  config.maxEdgeLen = static_cast<int>(12 / config.cs);
  config.maxSimplificationError = 1.3F;
  config.minRegionArea = 16;
  config.mergeRegionArea = 400;
  config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
  config.detailSampleDist = 6 * config.cs;
  config.detailSampleMaxError = 2 * config.ch;
  std::copy_n(to_point(bounds.min).data(), 3, config.bmin);
  std::copy_n(to_point(bounds.max + Vec3{0, motor.hull.height, 0}).data(), 3, config.bmax);
  rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
  return config;
}

void rasterize(rcContext& context, const rcConfig& config, const io::Level& level,
               rcCompactHeightfield& compact) {
  const std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> field{rcAllocHeightfield(),
                                                                           rcFreeHeightField};
  require(rcCreateHeightfield(&context, *field, config.width, config.height, config.bmin, config.bmax,
                              config.cs, config.ch));
  const double steepest = sin_cos_degrees(config.walkableSlopeAngle).cos;
  for (const auto& [a, b, c] : io::solid_triangles(level)) {
    const bool is_walkable = normalized(cross(b - a, c - a)).y >= steepest;
    rcRasterizeTriangle(&context, to_point(a).data(), to_point(b).data(), to_point(c).data(),
                        is_walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, *field, config.walkableClimb);
  }
  rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *field);
  rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *field);
  rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *field);
  require(rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *field, compact));
  for (const io::Part& part : level.parts) {
    if (part.zone == "kill" || part.zone == "jump_pad" || part.zone == "teleport") {
      const Bounds own = must(io::make_shape(part)).bounds();
      const Vec3 at = part.collider.pose.position;
      rcMarkBoxArea(&context, to_point(at + own.min - Vec3{0, 1, 0}).data(), to_point(at + own.max).data(),
                    RC_NULL_AREA, compact);
    }
  }
  require(rcErodeWalkableArea(&context, config.walkableRadius, compact));
}

/// Returns the size of the mesh's data.
int build_mesh(const io::Level& level, const Motor& motor, dtNavMesh& out) {
  rcContext context{false};
  const rcConfig config = configure(io::solid_bounds(level).value_or(Bounds{}), motor);
  const std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> compact{
      rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  const std::unique_ptr<rcContourSet, decltype(&rcFreeContourSet)> contours{rcAllocContourSet(),
                                                                            rcFreeContourSet};
  const std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)> mesh{rcAllocPolyMesh(), rcFreePolyMesh};
  const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail{rcAllocPolyMeshDetail(),
                                                                                  rcFreePolyMeshDetail};
  rasterize(context, config, level, *compact);
  require(rcBuildDistanceField(&context, *compact) &&
          rcBuildRegions(&context, *compact, 0, config.minRegionArea, config.mergeRegionArea) &&
          rcBuildContours(&context, *compact, config.maxSimplificationError, config.maxEdgeLen, *contours) &&
          rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *mesh) &&
          rcBuildPolyMeshDetail(&context, *mesh, *compact, config.detailSampleDist,
                                config.detailSampleMaxError, *detail));
  std::fill_n(mesh->flags, mesh->npolys, 1);
  dtNavMeshCreateParams params{};
  params.verts = mesh->verts;
  params.vertCount = mesh->nverts;
  params.polys = mesh->polys;
  params.polyAreas = mesh->areas;
  params.polyFlags = mesh->flags;
  params.polyCount = mesh->npolys;
  params.nvp = mesh->nvp;
  params.detailMeshes = detail->meshes;
  params.detailVerts = detail->verts;
  params.detailVertsCount = detail->nverts;
  params.detailTris = detail->tris;
  params.detailTriCount = detail->ntris;
  params.walkableHeight = static_cast<float>(motor.hull.height);
  params.walkableRadius = static_cast<float>(motor.hull.radius);
  params.walkableClimb = static_cast<float>(motor.settings.step_height);
  std::copy_n(mesh->bmin, 3, params.bmin);
  std::copy_n(mesh->bmax, 3, params.bmax);
  params.cs = config.cs;
  params.ch = config.ch;
  params.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  require(dtCreateNavMeshData(&params, &data, &size) &&
          dtStatusSucceed(out.init(data, size, DT_TILE_FREE_DATA)));
  return size;
}

/// The corners of the path after its start. There are none unless the path reaches the goal's polygon.
std::vector<Vec3> corners_of(dtNavMeshQuery& query, Vec3 from, Vec3 to) {
  const dtQueryFilter filter;
  constexpr Point extents{1, 1.5, 1};
  std::array<dtPolyRef, 2> ends{};
  std::array<Point, 2> points{};
  query.findNearestPoly(to_point(from).data(), extents.data(), &filter, ends.data(), points[0].data());
  query.findNearestPoly(to_point(to).data(), extents.data(), &filter, &ends[1], points[1].data());
  std::array<dtPolyRef, max_polygons> polygons;
  int count = 0;
  if (ends[0] == 0 || ends[1] == 0 ||
      dtStatusFailed(query.findPath(ends[0], ends[1], points[0].data(), points[1].data(), &filter,
                                    polygons.data(), &count, max_polygons)) ||
      polygons[count - 1] != ends[1]) {
    return {};
  }
  std::array<Point, max_polygons> straight;
  query.findStraightPath(points[0].data(), points[1].data(), polygons.data(), count, straight[0].data(),
                         nullptr, nullptr, &count, max_polygons);
  std::vector<Vec3> corners;
  for (int index = 1; index < count; ++index) {
    corners.push_back({straight[index][0], straight[index][1], straight[index][2]});
  }
  corners.push_back(to);
  return corners;
}

/// Steers for the next corner, with the stick pushed against any sideways drift, and slows for the goal.
Input steer_along(std::vector<Vec3>& corners, const Character& character, Name sprint) {
  const auto way_to = [&](Vec3 point) { return without(point - character.position(), {0, 1, 0}); };
  while (corners.size() > 1 && length(way_to(corners[0])) < character.hull().radius) {
    corners.erase(corners.begin());
  }
  const Vec3 heading = normalized(way_to(corners[0]));
  const Vec3 drift = without(without(character.velocity(), {0, 1, 0}), heading);
  const Vec3 stick = heading - drift / 4;
  return {.move = {0, std::clamp(length(way_to(corners.back())) / 2, 0.4, 1.0)},
          .buttons = {sprint},
          .yaw = atan2_degrees(-stick.x, -stick.z)};
}

void drive(dtNavMeshQuery& query, const MapRun& run, World& world, const Journey& journey,
           Outcomes& outcomes) {
  Movers movers{run.level, world};
  Character character{run.blueprint, journey.from};
  const Name sprint = run.blueprint.check_button("run") ? Name{"run"} : Name{};
  std::vector<Vec3> corners;
  int stalled = 0;
  for (int tick = 0; tick * nav_dt < 3 * journey.planned_seconds + 10; ++tick) {
    if (is_at(character, journey.to)) {
      ++outcomes.arrived;
      outcomes.in_time += tick * nav_dt <= time_allowance * journey.planned_seconds ? 1 : 0;
      return;
    }
    if (tick % ticks_between_paths == 0) {
      const std::vector<Vec3> fresh = corners_of(query, character.position(), journey.to);
      corners = fresh.empty() ? corners : fresh;
    }
    if (corners.empty()) {
      return;
    }
    Input input = steer_along(corners, character, sprint);
    input.hold("jump", stalled % (2 * ticks_before_jump) >= ticks_before_jump);
    const Vec3 before = character.position();
    movers.advance();
    if (has_died(character.step(world, input, nav_dt))) {
      ++outcomes.fell;
      return;
    }
    stalled = length(without(character.position() - before, {0, 1, 0})) < 0.2 * nav_dt ? stalled + 1 : 0;
  }
}

}  // namespace

Outcomes run_detour(const MapRun& run) {
  Outcomes outcomes;
  dtNavMesh mesh;
  double start = process_seconds();
  outcomes.bytes =
      static_cast<std::size_t>(build_mesh(run.level, Character{run.blueprint}.view().motor(), mesh));
  outcomes.bake_seconds = process_seconds() - start;
  dtNavMeshQuery query;
  require(dtStatusSucceed(query.init(&mesh, 2 * max_polygons)));
  start = process_seconds();
  for (const Journey& journey : run.journeys) {
    outcomes.planned += corners_of(query, journey.from, journey.to).empty() ? 0 : 1;
  }
  outcomes.query_us = (process_seconds() - start) * 1e6 / static_cast<double>(run.journeys.size());
  World world = must(io::build_world(run.level));
  for (const Journey& journey : run.journeys) {
    drive(query, run, world, journey, outcomes);
  }
  return outcomes;
}

}  // namespace surefoot::bench
