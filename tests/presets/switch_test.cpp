#include "presets/support.hpp"

namespace surefoot::test {
namespace {

TEST(Presets, AllCompileAndSayWhatTheyAre) {
  EXPECT_EQ(presets::names().size(), 8U);
  for (const std::string& name : presets::names()) {
    EXPECT_NO_THROW(must(must(presets::find(name)).compile())) << name;
    EXPECT_FALSE(presets::summary(name).empty());
  }
}

}  // namespace
}  // namespace surefoot::test
