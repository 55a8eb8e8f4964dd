surefoot_add_tests(traversal surefoot_checker)
target_sources(traversal_tests PRIVATE ../motor/rig.cpp)
