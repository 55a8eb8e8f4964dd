# Hang is the most demanding built-in ability. It must compile in a target that sees only the public headers.
add_library(hang_from_public_headers OBJECT ${PROJECT_SOURCE_DIR}/src/abilities/hang.cpp)
surefoot_test_options(hang_from_public_headers)
set_target_properties(hang_from_public_headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_test(NAME layers COMMAND ${CMAKE_COMMAND} -Droot=${PROJECT_SOURCE_DIR} -Dwork=${CMAKE_CURRENT_BINARY_DIR}/copy
  -Dcompiler=${CMAKE_CXX_COMPILER} "-Dgenerator=${CMAKE_GENERATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/break_layers.cmake)
