# shellcheck shell=bash disable=SC2154 # common.sh sets deps and scratch
# An X server and a Wine server that last as long as the script.

wine_prefixes=$deps/wine

stop_xvfb() {
    kill "$xvfb" 2>/dev/null && wait "$xvfb"
}

# Points DISPLAY at a new Xvfb, on a number that the server picks itself.
start_xvfb() {
    local cookie number
    command -v Xvfb >/dev/null || die "Xvfb is not installed; scripts/setup test installs it"
    cookie=$(mcookie)
    export XAUTHORITY=$scratch/xauthority
    touch "$XAUTHORITY"
    # The server ignores the number beside a cookie. Clients get the true one below.
    xauth -q <<<"add :0 . $cookie"
    mkfifo "$scratch/display"
    Xvfb -displayfd 3 -auth "$XAUTHORITY" -screen 0 1920x1080x24 -nolisten tcp -noreset \
        3>"$scratch/display" >"$scratch/xvfb.log" 2>&1 &
    xvfb=$!
    at_exit stop_xvfb
    read -r number <"$scratch/display" || die "Xvfb did not start: $(xargs <"$scratch/xvfb.log")"
    xauth -q <<<"add :$number . $cookie"
    export DISPLAY=:$number
    unset WAYLAND_DISPLAY
}

# A Wine server belongs to one prefix and one display. Scripts that run at the same time therefore
# take a prefix each, and none can stop another's programs.
claim_wine_prefix() {
    local slot lock
    mkdir -p "$wine_prefixes"
    for ((slot = 0; ; slot++)); do
        exec {lock}>"$wine_prefixes/$slot.lock"
        if flock --nonblock "$lock"; then
            export WINEPREFIX=$wine_prefixes/$slot
            return
        fi
        exec {lock}>&-
    done
}

stop_wine() {
    wineserver --kill
    wineserver --wait
}

create_wine_prefix() {
    say "preparing Wine in .deps"
    rm -rf "$WINEPREFIX"
    quietly wineboot --init || die "Wine could not create $WINEPREFIX"
    run wineserver --wait
    touch "$WINEPREFIX/.complete"
}

# Windows has Microsoft's compiler for shaders that hold HLSL. Wine's own refuses most of them.
use_microsofts_compiler() {
    local library=$deps/d3dcompiler/d3dcompiler_47.dll
    if [[ -f $library ]]; then
        cp --remove-destination "$library" "$WINEPREFIX/drive_c/windows/system32"
        export WINEDLLOVERRIDES="d3dcompiler_47=n;$WINEDLLOVERRIDES"
    fi
}

# Makes `wine PROGRAM.exe` work, on the caller's display if there is one. Inside another script's
# Wine it does nothing.
start_wine() {
    if [[ -n ${GESSO_WINE_DISPLAY-} && $GESSO_WINE_DISPLAY == "${DISPLAY-}" ]]; then
        return
    fi
    command -v wine >/dev/null || die "Wine is not installed; scripts/setup d3d11 installs it"
    if [[ -z ${DISPLAY-} ]]; then
        start_xvfb
    fi
    # Wine's rendering thread (csmt) can crash a program as it exits. The overrides keep Wine from
    # offering to download Mono and Gecko, and from adding to the user's menus.
    export WINEDEBUG=${WINEDEBUG:--all} WINE_D3D_CONFIG=${WINE_D3D_CONFIG:-csmt=0} WINEARCH=win64
    export WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d;${WINEDLLOVERRIDES-}"
    # Wine reads file names and arguments in the locale's encoding, and "C" means ASCII.
    if [[ $(locale charmap 2>/dev/null) != UTF-8 ]]; then
        export LC_ALL=C.UTF-8
    fi
    claim_wine_prefix
    at_exit stop_wine
    if [[ ! -e $WINEPREFIX/.complete ]]; then
        create_wine_prefix
    fi
    # Wine's services inherit the output of whatever starts them, and would hold a pipe open.
    quietly wineserver --persistent </dev/null || die "the Wine server did not start"
    quietly wineboot </dev/null || die "Wine did not start"
    use_microsofts_compiler
    export GESSO_WINE_DISPLAY=$DISPLAY
}
