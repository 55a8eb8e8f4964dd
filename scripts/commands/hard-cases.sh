# Compare Surefoot with Jolt and Bullet on the hard cases
need build engines
fetch_jolt
configure default -DSUREFOOT_BUILD_BENCH=ON
build default surefoot_hard_cases
build/bin/surefoot_hard_cases "$@"
