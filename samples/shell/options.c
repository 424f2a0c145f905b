#include "shell/options.h"

#include "shell/catalogue.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WRONG_USAGE(...) gesso_report(GESSO_ERROR_ARGUMENT, "", __VA_ARGS__)

enum { HELP_COLUMN = 22 };

static const char DEFAULT_SAMPLE[] = "crowd";

static options given = {.width = 1280, .height = 720};
static const char *given_size, *given_level;

static const sample_option SHARED[] = {
    {"--size", "WxH", "the size in pixels (default 1280x720)", .text = &given_size},
    {"--frames", "N", "stop after N frames (default with --out: 1)", .number = &given.frames,
     .least = 1},
    {"--out", "FILE.png", "open no window, step time by 1/60 s, and write the last frame",
     .text = &given.out},
    {"--stats", .help = "print the last frame's statistics", .flag = &given.stats},
    {"--no-merge", .help = "give the API one draw for each gesso_draw", .flag = &given.no_merge},
    {"--adapter", "NAME", "use the adapter with NAME in its name", .text = &given.adapter},
    {"--feature-level", "L", "on Direct3D, use at most level L: 10_0, 10_1, 11_0 or 11_1",
     .text = &given_level},
    {"--hardware-only", .help = "refuse a software adapter", .flag = &given.hardware_only},
    {"--minimum-caps", .help = "use only what the API guarantees", .flag = &given.minimum_caps},
    {"--debug", .help = "turn on the API's own validation; any message fails the run",
     .flag = &given.debug},
    {"--probe", .help = "draw nothing; the status is 0 if the API works here",
     .flag = &given.probe},
    {"--lose-device", "N", "lose the device after N frames, and recover",
     .number = &given.lose_after, .least = 1},
    {"--list", .help = "list the samples", .flag = &given.list},
    {"--help", .help = "print this", .flag = &given.help},
};

enum { SHARED_COUNT = sizeof SHARED / sizeof SHARED[0] };

static void print_options(const sample_option *list, size_t count) {
    for (const sample_option *each = list; each < list + count && each->name; each++) {
        int width = printf("  %s %s", each->name, each->value ? each->value : "");
        printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", each->help);
    }
}

void options_print_help(void) {
    printf("Usage: gesso-demo-%s [SAMPLE [FILE]] [OPTION]...\n"
           "Shows a sample in a window; the default is %s.\n\n",
           gesso_backend(), DEFAULT_SAMPLE);
    print_options(SHARED, SHARED_COUNT);
    for (size_t i = 0; catalogue_at(i); i++) {
        const sample *each = catalogue_at(i);
        if (each->options[0].name) {
            const char *file = each->takes_file ? " FILE" : "";
            printf("\nFor %s%s:\n", each->name, each->optional_file ? " [FILE]" : file);
            print_options(each->options, SAMPLE_MAX_OPTIONS);
        }
    }
    printf(
        "\nDrag or use the arrow keys to orbit, and the wheel to zoom. Space pauses, V switches\n"
        "vsync, and Escape quits.\n");
}

static const sample_option *find_in(const sample_option *list, size_t count, const char *word) {
    for (const sample_option *each = list; each < list + count && each->name; each++) {
        if (strcmp(each->name, word) == 0) {
            return each;
        }
    }
    return NULL;
}

/* An option of the shell's, or else of `preferred`, or else of any sample, which is `*owner`. */
static const sample_option *find_option(const char *word, const sample *preferred,
                                        const sample **owner) {
    const sample_option *found = find_in(SHARED, SHARED_COUNT, word);
    *owner = preferred;
    if (!found && preferred) {
        found = find_in(preferred->options, SAMPLE_MAX_OPTIONS, word);
    }
    for (size_t i = 0; !found && catalogue_at(i); i++) {
        *owner = catalogue_at(i);
        found = find_in((*owner)->options, SAMPLE_MAX_OPTIONS, word);
    }
    return found;
}

/* Reads a whole number that ends at `stop`. Returns that place, or NULL. */
static const char *read_number(const char *text, char stop, uint32_t least, uint32_t *number) {
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end != stop || value < least || value > UINT32_MAX) {
        return NULL;
    }
    *number = (uint32_t)value;
    return end;
}

static bool read_value(const sample_option *option, const char *value) {
    if (option->text) {
        *option->text = value;
        return true;
    }
    uint32_t most = option->most ? option->most : UINT32_MAX;
    if (!read_number(value, '\0', option->least, option->number) || *option->number > most) {
        return WRONG_USAGE("%s is '%s'; it takes a whole number from %" PRIu32 " to %" PRIu32,
                           option->name, value, option->least, most);
    }
    return true;
}

static bool read_size(void) {
    const char *cross = read_number(given_size, 'x', 1, &given.width);
    if (!cross || !read_number(cross + 1, '\0', 1, &given.height)) {
        return WRONG_USAGE("--size is '%s'; it takes pixels, as in 1280x720", given_size);
    }
    given.sized = true;
    return true;
}

static bool read_level(void) {
    static const char *const names[GESSO_FEATURE_LEVEL_COUNT] = {
        [GESSO_FEATURE_LEVEL_10_0] = "10_0",
        [GESSO_FEATURE_LEVEL_10_1] = "10_1",
        [GESSO_FEATURE_LEVEL_11_0] = "11_0",
        [GESSO_FEATURE_LEVEL_11_1] = "11_1"};
    for (size_t level = GESSO_FEATURE_LEVEL_10_0; level < GESSO_FEATURE_LEVEL_COUNT; level++) {
        if (strcmp(given_level, names[level]) == 0) {
            given.feature_level = (gesso_feature_level)level;
            return true;
        }
    }
    return WRONG_USAGE("--feature-level is '%s'; it takes 10_0, 10_1, 11_0 or 11_1", given_level);
}

static bool read_operand(const char *word) {
    if (!given.sample) {
        given.sample = catalogue_find(word);
        return given.sample || WRONG_USAGE("there is no sample '%s'; --list names them", word);
    }
    if (!(given.sample->takes_file || given.sample->optional_file) || given.file) {
        return WRONG_USAGE("'%s' is one argument too many for %s", word, given.sample->name);
    }
    given.file = word;
    return true;
}

/* The sample decides what its options mean, and may be named after them, so this comes first. */
static bool read_operands(char **words) {
    for (; *words; words++) {
        if (**words != '-') {
            if (!read_operand(*words)) {
                return false;
            }
            continue;
        }
        const sample *owner = NULL;
        const sample_option *option = find_option(*words, given.sample, &owner);
        if (!option) {
            return WRONG_USAGE("there is no option '%s'; --help names them", *words);
        }
        if (!option->flag && (!*++words || !**words || strncmp(*words, "--", 2) == 0)) {
            return WRONG_USAGE("%s needs a value", option->name);
        }
    }
    given.sample = given.sample ? given.sample : catalogue_find(DEFAULT_SAMPLE);
    return true;
}

static bool read_options(char **words) {
    for (; *words; words++) {
        const sample *owner = NULL;
        const sample_option *option = find_option(*words, given.sample, &owner);
        if (!option) {
            continue;
        }
        if (owner != given.sample) {
            return WRONG_USAGE("%s is an option of %s, not of %s", option->name, owner->name,
                               given.sample->name);
        }
        if (option->flag) {
            *option->flag = true;
        } else if (!*++words || !read_value(option, *words)) {
            return false;
        }
    }
    return (!given_size || read_size()) && (!given_level || read_level());
}

bool options_parse(options *parsed, int count, char **arguments) {
    char **words = arguments + (count > 0);
    if (!read_operands(words) || !read_options(words)) {
        return false;
    }
    if ((given.list || given.help) && count > 2) {
        return WRONG_USAGE("%s stands alone", given.help ? "--help" : "--list");
    }
    if (given.sample->takes_file && !given.file) {
        return WRONG_USAGE("%s needs a FILE", given.sample->name);
    }
    *parsed = given;
    return !given.sample->check || given.sample->check();
}
