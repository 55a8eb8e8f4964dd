#include "bridge.hpp"
#include "surefoot/io/measure.hpp"
#include "surefoot/io/settings_file.hpp"

namespace surefoot::js {
namespace {

void put_figure(Json& out, const char* key, const std::optional<double>& figure) {
  if (figure) {
    out[key] = *figure;
  }
}

void put_feat(Json& out, const char* key, const std::optional<io::Feat>& feat) {
  if (feat) {
    out[key] = {{"metres", feat->metres}, {"moves", feat->moves}};
  }
}

}  // namespace

SFJS_API const char* sfjs_settings_load(const char* path) {
  return reply([&] { return settings_handle(must(io::load_character(path, {}, HostFiles{}))); });
}

SFJS_API const char* sfjs_settings_hints(const char* path) {
  return reply([&] { return io::settings_hints(path, HostFiles{}); });
}

SFJS_API const char* sfjs_settings_write(const sf_settings* settings) {
  return reply([&] { return io::write_settings(c::object_of(*settings)); });
}

SFJS_API const char* sfjs_settings_measure(const sf_settings* settings, double hz) {
  return reply([&] {
    const io::Measurements found = must(io::measure(must(c::object_of(*settings).compile()), hz));
    Json out{{"step", found.step},          {"crouchHeight", found.crouch_height},
             {"topSpeed", found.top_speed}, {"walkSpeed", found.walk_speed},
             {"height", found.height},      {"width", found.width},
             {"stances", Json::object()}};
    for (const auto& [button, height] : found.stances) {
      out["stances"][button] = height;
    }
    put_figure(out, "jumpHeight", found.jump_height);
    put_figure(out, "gap", found.gap);
    put_figure(out, "ledge", found.ledge);
    put_figure(out, "stoppingDistance", found.stopping_distance);
    put_feat(out, "bestJumpHeight", found.best_jump_height);
    put_feat(out, "bestGap", found.best_gap);
    put_figure(out, "vaultHeight", found.vault_height);
    put_figure(out, "vaultDepth", found.vault_depth);
    put_figure(out, "wallGap", found.wall_gap);
    put_figure(out, "slideHeight", found.slide_height);
    put_figure(out, "slideDistance", found.slide_distance);
    put_figure(out, "glideRatio", found.glide_ratio);
    return out;
  });
}

}  // namespace surefoot::js
