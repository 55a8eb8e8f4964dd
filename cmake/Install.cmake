# What `cmake --install` and CPack lay down. Every path in it is relative, so the result can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/surefoot)
set(data_dir ${CMAKE_INSTALL_DATADIR}/surefoot)

function(surefoot_install_pkg_config name description libraries)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
    OUTPUT_VARIABLE include_from_lib)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/surefoot.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install(TARGETS surefoot surefoot_presentation EXPORT surefoot-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
surefoot_install_pkg_config(surefoot "${PROJECT_DESCRIPTION}, in C++20" "-lsurefoot ${CMAKE_THREAD_LIBS_INIT}")
surefoot_install_pkg_config(surefoot-presentation "Poses and cameras for Surefoot"
  "-lsurefoot_presentation -lsurefoot ${CMAKE_THREAD_LIBS_INIT}")

if(TARGET surefoot_c)
  install(TARGETS surefoot_c EXPORT surefoot-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY bindings/c/include/ TYPE INCLUDE)
  install(DIRECTORY bindings/csharp/Surefoot/ DESTINATION ${data_dir}/csharp FILES_MATCHING PATTERN *.cs)
  surefoot_install_pkg_config(surefoot-c "${PROJECT_DESCRIPTION}, in C" -lsurefoot_c)
endif()

# Each has its own export, so that a game has to find only the dependencies of the components that it asks for.
foreach(component settings_io level_io tools io)
  if(TARGET surefoot_${component})
    set_target_properties(surefoot_${component} PROPERTIES EXPORT_NAME ${component})
    install(TARGETS surefoot_${component} EXPORT surefoot-${component}-targets
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT surefoot-${component}-targets NAMESPACE surefoot:: DESTINATION ${package_dir})
  endif()
endforeach()
if(TARGET surefoot_settings_io)
  install(DIRECTORY io/include/ TYPE INCLUDE)
endif()

if(TARGET surefoot_tools)
  install(DIRECTORY tools/include/ TYPE INCLUDE)
  set_target_properties(surefoot_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS surefoot_cli)
  install(DIRECTORY scenarios DESTINATION ${data_dir} PATTERN levels EXCLUDE)
endif()

install(FILES LICENSE TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)

install(EXPORT surefoot-targets NAMESPACE surefoot:: DESTINATION ${package_dir})
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/surefoot-config.cmake.in surefoot-config.cmake
  INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(surefoot-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/surefoot-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/surefoot-config-version.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  else()
    set(CPACK_GENERATOR TGZ)
  endif()
  string(TOLOWER surefoot-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
  include(CPack)
endif()
