#pragma once

#include "handles.hpp"
#include "surefoot/snapshot.hpp"

namespace surefoot::c {

/// Copies bytes to a caller's buffer. `*out_size` is set whether or not they fit.
sf_status hand_over(ByteView made, void* bytes, uint32_t capacity, uint32_t* out_size);

inline ByteView view_of(const void* bytes, uint32_t size) {
  return {static_cast<const std::uint8_t*>(bytes), bytes != nullptr ? size : 0};
}

}  // namespace surefoot::c
