#include <sstream>
#include <utility>
#include <vector>

#include "io/support.hpp"
#include "surefoot/surefoot.hpp"

namespace surefoot::io {
namespace {

/// Points (x, y) of a strip that rises toward +X.
using Profile = std::vector<std::pair<double, double>>;

const Profile ramp_profile{{-3, 0}, {1, 0}, {2.7320508, 1}, {30, 1}};
const Profile stairs_profile{{-3, 0},      {1, 0},      {1, 0.12},   {1.35, 0.12},
                             {1.35, 0.24}, {1.7, 0.24}, {1.7, 0.36}, {30, 0.36}};

/// The strip with `baked` applied to its vertices and winding, and `scale` left to the loader.
World strip(const Profile& profile, Vec3 baked, Vec3 scale, double turn) {
  std::ostringstream vertices;
  std::ostringstream triangles;
  vertices.precision(9);
  const std::size_t flip = baked.x < 0 ? 1 : 0;
  for (std::size_t at = 0; at < 2 * profile.size(); at += 2) {
    const auto [x, y] = profile[at / 2];
    for (const double z : {-20, 20}) {
      vertices << "[" << x * baked.x << ", " << y * baked.y << ", " << z * baked.z << "], ";
    }
    if (at > 0) {
      triangles << "[" << at - 2 + flip << ", " << at - 1 - flip << ", " << at + 1 << "], [" << at - 2 << ", "
                << at + 1 - flip << ", " << at + flip << "], ";
    }
  }
  std::ostringstream text;
  text << "[[mesh]]\nvertices = [" << vertices.str() << "]\ntriangles = [" << triangles.str()
       << "]\nscale = [" << scale.x << ", " << scale.y << ", " << scale.z << "]\nrotation = [0, " << turn
       << ", 0]\n";
  return must(build_world(must(level_from("strip.toml", text.str()))));
}

/// Walks up both copies side by side, and returns the height at the end.
double climb_both(const Profile& profile, Vec3 scale, const Blueprint& blueprint, double turn, double hz) {
  const World scaled = strip(profile, {1, 1, 1}, scale, turn);
  const World baked = strip(profile, scale, {1, 1, 1}, turn);
  Character first{blueprint, {}, turn};
  Character second = first;
  const Input input{.move = {scale.x < 0 ? -0.95 : 0.95, 0.2}};
  double apart = 0;
  for (int tick = 0; tick < 1.5 * hz; ++tick) {
    first.step(scaled, input, 1 / hz);
    second.step(baked, input, 1 / hz);
    apart = std::max(apart, length(first.position() - second.position()));
  }
  EXPECT_LT(apart, 0.001);
  return first.position().y;
}

void climb_every_way(const Blueprint& blueprint) {
  for (const Vec3 scale : {Vec3{-1, 1, 1}, Vec3{1, 2.2, 1}, Vec3{2, 1, 0.5}}) {
    for (const double turn : {0, 17, 45}) {
      for (const double hz : {30, 60, 240}) {
        SCOPED_TRACE(testing::Message() << scale.x << " by " << scale.y << ", turned " << turn << ", " << hz);
        // Stretched 2.2 times, the 30 degree ramp is 51.8 degrees.
        EXPECT_NEAR(climb_both(ramp_profile, scale, blueprint, turn, hz), scale.y > 2 ? 0 : 1, 0.001);
        EXPECT_NEAR(climb_both(stairs_profile, scale, blueprint, turn, hz), 0.36 * scale.y, 0.001);
      }
    }
  }
}

TEST(HardCase43, AScaledOrMirroredMeshWalksLikeItsBakedCopy) {
  for (const char* shape : {"capsule", "sphere", "box"}) {
    for (const char* footing : {"round", "flat", "point"}) {
      SCOPED_TRACE(testing::Message() << shape << ", " << footing);
      Settings settings = must(presets::find("default"));
      ASSERT_TRUE(settings.set({{"hull.shape", shape}, {"ground.footing", footing}}));
      climb_every_way(must(settings.compile()));
    }
  }
}

}  // namespace
}  // namespace surefoot::io
