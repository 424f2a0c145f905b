#!/usr/bin/env bash
# --dxbc: Microsoft's compiler under Wine. `scripts/setup d3d11` provides both.
# shellcheck source=tests/shaderc/common.sh
source "$(dirname "$0")/common.sh"

# Neither a shell nor Windows would take these names whole, and Wine's locale cannot spell them.
tools="it's \"my\" \$tools: größe*"
export LC_ALL=C HOME=$scratch/home TMPDIR="$scratch/tëmp: \"files\""
mkdir out bin "$tools" "$HOME" "$TMPDIR"
cp "$root"/.deps/d3dcompiler/{d3dcompiler_47.dll,gesso-dxbc-server.exe} "$tools"
library=$tools/d3dcompiler_47.dll
dxbc=(--dxbc "$library")
hlsl=("${dxbc[@]}" --profile ps_5_0)
unset DISPLAY WINEPREFIX

# Wine, but each start is noted in `starts`, and the first $FAILING_STARTS of them fail.
export STARTS=$scratch/starts REAL_WINE
REAL_WINE=$(command -v wine)
cat >bin/wine <<'END'
#!/usr/bin/env bash
echo "$$ $WINEDLLOVERRIDES" >>"$STARTS"
if (($(wc -l <"$STARTS") <= ${FAILING_STARTS-0})); then
    echo 'wine: out of order' >&2
    exit 1
fi
# A start after a failed one would fill a whole prefix, which takes too long for a test.
if [[ -v FAILING_STARTS ]]; then
    export WINEBOOTSTRAPMODE=1 WINEDLLOVERRIDES+=';wineboot.exe=d'
fi
exec "$REAL_WINE" "$@"
END
chmod +x bin/wine
PATH=$scratch/bin:$PATH

cat >good.glsl <<'END'
#pragma gesso variant v A
#pragma gesso vertex
void main() { gl_Position = vec4(0); }
#pragma gesso fragment
layout(location = 0) out vec4 color;
void main() { color = vec4(1); }
END
cat >bad.hlsl <<'END'
float3 error() { float3 cut = float4(1, 2, 3, 4); return cut; }
float4 main() : SV_Target {
    return float4(error(), absent);
}
END
echo 'float4 main() : SV_Target { return 1; }' >good.hlsl

# The deadline only keeps a failure from hanging.
eventually() {
    local deadline=$((SECONDS + 20))
    until "$@"; do
        ((SECONDS < deadline)) || fail "this never came true: $*"
        sleep 0.02
    done
}

no_wine_runs() {
    ! grep -qsF "WINEPREFIX=$TMPDIR" /proc/[0-9]*/environ
}

# The server has other threads only while it compiles.
is_compiling() {
    local server
    [[ -s $STARTS ]] && read -r server _ <"$STARTS" &&
        (($(find "/proc/$server/task" -mindepth 1 -maxdepth 1 | wc -l) > 1))
}

test_one_wine_compiles_every_stage_and_variant() {
    "$shaderc" "${dxbc[@]}" --source good.c --blob good.blob good.glsl
    [[ $(wc -l <"$STARTS") == 1 ]] || fail "Wine started $(wc -l <"$STARTS") times"
    grep -aq 'Microsoft (R) HLSL Shader Compiler' good.blob || fail "it is another's DXBC"
    ! grep -aq -e '#version' -e 'main(' good.blob || fail "it holds other languages"
}

test_parallel_builds_agree() {
    local i builds=()
    for i in {1..8}; do
        WINEPREFIX=$HOME/mine WINEARCH=win32 WINEDLLOVERRIDES=d3dcompiler_47=b \
            "$shaderc" "${dxbc[@]}" --blob "$i.blob" good.glsl &
        builds+=($!)
    done
    for i in {1..8}; do
        wait "${builds[i - 1]}"
        cmp 1.blob "$i.blob"
    done
}

test_the_first_error_is_given_and_not_a_warning() {
    refused 1 "bad.hlsl: error: (3,28-33): error X3004: undeclared identifier 'absent'" \
        "${hlsl[@]}" --blob out/b bad.hlsl
    refused 1 "unrecognized compiler target 'ps_9_9'" "${dxbc[@]}" --profile ps_9_9 good.hlsl
}

# Threads could disagree on what a buffer holds, and shared memory has no room for them to vote.
test_what_microsofts_compiler_refuses_is_at_the_users_line() {
    cat >wait.inc <<'END'
layout(binding = 0) buffer Work { uint flags[]; };
shared uint copies[8192];
void wait_if_flagged() {
    copies[gl_LocalInvocationIndex] = flags[64];
    if (flags[gl_LocalInvocationIndex] != 0u) {
        barrier();
    }
    flags[gl_LocalInvocationIndex] = copies[0];
}
END
    local start=$'#pragma gesso compute\nlayout(local_size_x = 64) in;'
    local main='void main() { wait_if_flagged(); }'
    printf '%s\n' "$start" "$(<wait.inc)" "$main" >whole.glsl
    printf '%s\n' "$start" '#include "wait.inc"' "$main" >including.glsl
    local words='error: the compute stage cannot be compiled to DXBC: every thread of the group must reach'
    refused 1 "whole.glsl:8: $words" "${dxbc[@]}" --blob out/b whole.glsl
    refused 1 "wait.inc:6: $words" "${dxbc[@]}" --blob out/b including.glsl
}

# Unrolled, its loops would take megabytes, and minutes to compile.
test_nested_loops_stay_small() {
    "$shaderc" "${dxbc[@]}" --blob clouds.blob "$here/shaders/clouds.glsl"
    grep -aq DXBC clouds.blob || fail "it holds no DXBC"
    (($(wc -c <clouds.blob) < 16000)) || fail "it has $(wc -c <clouds.blob) bytes"
}

# in_fragment DECLARATIONS STATEMENTS: a whole shader, whose fragment stage has `n` and `color`.
in_fragment() {
    printf '%s\n' '#pragma gesso vertex' 'void main() {}' '#pragma gesso fragment' \
        'layout(location = 0) out vec4 color;' "$1" "void main() { int n = int(gl_FragCoord.x); $2 }"
}

test_shaders_that_the_compiler_once_refused_build() {
    in_fragment 'vec4 never() { discard; return vec4(0); }' \
        'do { for (int i = 0; i < 2; i++) color = never(); } while (++n < 4);' >discards.glsl
    in_fragment "const int table[4096] = {$(seq -s , 4096)};" 'color = vec4(table[n]);' >table.glsl
    in_fragment "float pick(int n) { $(printf 'if (n == %d) return 0.5;' {1..40}) return 0; }" \
        'color = vec4(pick(n));' >returns.glsl
    in_fragment 'vec2 grid[2][3];
        vec2 scale(out float set, inout mat2x4 turn, int n) {
            set = 2;
            return grid[0][1] * mat2x3(turn[n].zyx, vec3(3))[0].yy;
        }' 'mat2x4 turn = mat2x4(1, 2, 3, 4, 5, 6, 7, 8); color.yz += scale(grid[0][0].x, turn, n);' >breakdown.glsl
    in_fragment 'int many[2000], seed; int next() { return ++seed; }
        int pick(int from[2000], int at) { return from[at]; }' \
        'many[n] = 1; color = vec4(pick(many, next()));' >uncopied.glsl
    local name
    for name in uncopied discards table returns breakdown; do
        "$shaderc" "${dxbc[@]}" --blob built.blob "$name.glsl"
        grep -aq DXBC built.blob || fail "$name holds no DXBC"
    done
}

# in_compute DECLARATIONS STATEMENTS: likewise, with `n` and `numbers`. The statements are on line 5.
in_compute() {
    printf '%s\n' '#pragma gesso compute' 'buffer Work { float numbers[]; };' "$1" \
        'void main() { int n = int(numbers[0]);' "$2 }"
}

test_arrays_can_fill_the_registers() {
    local use='a[n] = 1; numbers[1] = a[n + 1];' name
    in_compute '' "float a[4000]; $use" >local.glsl
    in_compute 'int a[4000];' "$use" >global.glsl
    in_compute 'void set(inout float a[4000], int n) { a[n + 2] = 2; }' \
        "float a[4000]; set(a, n); $use" >passed.glsl
    in_compute "const int t[4000] = {$(seq -s , 4000)};
        int third(int a[4000], int n) { return a[n]; }
        int second(int a[4000], int n) { return third(a, n); }
        int at(int a[4000], int n) { return second(a, n); }" \
        'numbers[1] = at(t, n);' >table.glsl
    for name in local global passed table; do
        "$shaderc" "${dxbc[@]}" --blob built.blob "$name.glsl"
        grep -aq DXBC built.blob || fail "$name holds no DXBC"
    done
}

test_what_direct3d_has_no_room_or_time_for_is_at_the_users_line() {
    in_compute 'float f() { float b[900]; b[int(numbers[2])] = 1; return b[int(numbers[3])]; }' \
        'float a[1500]; a[n] = f() + f() + f() + f(); numbers[1] = a[n + 1];' >registers.glsl
    refused 1 'registers.glsl:5: error: the compute stage cannot be compiled to DXBC: its arrays' \
        "${dxbc[@]}" registers.glsl

    local loops calls i
    loops=$(printf 'while (n++ < %d) ' {1..8})
    in_compute "void inner(int n) { $loops numbers[1]++; }" "$loops inner(n);" >sixteen.glsl
    "$shaderc" "${dxbc[@]}" sixteen.glsl
    sed 's/inner(n);/while (n < 9) &/' sixteen.glsl >seventeen.glsl
    refused 1 'seventeen.glsl:5: error: for Direct3D, loops can nest at most 16' "${dxbc[@]}" \
        seventeen.glsl

    calls='void f0() { numbers[1]++; }'
    for i in {1..12}; do
        calls+="void f$i() { f$((i - 1))(); f$((i - 1))(); }"
    done
    in_compute "$calls" 'f12(); f12();' >long.glsl
    refused 1 'long.glsl:5: error: a stage can have at most 65536 instructions' "${dxbc[@]}" long.glsl
}

test_a_wrong_library_is_refused_with_the_step_to_take() {
    local step="Name Microsoft's d3dcompiler_47.dll instead"
    refused 1 "--dxbc vkd3d-compiler: No such file or directory. $step" --dxbc vkd3d-compiler good.glsl
    refused 1 "it is not a DLL. $step" --dxbc "$shaderc" good.glsl
    printf 'MZ%62sWine builtin DLL' '' >builtin.dll
    refused 1 "it is one of Wine's libraries. $step" --dxbc builtin.dll good.glsl
    refused 1 'it has no D3DCompile' --dxbc "$tools/gesso-dxbc-server.exe" good.glsl
    head -c 200 "$library" >"$tools/cut.dll"
    refused 1 'is damaged' --dxbc "$tools/cut.dll" good.glsl
}

test_the_server_is_beside_the_library_or_named() {
    cp "$library" alone.dll
    refused 1 'gesso-dxbc-server.exe is missing' --dxbc alone.dll good.glsl
    "$shaderc" --dxbc alone.dll --server "$tools/gesso-dxbc-server.exe" good.glsl
}

test_a_wine_that_is_missing_or_broken_is_named() {
    mkdir no-wine
    ln -s "$(command -v wc)" "$(command -v ls)" no-wine
    PATH=$scratch/no-wine refused 1 'd3dcompiler_47.dll needs Wine' "${dxbc[@]}" good.glsl
    FAILING_STARTS=2 refused 1 'wine: out of order' "${dxbc[@]}" good.glsl
}

test_a_wine_that_needs_a_whole_prefix_gets_one() {
    FAILING_STARTS=1 "$shaderc" "${dxbc[@]}" good.glsl
    [[ $(sed -n 1p "$STARTS") == *wineboot.exe=d && $(sed -n 2p "$STARTS") != *wineboot* ]] ||
        fail "it started: $(<"$STARTS")"
}

test_a_crash_is_reported() {
    local body
    for body in '__builtin_trap();' 'return D3DCompile() + 1;'; do
        x86_64-w64-mingw32-gcc -shared -o "$tools/crashes.dll" -x c - <<<"int D3DCompile() { $body }"
        refused 1 'd3dcompiler_47.dll crashed' --dxbc "$tools/crashes.dll" good.glsl
    done
}

# stand_in_server BYTES: Wine writes them and ends, with nothing read.
stand_in_server() {
    mkdir -p stand-in
    printf '#!/usr/bin/env bash\nprintf %q\n' "$1" >stand-in/wine
    chmod +x stand-in/wine
}

test_a_server_that_has_gone_raises_no_signal() {
    stand_in_server '\3OSG\1\0\0\0\0\0\0\0'
    printf '%1000000s' '' >more-than-a-socket-holds.hlsl
    PATH=$scratch/stand-in:$PATH refused 1 crashed "${hlsl[@]}" more-than-a-socket-holds.hlsl
}

test_a_server_of_another_version_is_refused() {
    stand_in_server '\0OSG\1\0\0\0\0\0\0\0'
    PATH=$scratch/stand-in:$PATH refused 1 'not of this version' "${dxbc[@]}" good.glsl
}

# The compiler would take far longer over this sum than `eventually` waits.
test_a_killed_command_leaves_no_wine() {
    printf 'float4 main(float4 v : V) : SV_Target { return v%s; }' \
        "$(printf '+v%.0s' {1..500000})" >endless.hlsl
    "$shaderc" "${hlsl[@]}" endless.hlsl &
    local command=$!
    eventually is_compiling
    ! no_wine_runs || fail "the test cannot see Wine"
    kill -KILL "$command"
    wait "$command" 2>/dev/null || true
}

for test in $(compgen -A function test_); do
    echo "$test"
    : >"$STARTS"
    "$test"
    eventually no_wine_runs
    left=$(find "$HOME" "$TMPDIR" -mindepth 1)
    [[ -z $left ]] || fail "it left $left"
done
