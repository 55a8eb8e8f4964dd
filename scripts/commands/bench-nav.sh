# Follow random goals on real maps, beside Recast and Detour; try --help
need build engines
fetch_maps
configure default -DSUREFOOT_BUILD_BENCH=ON
build default surefoot_nav_bench
build/bin/surefoot_nav_bench "$@"
