# shellcheck shell=bash disable=SC2154 # common.sh sets root, deps and scratch
# Builds Dear ImGui 1.92 or later, which Debian 12 lacks, into .deps. Needs libraries.sh.

# The suite rolls, so no checksum is pinned here; apt checks the archive's signature.
unpack_imgui() {
    local folder=$scratch/sources/imgui
    if [[ ! -d $folder ]]; then
        apt_in_suite deb-src forky "$scratch/tarballs" source --download-only imgui &&
            mkdir -p "$folder" &&
            tar --extract --file "$scratch"/tarballs/imgui_*.orig.tar.*z --directory "$folder" \
                --strip-components 1 --no-same-owner
    fi
}

# provide_imgui linux|mingw: the stamp is a copy of the recipe, as in provide_libraries.
provide_imgui() {
    local recipe=$root/scripts/lib/imgui stamp=$deps/$1/.imgui
    if cmp --silent "$recipe/CMakeLists.txt" "$stamp"; then
        return
    fi
    say "building Dear ImGui into .deps/$1"
    unpack_imgui || die "could not fetch Dear ImGui's source"
    install_into_deps "$1" "$recipe" -DSOURCES="$scratch/sources/imgui"
    cp "$recipe/CMakeLists.txt" "$stamp"
}
