file(GLOB c_sources CONFIGURE_DEPENDS src/*.cpp src/navigation/*.cpp)
if(EMSCRIPTEN)
  add_library(surefoot_c STATIC ${c_sources})
else()
  add_library(surefoot_c SHARED ${c_sources})
endif()
add_library(surefoot::c ALIAS surefoot_c)
surefoot_target_options(surefoot_c)
# Its users need no C++ at all.
set_property(TARGET surefoot_c PROPERTY INTERFACE_COMPILE_FEATURES "")
set_target_properties(surefoot_c PROPERTIES EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION 0
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(surefoot_c
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE interop src)
target_compile_definitions(surefoot_c PRIVATE SF_BUILDING SUREFOOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(surefoot_c PRIVATE surefoot)
add_subdirectory(src/presentation)

if(NOT MSVC)
  target_compile_options(surefoot_c PRIVATE -fno-exceptions)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # The standard library's templates are visible whatever the preset, and would clash with a host's own.
  target_link_options(surefoot_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
elseif(MINGW)
  # So that the one file is all that a game has to ship.
  target_link_options(surefoot_c PRIVATE -static)
  set_target_properties(surefoot_c PROPERTIES PREFIX "")
endif()

# For a binding that extends the C interface in C++. See interop/surefoot/c/interop.hpp.
add_library(surefoot_c_interop INTERFACE)
target_include_directories(surefoot_c_interop INTERFACE interop)
target_link_libraries(surefoot_c_interop INTERFACE surefoot_c surefoot)

# For the project's own C programs: strict C99, so that the header stays so.
function(surefoot_c_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PRIVATE surefoot::c)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wstrict-prototypes
      $<$<BOOL:${SUREFOOT_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()
