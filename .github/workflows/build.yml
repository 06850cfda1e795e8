name: Build, test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/packages/*.deb

  portability:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: scripts/portability

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-2022
            triplet: x64-windows-static-md
          - os: macos-15
            triplet: arm64-osx
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      TRIPLET: ${{ matrix.triplet }}
      MACOSX_DEPLOYMENT_TARGET: "13.4"
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: jurplel/install-qt-action@v4
        with:
          version: 6.9.*
          modules: qtcharts
      # These are linked statically, which leaves only Qt to be deployed.
      - name: Install the other libraries
        run: vcpkg install --triplet "$TRIPLET" boost-beast boost-graph boost-math boost-random boost-tokenizer cli11 eigen3 fast-float gtest highway libqrencode muparser nlohmann-json
      - name: Build
        run: |
          cmake -B build -DCMAKE_BUILD_TYPE=Release -DVCPKG_TARGET_TRIPLET="$TRIPLET" \
            -DCMAKE_TOOLCHAIN_FILE="$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
          cmake --build build --config Release --parallel 3
      - name: Test
        run: ctest --test-dir build --build-config Release --parallel 3 --output-on-failure
      - name: Package
        run: cpack --config build/CPackConfig.cmake -C Release -B build/packages
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: build/packages/Freebody-*
