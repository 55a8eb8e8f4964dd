if(TARGET surefoot_workload)
  surefoot_add_tests(traversal_files surefoot_checker surefoot_workload)
endif()
