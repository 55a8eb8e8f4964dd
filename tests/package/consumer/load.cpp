#include <surefoot/io/level.hpp>

int main() {
  const auto level = surefoot::io::load_level("missing.glb");
  return !level && level.error().message.find("missing.glb") != std::string::npos ? 0 : 1;
}
