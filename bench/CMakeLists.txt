add_subdirectory(workload)
if(NOT SUREFOOT_BUILD_BENCH)
  return()
endif()

find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_library(surefoot_walkers STATIC walkers/page.cpp walkers/surefoot.cpp walkers/walkers.cpp)
surefoot_target_options(surefoot_walkers)
target_link_libraries(surefoot_walkers PUBLIC surefoot_workload fmt::fmt PRIVATE surefoot_mirror)
if(TARGET Jolt::Jolt)
  target_sources(surefoot_walkers PRIVATE walkers/jolt.cpp walkers/jolt_careful.cpp)
  target_link_libraries(surefoot_walkers PRIVATE surefoot::jolt)
endif()
if(TARGET Bullet::Bullet)
  target_sources(surefoot_walkers PRIVATE walkers/bullet.cpp)
  target_link_libraries(surefoot_walkers PRIVATE surefoot::bullet)
endif()

add_executable(surefoot_bench speed/chart.cpp speed/crowd.cpp speed/main.cpp speed/measure.cpp speed/report.cpp speed/script.cpp)
surefoot_target_options(surefoot_bench)
surefoot_unity_by_folder(surefoot_bench)
target_link_libraries(surefoot_bench PRIVATE surefoot_walkers CLI11::CLI11 nlohmann_json::nlohmann_json)
if(NOT MSVC)
  # Nothing in them is timed, and their libraries are slow to optimise.
  set_source_files_properties(speed/main.cpp speed/report.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_executable(surefoot_hard_cases
  hard_cases/ground.cpp hard_cases/main.cpp hard_cases/stress.cpp hard_cases/trial.cpp hard_cases/walls.cpp)
surefoot_target_options(surefoot_hard_cases)
surefoot_unity_by_folder(surefoot_hard_cases)
target_link_libraries(surefoot_hard_cases PRIVATE surefoot_walkers)

add_executable(surefoot_presentation_bench presentation/main.cpp speed/script.cpp)
surefoot_target_options(surefoot_presentation_bench)
target_include_directories(surefoot_presentation_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(surefoot_presentation_bench PRIVATE surefoot_workload surefoot_presentation fmt::fmt)
add_subdirectory(navigation)

add_test(NAME hard_cases COMMAND surefoot_hard_cases --check)
# It only shows that the benchmark still runs. No time is judged.
add_test(NAME bench_runs COMMAND surefoot_bench --json --level terrain --characters 5 --ticks 20 --part moving rest tail)
set_tests_properties(bench_runs PROPERTIES PASS_REGULAR_EXPRESSION "\"motor_us\": [0-9]")
