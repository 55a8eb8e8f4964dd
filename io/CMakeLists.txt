find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
if(NOT TARGET utf8::cpp)
  find_package(utf8cpp CONFIG REQUIRED)
endif()
# Debian's CMake package for libzip fails unless three command-line tools are installed too.
find_library(LIBZIP_LIBRARY zip REQUIRED)
find_path(LIBZIP_INCLUDE_DIR zip.h REQUIRED)

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(surefoot_io STATIC ${io_sources})
add_library(surefoot::io ALIAS surefoot_io)
surefoot_target_options(surefoot_io)
target_include_directories(surefoot_io
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src)
target_include_directories(surefoot_io SYSTEM PRIVATE ${LIBZIP_INCLUDE_DIR})
target_link_libraries(surefoot_io
  PUBLIC surefoot
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus draco::draco
          meshoptimizer::meshoptimizer ${LIBZIP_LIBRARY}
          # These are only headers, so a user of the installed library does not need them.
          $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:utf8::cpp>)

if(NOT MSVC)
  # These handle text, not geometry. More optimisation only slows the build.
  file(GLOB text_sources src/plot/*.cpp src/scenario/*.cpp src/settings/*.cpp src/formats/scene*.cpp)
  set_source_files_properties(${text_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()
