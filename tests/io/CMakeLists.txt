if(SUREFOOT_BUILD_TOOLS)
  find_package(nlohmann_json CONFIG REQUIRED)
  surefoot_add_tests(io surefoot_io nlohmann_json::nlohmann_json)
  target_include_directories(io_tests PRIVATE ${PROJECT_SOURCE_DIR}/io/src)
  add_dependencies(io_tests surefoot_cli)
  target_compile_definitions(io_tests PRIVATE SUREFOOT_PROGRAM="$<TARGET_FILE:surefoot_cli>"
                                              SUREFOOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
