#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "math/angles.hpp"
#include "surefoot/math.hpp"

namespace surefoot {
namespace {

using detail::radians_per_degree;

/// The coefficients of a power series, highest power first, from a function of the term's number.
template <std::size_t Count, class Term>
constexpr std::array<double, Count> series(Term term) {
  std::array<double, Count> coefficients{};
  for (std::size_t i = 0; i < Count; ++i) {
    coefficients[Count - 1 - i] = (i % 2 == 0 ? 1 : -1) / term(static_cast<int>(i));
  }
  return coefficients;
}

constexpr double factorial(int n) {
  double product = 1;
  for (int i = 2; i <= n; ++i) {
    product *= i;
  }
  return product;
}

constexpr auto sine_terms = series<8>([](int i) { return factorial(2 * i + 1); });
constexpr auto cosine_terms = series<9>([](int i) { return factorial(2 * i); });
constexpr auto arctangent_terms = series<13>([](int i) { return 2.0 * i + 1; });
constexpr auto decay_terms = series<14>(factorial);

/// Evaluates the series four terms at a time, so that few multiplications wait for the one before.
template <std::size_t Count>
double evaluate(const std::array<double, Count>& terms, double x) {
  const double square = x * x;
  const double fourth = square * square;
  constexpr std::size_t odd_terms = (Count - 1) % 4 + 1;
  double sum = terms[0];
  for (std::size_t i = 1; i < odd_terms; ++i) {
    sum = sum * x + terms[i];
  }
  for (std::size_t i = odd_terms; i < Count; i += 4) {
    sum = sum * fourth + ((terms[i] * x + terms[i + 1]) * square + (terms[i + 2] * x + terms[i + 3]));
  }
  return sum;
}

/// The arctangent of `rise / run`, which must be from 0 to 1. Ratios above tan 15 degrees are first turned
/// back by 30.
double arctangent_degrees(double rise, double run) {
  constexpr double tan_15 = 0.2679491924311227;
  constexpr double tan_30 = 0.5773502691896257;
  if (rise == run) {
    return 45;
  }
  const double ratio = rise / run;
  const auto turned = static_cast<double>(ratio > tan_15);
  const double x = (ratio - turned * tan_30) / (1 + ratio * (turned * tan_30));
  return turned * 30 + x * (1 / radians_per_degree) * evaluate(arctangent_terms, x * x);
}

}  // namespace

double wrap_degrees(double degrees) {
  // The remainder is exact in IEEE arithmetic, so every C library agrees on it.
  return degrees >= -180 && degrees <= 180 ? degrees : std::remainder(degrees, 360.0);
}

SinCos sin_cos_degrees(double degrees) {
  const double wrapped = wrap_degrees(degrees);
  const double size = std::fabs(wrapped);
  // Here and below a table picks the quadrant, because a branch on a heading cannot be predicted.
  const std::size_t quarters = static_cast<std::size_t>(size > 45) + static_cast<std::size_t>(size > 135);
  const double x = (size - 90 * static_cast<double>(quarters)) * radians_per_degree;
  const double sine = x * evaluate(sine_terms, x * x);
  const double cosine = evaluate(cosine_terms, x * x);
  const std::array cycle{sine, cosine, 0 - sine, -cosine};
  return {0 + std::copysign(1.0, wrapped) * cycle[quarters], cycle[quarters + 1]};
}

double atan2_degrees(double y, double x) {
  const double across = std::fabs(x);
  const double along = std::fabs(y);
  if (across == 0 && along == 0) {
    return 0;
  }
  const double angle = arctangent_degrees(std::min(along, across), std::max(along, across));
  const std::array octants{angle, 90 - angle, 180 - angle, 90 + angle};
  return std::copysign(
      octants[static_cast<std::size_t>(along > across) + 2 * static_cast<std::size_t>(x < 0)], y + 0);
}

double acos_degrees(double cosine) {
  const double sine_squared = (1 - cosine) * (1 + cosine);
  return atan2_degrees(sine_squared > 0 ? std::sqrt(sine_squared) : 0, cosine);
}

double decay(double x) {
  constexpr double below_any_double = 700;
  if (!(x < below_any_double)) {
    return 0;
  }
  int halvings = 0;
  while (x > 0.5) {
    x /= 2;
    ++halvings;
  }
  double result = evaluate(decay_terms, x);
  for (; halvings > 0; --halvings) {
    result *= result;
  }
  return result;
}

}  // namespace surefoot
