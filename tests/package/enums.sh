#!/usr/bin/env bash
# Each public enumerator has its value written out, and one that was released keeps it.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

# check_enums INCLUDE-FOLDER: reads clang's syntax tree, in which a written value is a child.
check_enums() {
    printf '#include "%s"\n' "$1"/gesso/*.h |
        clang -x c -std=c11 -I "$1" -fsyntax-only -fno-color-diagnostics -Xclang -ast-dump - |
        awk -f "$root/tests/package/enums.awk" "$root/tests/package/released_enums.txt" -
}

# refuses_edit TEXT SED-SCRIPT: the check says TEXT once sampler.h has been edited so.
refuses_edit() {
    sed "$2" "$root/include/gesso/sampler.h" >include/gesso/sampler.h
    refuses "$1" check_enums include
}

must check_enums "$root/include"

cp -R "$root/include" .
refuses_edit 'GESSO_WRAP_CLAMP has no written value' 's/WRAP_CLAMP = 1/WRAP_CLAMP/'
refuses_edit 'GESSO_WRAP_CLAMP is 2, but was released as 1' 's/WRAP_CLAMP = 1/WRAP_CLAMP = 2/'
refuses_edit 'GESSO_WRAP_CLAMP was released, and is gone' '/WRAP_CLAMP = 1/d'
refuses_edit 'GESSO_WRAP_COUNT is 4, but should be 5' 's/GESSO_WRAP_COUNT = 4/GESSO_NEW = 4, &/'

sed 's/GESSO_WRAP_COUNT = 4/GESSO_NEW = 4, GESSO_WRAP_COUNT = 5/' "$root/include/gesso/sampler.h" \
    >include/gesso/sampler.h
must check_enums include
