#include "load.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return surefoot::fuzz::load_as("level.bsp", data, size);
}
