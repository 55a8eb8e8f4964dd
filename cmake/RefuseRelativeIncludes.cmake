# Fails if a file of the core has ".." in an #include. Run it with -Droot=CHECKOUT -P.
file(GLOB_RECURSE files ${root}/src/*.cpp ${root}/src/*.hpp ${root}/include/*.hpp)
foreach(file IN LISTS files)
  file(STRINGS ${file} lines REGEX "^[ \t]*#[ \t]*include[ \t]*[\"<][^\">]*\\.\\./")
  if(lines)
    message(FATAL_ERROR "A relative include bypasses the layers. Name the header from src/ or include/.\n"
      " ${file}: ${lines}")
  endif()
endforeach()
