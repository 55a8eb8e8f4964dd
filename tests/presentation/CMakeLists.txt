if(TARGET surefoot_io)
  surefoot_add_tests(presentation surefoot_presentation surefoot_io)
endif()
