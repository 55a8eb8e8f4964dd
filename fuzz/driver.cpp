#include <csignal>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <vector>

#ifdef SUREFOOT_LIBFUZZER

/// libFuzzer can limit only wall time. This makes `ulimit -t` end a run in good order.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  return 0;
}

#else

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

/// Runs each file in a folder once.
int main(int count, char** arguments) {
  int files = 0;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator{count == 2 ? arguments[1] : "", error}) {
    std::ifstream stream{entry.path(), std::ios::binary};
    const std::vector<std::uint8_t> bytes{std::istreambuf_iterator<char>{stream}, {}};
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
    ++files;
  }
  std::printf("%d seeds\n", files);
  return files > 0 ? 0 : 1;
}

#endif
