/**
 * @file
 * What a loader says about a file that it has read, but not quite as the file was written.
 *
 * A warning is not an error. The call succeeds, nothing goes to the error handler, and the warnings
 * come with what was loaded, in a gesso_image or a gesso_model_data.
 */
#ifndef GESSO_WARNING_H
#define GESSO_WARNING_H

#include <gesso/base.h>

/** What a loader did about a part of a file. */
typedef enum gesso_warning_kind {
    /** It broke the format's rules, but its meaning was plain. */
    GESSO_WARNING_REPAIRED = 0,
    /** It was left out, so something may be missing from the picture. */
    GESSO_WARNING_IGNORED = 1,
    /** It is drawn in a simpler way than the file asks for. */
    GESSO_WARNING_APPROXIMATED = 2
} gesso_warning_kind;

/** One warning. Neither string is ever NULL, and both last as long as what was loaded. */
typedef struct gesso_warning {
    /** What the loader did. */
    gesso_warning_kind kind;
    /** One line of UTF-8 that gives the place in the file, the cause and what was done. */
    const char *message;
    /** The name of the glTF extension that it is about. Otherwise it is empty. */
    const char *extension;
    /** How many places in the file have the same cause. `message` gives the first. */
    uint32_t count;
} gesso_warning;

#endif
