#include <surefoot/io/level.hpp>
#include <surefoot/io/runner.hpp>
#include <type_traits>

// surefoot::io keeps the name that release 0.1.0 had.
static_assert(std::is_same_v<surefoot::io::Motion, decltype(surefoot::io::Part::motion)>);

int main() {
  const auto level = surefoot::io::load_level("missing.glb");
  return !level && level.error().message.find("missing.glb") != std::string::npos ? 0 : 1;
}
