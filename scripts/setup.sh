# What the commands of ./run share. They run from the project's root. All of this writes to standard error, so
# that a command's standard output holds only its results.

say() { echo "run: $*" >&2; }
fail() { say "$*" && exit 1; }
has() { command -v "$1" >/dev/null; }

as_root() {
  if [[ $(id -u) == 0 ]]; then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    fail "there is no sudo. Run this as root, then try again: $*"
  fi
}

# need GROUP...: installs what is missing of these groups of scripts/packages.txt.
need() {
  local packages package missing=()
  packages=$(awk -v groups=" $* " 'index(groups, " " $1 " ") && $2 { print $2 }' scripts/packages.txt)
  if ! has apt-get; then
    say "without apt, install these (Debian's names) if the build misses them: ${packages//$'\n'/ }"
    return
  fi
  for package in $packages; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]})); then
    say "installing ${missing[*]}"
    as_root apt-get update -qq >&2 || say "some package lists could not be updated"
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
  fi
}

# go_without WHAT WHY: a missing download skips the tests that need it, unless SUREFOOT_REQUIRE_DOWNLOADS is set.
go_without() {
  [[ -z ${SUREFOOT_REQUIRE_DOWNLOADS:-} ]] || fail "this run needs $1, but $2"
  say "going on without $1: $2"
}

# Unpacks OpenArena's 50 maps (GPL-2+) to build/maps/pak1-maps.pk3, without installing the package.
fetch_maps() {
  local package=openarena-081-maps work=build/maps/download
  [[ -f build/maps/pak1-maps.pk3 ]] && return
  if ! has apt-get; then
    go_without "real maps" "there is no apt. Put OpenArena's pak1-maps.pk3 in build/maps/ to have them"
    return
  fi
  say "fetching $package (40 MB)"
  mkdir -p $work
  if (cd $work && { apt-get download -qq $package || { as_root apt-get update -qq && apt-get download -qq $package; }; } &&
    dpkg -x $package*.deb .) >&2; then
    mv $work/usr/share/games/openarena/baseoa/pak1-maps.pk3 build/maps/
  else
    go_without "real maps" "$package could not be fetched"
  fi
  rm -rf $work
}

# Puts Jolt in build/jolt, where the presets look for it. Debian has no package of it.
fetch_jolt() {
  [[ -d build/jolt/include/Jolt ]] && return
  if ! has micromamba; then
    go_without "conda-forge's Jolt" "micromamba is not installed"
    return
  fi
  say "fetching Jolt from conda-forge"
  micromamba create -y -q -p "$PWD/build/jolt" -c conda-forge 'jolt-physics=5.5' >&2 ||
    go_without "conda-forge's Jolt" "it could not be fetched"
}

# configure PRESET [CMAKE_OPTION...]: quiet unless it fails.
configure() {
  local log options=(--preset "$@")
  has cmake || fail "CMake 3.21 or later is needed"
  if has ccache; then
    options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=pch_defines,time_macros
  fi
  if [[ -n ${SUREFOOT_REQUIRE_DOWNLOADS:-} ]]; then
    # An engine that was downloaded, but that CMake cannot find, would also skip its tests.
    options+=(-DCMAKE_REQUIRE_FIND_PACKAGE_Jolt=ON -DCMAKE_REQUIRE_FIND_PACKAGE_Bullet=ON)
  fi
  log=$(cmake "${options[@]}" 2>&1) || fail "CMake failed:"$'\n'"$log"
}

# build PRESET [TARGET...]
build() {
  local preset=$1
  shift
  cmake --build --preset "$preset" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" \
    ${1:+--target "$@"} >&2
}

# Everything that the tests need, short of building them.
prepare_tests() {
  need build test engines
  fetch_maps
  fetch_jolt
}
