/**
 * @file
 * Plug-ins: shared libraries that add types to the registry.
 *
 * CMake's `gesso_add_plugin` builds one. A plug-in holds no Gesso of its own. Its calls go to the
 * program that loads it, so one binary serves every backend. Loading a library runs its code, so
 * load only those that you trust.
 *
 * This is part of `gesso::scene`, and scene.h has its rules for errors and threads.
 */
#ifndef GESSO_PLUGIN_H
#define GESSO_PLUGIN_H

#include <gesso/base.h>

enum {
    /**
     * The version that a plug-in must have been built with. It changes whenever a public structure
     * or signature does, or the format of compiled shaders.
     */
    GESSO_PLUGIN_ABI = 3
};

/** Names a plug-in while it is loaded. */
GESSO_HANDLE(gesso_plugin);

/**
 * Loads one plug-in, and registers all of its types or none.
 *
 * A relative path starts at the working directory, and no search path is used. A plug-in that is
 * already loaded gives its handle again.
 *
 * Errors:
 * - GESSO_ERROR_FILE if it cannot be loaded, is not a plug-in, or has another GESSO_PLUGIN_ABI.
 * - GESSO_ERROR_ARGUMENT for an empty path, or if one of its types lacks a name or has one that is
 *   taken.
 */
GESSO_API gesso_plugin gesso_plugin_load(const char *path);

/**
 * Loads each .so file in `folder`, or on Windows each .dll, in the order of their names.
 *
 * It does not enter subfolders. A file that fails is reported and skipped. It returns how many of
 * the folder's plug-ins are now loaded.
 *
 * Errors: those of gesso_plugin_load for each file, and these:
 * - GESSO_ERROR_ARGUMENT if `folder` is NULL or empty.
 * - GESSO_ERROR_FILE if the folder cannot be read.
 */
GESSO_API size_t gesso_plugins_scan(const char *folder);

/**
 * Lists the loaded plug-ins, and returns how many there are.
 *
 * It writes up to `capacity` of them, the oldest first, and `plugins` may be NULL.
 */
GESSO_API size_t gesso_plugins(gesso_plugin *plugins, size_t capacity);

/** Returns the path that a plug-in was loaded by, or NULL on failure. It lasts until the unload. */
GESSO_API const char *gesso_plugin_path(gesso_plugin plugin);

/**
 * Removes a plug-in's types, and unloads its code.
 *
 * First take back any function that it handed over by itself, such as an error handler.
 *
 * Errors: GESSO_ERROR_STATE while objects or prototypes of its types exist. It then stays loaded.
 */
GESSO_API bool gesso_plugin_unload(gesso_plugin plugin);

#endif
