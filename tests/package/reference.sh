#!/usr/bin/env bash
# scripts/lint refuses each kind of public name that has no comment. It runs on a copy of the
# scripts, with one small header and with nothing to install.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

cp -R "$root/scripts" .
ln -s "$root/.deps" .deps # for the formatter
echo 'DisableFormat: true' >.clang-format
echo '#!/bin/sh' >scripts/setup
mkdir -p include/gesso
cat >sound.h <<'END'
/**
 * @file
 * The file.
 */

/** The macro. */
#define GESSO_MACRO 1

enum {
    GESSO_LOOSE = 1 /**< The loose enumerator. */
};

/** The enum. */
typedef enum gesso_kind {
    GESSO_MEMBER = 0 /**< The enumerator. */
} gesso_kind;

/** The structure. */
typedef struct gesso_thing {
    int x, y; /**< The pair. */
    /** The field. */
    int field;
} gesso_thing;

/** The callback. */
typedef void gesso_callback(void);

/** The function, for a gesso_thing.field. */
void gesso_call(void);
END

# refuses_edit TEXT SED-SCRIPT
refuses_edit() {
    sed -E "$2" sound.h >include/gesso/small.h
    refuses "$1" scripts/lint include/gesso/small.h
    says 'failed: doxygen'
}

# refuses_without COMMENT TEXT
refuses_without() {
    refuses_edit "$2" "/^ *\/\*\* $1/d; s| /\*\*< $1.*||"
}

cp sound.h include/gesso/small.h
must scripts/lint include/gesso/small.h
must grep -F 'The pair.' build/reference/html/structgesso__thing.html

refuses_without 'The macro' 'Member GESSO_MACRO (macro definition)'
refuses_without 'The loose enumerator' 'Enumerator GESSO_LOOSE is not documented'
refuses_without 'The enumerator' 'Enumerator GESSO_MEMBER is not documented'
refuses_without 'The enum\.' 'Member gesso_kind (enumeration)'
refuses_without 'The structure' 'Compound gesso_thing is not documented'
refuses_without 'The pair' 'Member y (variable)'
refuses_without 'The field' 'Member field (variable)'
refuses_without 'The callback' 'Member gesso_callback(void) (typedef)'
refuses_without 'The function' 'Member gesso_call(void) (function)'
refuses_edit "unable to resolve reference to 'gesso_thing::gone'" 's/thing\.field/thing.gone/'
# Doxygen looks at nothing in a header that lacks the opening comment.
refuses_edit 'small.h has no @file comment' '1,5d'
