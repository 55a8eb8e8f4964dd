#include "surefoot/assertions.hpp"

#include <gtest/gtest.h>

#include <string_view>
#include <vector>

#include "motor/planes.hpp"

void check_in_a_debug_build(bool (*condition)());
void check_in_a_release_build(bool (*condition)());

namespace surefoot {
namespace {

std::vector<Assertion>& failures() {
  static std::vector<Assertion> list;
  return list;
}

TEST(Assertions, TheHostsHookIsToldOfAFailedCheckEvenInAReleaseBuild) {
  failures().clear();
  detail::Walls walls{{0, 1, 0}};
  walls.set_floor({0.6F, 0.8F, 0});
  EXPECT_TRUE(failures().empty());

  walls.set_floor({0, -1, 0});
  ASSERT_EQ(failures().size(), 1U);
  EXPECT_STREQ(failures()[0].expression, "floor.y() > 0");
  EXPECT_TRUE(std::string_view{failures()[0].file}.ends_with("planes.cpp"));
  EXPECT_GT(failures()[0].line, 0);
}

TEST(Assertions, AReleaseBuildWithNoHookDoesNotEvaluateThem) {
  check_in_a_release_build([] {
    ADD_FAILURE() << "the condition was evaluated";
    return false;
  });
}

TEST(AssertionsDeathTest, ADebugBuildWithNoHookStopsAtAFailedCheck) {
  check_in_a_debug_build([] { return true; });
  EXPECT_DEATH(check_in_a_debug_build([] { return false; }), "condition");
}

}  // namespace

void on_assertion_failed(const Assertion& assertion) { failures().push_back(assertion); }

}  // namespace surefoot
