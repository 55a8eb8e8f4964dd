# Build and run the tests; arguments go to ctest, as in: ./run test -R motor
prepare_tests
configure develop
build develop
ctest --preset develop --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
