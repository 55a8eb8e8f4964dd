# Time the camera, the pose and a rig beside the tick; arguments are levels
need build engines
fetch_maps
fetch_jolt
configure default -DSUREFOOT_BUILD_BENCH=ON
build default surefoot_presentation_bench
build/bin/surefoot_presentation_bench "$@"
