find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# One file a subcommand: each registers itself.
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS *.cpp)
add_executable(surefoot_cli ${cli_sources})
set_target_properties(surefoot_cli PROPERTIES OUTPUT_NAME surefoot)
surefoot_target_options(surefoot_cli)
surefoot_unity_by_folder(surefoot_cli)
target_include_directories(surefoot_cli PRIVATE .)
target_compile_definitions(surefoot_cli PRIVATE SUREFOOT_CLI_VERSION="${PROJECT_VERSION}")
target_link_libraries(surefoot_cli PRIVATE surefoot_tools CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  # It only reads the arguments, and optimising CLI11 doubles the time that it takes to compile.
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
