#include <array>
#include <string_view>

#include "convert.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

// An array has no destructor, so a host can unload the library while its threads live on.
thread_local std::array<char, 1024> last_error{};

}  // namespace

namespace surefoot::c {

sf_status fail(sf_status code, const std::string& message) {
  last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
  return code;
}

sf_status fail_argument(const char* function, const char* problem) {
  return fail(SF_ERROR_ARGUMENT, std::string{function} + ": " + problem);
}

sf_status fail_argument(const char* problem) { return fail(SF_ERROR_ARGUMENT, problem); }

sf_status fail_null(const char* function, const char* arguments, std::size_t place) {
  std::string_view rest = arguments;
  for (; place > 0; --place) {
    rest.remove_prefix(rest.find(' ') + 1);
  }
  return fail(SF_ERROR_ARGUMENT,
              std::string{function} + ": " + std::string{rest.substr(0, rest.find(','))} + " is null");
}

sf_status fail_size(const char* function, std::size_t given, std::size_t least, std::size_t most) {
  return fail(SF_ERROR_VERSION, std::string{function} + ": a struct's size is " + std::to_string(given) +
                                    (given < least ? "; set it to the struct's sizeof"
                                                   : ", and this library knows " + std::to_string(most) +
                                                         "; is the program built for a later release?"));
}

sf_status fail_index(const char* function, std::size_t index, std::size_t count) {
  return fail(SF_ERROR_ARGUMENT, std::string{function} + ": there is no item " + std::to_string(index) +
                                     " in a list of " + std::to_string(count));
}

}  // namespace surefoot::c

const char* sf_last_error() { return last_error.data(); }
const char* sf_version() { return SUREFOOT_VERSION; }
uint32_t sf_api_version() { return SF_API_VERSION; }
sf_name sf_name_of(const char* text) { return name_of(text).hash(); }

sf_status sf_rotation_about(const sf_vec3* axis, double degrees, sf_quat* out) {
  SF_REQUIRE(axis, out);
  SF_ARGUMENT(usable(*axis) && usable(degrees), "the axis and the angle must be finite");
  *out = to_c(rotation_about(from_c(*axis), degrees));
  return SF_OK;
}
