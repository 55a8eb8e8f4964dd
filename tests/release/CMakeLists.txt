# Programs and files of release 0.1.0, which every later release must still take.
# See docs/reference/compatibility.md.

# A game's build may name any target that the release had.
set(released_targets surefoot surefoot::surefoot)
if(SUREFOOT_BUILD_TOOLS)
  list(APPEND released_targets surefoot_io surefoot::io surefoot_cli)
endif()
if(SUREFOOT_BUILD_C)
  list(APPEND released_targets surefoot_c surefoot::c)
endif()
if(SUREFOOT_BUILD_ADAPTERS)
  list(APPEND released_targets surefoot_engine_world surefoot::engine_world)
  if(TARGET Jolt::Jolt)
    list(APPEND released_targets surefoot_jolt surefoot::jolt)
  endif()
  if(TARGET Bullet::Bullet)
    list(APPEND released_targets surefoot_bullet surefoot::bullet)
  endif()
endif()
foreach(target IN LISTS released_targets)
  if(NOT TARGET ${target})
    message(SEND_ERROR "The released CMake target ${target} is gone")
  endif()
endforeach()

function(add_released_program name source library)
  if(TARGET ${library})
    add_executable(${name} programs/${source})
    surefoot_target_options(${name})
    target_link_libraries(${name} PRIVATE ${library})
    if(NOT MSVC)
      target_compile_options(${name} PRIVATE -O0 -Wno-deprecated-declarations)
    endif()
    add_test(NAME ${name} COMMAND ${name})
  endif()
endfunction()

add_released_program(release_game game.cpp surefoot::surefoot)
add_released_program(release_tool tool.cpp surefoot::io)
add_released_program(release_engine engine.cpp surefoot::engine_world)

if(TARGET surefoot::c)
  add_subdirectory(programs)
endif()

if(TARGET surefoot::io)
  find_package(fmt CONFIG REQUIRED)
  surefoot_add_tests(release surefoot::io)
  target_compile_definitions(release_tests PRIVATE SUREFOOT_VERSION="${PROJECT_VERSION}")

  # A higher speed makes the old recording differ, whatever else has changed.
  add_test(NAME release_replay_command COMMAND surefoot_cli replay
    ${CMAKE_CURRENT_SOURCE_DIR}/v1/recordings/mantle.recording --set movement.speed=9)
  set_tests_properties(release_replay_command PROPERTIES PASS_REGULAR_EXPRESSION "An earlier release saved")

  add_executable(write_release_samples EXCLUDE_FROM_ALL writer/write_samples.cpp)
  surefoot_target_options(write_release_samples)
  target_include_directories(write_release_samples PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(write_release_samples PRIVATE surefoot::io fmt::fmt)
endif()
