#include "surefoot/jobs.hpp"

#if defined(SUREFOOT_NO_THREADS) || (defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__))

namespace surefoot {

class ThreadPool::Workers {};

ThreadPool::ThreadPool(unsigned /*threads*/) {}
ThreadPool::~ThreadPool() = default;
unsigned ThreadPool::threads() const { return 1; }

void ThreadPool::run(std::size_t count, Job job) {
  for (std::size_t index = 0; index < count; ++index) {
    job(index);
  }
}

}  // namespace surefoot

#else

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace surefoot {

class ThreadPool::Workers {
 public:
  explicit Workers(unsigned count) : ranges_(count + 1) {
    threads_.reserve(count);
    for (unsigned i = 1; i <= count; ++i) {
      threads_.emplace_back([this, i] { run_worker(i); });
    }
  }
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  ~Workers() {
    {
      const std::lock_guard lock{mutex_};
      stopping_ = true;
      ++round_;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) {
      thread.join();
    }
  }

  [[nodiscard]] unsigned count() const { return static_cast<unsigned>(threads_.size()); }

  void run(std::size_t count, Job job) {
    {
      const std::lock_guard lock{mutex_};
      job_ = job;
      count_ = count;
      divide(count);
      ++round_;
    }
    wake_.notify_all();
    work(0, job);
    spin_wait([this] { return busy_ == 0; });
    std::unique_lock lock{mutex_};
    done_.wait(lock, [this] { return busy_ == 0; });
    // A worker that wakes late must find nothing to join.
    count_ = 0;
  }

 private:
  /// The indices that one thread works through. Each range has a cache line to itself.
  struct alignas(64) IndexRange {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  /// A crowd's rounds follow each other faster than a sleeping thread can wake. A thread therefore yields
  /// this many times, for about a third of a millisecond, before it sleeps.
  static constexpr int spin_count = 1000;

  template <class Done>
  static void spin_wait(Done done) {
    for (int i = 0; i < spin_count && !done(); ++i) {
      std::this_thread::yield();
    }
  }

  /// Gives each thread the same range of indices in every round. Nearby indices mostly use nearby data, which
  /// then stays in one core's cache.
  void divide(std::size_t count) {
    const std::size_t each = count / ranges_.size();
    const std::size_t spare = count % ranges_.size();
    std::size_t first = 0;
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
      ranges_[i].next = first;
      first += each + (i < spare ? 1 : 0);
      ranges_[i].end = first;
    }
  }

  /// Runs the thread's own range, and then steals what is left of the other ranges.
  void work(unsigned thread, Job job) {
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
      IndexRange& range = ranges_[(thread + i) % ranges_.size()];
      while (range.next < range.end) {
        if (const std::size_t index = range.next++; index < range.end) {
          job(index);
        }
      }
    }
  }

  void run_worker(unsigned thread) {
    for (unsigned seen = 0;;) {
      const auto called = [&] { return round_ != seen; };
      spin_wait(called);
      std::unique_lock lock{mutex_};
      wake_.wait(lock, called);
      if (stopping_) {
        return;
      }
      seen = round_;
      const Job job = job_;
      if (count_ > 0) {
        ++busy_;
        lock.unlock();
        work(thread, job);
        lock.lock();
        --busy_;
        lock.unlock();
        done_.notify_one();
      }
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable done_;
  Job job_;
  std::size_t count_ = 0;
  bool stopping_ = false;
  // These two change only under the mutex. They are atomic so that a spinning thread can watch them.
  std::atomic<unsigned> round_ = 0;
  std::atomic<unsigned> busy_ = 0;
  std::vector<IndexRange> ranges_;
  std::vector<std::thread> threads_;
};

ThreadPool::ThreadPool(unsigned threads) {
  const unsigned wanted = threads != 0 ? threads : std::thread::hardware_concurrency();
  workers_ = std::make_unique<Workers>(std::clamp(wanted, 1U, max_threads) - 1);
}

ThreadPool::~ThreadPool() = default;
unsigned ThreadPool::threads() const { return workers_->count() + 1; }
void ThreadPool::run(std::size_t count, Job job) { workers_->run(count, job); }

}  // namespace surefoot

#endif
