// The same bytes as an option's value, a settings file, a scene and a scenario.
#include "load.hpp"
#include "surefoot/io/runner.hpp"

namespace surefoot::fuzz {
namespace {

constexpr int ticks = 3;

/// What is written back reads again, and runs to the same state.
void try_scenario(io::MemoryFiles files) {
  const Result<io::Scenario> scenario = io::load_scenario("input.toml", files);
  if (!scenario) {
    return;
  }
  Result<io::Runner> first = io::Runner::start(*scenario, files);
  if (!first) {
    return;
  }
  files.add("copy.toml", *io::write_scenario(*scenario));
  const Result<io::Scenario> copy = io::load_scenario("copy.toml", files);
  require(static_cast<bool>(copy), copy.error().message);
  Result<io::Runner> second = io::Runner::start(*copy, files);
  require(static_cast<bool>(second), second.error().message);
  for (int tick = 0; tick < ticks; ++tick) {
    first->step();
    second->step();
  }
  require(io::trace_line(*first) == io::trace_line(*second), "the copy runs differently");
  if (first->tick_at(scenario->seconds) < 10 * ticks) {
    io::play(*first);
  }
}

}  // namespace
}  // namespace surefoot::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace surefoot;
  const std::string text{data, data + size};
  static_cast<void>(io::parse_assignment(text));
  io::MemoryFiles files;
  files.add("input.toml", text).add("floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
  static_cast<void>(io::load_character("input.toml", {}, files));
  fuzz::try_scenario(files);
  return fuzz::load_as("input.toml", data, size);
}
