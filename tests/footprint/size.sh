#!/bin/sh
# usage: size.sh TRIANGLE-PROGRAM EMPTY-PROGRAM, both stripped
set -eu
limit=$((350 * 1024))
added=$(($(wc -c <"$1") - $(wc -c <"$2")))
echo "Gesso and one shader add $added bytes; the limit is $limit"
[ "$added" -le "$limit" ]
