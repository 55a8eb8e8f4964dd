surefoot_add_tests(collision surefoot_checker)
# To run each instruction set's kernels in one program.
target_include_directories(collision_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
