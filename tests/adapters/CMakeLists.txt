if(NOT TARGET surefoot::jolt AND NOT TARGET surefoot::bullet)
  return()
endif()

surefoot_add_tests(adapters surefoot_mirror)
foreach(engine jolt bullet)
  if(TARGET surefoot::${engine})
    # Apart, so that only an engine's own file gets its compiler flags.
    add_library(${engine}_game OBJECT engines/${engine}.cpp)
    surefoot_test_options(${engine}_game)
    target_link_libraries(${engine}_game PRIVATE surefoot_mirror surefoot::${engine})
    target_link_libraries(adapters_tests PRIVATE ${engine}_game)
  endif()
endforeach()

if(TARGET jolt_game AND NOT MSVC)
  # These tests get a copy of the adapter in which the assertions of Jolt's headers are on.
  target_sources(jolt_game PRIVATE ${PROJECT_SOURCE_DIR}/adapters/src/jolt_shapes.cpp
                                   ${PROJECT_SOURCE_DIR}/adapters/src/jolt_world.cpp)
  target_include_directories(jolt_game PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(jolt_game PRIVATE "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/engines/jolt_assertions.hpp")
endif()

add_library(worlds_witness OBJECT scenes/witness.cpp)
surefoot_test_options(worlds_witness)
target_link_libraries(worlds_witness PRIVATE surefoot_mirror)

# Links a folder's tests a second time, with the witness, which runs their scenes in the other worlds too.
function(surefoot_test_in_all_worlds folder)
  if(TARGET ${folder}_tests)
    get_target_property(libraries ${folder}_tests LINK_LIBRARIES)
    add_executable(${folder}_in_all_worlds $<TARGET_OBJECTS:${folder}_tests>)
    target_link_libraries(${folder}_in_all_worlds PRIVATE worlds_witness ${libraries})
    add_test(NAME ${folder}_in_all_worlds COMMAND ${folder}_in_all_worlds --gtest_brief=1
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${folder}_in_all_worlds PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
  endif()
endfunction()
