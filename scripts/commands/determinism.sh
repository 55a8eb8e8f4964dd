# Check that every compiler and platform gives the same bits; arguments pick builds, as in: gcc-debug wasm
source scripts/determinism.sh
builds=("$@")
((${#builds[@]})) || builds=("${all_builds[@]}")
for name in "${builds[@]}"; do
  [[ " ${all_builds[*]} " == *" $name "* ]] || fail "there is no build '$name'; there are: ${all_builds[*]}"
done

need build
fetch_maps
configure default
build default bin/surefoot
record_runs build/bin/surefoot
compare_builds "${builds[@]}"
