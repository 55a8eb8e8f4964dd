surefoot_add_tests(rollback)
target_compile_definitions(rollback_tests PRIVATE SUREFOOT_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

if(SUREFOOT_BUILD_TOOLS)
  add_test(NAME replay_command COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:surefoot_cli>
    -DSCENARIO=${CMAKE_CURRENT_SOURCE_DIR}/recorded.toml -P ${CMAKE_CURRENT_SOURCE_DIR}/replay_command.cmake)
endif()
