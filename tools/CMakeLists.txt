find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB_RECURSE tools_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(surefoot_tools STATIC ${tools_sources})
add_library(surefoot::tools ALIAS surefoot_tools)
surefoot_target_options(surefoot_tools)
surefoot_unity_by_folder(surefoot_tools)
# A scenario is also a scene, and a clip is read from a glTF file, so the tools use the readers' private headers.
target_include_directories(surefoot_tools
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src ${PROJECT_SOURCE_DIR}/io/src)
target_link_libraries(surefoot_tools PUBLIC surefoot_level_io surefoot_presentation PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

# Release 0.1.0 had the readers and the tools in one library of this name. Naming a source makes it a target that
# can be built by name.
add_library(surefoot_io INTERFACE include/surefoot/io/scenario.hpp)
add_library(surefoot::io ALIAS surefoot_io)
add_dependencies(surefoot_io surefoot_tools)
target_link_libraries(surefoot_io INTERFACE surefoot_tools)
target_compile_definitions(surefoot_io INTERFACE SUREFOOT_IO_MOTION_ALIAS)

add_subdirectory(cli)
