# The steps of `./run package`.

# quietly COMMAND...: shows the output only if it fails.
quietly() {
  local log
  log=$("$@" 2>&1) || fail "this failed: $*"$'\n'"$log"
}

# build_game FOLDER CMAKE_OPTION...
build_game() {
  quietly cmake -S "$outside/game" -B "$outside/$1" -G Ninja "${@:2}"
  quietly cmake --build "$outside/$1"
  quietly ctest --test-dir "$outside/$1" --output-on-failure --no-tests=error
}

check_archive() {
  local prefix=$outside/unpacked packages
  mkdir "$prefix" && tar -xzf "$1" -C "$prefix" --strip-components=1
  build_game found -DCMAKE_PREFIX_PATH="$prefix"
  echo "find_package: C++, C, the file libraries and the README's sample build and run"

  packages=$(dirname "$(find "$prefix" -name surefoot.pc)")
  export PKG_CONFIG_PATH=$packages
  # shellcheck disable=SC2046
  {
    quietly c++ -std=c++20 "$outside/game/walk.cpp" $(pkg-config --cflags --libs surefoot) -o "$outside/walk"
    quietly cc -std=c99 "$outside/game/walk.c" $(pkg-config --cflags --libs surefoot-c) -o "$outside/walk_c"
  }
  quietly "$outside/walk"
  quietly env LD_LIBRARY_PATH="$packages/.." "$outside/walk_c"
  echo "pkg-config: C++ and C build and run"

  (cd / && quietly "$prefix/bin/surefoot" run "$prefix/share/surefoot/scenarios/crouch.toml")
  echo "the installed program runs a scenario from another folder"
}

# The repository is made afresh, so that it holds the files as they are now.
check_fetch_content() {
  local repository=$outside/surefoot
  mkdir "$repository"
  git ls-files -z --cached --others --exclude-standard | tar -c --null -T - --ignore-failed-read |
    tar -x -C "$repository"
  quietly git -C "$repository" init -b main
  quietly git -C "$repository" add -A
  quietly git -C "$repository" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit -m Test
  build_game fetched -DREPOSITORY="file://$repository" -DCMAKE_UNITY_BUILD=ON
  build_game fetched -DWITH_EXTRAS=ON -DSUREFOOT_BUILD_C=ON -DSUREFOOT_BUILD_SETTINGS_IO=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_draco=ON
  echo "FetchContent: the core alone builds and runs, and so do C and the settings reader when asked for"
}

# check_package BUILD_FOLDER
check_package() {
  local archive
  rm -f "$1"/surefoot-*-*-*.tar.gz
  (cd "$1" && quietly cpack)
  archive=$(echo "$PWD/$1"/surefoot-*-*-*.tar.gz)

  outside=$(mktemp -d)
  trap 'rm -rf "$outside"' EXIT
  cp -r tests/package/consumer "$outside/game"
  awk '/^```/ && inside { exit } inside { print } /^```cpp/ { inside = 1 }' README.md >"$outside/game/readme.cpp"
  check_archive "$archive"
  check_fetch_content
  say "the archive is $archive"
}
