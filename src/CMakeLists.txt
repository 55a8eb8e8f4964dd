file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
add_library(surefoot STATIC ${core_sources})
add_library(surefoot::surefoot ALIAS surefoot)
surefoot_target_options(surefoot)
set_target_properties(surefoot PROPERTIES POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(surefoot
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

if(NOT MSVC)
  # RTTI stays as the host has it: a host class that derives from one of ours needs our type information.
  target_compile_options(surefoot PRIVATE -fno-exceptions)
endif()
