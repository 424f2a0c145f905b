# shellcheck shell=bash disable=SC2154 # common.sh sets deps and scratch
# The verdicts of clang-format and clang-tidy change with their version, so every system uses 14.

has_linters() {
    command -v clang-tidy-14 >/dev/null && command -v clang-format-14 >/dev/null
}

# Needs suites.sh. The two commands in .deps/linters/bin find the libraries that came with them.
provide_linters() {
    local tool
    if has_linters || [[ -d $deps/linters/bin ]]; then
        return
    fi
    say "fetching Debian 12's clang-format and clang-tidy into .deps"
    unpack_packages bookworm "$deps/linters" clang-{format,tidy}-14 libclang-cpp14 libllvm14 \
        libclang-{common,rt}-14-dev || die "could not fetch clang-format and clang-tidy"
    mkdir "$scratch/linters"
    for tool in clang-format-14 clang-tidy-14; do
        cat >"$scratch/linters/$tool" <<'END'
#!/usr/bin/env bash
libraries=("${0%/*}"/../usr/lib/*-linux-*)
LD_LIBRARY_PATH=${libraries[0]} exec "${0%/*}/../usr/bin/${0##*/}" "$@"
END
    done
    chmod +x "$scratch"/linters/*
    mv "$scratch/linters" "$deps/linters/bin"
}
