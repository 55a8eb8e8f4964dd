cmake_minimum_required(VERSION 3.21)
project(surefoot VERSION 0.1.0 DESCRIPTION "A 3D character controller for games" LANGUAGES CXX)

option(SUREFOOT_BUILD_TOOLS "Build the file library and the surefoot program" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_BUILD_TESTS "Build the tests" OFF)
option(SUREFOOT_BUILD_EXAMPLES "Build the examples" OFF)
option(SUREFOOT_BUILD_BENCH "Build the benchmark" OFF)
option(SUREFOOT_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
option(SUREFOOT_THREADS "Give ThreadPool real threads" ON)
set(SUREFOOT_SIMD auto CACHE STRING "Collision kernels: auto, baseline (no AVX2) or scalar")
set_property(CACHE SUREFOOT_SIMD PROPERTY STRINGS auto baseline scalar)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/TargetOptions.cmake)

add_subdirectory(src)
if(SUREFOOT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
