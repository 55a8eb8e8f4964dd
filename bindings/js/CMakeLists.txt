# The package's three WebAssembly modules. `./run npm` configures this folder with emcmake.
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
add_compile_definitions(SUREFOOT_SMALL_CODE SF_GENERATED_CALLER)
add_link_options(-Oz)
add_subdirectory(${root} surefoot EXCLUDE_FROM_ALL)
set_target_properties(surefoot PROPERTIES POSITION_INDEPENDENT_CODE OFF)
set_source_files_properties(${root}/src/collision/kernels/wasm.cpp TARGET_DIRECTORY surefoot
  PROPERTIES COMPILE_OPTIONS "-Os;-sINLINING_LIMIT=0")

set_target_properties(surefoot_c PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(surefoot PRIVATE -Wno-shorten-64-to-32)
target_compile_options(surefoot_c PRIVATE -Wno-shadow -Wno-shorten-64-to-32)
target_compile_options(surefoot_presentation PRIVATE -Wno-shorten-64-to-32)
target_compile_options(surefoot_c_presentation PRIVATE -Wno-shadow -Wno-shorten-64-to-32)
# Optimised together at the link, the two are 8% smaller.
target_compile_options(surefoot PRIVATE -flto)
# The core module has a size limit, so it leaves out the kinds and presets that this macro guards. Only the folders
# that the larger modules compile again may test it.
target_compile_definitions(surefoot PRIVATE SUREFOOT_WEB_CORE)
target_compile_options(surefoot_c PRIVATE -flto)

# The two larger modules have no size limit, so they take the tick and the presets from these objects and not from
# the library.
# What a tick seldom runs, such as the checking of settings and the building of shapes, is still compiled for size.
get_target_property(tick_sources surefoot SOURCES)
list(FILTER tick_sources INCLUDE REGEX "/src/(math|collision|motor|character|movement)/[^/]*$")
set(seldom_run ability_misuse blueprint compile convex_hull curve cylinder draw fields fixed_step host_space keys
  mesh_tree reference refusal sections setting settings shape state text value world)
list(JOIN seldom_run | seldom_run)
set(cold_sources ${tick_sources})
list(FILTER cold_sources INCLUDE REGEX "/(${seldom_run})\\.cpp$")
list(REMOVE_ITEM tick_sources ${cold_sources})
file(GLOB preset_sources CONFIGURE_DEPENDS ${root}/src/presets/*.cpp)
add_library(cold_tick OBJECT ${cold_sources} ${preset_sources})
add_library(fast_tick OBJECT ${tick_sources} ${root}/src/collision/kernels/wasm.cpp)
set_source_files_properties(${root}/src/collision/kernels/wasm.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
foreach(part cold_tick fast_tick)
  surefoot_target_options(${part})
  set_target_properties(${part} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${part} PRIVATE ${root}/include ${root}/src)
  target_compile_options(${part} PRIVATE -fno-exceptions -Wno-shadow -Wno-shorten-64-to-32)
endforeach()
target_compile_options(cold_tick PRIVATE -flto)
# The other folders that have code for long bodies.
get_target_property(long_body_sources surefoot SOURCES)
list(FILTER long_body_sources INCLUDE REGEX "/(long_body|riding|crowd|traversal|abilities)/[^/]*$")
add_library(long_bodies OBJECT ${long_body_sources})
surefoot_target_options(long_bodies)
surefoot_unity_by_folder(long_bodies)
target_include_directories(long_bodies PRIVATE ${root}/include ${root}/src)
target_compile_definitions(long_bodies PRIVATE SUREFOOT_NO_THREADS)
target_compile_options(long_bodies PRIVATE -flto -fno-exceptions -Wno-shadow -Wno-shorten-64-to-32)
target_compile_options(fast_tick PRIVATE -O2 -USUREFOOT_SMALL_CODE)

# generate.py writes each module's list of exports, and layouts.cpp, which checks the layouts that JavaScript uses.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
file(GLOB_RECURSE c_headers CONFIGURE_DEPENDS ${root}/bindings/c/include/surefoot/c/*.h)
file(GLOB native_sources CONFIGURE_DEPENDS native/*.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  ${c_headers} ${native_sources} ${root}/bindings/c/interface.py generate.py modules.json)
execute_process(COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/generate.py ${CMAKE_CURRENT_BINARY_DIR}
  COMMAND_ERROR_IS_FATAL ANY)

# A module has no JavaScript of Emscripten's: src/wasm/runtime.ts loads it. Its table grows to take callbacks.
function(add_module name)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${name}.exports.json)
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/layouts.cpp ${ARGN})
  surefoot_target_options(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports})
  target_link_libraries(${name} PRIVATE surefoot_c_interop)
  target_link_options(${name} PRIVATE --no-entry -msimd128 -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
    -sALLOW_TABLE_GROWTH -sTOTAL_STACK=2MB -sINITIAL_MEMORY=8MB -sEXPORTED_FUNCTIONS=@${exports})
endfunction()

add_module(full)
target_link_libraries(full PRIVATE fast_tick cold_tick long_bodies surefoot_c_presentation)
target_link_options(full PRIVATE -sMALLOC=emmalloc)
add_module(core)
# With -flto here, the system's libraries are optimised with ours. The extra passes rebuild the control flow, and then
# optimise for size again.
target_link_options(core PRIVATE -sMALLOC=emmalloc -flto -sBINARYEN_EXTRA_PASSES=flatten,rereloop,-Oz,-Oz,-Oz)
# The first four switch off optimisations that duplicate code.
foreach(option jump-threading-threshold=0 tail-dup-size=0 enable-pre=false enable-load-pre=false enable-merge-functions)
  target_link_options(core PRIVATE -Wl,-mllvm,-${option})
endforeach()

# Runs scripts on a linked module's text. All alignment hints then become the same, which compresses better.
find_program(em_config em-config HINTS ${EMSCRIPTEN_ROOT_PATH} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
execute_process(COMMAND ${em_config} BINARYEN_ROOT OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE)
function(rewrite_module name)
  foreach(script ${ARGN})
    list(APPEND steps COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${name}.wat)
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  endforeach()
  add_custom_command(TARGET ${name} POST_BUILD
    COMMAND ${binaryen}/bin/wasm-dis ${name}.wasm -o ${name}.wat
    ${steps}
    COMMAND ${binaryen}/bin/wasm-opt ${name}.wat -o ${name}.wasm --dealign -Oz --zero-filled-memory
      --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext)
endfunction()
rewrite_module(core small-copies.js order-functions.js)
rewrite_module(full small-copies.js)

# The file library, but for its calls to Draco and libzip: native/host.cpp asks JavaScript instead.
file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS ${root}/io/src/*.cpp ${root}/tools/src/scenario/*.cpp
  ${root}/tools/src/measure/*.cpp
  ${root}/tools/src/navigation/nav_level.cpp)
list(FILTER io_sources EXCLUDE REGEX "/(output_file|formats/(draco|zip)|scenario/(play|trace))\\.cpp$")
add_library(readers OBJECT ${io_sources})
surefoot_target_options(readers)
surefoot_unity_by_folder(readers)
target_compile_options(readers PUBLIC -Wno-shadow -Wno-shorten-64-to-32)
target_link_libraries(readers PUBLIC surefoot)
add_module(files ${native_sources})
surefoot_unity_by_folder(files)
target_link_libraries(files PRIVATE readers fast_tick cold_tick long_bodies surefoot_c_presentation)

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
