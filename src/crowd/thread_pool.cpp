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
  explicit Workers(unsigned count) {
    threads_.reserve(count);
    for (unsigned i = 0; i < count; ++i) {
      threads_.emplace_back([this] { serve(); });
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
      next_ = 0;
      ++round_;
    }
    wake_.notify_all();
    work(count, job);
    linger([this] { return busy_ == 0; });
    std::unique_lock lock{mutex_};
    done_.wait(lock, [this] { return busy_ == 0; });
    // A worker that wakes late must find nothing to join.
    count_ = 0;
  }

 private:
  /// A crowd's rounds follow each other sooner than a sleeping thread wakes, so a thread first stays up for
  /// this many yields: about a third of a millisecond.
  static constexpr int patience = 1000;

  template <class Done>
  static void linger(Done done) {
    for (int i = 0; i < patience && !done(); ++i) {
      std::this_thread::yield();
    }
  }

  void work(std::size_t count, Job job) {
    for (std::size_t index = next_++; index < count; index = next_++) {
      job(index);
    }
  }

  void serve() {
    for (unsigned seen = 0;;) {
      const auto called = [&] { return round_ != seen; };
      linger(called);
      std::unique_lock lock{mutex_};
      wake_.wait(lock, called);
      if (stopping_) {
        return;
      }
      seen = round_;
      const std::size_t count = count_;
      const Job job = job_;
      if (count > 0) {
        ++busy_;
        lock.unlock();
        work(count, job);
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
  // These two change only under the mutex, and are atomic so that a lingering thread can watch them.
  std::atomic<unsigned> round_ = 0;
  std::atomic<unsigned> busy_ = 0;
  std::atomic<std::size_t> next_ = 0;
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
