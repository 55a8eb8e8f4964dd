# Audit 100 generated levels, each with a planted fault, and their mended twins; or give another count
need build test
configure develop
build develop audit_tests
SUREFOOT_PLANTED_LEVELS=${1:-100} build/bin/audit_tests --gtest_filter='PlantedLevels.*'
