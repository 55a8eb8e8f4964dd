# What the benchmark and the soak share.
add_library(surefoot_workload STATIC arena.cpp levels.cpp walker.cpp)
surefoot_target_options(surefoot_workload)
target_include_directories(surefoot_workload PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(surefoot_workload PUBLIC surefoot surefoot::io)
