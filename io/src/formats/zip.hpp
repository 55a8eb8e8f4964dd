#pragma once

#include <string>
#include <string_view>
#include <vector>

// All that is asked of a zip library. Both throw BadInput.
namespace surefoot::io {

std::vector<std::string> zip_entries(std::string_view bytes);
std::string zip_unpack(std::string_view bytes, const std::string& name);

}  // namespace surefoot::io
