# The Godot extension. SUREFOOT_GODOT_API is a folder with the two files that this command writes:
#   godot --headless --dump-gdextension-interface --dump-extension-api
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# The headers are made while configuring, because lint reads them without building.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/include)
set(hash_inputs ${SUREFOOT_GODOT_API}/extension_api.json ${CMAKE_CURRENT_SOURCE_DIR}/src/glue/engine.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${hash_inputs} method_hashes.py)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/method_hashes.py
  ${hash_inputs} ${CMAKE_CURRENT_BINARY_DIR}/method_hashes.h)
configure_file(${CMAKE_CURRENT_BINARY_DIR}/method_hashes.h ${generated}/method_hashes.h COPYONLY)
configure_file(${SUREFOOT_GODOT_API}/gdextension_interface.h ${generated}/gdextension_interface.h COPYONLY)

# A game ships one file, so the settings reader is compiled in, with its libraries in their header-only form. Each
# library's folder is copied, because a cross compiler must not see the rest of the host's headers.
foreach(header fmt/core.h toml++/toml.h fast_float/fast_float.h utf8/checked.h)
  cmake_path(GET header PARENT_PATH library)
  find_path(SUREFOOT_${library}_HEADERS ${header} PATHS /usr/include PATH_SUFFIXES utf8cpp REQUIRED
    NO_CMAKE_FIND_ROOT_PATH)
  file(COPY ${SUREFOOT_${library}_HEADERS}/${library} DESTINATION ${generated} FOLLOW_SYMLINK_CHAIN)
endforeach()

set(io ${PROJECT_SOURCE_DIR}/io)
file(GLOB shared_sources CONFIGURE_DEPENDS ${io}/src/files.cpp ${io}/src/settings/*.cpp ${io}/src/text/*.cpp)
add_library(surefoot_godot_support OBJECT EXCLUDE_FROM_ALL
  ${shared_sources} ${PROJECT_SOURCE_DIR}/adapters/src/engine_world.cpp)
target_include_directories(surefoot_godot_support
  PUBLIC ${io}/include ${PROJECT_SOURCE_DIR}/adapters/include PRIVATE ${io}/src ${PROJECT_SOURCE_DIR}/src)
target_include_directories(surefoot_godot_support SYSTEM PUBLIC ${generated})
target_compile_definitions(surefoot_godot_support PRIVATE FMT_HEADER_ONLY)
target_link_libraries(surefoot_godot_support PUBLIC surefoot)
set_target_properties(surefoot_godot_support PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
surefoot_unity_by_folder(surefoot_godot_support)

file(GLOB_RECURSE godot_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(surefoot_godot MODULE EXCLUDE_FROM_ALL ${godot_sources})
target_include_directories(surefoot_godot PRIVATE src)
target_link_libraries(surefoot_godot PRIVATE surefoot_godot_support surefoot_presentation)
surefoot_unity_by_folder(surefoot_godot)

foreach(target surefoot_godot_support surefoot_godot)
  surefoot_target_options(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON DISABLE_PRECOMPILE_HEADERS ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endforeach()

if(MINGW)
  target_link_options(surefoot_godot PRIVATE -static -s)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(surefoot_godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
