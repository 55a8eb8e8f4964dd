#include "walkers/walkers.hpp"

#include <iostream>

namespace surefoot::bench {

Result<Contender> find_contender(const std::string& name) {
  std::vector<Contender> built_in{motor_contender(), character_contender()};
#ifdef SUREFOOT_HAS_JOLT
  built_in.push_back(jolt_contender());
  built_in.push_back(motor_over_jolt_contender());
  built_in.push_back(character_over_jolt_contender());
#endif
#ifdef SUREFOOT_HAS_BULLET
  built_in.push_back(bullet_contender());
#endif
  for (const Contender& contender : built_in) {
    if (contender.name == name) {
      return contender;
    }
  }
  if (name.ends_with("jolt") || name == "bullet") {
    return Error{"the engine was not found when this was built"};
  }
  return preset_contender(name);
}

std::vector<Contender> available_contenders(const std::vector<std::string>& names) {
  std::vector<Contender> found;
  for (const std::string& name : names) {
    if (const auto contender = find_contender(name)) {
      found.push_back(*contender);
    } else {
      std::cerr << "going on without " << name << ": " << contender.error().message << "\n";
    }
  }
  return found;
}

}  // namespace surefoot::bench
