surefoot_add_tests(motor surefoot_checker)
# Several files define their own `up` and `ahead`.
set_target_properties(motor_tests PROPERTIES UNITY_BUILD OFF)
if(NOT MSVC)
  # Millions of ticks pass through the rig.
  set_source_files_properties(rig.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()
set_source_files_properties(rig.cpp PROPERTIES COMPILE_DEFINITIONS $<$<CONFIG:Sanitize>:SUREFOOT_SAMPLE_REPEATS>)
