# What the commands for the JavaScript package and the playground share.

# Debian's npm conflicts with a Node.js from elsewhere, which brings its own, so each is installed only if missing.
need_node() {
  has node && has npm || need node
  has node && has npm || fail "Node.js 18.18 or later is needed, with npm: see https://nodejs.org"
  node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a * 100 + b >= 1818 ? 0 : 1)' ||
    fail "Node.js 18.18 or later is needed, and $(command -v node) is $(node --version)"
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    say "installing npm packages"
    npm ci --ignore-scripts --loglevel=error >&2
  fi
}

build_wasm() {
  local log options=(-G Ninja -DCMAKE_BUILD_TYPE=MinSizeRel)
  log=$(emcmake cmake -S bindings/js -B build/wasm "${options[@]}" 2>&1) || fail "CMake failed:"$'\n'"$log"
  cmake --build build/wasm --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" >&2
}

# Leaves the package in bindings/js/dist.
build_js() {
  need web
  has emcmake || need wasm
  has emcmake || fail "Emscripten 3.1.6 or later is needed: see https://emscripten.org"
  need_node
  # Debian's Emscripten keeps its own scripts' modules here, where only Debian's Node.js looks by itself.
  export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
  build_wasm
  rm -rf bindings/js/dist
  node_modules/.bin/tsc -p bindings/js >&2
  node bindings/js/embed.js build/wasm
}

# Leaves the static site in build/playground.
build_playground() {
  build_js
  node_modules/.bin/vite build playground --logLevel warn >&2
}
