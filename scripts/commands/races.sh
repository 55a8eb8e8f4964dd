# Run the crowd's tests under ThreadSanitizer
need build test clang
configure races
build races crowd_tests
# Older sanitizers cannot start under a kernel that randomises more bits of an address.
run=()
setarch "$(uname -m)" -R true 2>/dev/null && run=(setarch "$(uname -m)" -R)
TSAN_OPTIONS=halt_on_error=1 "${run[@]}" build/races/bin/crowd_tests --gtest_brief=1 --gtest_filter='CrowdStep.*:ThreadPool.*'
