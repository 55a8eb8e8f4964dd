# Time Surefoot beside Jolt and Bullet; try --quick, --json or --help
need build engines
fetch_maps
fetch_jolt
configure default -DSUREFOOT_BUILD_BENCH=ON
build default surefoot_bench
build/bin/surefoot_bench "$@"
