# shellcheck shell=bash
# The Debian packages that each job needs, and their installation.

# packages_for JOB...
packages_for() {
    local job
    # The shader compiler is C, but links libraries that need the C++ runtime.
    echo ca-certificates git gcc g++ libc6-dev cmake ninja-build pkg-config xz-utils zlib1g-dev
    echo libshaderc-dev libspirv-cross-c-shared-dev libglfw3-dev libstb-dev libcglm-dev
    echo libx{11,cursor,i,inerama,randr,kbcommon}-dev libxcb1-dev libx11-xcb1 libwayland-dev
    echo libdecor-0-plugin-1-cairo # draws title bars on Wayland
    echo libspng-dev libzstd-dev libdeflate-dev libjpeg-dev
    echo libwebp-dev libdraco-dev libfreetype-dev
    for job in "$@"; do
        case $job in
        gl | gles) echo python3-glad libegl-dev libegl-mesa0 libgl1-mesa-dri ;;
        vulkan) echo libvulkan-dev libvulkan-volk-dev mesa-vulkan-drivers ;;
        webgpu) echo libvulkan1 mesa-vulkan-drivers ;;
        d3d11)
            echo g{cc,++}-mingw-w64-x86-64 libz-mingw-w64-dev nasm wine wine64 xvfb xauth
            echo libgl1 libglx-mesa0 libgl1-mesa-dri
            echo libvulkan-dev libvulkan-volk-dev mesa-vulkan-drivers
            ;;
        # For the libraries that the newer Mesa shares with the older.
        new-mesa | idle-gpu) echo libegl1 libegl-mesa0 libgl1-mesa-dri mesa-vulkan-drivers ;;
        wayland) echo grim ;;
        archives) echo spirv-cross ;; # its static libraries
        msvc | macos) echo clang clang-tools lld llvm ;;
        arm64) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
        web) echo python3 ;;
        chromium) echo chromium ;;
        firefox) echo firefox-esr mesa-vulkan-drivers ;;
        sdl) echo libsdl2-dev ;;
        bench) echo glslang-tools ;;
        fuzz) echo clang libclang-rt-dev ;;
        lint) echo clang-format clang-tidy doxygen libclang-rt-dev shellcheck python3-{flake8,mypy} ;;
        test)
            echo libcriterion-dev libpng-dev libimgui-dev libx11-xcb-dev xdotool
            echo vulkan-validationlayers spirv-tools glslang-tools xvfb xauth
            echo clang llvm bsdutils make file dpkg-dev locales
            ;;
        esac
    done
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# missing_packages JOB...: prints one a line.
missing_packages() {
    local wanted
    mapfile -t wanted < <(packages_for "$@" | tr ' ' '\n' | sort -u)
    comm -23 <(printf '%s\n' "${wanted[@]}") <(
        dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "${wanted[@]}" \
            2>/dev/null | sed -n 's/^installed //p' | sort -u
    )
}

# Asks for sudo's password now, if one is needed, while the prompt can be seen.
can_be_root() {
    ((EUID == 0)) || { command -v sudo >/dev/null && { sudo -n true 2>/dev/null || sudo -v; }; }
}

as_root() {
    if ((EUID == 0)); then
        env DEBIAN_FRONTEND=noninteractive "$@"
    else
        sudo env DEBIAN_FRONTEND=noninteractive "$@"
    fi
}

install_with_apt() {
    # dpkg leaves its journal here when it is interrupted, and apt then refuses to work.
    if compgen -G '/var/lib/dpkg/updates/[0-9]*' >/dev/null; then
        as_root dpkg --configure --pending
    fi
    # One unreachable source, perhaps an unrelated one, need not stop the installation.
    as_root apt-get update || true
    as_root apt-get install --yes --no-install-recommends --no-remove \
        -o DPkg::Lock::Timeout=300 "$@"
}

# install_packages JOB...
install_packages() {
    local missing
    if ! has_apt; then
        say "no apt here, so going on with what is installed. On Debian this needs:" \
            "$(packages_for "$@" | xargs)"
        return
    fi
    mapfile -t missing < <(missing_packages "$@")
    if ((${#missing[@]} == 0)); then
        return
    fi
    can_be_root || die "cannot install packages without root or sudo." \
        "As root, run: apt-get update && apt-get install ${missing[*]}"
    say "installing ${missing[*]}"
    quietly install_with_apt "${missing[@]}" </dev/null ||
        die "apt could not install ${missing[*]}"
}
