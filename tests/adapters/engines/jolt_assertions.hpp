// Switches on the assertions in Jolt's headers, over a library that was built without any. JPH_ENABLE_ASSERTS
// cannot do that, since it adds members to classes that the library has already laid out.
#pragma once

#include <Jolt/Core/Core.h>

#include <Jolt/Core/IssueReporting.h>

#ifndef JPH_ENABLE_ASSERTS

#include <cstdio>
#include <cstdlib>

namespace surefoot::test {

inline void jolt_assert(bool holds, const char* expression, const char* file, int line) {
  if (!holds) {
    std::fprintf(stderr, "%s:%d: Jolt asserts that %s\n", file, line, expression);
    std::abort();
  }
}

}  // namespace surefoot::test

#undef JPH_ASSERT
#define JPH_ASSERT(expression, ...) \
  ((expression) ? void() : surefoot::test::jolt_assert(false, #expression, __FILE__, __LINE__))

#include <Jolt/Jolt.h>

#include <Jolt/Geometry/AABox.h>
#include <Jolt/Physics/Body/BodyID.h>
#include <Jolt/Physics/Collision/Shape/SubShapeID.h>

// The assertions of these headers read members that exist only under JPH_ENABLE_ASSERTS, so they stay off.
#pragma push_macro("JPH_ASSERT")
#undef JPH_ASSERT
#define JPH_ASSERT(...) void()
#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/HashTable.h>
#include <Jolt/Core/JobSystem.h>
#include <Jolt/Core/LockFreeHashMap.h>
#include <Jolt/Core/Reference.h>
#include <Jolt/Physics/Body/MotionProperties.h>
#include <Jolt/Physics/Collision/TransformedShape.h>
#pragma pop_macro("JPH_ASSERT")

// Stand-ins that let Body's other assertions compile. They concern what happens during the engine's own step.
JPH_NAMESPACE_BEGIN
struct BodyAccess {
  // NOLINTBEGIN(readability-identifier-naming): the names are Jolt's.
  enum class EAccess { None, Read, ReadWrite };
  static EAccess sPositionAccess() { return EAccess::ReadWrite; }
  static EAccess sVelocityAccess() { return EAccess::ReadWrite; }
  static bool sCheckRights(EAccess /*rights*/, EAccess /*wanted*/) { return true; }
  // NOLINTEND(readability-identifier-naming)
};
inline constexpr uint8 old_val = 0xff;
JPH_NAMESPACE_END

#endif
