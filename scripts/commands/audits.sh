# Audit 100 generated levels with planted faults (or another count), their mended twins, and real maps
need build test
fetch_maps
configure develop
build develop audit_tests
SUREFOOT_LONG_AUDITS=${1:-100} build/bin/audit_tests --gtest_filter='PlantedLevels.*:RealMaps.*'
