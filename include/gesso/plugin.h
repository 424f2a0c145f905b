/*
 * Shared libraries that add types, as CMake's gesso_add_plugin builds them. Part of gesso::scene.
 * A plug-in holds no Gesso of its own: its calls go to the program that loads it, so one binary
 * serves every backend. Loading a library runs its code. Calls belong to the registry's thread.
 */
#ifndef GESSO_PLUGIN_H
#define GESSO_PLUGIN_H

#include <gesso/base.h>

/* It changes whenever a public structure or signature, or the compiled shader format, does. */
enum { GESSO_PLUGIN_ABI = 2 };

GESSO_HANDLE(gesso_plugin);

/*
 * Loads one file and registers all its types or none. A relative path starts at the working
 * directory; no search path is used. A plug-in that is already loaded gives its handle again.
 * Errors: FILE if it cannot be loaded, is not a plug-in or has another ABI version, and those of
 * gesso_types_check.
 */
GESSO_API gesso_plugin gesso_plugin_load(const char *path);

/*
 * Loads each .so, or on Windows each .dll, that lies in `folder` itself, in the order of their
 * names. One that fails is reported and skipped. Returns how many plug-ins of the folder are now
 * loaded. Errors: ARGUMENT for a null or empty name, FILE if the folder cannot be read.
 */
GESSO_API size_t gesso_plugins_scan(const char *folder);

/* Fills `plugins` with up to `capacity`, the oldest first, and returns how many are loaded. */
GESSO_API size_t gesso_plugins(gesso_plugin *plugins, size_t capacity);

/* The path that it was loaded by. */
GESSO_API const char *gesso_plugin_path(gesso_plugin plugin);

/*
 * Removes its types and its code. Errors: STATE while objects or prototypes of its types live; it
 * then stays loaded.
 */
GESSO_API bool gesso_plugin_unload(gesso_plugin plugin);

#endif
