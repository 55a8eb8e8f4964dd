# Run the tests under AddressSanitizer and UndefinedBehaviorSanitizer; arguments go to ctest
prepare_tests
need clang
configure sanitize
build sanitize
ctest --preset sanitize --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
