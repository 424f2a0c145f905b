#include "shell/options.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WRONG_USAGE(...) gesso_report(GESSO_ERROR_ARGUMENT, "", __VA_ARGS__)

void options_print_help(void) {
    printf("Usage: gesso-demo-%s [SAMPLE [FILE]] [OPTION]...\n"
           "Shows a sample in a window; the default is %s.\n\n"
           "  --size WxH      the size in pixels (default 1280x720)\n"
           "  --frames N      stop after N frames (default with --out: 1)\n"
           "  --out FILE.png  open no window, step time by 1/60 s, and write the last frame\n"
           "  --stats         print the last frame's statistics\n"
           "  --no-merge      give the API one draw for each gesso_draw\n"
           "  --adapter NAME  use the adapter with NAME in its name\n"
           "  --debug         turn on the API's own validation; any message fails the run\n"
           "  --list          list the samples\n"
           "  --help          print this\n\n"
           "Drag or use the arrow keys to orbit, and the wheel to zoom. Space pauses, V switches\n"
           "vsync, and Escape quits.\n",
           gesso_backend(), SAMPLES[0]->name);
}

/* Reads a whole number from 1 up that ends at `stop`. Returns that place, or NULL. */
static const char *read_count(const char *text, char stop, uint32_t *count) {
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end != stop || value == 0 || value > UINT32_MAX) {
        return NULL;
    }
    *count = (uint32_t)value;
    return end;
}

static bool read_numbers(options *parsed, const char *size, const char *frames) {
    if (size) {
        const char *cross = read_count(size, 'x', &parsed->width);
        if (!cross || !read_count(cross + 1, '\0', &parsed->height)) {
            return WRONG_USAGE("--size is '%s'; it takes pixels, as in 1280x720", size);
        }
        parsed->sized = true;
    }
    if (frames && !read_count(frames, '\0', &parsed->frames)) {
        return WRONG_USAGE("--frames is '%s'; it takes a whole number from 1 to %lu", frames,
                           (unsigned long)UINT32_MAX);
    }
    return true;
}

static bool read_operand(options *parsed, const char *word) {
    if (!parsed->sample) {
        for (const sample *const *each = SAMPLES; *each; each++) {
            if (strcmp((*each)->name, word) == 0) {
                parsed->sample = *each;
                return true;
            }
        }
        return WRONG_USAGE("there is no sample '%s'; --list names them", word);
    }
    if (!parsed->sample->takes_file || parsed->file) {
        return WRONG_USAGE("'%s' is one argument too many for %s", word, parsed->sample->name);
    }
    parsed->file = word;
    return true;
}

/* An option either sets a flag or takes the next argument. */
typedef struct option {
    const char *name;
    bool *flag;
    const char **value;
} option;

static bool read_option(const option *known, char **arguments, int *at) {
    const char *word = arguments[*at];
    while (known->name && strcmp(known->name, word) != 0) {
        known++;
    }
    if (known->flag) {
        *known->flag = true;
        return true;
    }
    if (!known->value) {
        return WRONG_USAGE("there is no option '%s'; --help names them", word);
    }
    const char *value = arguments[++*at];
    if (!value || !value[0] || strncmp(value, "--", 2) == 0) {
        return WRONG_USAGE("%s needs a value", word);
    }
    *known->value = value;
    return true;
}

bool options_parse(options *parsed, int count, char **arguments) {
    *parsed = (options){.width = 1280, .height = 720};
    const char *size = NULL;
    const char *frames = NULL;
    const option known[] = {
        {"--size", .value = &size},          {"--frames", .value = &frames},
        {"--out", .value = &parsed->out},    {"--adapter", .value = &parsed->adapter},
        {"--stats", .flag = &parsed->stats}, {"--no-merge", .flag = &parsed->no_merge},
        {"--debug", .flag = &parsed->debug}, {"--list", .flag = &parsed->list},
        {"--help", .flag = &parsed->help},   {0},
    };
    for (int at = 1; at < count; at++) {
        bool is_option = arguments[at][0] == '-';
        if (is_option ? !read_option(known, arguments, &at)
                      : !read_operand(parsed, arguments[at])) {
            return false;
        }
    }

    if ((parsed->list || parsed->help) && count > 2) {
        return WRONG_USAGE("%s stands alone", parsed->help ? "--help" : "--list");
    }
    parsed->sample = parsed->sample ? parsed->sample : SAMPLES[0];
    if (parsed->sample->takes_file && !parsed->file) {
        return WRONG_USAGE("%s needs a FILE", parsed->sample->name);
    }
    return read_numbers(parsed, size, frames);
}
