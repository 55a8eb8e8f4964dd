#pragma once

#include <string>
#include <string_view>
#include <vector>

// The interface to the zip library. Both functions throw BadInput.
namespace surefoot::io {

std::vector<std::string> zip_entries(std::string_view bytes);
std::string zip_unpack(std::string_view bytes, const std::string& name);

}  // namespace surefoot::io
