#include "stored.hpp"
#include "surefoot/recording.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace surefoot;
  fuzz::accepted(replay(fuzz::resealed({data, size})));
  return 0;
}
