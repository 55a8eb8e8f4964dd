if(NOT SUREFOOT_BUILD_TOOLS)
  return()
endif()
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)

add_executable(surefoot_room_soak cast.cpp episode.cpp furniture.cpp host.cpp player.cpp promises.cpp room.cpp
  spectator.cpp main.cpp)
surefoot_target_options(surefoot_room_soak)
surefoot_unity_by_folder(surefoot_room_soak)
target_link_libraries(surefoot_room_soak PRIVATE surefoot_checker surefoot_presentation CLI11::CLI11 fmt::fmt)
if(NOT MSVC)
  # It comes last, so that the linker prefers the other files' optimised copies of shared templates.
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_test(NAME soak_rooms COMMAND surefoot_room_soak --ticks 600000)
add_test(NAME soak_rooms_hero COMMAND surefoot_room_soak --hero --ticks 300000)
add_test(NAME soak_rooms_cylinders COMMAND surefoot_room_soak --cylinders --ticks 60000)
add_test(NAME soak_rooms_long COMMAND surefoot_room_soak --long --ticks 200000)
add_test(NAME soak_rooms_view COMMAND surefoot_room_soak --view --ticks 60000)
