# A game's project. `./run package` copies it out of the checkout and builds it each way that
# docs/getting-started/install.md describes.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)
enable_testing()

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(surefoot GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(surefoot)
  if(TARGET surefoot::io OR (TARGET surefoot::c AND NOT WITH_C))
    message(FATAL_ERROR "More than the core was built without being asked for")
  endif()
else()
  find_package(surefoot 0.1 REQUIRED COMPONENTS c io)
endif()

function(add_program name source library)
  if(TARGET ${library})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${library})
    add_test(NAME ${name} COMMAND ${name})
  endif()
endfunction()

add_program(walk walk.cpp surefoot::surefoot)
add_program(readme readme.cpp surefoot::surefoot)
add_program(walk_c walk.c surefoot::c)
add_program(load load.cpp surefoot::io)
