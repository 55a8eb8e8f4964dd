# Builds the project that the tutorial describes, from the code blocks of the page itself, and compares the output of
# each program with the page.
set(page ${PROJECT_SOURCE_DIR}/docs/getting-started/tutorial.md)
set(project ${CMAKE_CURRENT_BINARY_DIR}/project)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})

# The first line of a block names its file, or the program that prints it. Blocks for one file are joined.
file(READ ${page} rest)
while(rest MATCHES "\n```(cpp|cmake|console)\n([^\n]*)\n(.*)")
  set(rest "${CMAKE_MATCH_3}")
  if(NOT CMAKE_MATCH_2 MATCHES "^(// |# |\\$ build/)([A-Za-z_.]+)$")
    message(FATAL_ERROR "A code block in ${page} does not start with the name of its file")
  endif()
  set(name ${CMAKE_MATCH_2})
  if(CMAKE_MATCH_1 STREQUAL "$ build/")
    list(APPEND programs ${name})
    set(name ${name}.txt)
  endif()
  string(FIND "${rest}" "```" end)
  string(SUBSTRING "${rest}" 0 ${end} block)
  string(APPEND text_of_${name} "${block}")
  list(APPEND files ${name})
endwhile()
foreach(name IN LISTS files)
  file(CONFIGURE OUTPUT ${project}/${name} CONTENT "@text_of_${name}@" @ONLY)
endforeach()
if(NOT programs)
  message(FATAL_ERROR "${page} shows the output of no program")
endif()

# The library's targets exist already, so the tutorial's copy of Surefoot can be empty.
file(CONFIGURE OUTPUT ${project}/surefoot/CMakeLists.txt CONTENT "")
add_subdirectory(${project} ${CMAKE_CURRENT_BINARY_DIR}/build)

foreach(program IN LISTS programs)
  surefoot_target_options(${program})
  add_test(NAME tutorial_${program} COMMAND ${CMAKE_COMMAND} -Dprogram=$<TARGET_FILE:${program}>
    -Dexpected=${project}/${program}.txt -P ${CMAKE_CURRENT_SOURCE_DIR}/compare_output.cmake)
endforeach()
