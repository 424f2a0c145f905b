# shellcheck shell=bash disable=SC2154 # common.sh and libraries.sh set these
# What a build for the browser needs. Needs d3dcompiler.sh, libraries.sh and systems.sh.

has_recent_emcc() {
    local version
    version=$(emcc -dumpversion 2>/dev/null) && ((${version%%.*} >= 4))
}

# Debian's is too old for JSPI. conda-forge's comes with a Binaryen that is too old for it in turn.
provide_emscripten() {
    local stamp=$deps/emscripten/.configured settings
    if has_recent_emcc || [[ -e $stamp ]]; then
        return
    fi
    command -v micromamba >/dev/null ||
        die "the web needs emcc 4 or later in PATH, or micromamba to fetch it from conda-forge"
    say "fetching Emscripten into .deps, where it takes 2 GB"
    rm -rf "$deps/emscripten" "$deps/binaryen"
    install_from_conda emscripten 4.0.9
    install_from_conda binaryen 121
    settings=("$deps"/emscripten/lib/emscripten-*/.emscripten)
    printf "\nBINARYEN_ROOT = '%s'\n" "$deps/binaryen" >>"${settings[0]}"
    touch "$stamp"
}

provide_web_libraries() {
    local recipe=$root/scripts/lib/web/CMakeLists.txt stamp=$deps/web/.codecs
    provide_headers web stb
    provide_headers web cglm
    if ! cmp --silent "$recipe" "$stamp"; then
        say "building zlib, libdeflate and libjpeg-turbo into .deps/web"
        unpack_sources zlib libdeflate libjpeg-turbo || die "could not fetch their sources"
        install_into_deps web "${recipe%/*}" -DSOURCES="$scratch/sources"
        cp "$recipe" "$stamp"
    fi
    provide_libraries web || die "could not fetch the sources of ${libraries[*]}"
}

# Puppeteer, which drives the browsers, and the linters of JavaScript.
provide_node_packages() {
    local recipe=$root/scripts/lib/browser/package.json stamp=$deps/node/.installed
    if cmp --silent "$recipe" "$stamp"; then
        return
    fi
    provide_npm || die "could not install npm"
    say "fetching Puppeteer, ESLint and TypeScript into .deps"
    mkdir -p "$deps/node"
    cp "$recipe" "$deps/node/package.json"
    quietly npm install --ignore-scripts --prefix "$deps/node" </dev/null ||
        die "could not fetch Puppeteer, ESLint and TypeScript"
    cp "$recipe" "$stamp"
}

provide_web() {
    provide_emscripten
    provide_web_libraries
    provide_npm || die "could not install Node"
}
