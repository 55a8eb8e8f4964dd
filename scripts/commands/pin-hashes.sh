# Renew the pinned hashes in tests/release, after a deliberate change to the simulation
need build test engines
configure develop
build develop bin/release_tests
build/bin/release_tests --gtest_brief=1 --gtest_also_run_disabled_tests --gtest_filter=PinnedHashes.DISABLED_Renew
