#include "glue/names.hpp"

#include <unordered_map>

namespace surefoot::godot {
namespace {

std::unordered_map<std::uint32_t, std::string> name_texts;

}  // namespace

Name remember_name(std::string_view text) {
  const Name name{text};
  name_texts.try_emplace(name.hash(), text);
  return name;
}

std::string text_of_name(Name name) {
  const auto found = name_texts.find(name.hash());
  return found != name_texts.end() ? found->second : std::string{};
}

}  // namespace surefoot::godot
