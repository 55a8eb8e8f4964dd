# The flags of every target in the project. The floating-point ones come after a host's own flags, so they
# win: the same bits on every platform depend on them.
function(surefoot_target_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8
      $<$<BOOL:${SUREFOOT_WARNINGS_AS_ERRORS}>:/WX>)
  else()
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT PROJECT_IS_TOP_LEVEL)
      # In this order first, or clang warns that a host's -ffast-math is overridden.
      target_compile_options(${target} PRIVATE "SHELL:-ffp-contract=off -fno-fast-math")
    endif()
    target_compile_options(${target} PRIVATE
      -fno-fast-math -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
      $<$<BOOL:${SUREFOOT_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# Compiles the sources of each folder as one unit, except those with flags of their own. Most compile time goes on
# library headers and templates, which are then processed only once. So private names must differ within a folder.
function(surefoot_unity_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  surefoot_unity_options(${target})
endfunction()

function(surefoot_unity_options target)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # gcc mistakes each joined source for a header. Its -O3 is much slower than -O2 on large units.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage $<$<CONFIG:Release>:-O2>)
  endif()
endfunction()
