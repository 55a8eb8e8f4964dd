# The package's two WebAssembly modules. `./run npm` configures this folder with emcmake.
cmake_minimum_required(VERSION 3.21)
project(surefoot_js LANGUAGES CXX)
if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "Configure this folder with emcmake")
endif()

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
string(REGEX REPLACE "/$" "" root ${root})
set(SUREFOOT_BUILD_C ON)
# Most of the code checks settings, so size comes first. Emscripten 3.1.6 takes that to mean no inlining at all,
# which makes C++ slower and no smaller.
add_compile_options(-Oz -sINLINING_LIMIT=0 -fno-rtti)
# Every browser that has SIMD has the other three features too.
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
# Vectorised code is larger and no faster. A module has one thread, and it never exits.
add_compile_options(-fno-vectorize -fno-slp-vectorize -fno-threadsafe-statics -fno-c++-static-destructors)
# Keep one copy of std::string's move constructor, `size`, `data` and conversion to std::string_view.
set(string St3__212basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEE)
foreach(function _ZN${string}C2EOS5_ _ZNK${string}4sizeEv _ZNK${string}4dataEv
    _ZNK${string}cvNS_17basic_string_viewIcS2_EEEv)
  add_compile_options("SHELL:-mllvm -force-attribute=${function}:noinline")
endforeach()
add_compile_definitions(SUREFOOT_SMALL_CODE)
add_link_options(-Oz)
add_subdirectory(${root} surefoot EXCLUDE_FROM_ALL)
set_target_properties(surefoot PROPERTIES POSITION_INDEPENDENT_CODE OFF)
set_source_files_properties(${root}/src/collision/kernels/wasm.cpp TARGET_DIRECTORY surefoot
  PROPERTIES COMPILE_OPTIONS "-Os;-sINLINING_LIMIT=0")

# Each folder is compiled as one file, which is several times faster. A file stays apart if it reuses the name of
# another's constant or type.
function(group_by_folder target)
  get_target_property(sources ${target} SOURCES)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE -Wno-shadow -Wno-shorten-64-to-32)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    file(READ ${source} text)
    string(REGEX MATCHALL "\n(constexpr [^ \n]+|struct|class) [A-Za-z0-9_]+" names "${text}")
    list(TRANSFORM names REPLACE ".* " "")
    set(fresh ${names})
    list(REMOVE_ITEM fresh "" ${taken_${folder}})
    if("${fresh}" STREQUAL "${names}")
      list(APPEND taken_${folder} ${names})
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
endfunction()
target_compile_options(surefoot PRIVATE -Wno-shorten-64-to-32)
group_by_folder(surefoot_c)
# Optimised together at the link, the two are 8% smaller.
target_compile_options(surefoot PRIVATE -flto)
target_compile_options(surefoot_c PRIVATE -flto)

# A module exports just the functions that the given TypeScript files name. It has no JavaScript of
# Emscripten's: src/wasm/runtime.ts loads it.
function(add_module name scripts)
  set(names _malloc _free)
  foreach(script IN LISTS scripts)
    file(READ ${script} text)
    string(REGEX MATCHALL "'sf(js)?_[a-z_]+'" found "${text}")
    list(TRANSFORM found REPLACE "'(.*)'" "_\\1")
    list(APPEND names ${found})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
  list(REMOVE_DUPLICATES names)
  list(SORT names)
  list(JOIN names , names)

  add_executable(${name} ${ARGN})
  surefoot_target_options(${name})
  group_by_folder(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${name} PRIVATE surefoot_c_interop)
  target_link_options(${name} PRIVATE --no-entry -msimd128 -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
    -sTOTAL_STACK=2MB -sINITIAL_MEMORY=8MB -sEXPORTED_FUNCTIONS=${names})
endfunction()

file(GLOB core_scripts CONFIGURE_DEPENDS src/*.ts src/wasm/*.ts)
file(GLOB file_scripts CONFIGURE_DEPENDS src/files/*.ts)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_module(core "${core_scripts}" ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
# With -flto here, the system's libraries are optimised with ours. The extra passes rebuild the control flow, and then
# optimise for size again.
target_link_options(core PRIVATE -sMALLOC=emmalloc -flto -sBINARYEN_EXTRA_PASSES=flatten,rereloop,-Oz,-Oz,-Oz)
# The first four switch off optimisations that duplicate code.
foreach(option jump-threading-threshold=0 tail-dup-size=0 enable-pre=false enable-load-pre=false enable-merge-functions)
  target_link_options(core PRIVATE -Wl,-mllvm,-${option})
endforeach()

# Two last steps make the core compress better: similar functions go together, and all alignment hints become the same.
find_program(em_config em-config HINTS ${EMSCRIPTEN_ROOT_PATH} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
execute_process(COMMAND ${em_config} BINARYEN_ROOT OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE)
add_custom_command(TARGET core POST_BUILD
  COMMAND ${binaryen}/bin/wasm-dis core.wasm -o core.wat
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/order-functions.js core.wat
  COMMAND ${binaryen}/bin/wasm-opt core.wat -o core.wasm -Oz --dealign
    --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext)

# The file library, but for its calls to Draco and libzip: native/host.cpp asks JavaScript instead.
file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS ${root}/io/src/*.cpp ${root}/tools/src/scenario/*.cpp)
list(FILTER io_sources EXCLUDE REGEX "/(output_file|formats/(draco|zip)|scenario/(play|trace))\\.cpp$")
add_library(readers OBJECT ${io_sources})
surefoot_target_options(readers)
group_by_folder(readers)
target_link_libraries(readers PUBLIC surefoot)
file(GLOB native_sources CONFIGURE_DEPENDS native/*.cpp)
add_module(files "${core_scripts};${file_scripts}" ${native_sources})
target_link_libraries(files PRIVATE readers)

# Only these headers are taken from the system, whose C library must stay out of sight.
foreach(header fmt/core.h toml++/toml.h nlohmann/json.hpp meshoptimizer.h utf8/checked.h fast_float/fast_float.h)
  string(REGEX REPLACE "/.*" "" top ${header})
  find_path(${top}_DIR ${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
    PATH_SUFFIXES utf8cpp NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(CREATE_LINK ${${top}_DIR}/${top} ${CMAKE_CURRENT_BINARY_DIR}/include/${top} SYMBOLIC)
endforeach()
target_include_directories(readers SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
target_include_directories(readers PUBLIC ${root}/io/include ${root}/tools/include
  PRIVATE ${root}/io/src ${root}/tools/src)
target_compile_definitions(readers PUBLIC FMT_HEADER_ONLY
  "MESHOPTIMIZER_API=__attribute__((import_module(\"host\")))")
target_compile_options(readers PUBLIC -fwasm-exceptions)
# meshoptimizer's functions and the host's are imports.
target_link_options(files PRIVATE -fwasm-exceptions -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
