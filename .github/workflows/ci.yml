name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Every check, on Debian 12
    runs-on: ubuntu-latest
    container: node:20-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # It fetches Jolt, without which .ci/run fails.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/surefoot-*-linux-*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: recordings
          path: |
            build/determinism/runs/*.sfrec
            build/determinism/runs/gcc-fastest.hashes

  native:
    name: The library on ${{ matrix.os }}
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Build and pack the C++ and C libraries
        run: |
          cmake -S . -B build -DCMAKE_BUILD_TYPE=Release -DSUREFOOT_BUILD_TOOLS=OFF
          cmake --build build --config Release --parallel 3
          cd build && cpack -C Release
      - uses: actions/download-artifact@v4
        with:
          name: recordings
          path: runs
      - name: Compare every tick with Linux
        run: |
          cmake -S tests/determinism/driver -B driver -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON \
            -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$GITHUB_WORKSPACE/runs"
          cmake --build driver --config Release --parallel 3 --target fastest
          cd runs
          ./fastest ./*.sfrec | tr -d '\r' | tail -n +2 | sort >own.hashes
          sort gcc-fastest.hashes | cmp - own.hashes
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            build/surefoot-*.zip
            build/surefoot-*.tar.gz
