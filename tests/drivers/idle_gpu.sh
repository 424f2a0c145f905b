#!/usr/bin/env bash
# Usage: scripts/with-idle-gpu CHIP tests/drivers/idle_gpu.sh BIN API [GROUP]...
#
# Runs those groups of the suite, or else every group, the random test and every sample, with the
# programs in the folder BIN. It shows the output only of what fails.
set -euo pipefail

bin=$1 api=$2 groups=("${@:3}")
root=$(dirname -- "$(readlink -f -- "$0")")/../..
all_skipped=77 runs=0 failures=0
picture=$(mktemp -t gesso.XXXXXX.png)
trap 'rm -f "$picture"' EXIT
# A pretended GPU cannot show anything in a window.
unset DISPLAY WAYLAND_DISPLAY

# check PROGRAM [ARGUMENT]...
check() {
    local output status=0
    output=$(timeout 300 "$bin/gesso-$1-$api" "${@:2}" 2>&1) || status=$?
    runs=$((runs + 1))
    if ((status != 0 && status != all_skipped)); then
        grep -v -e '^DRM_IOCTL_GET_CAP: unhandled' -e '^pass ' <<<"$output" || true
        echo "FAIL on $GESSO_IDLE_GPU, with status $status: gesso-$1-$api ${*:2}"
        failures=$((failures + 1))
    fi
}

check_samples() {
    local samples sample files
    samples=$("$bin/gesso-demo-$api" --list | cut -d ' ' -f 1)
    for sample in $samples; do
        files=()
        if [[ $sample == image ]]; then
            files=("$root/docs/images/level.png")
        fi
        check demo "$sample" "${files[@]}" --debug --frames 3 --size 320x180 --out "$picture"
    done
}

# If the driver did not start, Mesa would fall back on software, and all would pass.
check demo --probe --adapter "$([[ $GESSO_IDLE_GPU == nv* ]] && echo NV || echo AMD)"
if ((${#groups[@]} == 0)); then
    mapfile -t groups < <("$bin/gesso-conformance-$api" --list | cut -d / -f 1 | uniq)
    check random --count 40
    check_samples
fi
# The pretended GPU never gets back the memory of a device, so each group has its own process.
for group in "${groups[@]}"; do
    check conformance "$group"
done
echo "$api on $GESSO_IDLE_GPU: $failures of $runs runs failed"
((failures == 0))
