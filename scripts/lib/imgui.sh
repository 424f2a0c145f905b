# shellcheck shell=bash disable=SC2154 # common.sh sets root, deps and scratch
# Builds Dear ImGui 1.92 or later, which Debian 12 lacks, into .deps. Needs libraries.sh.

# unpack_from_testing PACKAGE: the suite rolls, so no checksum is pinned here; apt checks the
# archive's signature.
unpack_from_testing() {
    local folder=$scratch/sources/$1
    if [[ ! -d $folder ]]; then
        apt_in_suite deb-src forky "$scratch/tarballs" source --download-only "$1" &&
            mkdir -p "$folder" &&
            tar --extract --file "$scratch/tarballs/$1"_*.orig.tar.*z --directory "$folder" \
                --strip-components 1 --no-same-owner
    fi
}

# provide_from_testing linux|mingw RECIPE PACKAGE NAME: the stamp is a copy of the recipe, as in
# provide_libraries.
provide_from_testing() {
    local recipe=$root/scripts/lib/$2 stamp=$deps/$1/.$2
    if cmp --silent "$recipe/CMakeLists.txt" "$stamp"; then
        return
    fi
    say "building $4 into .deps/$1"
    unpack_from_testing "$3" || die "could not fetch the source of $4"
    install_into_deps "$1" "$recipe" -DSOURCES="$scratch/sources/$3"
    cp "$recipe/CMakeLists.txt" "$stamp"
}

# provide_imgui linux|mingw
provide_imgui() {
    provide_from_testing "$1" imgui imgui "Dear ImGui"
}

# provide_docking linux|mingw: Debian has that branch only inside Furnace, a music program.
provide_docking() {
    provide_from_testing "$1" docking furnace "Dear ImGui's docking branch"
}
