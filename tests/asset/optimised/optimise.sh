#!/usr/bin/env bash
# Usage: optimise.sh FOLDER MODEL...
#
# Writes three copies of each model into FOLDER, with the gltfpack and gltf-transform on the path,
# and lists them with their originals in FOLDER/list.
set -euo pipefail

folder=$1
mkdir -p "$folder"

# copy NAME COMMAND...: the command's last argument is its output.
copy() {
    local output=$folder/${model##*/}.$1.glb
    "${@:2}" "$output" >"$folder/log" 2>&1 || {
        cat "$folder/log" >&2
        return 1
    }
    printf '%s\n' "$model" "$output"
}

for model in "${@:2}"; do
    options=()
    # glTF Transform would apply the colour profiles that this model exists to see ignored.
    if [[ $model == */TextureEncodingTest.gl* ]]; then
        options=(--prune-solid-textures false --texture-compress false)
    fi
    copy gltfpack gltfpack -cc -i "$model" -o
    copy meshopt gltf-transform optimize "${options[@]}" "$model"
    copy draco gltf-transform optimize --compress draco --texture-compress webp "${options[@]}" \
        "$model"
done >"$folder/list"
