if(TARGET surefoot_io)
  surefoot_add_tests(courses surefoot_io)
endif()
