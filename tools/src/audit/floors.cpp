#include "audit/floors.hpp"

#include <algorithm>
#include <unordered_map>

#include "audit/graph.hpp"

namespace surefoot::io::auditing {
namespace {

/// On a map, ground hides other ground that is at least this far below it (m).
constexpr double headroom = 1.2;
/// A floor ends once this fraction of all the ground would be hidden on its map.
constexpr double max_hidden = 0.025;
/// Heights this close count as one level, which is never split between maps (m).
constexpr double same_level = 0.15;
/// A wall is drawn beside ground if it crosses this height above that ground (m).
constexpr double wall_height = 0.8;
/// A face is a wall if the vertical component of its normal is less than this.
constexpr double wall_normal = 0.5;

using Columns = std::unordered_map<Cell, std::vector<double>, CellHash>;

Cell column_at(Vec3 point, double side) { return cell_at({point.x, 0, point.z}, side, 1); }

std::vector<Patch> patches_of(const ReachedGround& ground) {
  std::vector<Patch> patches;
  for (const auto& [points, kind] : {std::pair{&ground.reached, Patch::Kind::reached},
                                     {&ground.unexplored, Patch::Kind::unexplored},
                                     {&ground.trapped, Patch::Kind::trapped}}) {
    for (const Vec3 point : *points) {
      patches.push_back({point, kind});
    }
  }
  std::stable_sort(patches.begin(), patches.end(),
                   [](const Patch& a, const Patch& b) { return a.position.y < b.position.y; });
  return patches;
}

/// The index after the last patch of the floor that starts at `first`.
std::size_t end_of_floor(const std::vector<Patch>& patches, std::size_t first, double cell) {
  std::unordered_map<Cell, double, CellHash> lowest;
  double hidden = 0;
  for (std::size_t end = first; end < patches.size(); ++end) {
    const Vec3 point = patches[end].position;
    hidden += point.y - lowest.try_emplace(column_at(point, cell), point.y).first->second > headroom ? 1 : 0;
    if (hidden > max_hidden * static_cast<double>(patches.size())) {
      while (patches[end - 1].position.y > point.y - same_level) {
        --end;
      }
      return end;
    }
  }
  return patches.size();
}

/// The segment where a triangle crosses a horizontal plane.
std::optional<std::array<Vec3, 2>> section(const std::array<Vec3, 3>& corners, double height) {
  std::array<Vec3, 2> ends;
  std::size_t count = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 a = corners[i];
    const Vec3 b = corners[(i + 1) % 3];
    if ((a.y < height) != (b.y < height)) {
      ends[count++] = a + (b - a) * ((height - a.y) / (b.y - a.y));
    }
  }
  return count == 2 ? std::optional{ends} : std::nullopt;
}

/// The heights of the ground in and around each column, to the half metre.
Columns heights_around(const Floor& floor, double side) {
  Columns columns;
  for (const Patch& patch : floor.patches) {
    const double height = std::round(patch.position.y * 2) / 2;
    for (const double x : {-side, 0.0, side}) {
      for (const double z : {-side, 0.0, side}) {
        std::vector<double>& heights = columns[column_at(patch.position + Vec3{x, 0, z}, side)];
        if (heights.empty() || heights.back() != height) {
          heights.push_back(height);
        }
      }
    }
  }
  return columns;
}

bool runs_beside(const std::array<Vec3, 2>& line, double height, const Columns& columns, double side) {
  constexpr double max_steps = 4096;
  const int steps = static_cast<int>(std::min(length(line[1] - line[0]) / side, max_steps)) + 1;
  for (int step = 0; step <= steps; ++step) {
    const auto column = columns.find(column_at(line[0] + (line[1] - line[0]) * (1.0 * step / steps), side));
    if (column != columns.end() && std::binary_search(column->second.begin(), column->second.end(), height)) {
      return true;
    }
  }
  return false;
}

void add_walls(Floor& floor, const std::vector<std::array<Vec3, 3>>& faces, double side) {
  const Columns columns = heights_around(floor, side);
  std::vector<double> heights;
  for (const Patch& patch : floor.patches) {
    heights.push_back(std::round(patch.position.y * 2) / 2);
  }
  heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
  for (const auto& face : faces) {
    for (const double height : heights) {
      const auto line = section(face, height + wall_height);
      if (line && runs_beside(*line, height, columns, side)) {
        floor.walls.push_back(*line);
        break;
      }
    }
  }
}

}  // namespace

std::vector<Floor> split_into_floors(const ReachedGround& ground, const Level& level) {
  const std::vector<Patch> patches = patches_of(ground);
  std::vector<std::array<Vec3, 3>> faces = solid_triangles(level);
  std::erase_if(faces, [](const auto& face) {
    return std::abs(normalized(cross(face[1] - face[0], face[2] - face[0])).y) > wall_normal;
  });
  std::vector<Floor> floors;
  for (std::size_t first = 0, end = 0; first < patches.size(); first = end) {
    end = end_of_floor(patches, first, ground.cell);
    Floor& floor = floors.emplace_back();
    floor.bottom = patches[first].position.y;
    floor.top = patches[end - 1].position.y;
    floor.patches.assign(patches.data() + first, patches.data() + end);
    add_walls(floor, faces, 1.5 * ground.cell);
  }
  floors.resize(std::max<std::size_t>(floors.size(), 1));
  return floors;
}

std::size_t floor_at(const std::vector<Floor>& floors, double height) {
  std::size_t floor = 0;
  while (floor + 1 < floors.size() && floors[floor + 1].bottom - same_level <= height) {
    ++floor;
  }
  return floor;
}

}  // namespace surefoot::io::auditing
