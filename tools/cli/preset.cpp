#include <fmt/format.h>

#include "shared.hpp"
#include "surefoot/presets.hpp"

namespace surefoot::cli {
namespace {

class Preset final : public Command {
 public:
  std::vector<Option> options() override {
    return {{"[NAME]", &name_, "The preset to print. Leave it out to list them"}};
  }

  int run() override {
    if (name_.empty()) {
      for (const std::string& name : presets::names()) {
        fmt::print("{:<21}{}\n", name, presets::summary(name));
      }
    } else {
      const std::string file = io::write_settings(must(presets::find(name_)));
      fmt::print("# {}.\n{}", presets::summary(name_), file);
    }
    return exit_done;
  }

 private:
  std::string name_;
};

const Register<Preset> preset_command{"preset", "List the presets, or print one as a settings file"};

}  // namespace
}  // namespace surefoot::cli
