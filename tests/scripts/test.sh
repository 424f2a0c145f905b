#!/usr/bin/env bash
# Tests the scripts in a copy of the checkout whose path has a space. apt, CMake and the programs
# are stand-ins that record their arguments; Xvfb is real.
set -euo pipefail

source_root=$(cd "$(dirname "$0")/../.." && pwd)
sandbox=$(mktemp -d)
trap 'rm -rf "$sandbox"' EXIT
checkout="$sandbox/a checkout"
export CALLS=$sandbox/calls TMPDIR=$sandbox/tmp PATH=$sandbox/bin:$PATH
unset DISPLAY GESSO_WINE_DISPLAY
mkdir -p "$sandbox"/{bin,tmp,elsewhere} "$checkout/build/linux/bin"
cp -R "$source_root/scripts" "$checkout"
cd "$sandbox/elsewhere"

# stand_in PATH: its body comes from stdin.
stand_in() {
    {
        echo '#!/usr/bin/env bash'
        # shellcheck disable=SC2016 # the stand-in expands these
        echo 'echo "${0##*/}$(printf " [%s]" "$@")" >>"$CALLS"'
        cat
    } >"$1"
    chmod +x "$1"
}

mkdir -p "$checkout"/.deps/{linux,linters/bin}
cp "$checkout/scripts/lib/libraries/CMakeLists.txt" "$checkout/.deps/linux/.libraries"
stand_in "$sandbox/bin/dpkg-query" <<'END'
printf 'installed %s\n' "${@:4}" | grep -vxF "installed ${MISSING-}"
END
stand_in "$sandbox/bin/pkg-config" <<<"[[ \$1 == --atleast-version=* ]]"
stand_in "$sandbox/bin/apt-get" <<<"exit \${APT_STATUS-0}"
stand_in "$sandbox/bin/sudo" <<<"[[ \$1 == -* ]] || exec \"\$@\""
stand_in "$sandbox/bin/cmake" <<<"echo chatter; exit \${CMAKE_STATUS-0}"
for program in dpkg wine wineserver; do
    stand_in "$sandbox/bin/$program" </dev/null
done
stand_in "$sandbox/bin/wineboot" <<<"mkdir -p \"\$WINEPREFIX/drive_c/windows/system32\""
for api in gl vulkan; do
    stand_in "$checkout/build/linux/bin/gesso-demo-$api" <<<"pwd; exit \${DEMO_STATUS-0}"
    stand_in "$checkout/build/linux/bin/gesso-bench-$api" <<<"printf 'backend\\tns\\n$api\\t1\\n'"
done

fail() {
    echo "FAIL: $*" >&2
    tail -n +1 "$CALLS" "$sandbox"/{out,err} >&2
    exit 1
}

# expect_status STATUS SCRIPT [ARGUMENT]...
expect_status() {
    local status=0
    : >"$CALLS"
    "$checkout/scripts/$2" "${@:3}" >"$sandbox/out" 2>"$sandbox/err" || status=$?
    ((status == $1)) || fail "${*:2} exited with $status, not $1"
    [[ -z $(ls -A "$TMPDIR") ]] || fail "${*:2} left temporary files"
}

# expect_in calls|out|err TEXT
expect_in() {
    grep -qF -- "$2" "$sandbox/$1" || fail "no '$2' in $1"
}

expect_not_in() {
    ! grep -qF -- "$2" "$sandbox/$1" || fail "'$2' in $1"
}

expect_output() {
    [[ $(<"$sandbox/out") == "$1" ]] || fail "the output is not '$1'"
}

test_setup_installs_only_what_is_missing() {
    expect_status 0 setup gl vulkan
    expect_not_in calls apt-get
    MISSING=libvulkan-dev expect_status 0 setup gl
    expect_not_in calls apt-get
    MISSING=libvulkan-dev expect_status 0 setup vulkan
    expect_in calls '=300] [libvulkan-dev]'
    expect_in err 'installing libvulkan-dev'
    MISSING=cmake APT_STATUS=100 expect_status 1 setup
    expect_in err 'could not install cmake'
}

test_setup_keeps_no_compiler_with_another_hash() {
    stand_in "$sandbox/bin/npm" <<'END'
mkdir -p package/dist/win32-x64
echo MZ >package/dist/win32-x64/d3dcompiler_47.dll
tar --create --gzip --file webgpu.tgz package
END
    expect_status 1 setup d3d11
    expect_in calls 'npm [pack] [--ignore-scripts]'
    expect_not_in calls apt-get
    expect_in err 'another hash'
    [[ -z $(ls -A "$checkout/.deps/d3dcompiler") ]] || fail "it kept the file"

    stand_in "$sandbox/bin/npm" <<<'exit 1'
    expect_status 1 setup d3d11
    expect_in err "could not fetch Microsoft's shader compiler"
}

test_setup_for_the_usual_parts_takes_nothing_from_a_suite_that_rolls() {
    local copy=$sandbox/fetching
    mkdir "$copy"
    cp -R "$source_root/scripts" "$copy"
    cat >>"$copy/scripts/lib/windows.sh" <<'END'
provide_libraries() { :; }
provide_linters() { :; }
provide_windows_dependencies() { :; }
apt_in_suite() { die "fetching from $2"; }
END
    checkout=$copy expect_status 0 setup test
    checkout=$copy expect_status 1 setup imgui
    expect_in err 'fetching from forky'
    checkout=$copy expect_status 1 setup codecs
    expect_in err 'fetching from forky'
    checkout=$copy expect_status 1 setup new-mesa
    if grep -q bookworm /etc/os-release; then
        expect_in err 'fetching from bookworm-backports'
    else
        expect_in err 'fetching from trixie'
    fi
}

test_cmake_fetches_only_what_setup_could_not() {
    local copy=$sandbox/another-distribution
    expect_status 0 demo
    expect_not_in calls GESSO_FETCH
    mkdir "$copy"
    cp -R "$checkout"/{scripts,build} "$copy"
    echo 'has_apt() { false; }' >>"$copy/scripts/lib/packages.sh"
    checkout=$copy expect_status 0 demo
    expect_in calls '[-DGESSO_FETCH=ON]'
    expect_not_in calls apt-get
}

test_a_build_forgets_only_the_shader_compiler_of_an_older_gesso() {
    local cache=$checkout/build/linux/CMakeCache.txt
    echo GESSO_DXBC_COMPILER:FILEPATH=/bin/vkd3d-compiler >"$cache"
    expect_status 0 demo
    expect_in calls '[-UGESSO_DXBC_COMPILER]'
    echo GESSO_DXBC_COMPILER:FILEPATH=/mine/d3dcompiler_47.dll >"$cache"
    expect_status 0 demo
    expect_not_in calls GESSO_DXBC_COMPILER
}

test_wrong_usage_is_status_2() {
    expect_status 2 setup metal
    expect_status 2 test something
    expect_status 2 lint absent.c
    expect_status 2 with-wine
}

test_help_lists_the_parts_of_each_group() {
    local group listed defined
    expect_status 0 test --help
    for group in usual further long; do
        listed=$(sed -n "/^$group:/,/^[a-z]/s/^  \([^ ]*\) .*/\1/p" "$sandbox/out" | xargs)
        defined=$(sed -zE "s/.*\n${group}_parts=\(([^)]*)\).*/\1/" "$checkout/scripts/test" | xargs)
        [[ $listed == "$defined" ]] || fail "the $group parts are '$defined', but the help has '$listed'"
    done
}

test_ci_runs_the_further_parts_even_after_a_failure() {
    local status=0
    mkdir -p ci/scripts
    cp -R "$source_root/.ci" ci
    stand_in ci/scripts/test <<<'(($# > 0))'
    : >"$CALLS"
    ci/.ci/run || status=$?
    ((status == 1)) || fail ".ci/run exited with $status"
    [[ $(<"$CALLS") == $'test []\ntest [further]' ]] || fail "it ran something else"
}

test_demo_passes_arguments_and_status() {
    DEMO_STATUS=2 expect_status 2 demo vulkan image 'a b.png' --out '*.png'
    expect_in calls 'gesso-demo-vulkan [image] [a b.png] [--out] [*.png]'
    expect_in calls '[--target] [gesso-demo-vulkan]'
    expect_not_in calls wine
    expect_output "$PWD"
    CMAKE_STATUS=1 expect_status 1 demo
    expect_not_in calls 'gesso-demo-gl ['
}

test_demo_writes_a_picture_only_without_a_display() {
    expect_status 0 demo --size 8x8 triangle
    expect_in calls "gesso-demo-gl [--out] [$checkout/build/triangle-gl.png] [--size]"
    expect_in err "$checkout/build/triangle-gl.png"
    DEMO_STATUS=1 expect_status 1 demo
    expect_not_in err .png
    expect_status 0 demo --list
    expect_not_in calls --out
    DISPLAY=unused expect_status 0 demo
    expect_not_in calls --out
}

test_demo_runs_the_programs_of_their_own() {
    cp "$checkout/scripts/lib/imgui/CMakeLists.txt" "$checkout/.deps/linux/.imgui"
    stand_in "$checkout/build/linux/bin/gesso-imgui-vulkan" </dev/null
    stand_in "$checkout/build/linux/bin/gesso-sdl-gl" </dev/null
    expect_status 0 demo vulkan imgui
    expect_in calls "gesso-imgui-vulkan [--out] [$checkout/build/imgui-vulkan.png]"
    MISSING=libsdl2-dev DISPLAY=unused expect_status 0 demo sdl
    expect_in calls '[libsdl2-dev]'
    expect_in calls '[--target] [gesso-sdl-gl]'
    expect_status 2 demo d3d11 sdl
    stand_in "$checkout/build/linux/bin/gesso-live-gles" </dev/null
    expect_status 0 demo gles live
    expect_in calls '[--target] [gesso-live-gles]'
    expect_not_in calls --out
    expect_status 2 demo d3d11 live
}

test_bench_prints_one_header() {
    expect_status 0 bench --tsv gl vulkan --adapter gl same-mesh
    expect_in calls 'gesso-bench-vulkan [--tsv] [--adapter] [gl] [same-mesh]'
    expect_output $'backend\tns\ngl\t1\nvulkan\t1'
}

test_with_wine_passes_status_and_input() {
    expect_status 3 with-wine sh -c 'cat; exit 3' <<<hello
    expect_output hello
    expect_in calls 'wineserver [--kill]'
}

test_with_wine_has_microsofts_compiler_once_it_is_fetched() {
    local library=$checkout/.deps/d3dcompiler/d3dcompiler_47.dll
    unset WINEDLLOVERRIDES # scripts/test has set it
    expect_status 0 with-wine printenv WINEDLLOVERRIDES
    expect_not_in out d3dcompiler_47
    install -D /dev/null "$library"
    expect_status 0 with-wine printenv WINEDLLOVERRIDES
    rm "$library"
    expect_in out d3dcompiler_47=n
    [[ -f $checkout/.deps/wine/0/drive_c/windows/system32/${library##*/} ]] || fail "it is not there"
}

test_with_wine_nests() {
    expect_status 0 with-wine "$checkout/scripts/with-wine" true
    (($(grep -c -- --kill "$CALLS") == 1)) || fail "the inner script stopped a server"
}

is_running() {
    grep -qs '^State:.[^Z]' "/proc/$1/status"
}

test_a_signal_stops_everything_that_was_started() {
    local script grandchild children process status=0
    : >"$CALLS"
    mkfifo ready
    "$checkout/scripts/with-wine" sh -c 'sleep 60 & echo $! >ready; wait' &
    script=$!
    read -r grandchild <ready
    children=$(<"/proc/$script/task/$script/children")
    kill "$script"
    wait "$script" || status=$?
    ((status == 143)) || fail "with-wine exited with $status after SIGTERM"
    expect_in calls 'wineserver [--kill]'
    sleep 0.5
    for process in $grandchild $children; do
        ! is_running "$process" || fail "process $process outlived the script"
    done
}

for name in $(compgen -A function test_); do
    "$name"
    echo "pass ${name#test_}"
done
