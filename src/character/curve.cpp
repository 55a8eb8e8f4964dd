#include "surefoot/curve.hpp"

#include <algorithm>

namespace surefoot {
namespace {

template <std::size_t Width>
std::array<double, Width> sample(const std::vector<std::array<double, Width>>& rows, double t) {
  if (rows.empty()) {
    return {};
  }
  const auto after =
      std::partition_point(rows.begin(), rows.end(), [t](const auto& row) { return row[0] <= t; });
  if (after == rows.begin() || after == rows.end()) {
    return after == rows.end() ? rows.back() : rows.front();
  }
  std::array<double, Width> row = *(after - 1);
  const double share = (t - row[0]) / ((*after)[0] - row[0]);
  for (std::size_t i = 0; i < Width; ++i) {
    row[i] += ((*after)[i] - row[i]) * share;
  }
  return row;
}

}  // namespace

double Curve::at(double t) const { return sample(points, t)[1]; }

RootMotion Track::at(double t) const {
  const auto row = sample(keys, t);
  return {{row[1], row[2], row[3]}, row[4]};
}

}  // namespace surefoot
