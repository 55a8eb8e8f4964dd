file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER core_sources EXCLUDE REGEX "/src/presentation/(animal/)?[^/]*$")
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

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  # gcc clears a result with an instruction that is slow to start, which costs 4% of a tick.
  target_compile_options(surefoot PRIVATE -mstringop-strategy=libcall)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # With -O3 the code is larger and slower.
  target_compile_options(surefoot PRIVATE $<$<CONFIG:Release>:-O2>)
  # A tick calls many small functions once each, and the usual limits leave them out of line.
  target_compile_options(surefoot PRIVATE
    "$<$<CONFIG:Release>:--param=max-inline-insns-auto=120;--param=inline-unit-growth=200>")
  # Its vectoriser fuses a multiply and an add in spite of -ffp-contract=off, wherever a host's -march allows. It
  # also skips the rounding when a double is converted to a float and back.
  # Link-time optimisation could bring our code under the host's flags again.
  target_compile_options(surefoot PRIVATE -fno-lto -fno-tree-vectorize)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64|i.86")
    target_compile_options(surefoot PRIVATE -mno-fma -mno-fma4 -mno-avx512f)
  endif()
endif()

if(NOT SUREFOOT_THREADS)
  set_source_files_properties(crowd/thread_pool.cpp PROPERTIES COMPILE_DEFINITIONS SUREFOOT_NO_THREADS)
elseif(NOT EMSCRIPTEN)
  # The flag rather than the target, so that an installed package has nothing to find.
  find_package(Threads REQUIRED)
  target_link_libraries(surefoot PUBLIC ${CMAKE_THREAD_LIBS_INIT})
endif()

if(SUREFOOT_SIMD STREQUAL "scalar")
  target_compile_definitions(surefoot PRIVATE SUREFOOT_SCALAR)
elseif(EMSCRIPTEN)
  target_compile_options(surefoot PRIVATE -msimd128)
elseif(SUREFOOT_SIMD STREQUAL "auto" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64"
       AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64" AND NOT (MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"))
  # One file has AVX2, and is used only where the processor does. MinGW's gcc is left out because it does
  # not align the stack for it.
  target_compile_definitions(surefoot PRIVATE SUREFOOT_AVX2)
  set_source_files_properties(collision/kernels/avx2.cpp PROPERTIES
    COMPILE_OPTIONS "$<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>")
endif()

# Each folder is compiled as one file, and the five that a tick mostly runs in as one together. That builds several
# times faster, and inlining across them saves a tenth of a tick. So private names must differ within such a group.
# The kernels stay apart, because each includes the same headers for another instruction set.
set_target_properties(surefoot PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS core_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  string(REGEX REPLACE "^(math|collision|motor|character|movement)$" tick folder ${folder})
  if(source MATCHES "/kernels(/[^/]*|\\.cpp)$")
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  else()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endif()
endforeach()
if(NOT MSVC)
  # Layers that are compiled together can see each other's private names, so -Wshadow is left to the layers' own
  # targets. gcc also mistakes each joined source for a header.
  target_compile_options(surefoot PRIVATE -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

add_subdirectory(presentation)

if(SUREFOOT_CHECK_LAYERS)
  include(${PROJECT_SOURCE_DIR}/cmake/Layers.cmake)
endif()
