find_package(GTest REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

function(surefoot_test_options target)
  surefoot_target_options(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE surefoot GTest::gtest_main GTest::gmock rapidcheck)
  if(NOT MSVC)
    # The time goes in the library. Optimising the tests themselves only slows the build.
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# One program, and one CTest test, from all the sources in a folder of tests/.
function(surefoot_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  surefoot_test_options(${folder}_tests)
  target_link_libraries(${folder}_tests PRIVATE ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

# Each folder with a CMakeLists.txt declares its own tests.
file(GLOB test_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file ${test_lists})
  get_filename_component(folder ${list_file} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

if(TARGET worlds_witness)
  foreach(folder motor character traversal)
    surefoot_test_in_all_worlds(${folder})
  endforeach()
endif()
