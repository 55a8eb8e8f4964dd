#pragma once

#include <utility>

#include "surefoot/adapters/jolt.hpp"

namespace surefoot::detail {

/// A Jolt collector that passes each result to a function.
template <class Base, class Visit>
class JoltCollector final : public Base {
 public:
  explicit JoltCollector(Visit visit) : visit_{std::move(visit)} {}
  void AddHit(const typename Base::ResultType& result) override {  // NOLINT(readability-identifier-naming)
    visit_(result);
  }

 private:
  Visit visit_;
};

template <class Base, class Visit>
JoltCollector<Base, Visit> collector(Visit visit) {
  return JoltCollector<Base, Visit>{std::move(visit)};
}

/// The box is enlarged slightly, to cover the rounding to floats.
inline JPH::AABox jolt_box(const Bounds& box) {
  JPH::AABox rounded{to_jolt(box.min), to_jolt(box.max)};
  rounded.ExpandBy(JPH::Vec3::sMax(rounded.mMin.Abs(), rounded.mMax.Abs()) * 1e-6F);
  return rounded;
}

}  // namespace surefoot::detail
