#include "shell/progress.h"

#include <stdio.h>

enum { NO_BAR = -1 };

static const char FULL_BAR[] = "########################################";
static int percent_shown = NO_BAR;

void progress_show(uint64_t done, uint64_t total) {
    int width = sizeof FULL_BAR - 1;
    int percent = (int)(100 * done / total);
    if (percent != percent_shown && stderr_is_terminal()) {
        fprintf(stderr, "\r[%-*.*s] %3d%%", width, width * percent / 100, FULL_BAR, percent);
        percent_shown = percent;
    }
}

void progress_end(void) {
    if (percent_shown != NO_BAR) {
        fputc('\n', stderr);
        percent_shown = NO_BAR;
    }
}
