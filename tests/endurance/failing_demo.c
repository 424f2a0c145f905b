/*
 * Linked into the demo, this has one allocation go wrong: GESSO_FAULT is "host N" or "device N".
 * The exit status then tells what came of it.
 */
#include "harness/ledger.h"

#include <gesso/gesso.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_LEAKED = 10, EXIT_NEVER_STRUCK = 11 };

static void judge(void) {
    if (ledger_blocks() > 0) {
        fprintf(stderr, "%zu blocks were never freed\n", ledger_blocks());
        _Exit(EXIT_LEAKED);
    }
    if (!ledger_struck()) {
        _Exit(EXIT_NEVER_STRUCK);
    }
}

GESSO_BEFORE_MAIN(plan_fault) {
    const char *fault = getenv("GESSO_FAULT");
    const char *number = fault ? strchr(fault, ' ') : NULL;
    if (!number || !ledger_open() || atexit(judge) != 0) {
        abort();
    }
    ledger_plan(fault[0] == 'h' ? FAULT_HOST : FAULT_DEVICE, strtoul(number, NULL, 10));
}
