# Builds a copy of the core in which one source is changed at a time, and checks which changes fail the build.
# The copy has the real headers and build files, but one empty source in each layer, so it compiles quickly.
file(REMOVE_RECURSE ${work})
file(COPY ${root}/CMakeLists.txt ${root}/cmake ${root}/include ${root}/src DESTINATION ${work}
  PATTERN *.cpp EXCLUDE)
file(GLOB folders ${work}/src/*)
foreach(folder IN LISTS folders)
  if(IS_DIRECTORY ${folder})
    file(WRITE ${folder}/subject.cpp "")
  endif()
endforeach()
execute_process(COMMAND ${CMAKE_COMMAND} -S ${work} -B ${work}/build -G ${generator} -DCMAKE_CXX_COMPILER=${compiler}
  -DSUREFOOT_BUILD_TOOLS=OFF -DSUREFOOT_BUILD_C=OFF -DSUREFOOT_INSTALL=OFF -DSUREFOOT_WARNINGS_AS_ERRORS=ON
  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

# Builds the default target with `code` in a layer. The build must fail with `error`, or succeed if that is empty.
function(expect layer code error)
  file(WRITE ${work}/src/${layer}/subject.cpp "${code}\n")
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${work}/build --parallel 1
    RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
  file(WRITE ${work}/src/${layer}/subject.cpp "")
  if(error STREQUAL "" AND NOT status EQUAL 0)
    message(SEND_ERROR "The ${layer} layer should accept ${code}\n${log}")
  elseif(NOT error STREQUAL "" AND (status EQUAL 0 OR NOT log MATCHES "${error}"))
    message(SEND_ERROR "The ${layer} layer should refuse ${code}\n${log}")
  endif()
endfunction()

function(expect_refused layer header)
  expect(${layer} "#include \"${header}\"" "The ${layer} layer must not include ${header}")
endfunction()

# A layer may use the private headers of an earlier layer, and abilities may use its public headers.
expect(collision "#include \"math/angles.hpp\"" "")
expect(abilities "#include \"surefoot/math.hpp\"" "")

# No layer may use a later one, through a private header or a public one.
expect_refused(character abilities/kinds.hpp)
expect_refused(math surefoot/hull.hpp)
expect_refused(motor surefoot/input.hpp)
expect_refused(crowd surefoot/snapshot.hpp)

expect_refused(abilities math/angles.hpp)
expect(abilities "#include \"../math/angles.hpp\"" "A relative include bypasses the layers")
expect(motor "int size;\nint twice(int size) { return 2 * size; }" "shadow|C4459")
