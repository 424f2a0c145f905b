#!/bin/sh
# Speaks as a conformance runner does, with one case for each way of going wrong.
cases='a/passes b/fails c/crashes d/hangs e/passes f/skips'
if [ "$1" = --list ]; then
    echo "$cases" | tr ' ' '\n'
    exit
fi
for name in ${cases#*"$2"}; do
    echo "run $name"
    case $name in
    */passes) echo "pass $name" ;;
    */skips) echo "skip $name (no abacus)" ;;
    */fails) printf '    the wrong pixel\nFAIL %s\n' "$name" ;;
    */crashes) kill -s KILL $$ ;;
    */hangs) exec sleep 60 ;;
    esac
done
echo 'a leak at exit'
exit 1
