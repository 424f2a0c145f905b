#!/usr/bin/env bash
# Follows docs/tutorial.md from its first numbered step, in a home that has this build installed.
# Code goes into the file that the line before it names, commands are run, and the text is what they
# last printed. Each picture in the page must be what its step draws.
# Given a build for the web as well, it installs that too, and goes on to the browser.
web=${2:+$(realpath "$2")}
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

page=$root/docs/tutorial.md
export HOME=$scratch/home CFLAGS='-Wall -Werror'
mkdir blocks "$HOME"
install_and_move "$build" "$HOME/.local"
awk -v into="$scratch/blocks" -f "$root/tests/docs/extract.awk" "$page" >index

# shellcheck disable=SC2016 # these are Markdown's backquotes
names_a_file='`([^`]+)`:$'
if [[ -n $web ]]; then
    install_and_move "$web" "$HOME/.local/web"
    export toolchain=$root/cmake/emscripten.cmake
fi
while IFS=$'\t' read -ru 3 block _ line heading before; do
    if [[ $heading != '## '[0-9]* && ! (-n $web && $before == 'Then build the viewer'*) ]]; then
        continue
    elif [[ $block == *.sh ]]; then
        # shellcheck disable=SC2016 # the inner shell expands these
        must bash -ec 'source "$0"; pwd >"$1"' "$block" "$scratch/folder"
        ! grep -E '^gesso|GESSO_ERROR' "$scratch/log" || fail "tutorial.md:$line: Gesso complained"
        cd "$(<"$scratch/folder")"
    elif [[ $block == *.text ]]; then
        says "$(<"$block")"
    elif [[ ! $before =~ $names_a_file ]]; then
        fail "tutorial.md:$line: the line before the code names no file"
    elif [[ $before == *'to the end of'* ]]; then
        cat "$block" >>"${BASH_REMATCH[1]}"
    else
        cp "$block" "${BASH_REMATCH[1]}"
    fi
done 3<index

pictures=$(sed -n 's|.*(images/tutorial-\(.*\)\.png)|\1|p' "$page")
[[ -n $pictures ]] || fail "the tutorial has no pictures"
for picture in $pictures; do
    is_picture "$picture.png" "tutorial-$picture"
done
for backend in "${backends[@]}"; do
    must "build/viewer-$backend" --out "$backend.png"
    is_picture "$backend.png" "tutorial-$picture"
done
if [[ -n $web ]]; then
    must node "$root/scripts/lib/browser/run.js" chromium web/viewer-webgpu.html --out web.png
    is_picture web.png "tutorial-$picture"
fi
