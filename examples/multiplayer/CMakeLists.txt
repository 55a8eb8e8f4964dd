find_path(ENET_INCLUDE_DIR enet/enet.h)
find_library(ENET_LIBRARY enet)
if(NOT ENET_INCLUDE_DIR OR NOT ENET_LIBRARY)
  message(STATUS "ENet was not found, so the multiplayer example is left out")
  return()
endif()

add_executable(multiplayer client.cpp game.cpp link.cpp main.cpp server.cpp)
surefoot_target_options(multiplayer)
target_include_directories(multiplayer SYSTEM PRIVATE ${ENET_INCLUDE_DIR})
target_link_libraries(multiplayer PRIVATE surefoot::surefoot ${ENET_LIBRARY}
  "$<$<PLATFORM_ID:Windows>:ws2_32;winmm>")
add_test(NAME example_multiplayer COMMAND multiplayer)
add_test(NAME example_multiplayer_help COMMAND multiplayer --help)
add_test(NAME example_multiplayer_extra_argument COMMAND multiplayer 150 10 default 1 30 spare)
set_tests_properties(example_multiplayer_extra_argument PROPERTIES
  PASS_REGULAR_EXPRESSION "error: too many arguments, from 'spare' on")
