/* Gesso's version. Before 1.0, each minor version can change the API and the ABI. */
#ifndef GESSO_VERSION_H
#define GESSO_VERSION_H

#include <gesso/base.h>

/* Of these headers. The build, the package and the libraries all take it from here. */
#define GESSO_VERSION_MAJOR 0
#define GESSO_VERSION_MINOR 1
#define GESSO_VERSION_PATCH 0

/* The same as text: "0.1.0". */
#define GESSO_VERSION \
    GESSO_JOIN_VERSION(GESSO_VERSION_MAJOR, GESSO_VERSION_MINOR, GESSO_VERSION_PATCH)

#define GESSO_JOIN_VERSION(major, minor, patch) GESSO_QUOTE_VERSION(major, minor, patch)
#define GESSO_QUOTE_VERSION(major, minor, patch) #major "." #minor "." #patch

/* The GESSO_VERSION of the library that is running. It cannot fail. Any thread, at any time. */
GESSO_API const char *gesso_version(void);

#endif
