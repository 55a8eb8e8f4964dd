find_package(GTest REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

# The tests are not optimised, and they use the same templates as the library. The linker keeps the first copy of each,
# so the library goes first. That halves the time of most tests.
function(surefoot_link_library_first target)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(${target} PRIVATE "LINKER:--whole-archive,$<TARGET_FILE:surefoot>,--no-whole-archive")
  endif()
endfunction()

function(surefoot_test_options target)
  surefoot_target_options(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE surefoot GTest::gtest_main GTest::gmock rapidcheck)
  surefoot_unity_options(${target})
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
  surefoot_unity_by_folder(${folder}_tests)
  surefoot_link_library_first(${folder}_tests)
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

# Links a folder's tests a second time, as FOLDER_SUFFIX, with a comparison that runs their scenes in other worlds too.
function(surefoot_test_with_comparison folder suffix comparison)
  if(TARGET ${folder}_tests)
    get_target_property(libraries ${folder}_tests LINK_LIBRARIES)
    add_executable(${folder}_${suffix} $<TARGET_OBJECTS:${folder}_tests>)
    target_link_libraries(${folder}_${suffix} PRIVATE ${comparison} ${libraries})
    surefoot_link_library_first(${folder}_${suffix})
    add_test(NAME ${folder}_${suffix} COMMAND ${folder}_${suffix} --gtest_brief=1
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${folder}_${suffix} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
  endif()
endfunction()

foreach(folder character traversal presets parkour)
  surefoot_test_with_comparison(${folder} in_moving_levels moving_levels_comparison)
endforeach()
if(TARGET worlds_comparison)
  foreach(folder motor character traversal)
    surefoot_test_with_comparison(${folder} in_all_worlds worlds_comparison)
  endforeach()
endif()
