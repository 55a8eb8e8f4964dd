# The layers of the core. Each is a target, surefoot_layer_NAME, that compiles the folder src/NAME on its own, with
# -Wshadow, and with only the headers that the layer may use. The library itself compiles several layers as one unit
# for speed, so it cannot enforce these rules.

# surefoot_layer(NAME [HEADERS public...] [USES layers...] [PUBLIC_ONLY])
# HEADERS are the layer's files in include/surefoot. USES are the layers whose headers it may include. With
# PUBLIC_ONLY it may include only their public headers.
function(surefoot_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg PUBLIC_ONLY "" "HEADERS;USES")
  list(TRANSFORM arg_HEADERS REPLACE ".+" "surefoot/\\0.hpp")
  set_property(GLOBAL PROPERTY surefoot_headers_of_${name} ${arg_HEADERS})
  set_property(GLOBAL APPEND PROPERTY surefoot_layered_headers ${arg_HEADERS})

  set(forbidden ${public_headers} ${private_headers})
  foreach(layer ${name} ${arg_USES})
    get_property(headers GLOBAL PROPERTY surefoot_headers_of_${layer})
    list(REMOVE_ITEM forbidden "" ${headers})
    if(layer STREQUAL name OR NOT arg_PUBLIC_ONLY)
      list(FILTER forbidden EXCLUDE REGEX "^${layer}/")
    endif()
  endforeach()

  # Each forbidden header is hidden by a file of the same name, earlier on the include path, that stops the compiler.
  set(guards ${CMAKE_CURRENT_BINARY_DIR}/layers/${name})
  file(GLOB_RECURSE stale RELATIVE ${guards} ${guards}/*)
  list(REMOVE_ITEM stale "" ${forbidden})
  foreach(header IN LISTS stale)
    file(REMOVE ${guards}/${header})
  endforeach()
  foreach(header IN LISTS forbidden)
    file(CONFIGURE OUTPUT ${guards}/${header}
      CONTENT "#error The ${name} layer must not include ${header}. See cmake/Layers.cmake.\n")
  endforeach()

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  set(target surefoot_layer_${name})
  add_library(${target} OBJECT ${sources})
  surefoot_target_options(${target})
  target_include_directories(${target} PRIVATE ${guards} ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:surefoot,COMPILE_DEFINITIONS>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF
    DISABLE_PRECOMPILE_HEADERS ON)
  if(NOT MSVC)
    # Nothing links these objects, so they need no optimisation.
    target_compile_options(${target} PRIVATE -O0 -g0 -fno-sanitize=all $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
  add_dependencies(surefoot_layers ${target})
endfunction()

file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS
  RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp)
file(GLOB_RECURSE private_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*.hpp)

# An include by a relative path would not go through the include path, so it is refused everywhere.
add_custom_target(surefoot_layers ALL COMMENT "Checking the layers"
  COMMAND ${CMAKE_COMMAND} -Droot=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_LIST_DIR}/RefuseRelativeIncludes.cmake)

surefoot_layer(math HEADERS assertions limits math name result)
surefoot_layer(collision HEADERS collider debug geometry_source hull probe shape world USES math)
surefoot_layer(motor HEADERS ground motor USES math collision)
surefoot_layer(character USES math collision motor
  HEADERS ability animator blueprint body button_set character context core_settings curve events fields fixed_step host_space
    input movement refusal request settings state value)
set(base math collision motor character)
surefoot_layer(movement USES ${base})
surefoot_layer(abilities HEADERS grip ledge push zone_line USES ${base} PUBLIC_ONLY)
surefoot_layer(presets HEADERS presets USES ${base} movement abilities)
surefoot_layer(crowd HEADERS crowd hitscan jobs USES ${base})
surefoot_layer(rollback HEADERS display interpolator network_input prediction recording snapshot USES ${base} crowd)
set(shown camera description frame ik inertializer presenter rig skeleton trajectory)
list(TRANSFORM shown PREPEND presentation/)
surefoot_layer(presentation HEADERS presentation ${shown} USES ${base})
surefoot_layer(navigation HEADERS follower nav_graph nav_query USES ${base} crowd rollback)

get_property(layered GLOBAL PROPERTY surefoot_layered_headers)
list(REMOVE_ITEM public_headers surefoot/surefoot.hpp ${layered})
if(public_headers)
  message(FATAL_ERROR "Add ${public_headers} to the HEADERS of a layer in cmake/Layers.cmake")
endif()
file(GLOB entries RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*)
foreach(entry IN LISTS entries)
  if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/src/${entry} AND NOT TARGET surefoot_layer_${entry})
    message(FATAL_ERROR "Declare src/${entry} as a layer in cmake/Layers.cmake")
  endif()
endforeach()
