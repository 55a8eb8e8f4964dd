# A host's own project, with whatever compiler and flags `./run determinism` gives it.
cmake_minimum_required(VERSION 3.21)
project(surefoot_determinism LANGUAGES CXX)

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
add_subdirectory(${root} surefoot)

add_library(host OBJECT ../hashes.cpp)
target_link_libraries(host PUBLIC surefoot::surefoot)

if(EMSCRIPTEN)
  add_compile_options(-msimd128)
  add_link_options(-msimd128 -sNODERAWFS -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
elseif(CMAKE_CROSSCOMPILING)
  add_link_options(-static)
endif()

add_executable(fastest)
target_link_libraries(fastest PRIVATE host)

# The one file that picks the kernels is compiled again with fewer to pick from. The linker takes it in place
# of the library's, which saves a whole build for each instruction set.
foreach(program baseline scalar)
  add_executable(${program} ${root}/src/collision/kernels.cpp)
  target_include_directories(${program} PRIVATE ${root}/src)
  target_link_libraries(${program} PRIVATE host)
endforeach()
target_compile_definitions(scalar PRIVATE SUREFOOT_SCALAR)
