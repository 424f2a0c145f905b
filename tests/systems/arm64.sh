#!/usr/bin/env bash
# Usage: arm64.sh BUILD [CASE]...
# Runs cases on Vulkan for arm64, under qemu. There char is unsigned, a multiply and an add are
# fused, and a float that is out of an integer's range converts to another value.
# shellcheck source=tests/systems/common.sh
source "$(dirname "$0")/common.sh"

folder=$root/build/arm64
export GESSO_ARM64_ROOT=$folder/root
mkdir -p "$GESSO_ARM64_ROOT/include"
cp -RLu /usr/include/{vulkan,vk_video,volk.h,volk.c} "$GESSO_ARM64_ROOT/include"
configure_for arm64 "$folder/build" -DGESSO_BACKENDS=vulkan -DGESSO_TESTS=ON \
    -DGESSO_{CANVAS,SAMPLES}=OFF
must cmake --build "$folder/build" --target gesso-conformance-vulkan

# Debian 13's loader is named, since its package has no /lib.
libraries=$deps/arm64/usr/lib/aarch64-linux-gnu
sed "s|\"[^\"]*libvulkan_lvp.so\"|\"$libraries/libvulkan_lvp.so\"|" \
    "$deps"/arm64/usr/share/vulkan/icd.d/lvp_icd*.json >lavapipe.json
shift
if (($# == 0)); then
    # The driver compiles shaders slowly under qemu, so these are cases that have few.
    set -- 'draw_data/smaller*' formats/depth_and_stencil handles merging
fi
export VK_DRIVER_FILES=$scratch/lavapipe.json XDG_DATA_DIRS=$deps/arm64/usr/share
passes qemu-aarch64 "$libraries/ld-linux-aarch64.so.1" --library-path "$libraries" \
    "$folder/build/bin/gesso-conformance-vulkan" "$@"
