# Fuzz each parser, or those named, for ten minutes of processor time: ./run fuzz [SECONDS] [NAME...]
need build clang
seconds=600
if [[ ${1:-} =~ ^[0-9]+$ ]]; then
  seconds=$1
  shift
fi
names=("$@")
((${#names[@]})) || mapfile -t names < <(basename -s _fuzzer.cpp fuzz/*_fuzzer.cpp)
for name in "${names[@]}"; do
  [[ -f fuzz/${name}_fuzzer.cpp ]] || fail "there is no fuzz/${name}_fuzzer.cpp"
done
configure fuzz
build fuzz "${names[@]/%/_fuzzer}"
for name in "${names[@]}"; do
  log=build/fuzz/$name.log
  mkdir -p "build/fuzz/corpus/$name"
  say "fuzzing $name for $seconds s; the log is $log"
  (
    ulimit -S -t "$seconds"
    # A few bytes may rightly describe 20 million triangles, which takes gigabytes and minutes here.
    exec "build/fuzz/bin/${name}_fuzzer" -max_len=8192 -timeout=600 -rss_limit_mb=6000 -print_final_stats=1 \
      -artifact_prefix="build/fuzz/$name-" "build/fuzz/corpus/$name" "fuzz/seeds/$name"
  ) >"$log" 2>&1 || fail "$name failed:"$'\n'"$(tail -n 40 "$log")"
  echo "$name: no fault in $(sed -n 's/^stat::number_of_executed_units: *//p' "$log") inputs"
done
