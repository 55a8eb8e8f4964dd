# The steps of ./run godot. Set GODOT to the path of your own Godot to use it in place of Debian's.
engine=$PWD/build/godot-engine
godot=${GODOT:-$engine/godot}
addon=build/godot/addons/surefoot

# Leaves Godot in $engine, and the description of its interface where the presets look for it.
fetch_godot() {
  if [[ -z ${GODOT:-} && ! -f $engine/version ]]; then
    has apt-get || fail "there is no apt to fetch Godot with. Set GODOT to the path of Godot 4.6 or later"
    need godot
    say "fetching Godot from Debian unstable into build/godot-engine (700 MB)"
    rm -rf "$engine"
    local version
    version=$(scripts/godot/fetch.sh "$engine" | tail -n 1) || fail "Godot could not be fetched"
    echo "$version" >"$engine/version"
  fi
  has "$godot" || fail "GODOT is '$godot', which is not a program"
  godot=$(realpath -s "$(command -v "$godot")")
  if [[ ! -f $engine/api/extension_api.json ]]; then
    mkdir -p "$engine/api"
    (cd "$engine/api" && "$godot" --headless --dump-gdextension-interface --dump-extension-api >/dev/null)
  fi
}

# It shares the core's objects with the tests.
build_linux() {
  need build test engines
  configure develop
  build develop surefoot_godot
  strip -o "$addon/bin/libsurefoot.linux.$(uname -m | sed s/aarch64/arm64/).so" \
    build/bindings/godot/libsurefoot_godot.so
}

build_windows() {
  need mingw
  configure godot-windows
  build godot-windows surefoot_godot
  cp build/godot-windows/bindings/godot/libsurefoot_godot.dll $addon/bin/surefoot.windows.x86_64.dll
}

# make_project SOURCE FOLDER: a copy of a project, with the add-on unpacked from the zip as a user would.
make_project() {
  mkdir -p "$2/.godot"
  rm -rf "$2/addons"
  cp -r "$1/." "$2"
  (cd "$2" && cmake -E tar xf "$OLDPWD/build/godot/surefoot-godot.zip")
  # Godot 4.6 aborts as it exits if a headless import is the first to find an extension.
  echo res://addons/surefoot/surefoot.gdextension >"$2/.godot/extension_list.cfg"
}

# import_project FOLDER: lists the project's script classes, which a game needs before it can run.
import_project() {
  local log
  if ! log=$("$godot" --headless --path "$1" --import 2>&1) || grep -qE 'ERROR|WARNING' <<<"$log"; then
    fail "Godot could not import $1:"$'\n'"$log"
  fi
}

# build_addon PLATFORM...: a library that was built earlier for another platform is kept.
build_addon() {
  fetch_godot
  mkdir -p $addon/bin
  find $addon -mindepth 1 -maxdepth 1 ! -name bin -exec rm -r {} +
  cp -r bindings/godot/addon/. LICENSE $addon
  local platform
  for platform; do "build_$platform"; done
  (cd build/godot && cmake -E tar cf surefoot-godot.zip --format=zip addons)
  make_project bindings/godot/demo build/godot/demo
  import_project build/godot/demo
}

test_addon() {
  build develop surefoot_cli
  python3 -B bindings/godot/tests/run.py "$godot" "$@"
}

bench_addon() {
  python3 -B bindings/godot/tests/run.py "$godot" --bench "$@"
}
