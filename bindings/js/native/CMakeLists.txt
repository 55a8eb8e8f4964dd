# Only ../CMakeLists.txt builds these files. This target puts them where clang-tidy and editors look.
find_package(fmt CONFIG REQUIRED)
file(GLOB native_sources CONFIGURE_DEPENDS *.cpp)
add_library(surefoot_js_native OBJECT EXCLUDE_FROM_ALL ${native_sources})
surefoot_target_options(surefoot_js_native)
target_link_libraries(surefoot_js_native PRIVATE surefoot_c_interop surefoot_io fmt::fmt)
