# The steps of `./run determinism`. The program records runs; each build replays them and prints every hash.

all_builds=(gcc gcc-debug gcc-fast-math clang clang-debug clang-fast-math no-simd arm64 windows wasm)
work=$PWD/build/determinism

# A minute of random input on a real map, the same on every run.
write_wander() {
  printf '%s\n' 'level = "../../maps/pak1-maps.pk3"' 'map = "oa_dm1"' 'scale = 0.03125' 'seconds = 60' \
    '[set]' '"motor.respawn" = true' '"motor.step_height" = 0.57'
  awk 'function roll(count) { seed = seed * 16807 % 2147483647; return seed % count }
    BEGIN {
      seed = 1
      count = split("jump jump jump run crouch crawl walk dash sprint roll", buttons)
      for (turn = 0; turn < 150; ++turn) {
        printf "[[input]]\nat = %de-1\nmove = [%d, %d]\nturn = %d\nhold = [\"%s\"]\n",
          turn * 4, roll(3) - 1, (roll(8) > 0), roll(361) - 180, buttons[roll(count) + 1]
      }
    }'
}

# record PROGRAM NAME ARGUMENT...: whether a scenario's expectations hold is the tests' business.
record() {
  "$1" run "${@:3}" --record "$work/runs/$2.sfrec" --quiet >/dev/null || [[ $? == 1 ]] || fail "cannot record $2"
}

# record_runs PROGRAM: scenarios/levels is left out, because its levels are not in the repository.
record_runs() {
  local scenario name
  rm -rf "$work/runs" && mkdir -p "$work/runs"
  while read -r scenario; do
    name=${scenario#scenarios/}
    name=${name%.toml}
    record "$1" "${name//\//-}" "$scenario"
  done < <(grep -rlF --include='*.toml' --exclude-dir=levels -e '[[input]]' -e '[[expect]]' scenarios)
  if [[ ! -f build/maps/pak1-maps.pk3 ]]; then
    say "there is no real map to wander on, so only the scenarios are compared"
    return
  fi
  write_wander >"$work/runs/wander.toml"
  for name in $("$1" preset | awk '/^[a-z]/ { print $1 }'); do
    record "$1" "wander-$name" "$work/runs/wander.toml" --character "$name"
  done
}

# choose_build NAME: sets the packages, the CMake options, the programs, and what runs them.
choose_build() {
  groups=(build) launcher=() runner=() suffix='' programs=(fastest baseline scalar)
  local compiler=g++ flags=-O2
  case $1 in
    clang*) compiler=clang++ groups=(clang) ;;&
    *-debug) flags=-O0 ;;
    gcc-fast-math) flags='-Ofast -ffp-contract=fast -march=native' ;;
    clang-fast-math) flags='-O3 -ffast-math -march=native' ;;
  esac
  options=(-DCMAKE_CXX_FLAGS="$flags" -DCMAKE_CXX_COMPILER="$compiler")
  case $1 in
    no-simd)
      programs=(fastest)
      options+=(-DSUREFOOT_SIMD=scalar -DCMAKE_CXX_FLAGS=-O1)
      ;;
    arm64)
      groups=(arm64) runner=(qemu-aarch64) programs=(fastest scalar)
      options+=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
        -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++)
      ;;
    windows)
      groups=(windows) suffix=.exe programs=(fastest scalar)
      runner=(env WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' wine)
      options+=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64
        -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix)
      ;;
    wasm)
      has emcmake || groups=(wasm)
      launcher=(emcmake) runner=(node) suffix=.js programs=(fastest scalar)
      options=(-DCMAKE_CXX_FLAGS="$flags")
      # Or Node takes its output for an ES module, as the project's own package.json says.
      mkdir -p "$work" && echo '{"type": "commonjs"}' >"$work/package.json"
      # Where Debian's Emscripten keeps the modules that its optimiser needs.
      export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
      ;;
  esac
}

# make_build NAME: quiet unless it fails.
make_build() {
  local log=$work/$1.log
  mkdir -p "$work"
  {
    "${launcher[@]}" cmake -S tests/determinism/driver -B "$work/$1" -G Ninja -DCMAKE_UNITY_BUILD=ON \
      "${options[@]}" &&
      cmake --build "$work/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" \
        --target "${programs[@]}" -- -k 0
  } >"$log" 2>&1 || { tail -n 40 "$log" >&2 && return 1; }
}

# compare_program BUILD PROGRAM: the first program's hashes are the reference for the rest.
compare_program() {
  local out=$work/runs/$1-$2 verdict=same
  (cd "$work/runs" && "${runner[@]}" "../$1/$2$suffix" ./*.sfrec | tr -d '\r' >"$out.out") || verdict=FAILED
  tail -n +2 "$out.out" >"$out.hashes"
  reference=${reference:-$out.hashes}
  if ! cmp -s "$reference" "$out.hashes"; then
    verdict="DIFFERS at: $(diff "$reference" "$out.hashes" | sed -n 2p)"
  fi
  printf '%-16s %-17s %7d hashes  %s\n' "$1" "$(head -n 1 "$out.out")" "$(wc -l <"$out.hashes")" "$verdict"
  [[ $verdict == same && -s $out.hashes ]]
}

# compare_builds NAME...
compare_builds() {
  local name program failed=()
  for name in "$@"; do
    choose_build "$name"
    need "${groups[@]}"
    make_build "$name" || { failed+=("$name") && continue; }
    for program in "${programs[@]}"; do
      compare_program "$name" "$program" || failed+=("$name/$program")
    done
  done
  ((${#failed[@]} == 0)) || fail "these did not build, or gave other bits: ${failed[*]}"
}
