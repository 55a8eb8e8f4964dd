# Wander over real maps under the independent checker; try --help
prepare_tests
configure develop
build develop surefoot_soak
build/bin/surefoot_soak "$@"
