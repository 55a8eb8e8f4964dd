# Play random characters in generated rooms under the independent checker; try --help
prepare_tests
configure develop
build develop surefoot_room_soak
build/bin/surefoot_room_soak "$@"
