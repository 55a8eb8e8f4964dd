#pragma once

#include <map>

#include "handles.hpp"
#include "surefoot/crowd.hpp"

namespace surefoot::c {

class HostJobs final : public JobSystem {
 public:
  sf_run_jobs function = nullptr;
  void* user = nullptr;

  void run(std::size_t count, Job job) override {
    const sf_job one = [](const void* context, uint32_t index) {
      (*static_cast<const Job*>(context))(index);
    };
    function(user, count_of(count), one, &job);
  }
};

inline sf_status no_member(uint32_t id) {
  return fail(SF_ERROR_NOT_FOUND, "the crowd has no member with id " + std::to_string(id));
}

}  // namespace surefoot::c

struct sf_crowd {  // NOLINT(readability-identifier-naming): the C header gives the name.
  explicit sf_crowd(unsigned threads) : pool{threads} {}

  /// Members move in memory when one is added or removed, and their handles must not.
  void follow_members() {
    for (auto& [id, handle] : handles) {
      handle.lend(crowd.character(id));
    }
  }

  surefoot::Crowd crowd;
  surefoot::ThreadPool pool;
  surefoot::c::HostJobs host_jobs;
  std::map<surefoot::ColliderId, sf_character> handles;
};
