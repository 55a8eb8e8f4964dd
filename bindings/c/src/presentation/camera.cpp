#include "surefoot/presentation/camera.hpp"

#include "body_pose.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_camera {  // NOLINT(readability-identifier-naming): the C header gives the name.
  presentation::Camera camera;
};

sf_status sf_camera_create(sf_camera** out) {
  SF_REQUIRE(out);
  *out = new sf_camera;
  return SF_OK;
}

void sf_camera_destroy(sf_camera* camera) { delete camera; }

sf_status sf_camera_update(sf_camera* camera, const sf_character* character, const sf_world* world, double dt,
                           double fraction, const sf_camera_input* input, sf_camera_view* out) {
  SF_REQUIRE(camera, character, world, out);
  SF_OPTIONAL(input);
  SF_FRAME(dt, fraction);
  const sf_camera_input given = read(input);
  SF_ARGUMENT(usable(given.yaw) && usable(given.pitch) && usable(given.lock_on), "the view must be finite");
  for (const double size : {given.distance, given.aspect, given.near_plane}) {
    SF_ARGUMENT(size >= 0 && usable(size), "distance, aspect and near_plane must be finite, and 0 or more");
  }
  const auto if_given = [&](std::uint32_t flag, auto value) {
    return (given.given & flag) != 0 ? std::optional{value} : std::nullopt;
  };
  const presentation::CameraView& view =
      camera->camera.update(character->get(), world->source(), {dt, fraction},
                            {if_given(SF_CAMERA_YAW, given.yaw), if_given(SF_CAMERA_PITCH, given.pitch),
                             if_given(SF_CAMERA_LOCK_ON, from_c(given.lock_on)),
                             if_given(SF_CAMERA_DISTANCE, given.distance), given.aspect, given.near_plane});
  return write(out, {0, to_bool(view.cut), to_c(view.pose), view.fov, view.near_plane, view.fade, view.yaw,
                     view.pitch});
}

sf_status sf_camera_cut(sf_camera* camera) {
  SF_REQUIRE(camera);
  camera->camera.cut();
  return SF_OK;
}
