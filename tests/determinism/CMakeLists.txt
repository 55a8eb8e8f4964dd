# `./run determinism` builds this for each platform, from driver/. Here it is for the compiler's and the
# linter's checks.
add_library(determinism_hashes OBJECT hashes.cpp)
surefoot_target_options(determinism_hashes)
target_link_libraries(determinism_hashes PRIVATE surefoot)
