if(NOT TARGET surefoot_workload)
  return()
endif()
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_executable(surefoot_soak episode.cpp main.cpp repro.cpp subject.cpp)
surefoot_target_options(surefoot_soak)
surefoot_unity_by_folder(surefoot_soak)
target_link_libraries(surefoot_soak PRIVATE surefoot_checker surefoot_workload CLI11::CLI11 fmt::fmt Threads::Threads)
if(NOT MSVC)
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_test(NAME soak_motor WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND surefoot_soak --ticks 6000 --threads 1 --out ${PROJECT_BINARY_DIR}/soak)
add_test(NAME soak_tilted WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND surefoot_soak --ticks 3000 --tilt 0.0001 --threads 1 --out ${PROJECT_BINARY_DIR}/soak)
add_test(NAME soak_long_bodies WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND surefoot_soak --ticks 3000 --hull long small_long --threads 1 --out ${PROJECT_BINARY_DIR}/soak)
add_test(NAME soak_presets WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND surefoot_soak --ticks 6000 --threads 1 --out ${PROJECT_BINARY_DIR}/soak
    --preset all --hull own --footing own)
