# Two libraries, so that a game that only loads settings files needs none of the level formats' dependencies.
find_package(fmt CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
if(NOT TARGET utf8::cpp)
  find_package(utf8cpp CONFIG REQUIRED)
endif()

file(GLOB settings_sources CONFIGURE_DEPENDS src/*.cpp src/settings/*.cpp src/text/*.cpp)
add_library(surefoot_settings_io STATIC ${settings_sources})
add_library(surefoot::settings_io ALIAS surefoot_settings_io)
surefoot_target_options(surefoot_settings_io)
surefoot_unity_by_folder(surefoot_settings_io)
target_include_directories(surefoot_settings_io
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src)
target_link_libraries(surefoot_settings_io
  PUBLIC surefoot
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus
          # These are only headers, so a user of the installed library does not need them.
          $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:utf8::cpp>)

if(NOT SUREFOOT_BUILD_LEVEL_IO AND NOT SUREFOOT_BUILD_TOOLS)
  return()
endif()

find_package(nlohmann_json CONFIG REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
# Debian's CMake package for libzip fails unless three command-line tools are installed too.
find_library(LIBZIP_LIBRARY zip REQUIRED)
find_path(LIBZIP_INCLUDE_DIR zip.h REQUIRED)

file(GLOB level_sources CONFIGURE_DEPENDS src/formats/*.cpp src/level/*.cpp)
add_library(surefoot_level_io STATIC ${level_sources})
add_library(surefoot::level_io ALIAS surefoot_level_io)
surefoot_target_options(surefoot_level_io)
surefoot_unity_by_folder(surefoot_level_io)
target_include_directories(surefoot_level_io PRIVATE src)
target_include_directories(surefoot_level_io SYSTEM PRIVATE ${LIBZIP_INCLUDE_DIR})
# See the end of surefoot/io/level.hpp.
target_compile_definitions(surefoot_level_io PUBLIC SUREFOOT_IO_NO_MOTION_ALIAS)
target_link_libraries(surefoot_level_io
  PUBLIC surefoot_settings_io
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json draco::draco meshoptimizer::meshoptimizer ${LIBZIP_LIBRARY})
