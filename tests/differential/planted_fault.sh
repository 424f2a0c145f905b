#!/usr/bin/env bash
# Usage: planted_fault.sh GESSO-DIFFERENTIAL GESSO-SHADERC RUNNER
#
# Gives the differential test a compiler whose square roots are too large by one part in 10,000.
# The test must notice, and shrink the shader to little more than the square root.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cat >"$scratch/faulty-shaderc" <<'END'
#!/bin/sh
sed -i -e 's/\bsqrt(/faulty_root(/g' -e '1i #define faulty_root(x) (sqrt(x) * 1.0001)' "$1"
exec "$TRUE_SHADERC" "$@"
END
chmod +x "$scratch/faulty-shaderc"

for ((seed = 0; seed < 500; seed++)); do
    shader=$("$1" --plain --seed "$seed" --print)
    # Only a shader that passes with the true compiler can show the planted fault.
    if grep -qw sqrt <<<"$shader" && "$1" --plain --seed "$seed" --no-shrink "$3" >/dev/null &&
        ! TRUE_SHADERC=$2 "$1" --plain --seed "$seed" --shaderc "$scratch/faulty-shaderc" "$3" \
            >"$scratch/report"; then
        cat "$scratch/report"
        sed -n '/^\/\/ Seed .* shrunk.*: wanted /,$p' "$scratch/report" >"$scratch/shrunk"
        grep -qw sqrt "$scratch/shrunk" && (($(wc -l <"$scratch/shrunk") <= 40))
        exit
    fi
done
echo "no seed found the fault" >&2
exit 1
