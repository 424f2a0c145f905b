# shellcheck shell=bash disable=SC2154 # common.sh sets root
# Builds through the CMake presets, and runs what was built. Needs packages.sh.

# shellcheck disable=SC2034 # read by the scripts
apis=(gl gles vulkan d3d11)

configure_and_build() {
    local folder=$root/build/$1 options=("${@:3}")
    mkdir -p "$folder" && cd "$root" || return
    # Two builds in one folder would spoil each other's files.
    exec 9>"$folder/.lock"
    flock 9
    # CMake refuses a cache that was made before the checkout moved.
    if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
        options+=(--fresh)
    fi
    # It would also refuse the shader compiler that an older Gesso found and cached.
    if grep -qs '^GESSO_DXBC_COMPILER:.*/vkd3d-compiler$' "$folder/CMakeCache.txt"; then
        options+=(-UGESSO_DXBC_COMPILER)
    fi
    # Without Debian's archive, scripts/setup could not provide the small libraries.
    if [[ ! -e $root/.deps/linux/.libraries ]]; then
        options+=(-DGESSO_FETCH=ON)
    fi
    cmake --preset "$1" "${options[@]}" >"$folder/configure.log" &&
        cmake --build --preset "$1" --target "$2"
}

# build_preset PRESET TARGET [CMAKE-OPTION]...
build_preset() {
    quietly configure_and_build "$@"
}

# Prints API, if it is native, and the native ones that are installed already. CMake then looks for
# nothing that is missing, and a change of API rebuilds nothing.
native_backends() {
    local api backends=()
    for api in gl gles vulkan; do
        if [[ $api == "$1" ]] || { has_apt && [[ -z $(missing_packages "$api") ]]; }; then
            backends+=("$api")
        fi
    done
    [[ $1 != webgpu ]] || backends+=(webgpu)
    local IFS=';'
    echo "${backends[*]}"
}

# build_program NAME API [CMAKE-OPTION]...: builds gesso-NAME-API and nothing else.
build_program() {
    local target=gesso-$1-$2 backends
    backends=-DGESSO_BACKENDS=$(native_backends "$2")
    target=${target/%-web/-webgpu}
    say "building $target"
    if [[ $2 == d3d11 ]]; then
        build_preset linux gesso-shaderc "$backends" && build_preset windows "$target" "${@:3}"
    elif [[ $2 == web ]]; then
        build_preset linux gesso-shaderc "$backends" && build_preset web "$target" "${@:3}"
    else
        build_preset linux "$target" "$backends" "${@:3}"
    fi || die "could not build $target"
}

# build_strictly PRESET: builds all of it, tests and benchmark too, with warnings as errors.
build_strictly() {
    local backends bench=ON
    case $1 in
    windows) backends='d3d11;gl;vulkan' ;;
    sanitize) backends='gl;vulkan' bench=OFF ;; # nothing runs the benchmark there
    webgpu) backends=webgpu ;;
    *) backends='gl;gles;vulkan' ;;
    esac
    say "building the $1 preset"
    build_preset "$1" all -DGESSO_BACKENDS="$backends" -DGESSO_BENCH="$bench" \
        -DGESSO_{WERROR,TESTS,SAMPLES,WINDOW}=ON
}

drop_carriage_returns() {
    sed --unbuffered 's/\r$//'
}

# run_page serve|chromium|firefox PAGE [ARGUMENT]...
run_page() {
    node "$root/scripts/lib/browser/run.js" "$@" </dev/null
}

# run_program NAME API [ARGUMENT]...: for d3d11, after start_wine.
run_program() {
    if [[ $2 == web ]]; then
        run_page chromium "$root/build/web/bin/gesso-$1-webgpu.html" "${@:3}"
    elif [[ $2 == d3d11 ]]; then
        {
            wine "$root/build/windows/bin/gesso-$1-$2.exe" "${@:3}" </dev/null 2>&1 >&3 |
                drop_carriage_returns >&2
        } 3>&1 | drop_carriage_returns
    else
        "$root/build/linux/bin/gesso-$1-$2" "${@:3}"
    fi
}
