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

add_library(worlds_comparison OBJECT scenes/comparison.cpp)
surefoot_test_options(worlds_comparison)
target_link_libraries(worlds_comparison PRIVATE surefoot_mirror)
