#pragma once

#include <cstdint>
#include <string_view>

#include "level/geometry.hpp"

namespace surefoot::io {

Mesh decode_draco(std::string_view bytes, std::uint32_t position_attribute);

}  // namespace surefoot::io
