# shellcheck shell=bash disable=SC2154 # common.sh sets scratch
# Fetches from other Debian suites without changing the system: apt gets a private source list and
# state, and still checks every signature.

# Prints the Debian mirror that this machine uses.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands this, not the shell
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# Sets `mirror`. Container images come without the package lists that name it.
find_mirror() {
    if ! has_apt; then
        say "this comes from Debian's archive through apt, which this system lacks"
        return 1
    fi
    mirror=${GESSO_DEBIAN_MIRROR:-$(debian_mirror)}
    if [[ -z $mirror ]] && can_be_root; then
        quietly as_root apt-get update || true
        mirror=$(debian_mirror)
    fi
    if [[ -z $mirror ]]; then
        say "apt knows no Debian mirror: run apt-get update, or set GESSO_DEBIAN_MIRROR to one"
        return 1
    fi
}

# apt_in_suite deb|deb-src SUITE FOLDER APT-ARGUMENT...: downloads into FOLDER, for `architecture`
# or else this machine's.
apt_in_suite() {
    local state=$scratch/apt-$1-$2-${architecture-}
    find_mirror || return
    mkdir -p "$state"/{parts,lists/partial,cache} "$3"
    touch "$state/status"
    echo "$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $2 main" \
        >"$state/sources.list"
    local options=(
        -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/parts"
        -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status"
        -o "Dir::Cache=$state/cache" -o APT::Sandbox::User=root -o APT::Default-Release=
        -o Acquire::Languages=none -o Acquire::Retries=3
    )
    if [[ -n ${architecture-} ]]; then
        options+=(-o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture")
    fi
    quietly apt-get "${options[@]}" --error-on=any update &&
        quietly env --chdir="$3" apt-get "${options[@]}" "${@:4}"
}

# unpack_all DOWNLOADS FOLDER: FOLDER appears only once it is whole.
unpack_all() {
    local package
    rm -rf "$2" "$2.partial"
    for package in "$1"/*.deb; do
        dpkg-deb --extract "$package" "$2.partial" || return
    done
    mv "$2.partial" "$2"
}

# unpack_packages SUITE FOLDER PACKAGE...
unpack_packages() {
    local downloads=$scratch/packages-${2##*/}
    apt_in_suite deb "$1" "$downloads" download "${@:3}" && unpack_all "$downloads" "$2"
}

# As unpack_packages, with all that they depend on, down to the C library.
unpack_with_dependencies() {
    local downloads=$scratch/packages-${2##*/}
    mkdir -p "$downloads/partial"
    apt_in_suite deb "$1" "$downloads" -o "Dir::Cache::Archives=$downloads" install --download-only \
        --yes --no-install-recommends "${@:3}" && unpack_all "$downloads" "$2"
}
