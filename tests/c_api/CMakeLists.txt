if(TARGET surefoot_c)
  surefoot_add_tests(c_api surefoot_c)
  target_compile_definitions(c_api_tests PRIVATE SUREFOOT_C_HEADERS="${PROJECT_SOURCE_DIR}/bindings/c/include/surefoot/c")
endif()
