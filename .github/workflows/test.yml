name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        debian: [12, 13]
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    container:
      image: debian:${{ matrix.debian }}
      options: --init
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test
      - uses: mamba-org/setup-micromamba@v2 # for the parts webgpu and web
        if: ${{ !cancelled() && matrix.debian == 12 }}
        with:
          init-shell: none
      - run: scripts/test further
        if: ${{ !cancelled() && matrix.debian == 12 }}

  windows:
    strategy:
      fail-fast: false
      matrix:
        toolset: [v143, ClangCL]
        shared: ["OFF", "ON"]
    runs-on: windows-2022
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      VCPKG_BINARY_SOURCES: clear;files,${{ github.workspace }}\build\ports,readwrite
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: build/ports
          key: ports-${{ hashFiles('vcpkg.json') }}-${{ github.run_id }}
          restore-keys: ports-
      - run: pip install glad2
      - run: >
          cmake -S . -B build/msvc -T ${{ matrix.toolset }}
          --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
          -DBUILD_SHARED_LIBS=${{ matrix.shared }} -DGESSO_BACKENDS='d3d11;gl;vulkan'
          -DGESSO_SAMPLES=ON -DGESSO_TESTS=ON
      - run: cmake --build build/msvc --config Release --parallel
      # With no GPU, Direct3D runs on Windows' own software driver.
      - run: build/msvc/bin/Release/gesso-conformance-d3d11.exe
      - run: build/msvc/bin/Release/gesso-random-d3d11.exe --count 100

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: >
          brew install freetype glfw jpeg-turbo molten-vk shaderc spirv-cross vulkan-headers
          vulkan-loader webp zstd
      - run: cmake -S . -B build/macos -DGESSO_FETCH=ON -DGESSO_SAMPLES=ON -DGESSO_TESTS=ON
      - run: cmake --build build/macos --parallel 3
      - run: build/macos/bin/gesso-conformance-vulkan
