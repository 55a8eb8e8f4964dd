add_library(surefoot_checker STATIC
  src/checker.cpp src/distance.cpp src/passage.cpp src/scenery.cpp src/surroundings.cpp src/watch.cpp)
surefoot_target_options(surefoot_checker)
surefoot_unity_by_folder(surefoot_checker)
target_include_directories(surefoot_checker PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(surefoot_checker PUBLIC surefoot)

surefoot_add_tests(checker surefoot_checker)
