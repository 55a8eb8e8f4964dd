if(SUREFOOT_BUILD_TOOLS)
  find_package(nlohmann_json CONFIG REQUIRED)
  surefoot_add_tests(io surefoot_io nlohmann_json::nlohmann_json)
  target_include_directories(io_tests PRIVATE ${PROJECT_SOURCE_DIR}/io/src)
  add_dependencies(io_tests surefoot_cli)
  target_compile_definitions(io_tests PRIVATE SUREFOOT_PROGRAM="$<TARGET_FILE:surefoot_cli>"
                                              SUREFOOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()

# Each of these programs links only the one library that a game would.
foreach(kind settings level)
  if(TARGET surefoot::${kind}_io)
    add_executable(load_${kind} ../package/consumer/load_${kind}.cpp)
    surefoot_target_options(load_${kind})
    target_link_libraries(load_${kind} PRIVATE surefoot::${kind}_io)
    add_test(NAME links_only_${kind}_io COMMAND load_${kind})
  endif()
endforeach()
