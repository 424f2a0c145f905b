/* The command line. */
#ifndef SHELL_OPTIONS_H
#define SHELL_OPTIONS_H

#include "shell/sample.h"

typedef struct options {
    const sample *sample;
    const char *file;
    const char *out;
    const char *adapter;
    gesso_feature_level feature_level;
    uint32_t width, height;
    uint32_t lose_after; /* frames; 0 for never */
    uint32_t frames;     /* 0: until the window is closed */
    bool sized;          /* --size was given */
    bool no_merge, hardware_only, minimum_caps, stats, debug, probe, list, help;
} options;

/* Reports GESSO_ERROR_ARGUMENT for wrong usage. */
bool options_parse(options *parsed, int count, char **arguments);

void options_print_help(void);

#endif
