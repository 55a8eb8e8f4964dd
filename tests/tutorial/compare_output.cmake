# Fails unless `program` succeeds, and prints exactly the contents of the file `expected`.
execute_process(COMMAND ${program} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${expected} wanted)
if(NOT printed STREQUAL wanted)
  message(NOTICE "The tutorial shows:\n${wanted}\nThe program prints:\n${printed}")
  message(FATAL_ERROR "The output of ${program} differs from the tutorial")
endif()
