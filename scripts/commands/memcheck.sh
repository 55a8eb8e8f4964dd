# Run a short soak under Valgrind, which finds reads of uninitialised memory; arguments go to the soak
need build test engines memcheck
configure develop
build develop surefoot_room_soak
(($#)) || set -- --ticks 20000
valgrind --quiet --error-exitcode=1 build/bin/surefoot_room_soak "$@"
