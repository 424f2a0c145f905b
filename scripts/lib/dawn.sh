# shellcheck shell=bash disable=SC2154 # common.sh sets deps
# Tint, which makes WGSL, and Dawn, which is Chromium's WebGPU. Needs suites.sh.

# Writes a program of .deps/dawn/bin, which runs its arguments on the C library that came with Dawn.
# It finds the folder by its own path, so that the checkout can move.
write_dawn_runner() {
    local loaders=("$deps"/dawn/usr/lib/*/ld-linux*.so.*)
    local loader=${loaders[0]#"$deps/dawn/"}
    cat >"$deps/dawn/bin/$1" <<END
#!/bin/sh
dawn=\${0%/*}/..
exec "\$dawn/$loader" --library-path "\$dawn/${loader%/*}\${LD_LIBRARY_PATH:+:\$LD_LIBRARY_PATH}" ${2-} "\$@"
END
    chmod +x "$deps/dawn/bin/$1"
}

# Only Debian's testing suite has them.
provide_dawn() {
    if [[ ! -x $deps/dawn/bin/tint ]]; then
        say "fetching Tint and Dawn into .deps"
        unpack_with_dependencies forky "$deps/dawn" dawn-tools libwebgpu-dawn0 libwebgpu-dawn-dev ||
            die "could not fetch Tint and Dawn"
        mkdir "$deps/dawn/bin"
        # shellcheck disable=SC2016 # the runner expands it
        write_dawn_runner tint '"$dawn/usr/bin/tint"'
    fi
}
