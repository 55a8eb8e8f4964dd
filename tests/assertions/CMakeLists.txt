# This program compiles one source of the motor as a host with a hook would, so it does not link the library.
add_executable(assertions_tests assertions_test.cpp debug_build.cpp release_build.cpp
  ${PROJECT_SOURCE_DIR}/src/motor/planes.cpp)
surefoot_target_options(assertions_tests)
target_include_directories(assertions_tests PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(assertions_tests PRIVATE GTest::gtest_main)
set_target_properties(assertions_tests PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/motor/planes.cpp PROPERTIES
  COMPILE_DEFINITIONS "SUREFOOT_ASSERT_HOOK;NDEBUG")
add_test(NAME assertions COMMAND assertions_tests --gtest_brief=1)
