#pragma once

namespace surefoot::detail {

inline constexpr double radians_per_degree = 0.017453292519943295;

}  // namespace surefoot::detail
