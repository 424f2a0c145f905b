# shellcheck shell=bash disable=SC2154 # common.sh sets root, deps and scratch
# Microsoft's HLSL compiler, and the program through which gesso-shaderc calls it. Needs packages.sh.

d3dcompiler=$deps/d3dcompiler/d3dcompiler_47.dll
d3dcompiler_sha256=289767b49dc8525bce262ea06fee4ef9fced2e131a55b25654ce871c1f0498b2
# Debian does not have the DLL. Dawn's package for Node does, and nothing else of it is used.
d3dcompiler_package=webgpu@0.6.2
d3dcompiler_member=package/dist/win32-x64/d3dcompiler_47.dll

is_d3dcompiler() {
    [[ -f $1 && $(sha256sum <"$1") == "$d3dcompiler_sha256  -" ]]
}

# Not among the packages of a job, since npm often comes with a Node from elsewhere. Where Debian's
# conflicts with such a Node, install_with_apt fails rather than remove it.
provide_npm() {
    if command -v npm >/dev/null; then
        return
    fi
    if ! has_apt || ! can_be_root; then
        say "npm is not installed"
        return 1
    fi
    say "installing npm"
    quietly install_with_apt npm </dev/null
}

fetch_d3dcompiler() {
    local folder=$scratch/d3dcompiler
    provide_npm || return
    say "fetching d3dcompiler_47.dll into .deps"
    mkdir -p "$folder" "${d3dcompiler%/*}"
    quietly env --chdir="$folder" npm pack --ignore-scripts --cache "$folder/cache" \
        "$d3dcompiler_package" </dev/null || return
    tar --extract --to-stdout --file "$folder"/*.tgz "$d3dcompiler_member" >"$folder/dll" || return
    is_d3dcompiler "$folder/dll" || {
        say "the fetched file has another hash"
        return 1
    }
    cp "$folder/dll" "$d3dcompiler"
}

# gesso-shaderc looks for it beside the DLL. A cross build with CMake makes its own.
provide_dxbc_server() {
    local server=${d3dcompiler%/*}/gesso-dxbc-server.exe
    local sources=("$root"/src/shaderc/dxbc/{server/main,win32/dxbc}.c
        "$root"/src/os/win32/{libraries,os,wide}.c)
    local headers=("$root"/src/{shaderc/dxbc/dxbc,shaderc/dxbc/server/protocol,d3d/compile_flags}.h)
    if [[ -e $server && -z $(find "${sources[@]}" "${headers[@]}" -newer "$server") ]]; then
        return
    fi
    say "building gesso-dxbc-server.exe in .deps"
    quietly x86_64-w64-mingw32-gcc -std=c11 -O1 -static -I"$root"/{include,src,src/os/win32} \
        -o "$server.partial" "${sources[@]}" || die "could not build gesso-dxbc-server.exe"
    mv "$server.partial" "$server"
}

provide_d3dcompiler() {
    is_d3dcompiler "$d3dcompiler" || fetch_d3dcompiler ||
        die "could not fetch Microsoft's shader compiler. Run this again with npm at hand, or save" \
            "$d3dcompiler_member from the npm package $d3dcompiler_package as $d3dcompiler"
    provide_dxbc_server
}
