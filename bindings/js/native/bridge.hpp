#pragma once

#include <exception>
#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

#include "surefoot/c/interop.hpp"
#include "surefoot/io/level.hpp"

// What src/files/*.ts calls, beyond the C API. Nothing else uses these functions, so they need no stable
// form.
#define SFJS_API extern "C" __attribute__((visibility("default")))

namespace surefoot::js {

using Json = nlohmann::json;
using SharedLevel = std::shared_ptr<const io::Level>;

/// The files that JavaScript lends for the present call.
class HostFiles final : public io::FileSource {
 public:
  [[nodiscard]] Result<std::string> read(const std::string& path) const override;
};

/// Returns the value, or throws the error for `reply` to report.
template <class T>
T must(Result<T> result) {
  if (!result) {
    throw std::runtime_error{result.error().message};
  }
  return *std::move(result);
}

inline void must(const Status& status) {
  if (!status) {
    throw std::runtime_error{status.error().message};
  }
}

/// The text lasts until the next reply.
const char* keep_reply(const Json& reply);

/// `{"value": ...}` with what `work` returns, or `{"error": ...}` with what it throws.
template <class Work>
const char* reply(Work work) {
  try {
    return keep_reply({{"value", work()}});
  } catch (const std::exception& problem) {
    return keep_reply({{"error", problem.what()}});
  }
}

/// JavaScript owns the object from here on.
inline Json address_of(const void* object) { return reinterpret_cast<std::uintptr_t>(object); }
template <class T>
Json address_of(std::unique_ptr<T> object) {
  return address_of(object.release());
}

inline Json settings_handle(const Blueprint& blueprint) {
  return address_of(c::new_handle(blueprint.settings()));
}

Json to_json(Vec3 v);
Vec3 vector_of(const Json& json);
io::LevelOptions level_options_from(const char* json);

}  // namespace surefoot::js
