#include <array>
#include <cmath>
#include <cstddef>

#include "surefoot/math.hpp"

namespace surefoot {
namespace {

constexpr double radians_per_degree = 0.017453292519943295;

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

template <std::size_t Count>
double evaluate(const std::array<double, Count>& coefficients, double x) {
  double sum = coefficients[0];
  for (std::size_t i = 1; i < Count; ++i) {
    sum = sum * x + coefficients[i];
  }
  return sum;
}

/// For a ratio from 0 to 1. Ratios above tan 15 degrees are first turned back by 30.
double arctangent_degrees(double ratio) {
  constexpr double tan_15 = 0.2679491924311227;
  constexpr double tan_30 = 0.5773502691896257;
  if (ratio == 1) {
    return 45;
  }
  const bool turned = ratio > tan_15;
  const double x = turned ? (ratio - tan_30) / (1 + ratio * tan_30) : ratio;
  return (turned ? 30 : 0) + x * evaluate(arctangent_terms, x * x) / radians_per_degree;
}

}  // namespace

double wrap_degrees(double degrees) {
  // The remainder is exact in IEEE arithmetic, so every C library agrees on it.
  return degrees >= -180 && degrees <= 180 ? degrees : std::remainder(degrees, 360.0);
}

SinCos sin_cos_degrees(double degrees) {
  const double wrapped = wrap_degrees(degrees);
  const double size = std::fabs(wrapped);
  const double quarter_turn = size <= 45 ? 0 : (size <= 135 ? 90 : 180);
  const double x = (size - quarter_turn) * radians_per_degree;
  const double sine = x * evaluate(sine_terms, x * x);
  const double cosine = evaluate(cosine_terms, x * x);
  SinCos result{sine, cosine};
  if (quarter_turn == 90) {
    result = {cosine, 0 - sine};
  } else if (quarter_turn == 180) {
    result = {0 - sine, -cosine};
  }
  return {wrapped < 0 ? 0 - result.sin : result.sin, result.cos};
}

double atan2_degrees(double y, double x) {
  const double across = std::fabs(x);
  const double along = std::fabs(y);
  if (across == 0 && along == 0) {
    return 0;
  }
  const double first_quadrant =
      along <= across ? arctangent_degrees(along / across) : 90 - arctangent_degrees(across / along);
  const double upper_half = x < 0 ? 180 - first_quadrant : first_quadrant;
  return y < 0 ? -upper_half : upper_half;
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
