# `surefoot run --record`, then `surefoot replay`, as a user types them.
function(expect status pattern)
  execute_process(COMMAND ${PROGRAM} ${ARGN} RESULT_VARIABLE result OUTPUT_VARIABLE text ERROR_VARIABLE text)
  if(NOT result STREQUAL status OR NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "surefoot ${ARGN}: wanted ${status} and '${pattern}', but got ${result} and:\n${text}")
  endif()
endfunction()

file(REMOVE recorded.sfr)
expect(0 "." run ${SCENARIO} --record recorded.sfr)
expect(0 "all 120 ticks .* identical" replay recorded.sfr)
# The jump is pressed after 30 ticks.
expect(1 "tick 31 of 120 differs, first in position.y" replay recorded.sfr --set abilities.jump.speed=3)
expect(2 "did you mean" replay recorded.sfr --set abilities.jump.sped=3)
expect(2 "does not begin with SFRC" replay ${SCENARIO})
expect(2 "missing.sfr" replay missing.sfr)
file(APPEND recorded.sfr "x")
expect(2 "too long" replay recorded.sfr)
