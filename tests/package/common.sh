# shellcheck shell=bash
# Starts a test in an empty folder whose name has a space. Its first argument is a finished build.
set -euo pipefail

build=$(cd "$1" && pwd)
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d -t 'gesso test.XXXXXX')
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export CMAKE_GENERATOR=Ninja
# shellcheck disable=SC2034 # for the scripts that read this one
IFS=';' read -ra backends < <(sed -n 's/^GESSO_BACKENDS_FOUND:INTERNAL=//p' "$build/CMakeCache.txt")

fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# Shows the command's output only if it fails. It is kept in the file `log` either way.
must() {
    "$@" >"$scratch/log" 2>&1 || fail "$* failed:"$'\n'"$(<"$scratch/log")"
}

# says TEXT: the last command's output has it, however CMake has broken the lines.
says() {
    [[ $(tr -s ' \n' ' ' <"$scratch/log") == *"$1"* ]] || fail "'$1' is not in: $(<"$scratch/log")"
}

# refuses TEXT COMMAND...
refuses() {
    ! "${@:2}" >"$scratch/log" 2>&1 || fail "${*:2} succeeded"
    says "$1"
}

# make_project SOURCE BUILD [CMAKE-OPTION]...
make_project() {
    must cmake -S "$1" -B "$2" "${@:3}"
    must cmake --build "$2"
}

# install_and_move BUILD PREFIX
install_and_move() {
    must cmake --install "$1" --prefix "$scratch/first place"
    mv "$scratch/first place" "$2"
    ! grep -rlF -e "$root" -e "$1" -e .deps/ -e 'first place' "$2" ||
        fail "those files name a folder of this machine"
}

# is_picture FILE NAME: it matches docs/images/NAME.png.
is_picture() {
    must "$build/bin/gesso-same-picture" "$1" "$root/docs/images/$2.png"
}

# draws_the_cube COMMAND...
draws_the_cube() {
    rm -f 'the cube.png'
    must "$@" --out 'the cube.png'
    [[ ! -s $scratch/log ]] || fail "$* said: $(<"$scratch/log")"
    is_picture 'the cube.png' hello
}

# ask_pkg_config PREFIX ARGUMENT...: its answer has spaces escaped, which xargs undoes.
ask_pkg_config() {
    PKG_CONFIG_PATH=$(dirname "$1"/lib*/pkgconfig/gesso-image.pc) pkg-config "${@:2}"
}

# link_by_pkg_config PREFIX BACKEND COMPILER...: builds hello, whose shader is compiled already.
link_by_pkg_config() {
    ask_pkg_config "$1" --cflags --libs gesso-window gesso-image "gesso-$2" >words
    must xargs -a words "${@:3}" -I . "$root/samples/hello/main.c" cube.glsl.c
}

# has_only_names PATTERN NAMES: NAMES has one a line, and is not empty.
has_only_names() {
    ! grep -Ev "$1" <<<"$2" || fail "those symbols do not match $1"
}

# Only our prefixes may be global in a static library. A dot starts one of the compiler's names.
check_static_symbols() {
    has_only_names '^(gesso_|gso_|\.refptr\.|__emutls_v\.gso_)' \
        "$("$1" --extern-only --defined-only --just-symbols "${@:2}" | grep -Ev '(^|:)$')"
}

# make_repository FOLDER: the checkout as it is now, without what git ignores.
make_repository() {
    must git init "$1"
    must git -C "$root" --git-dir "$scratch/$1/.git" --work-tree . add --all
    must git -C "$1" -c user.name=test -c user.email=test@invalid -c commit.gpgsign=false \
        commit --message Gesso
}

# run_consumer BUILD [RUNNER]: the programs of tests/package/consumer.
run_consumer() {
    local program count=0
    for program in "$1"/{cpp,neighbours}-*; do
        must "${@:2}" "$program" "$1/plugins" "$root/docs/knot.glb"
        count=$((count + 1))
    done
    ((count >= 2)) || fail "there are no programs in $1"
}
