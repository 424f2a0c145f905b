/**
 * @file
 * Gesso's version. Before 1.0, each minor version can change the API and the ABI.
 */
#ifndef GESSO_VERSION_H
#define GESSO_VERSION_H

#include <gesso/base.h>

/** The first number of these headers' version. The build takes all three numbers from here. */
#define GESSO_VERSION_MAJOR 0

/** The second number of the version. */
#define GESSO_VERSION_MINOR 1

/** The third number of the version. */
#define GESSO_VERSION_PATCH 0

/** The version of these headers as a string literal, such as "0.1.0". */
#define GESSO_VERSION \
    GESSO_JOIN_VERSION(GESSO_VERSION_MAJOR, GESSO_VERSION_MINOR, GESSO_VERSION_PATCH)

/** A step of GESSO_VERSION, not for direct use: it expands the three numbers. */
#define GESSO_JOIN_VERSION(major, minor, patch) GESSO_QUOTE_VERSION(major, minor, patch)

/** A step of GESSO_VERSION, not for direct use: it turns them into text. */
#define GESSO_QUOTE_VERSION(major, minor, patch) #major "." #minor "." #patch

/**
 * Returns the GESSO_VERSION of the library that is running. It cannot fail.
 *
 * Threads: any, with or without a device.
 */
GESSO_API const char *gesso_version(void);

#endif
