#pragma once

#include "handles.hpp"
#include "surefoot/presentation/presenter.hpp"

namespace surefoot::c {

template <>
inline constexpr std::size_t first_size<sf_body_pose> = offsetof(sf_body_pose, chest);

sf_body_pose to_c(const presentation::BodyPose& pose);

}  // namespace surefoot::c

/// Returns an error unless the time and the fraction of a frame are valid.
#define SF_FRAME(dt, fraction)                                              \
  SF_ARGUMENT((dt) >= 0 && usable(dt), "dt must be finite, and 0 or more"); \
  SF_ARGUMENT((fraction) >= 0 && (fraction) <= 1, "the fraction must be from 0 to 1")
