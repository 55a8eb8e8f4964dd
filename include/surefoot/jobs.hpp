#pragma once

#include <cstddef>
#include <memory>

namespace surefoot {

/// A function to call once for each index. It does not own the callable, which must outlive it.
struct Job {
  void (*function)(const void* context, std::size_t index) = nullptr;
  const void* context = nullptr;

  void operator()(std::size_t index) const { function(context, index); }

  template <class Callable>
  static Job of(const Callable& callable) {
    return {[](const void* own, std::size_t index) { (*static_cast<const Callable*>(own))(index); },
            &callable};
  }
};

/// A parallel `for`. Implement it to run Surefoot's work on a game's own job system.
class JobSystem {
 public:
  JobSystem() = default;
  JobSystem(const JobSystem&) = delete;
  JobSystem(JobSystem&&) = delete;
  JobSystem& operator=(const JobSystem&) = delete;
  JobSystem& operator=(JobSystem&&) = delete;
  virtual ~JobSystem() = default;

  /// Calls `job(index)` once for each index below `count`, in any order and on any threads, and returns when
  /// all have. No call waits for another. Each needs 128 kB of stack.
  virtual void run(std::size_t count, Job job) = 0;
};

/// Surefoot's own threads. One thread at a time may call `run`, and takes part in the work. In a build
/// without threads, the calling thread does all the work.
class ThreadPool final : public JobSystem {
 public:
  static constexpr unsigned max_threads = 256;

  /// `threads` includes the calling thread. 0 means one thread for each core.
  explicit ThreadPool(unsigned threads = 0);
  ~ThreadPool() override;

  [[nodiscard]] unsigned threads() const;
  void run(std::size_t count, Job job) override;

 private:
  class Workers;
  std::unique_ptr<Workers> workers_;
};

}  // namespace surefoot
