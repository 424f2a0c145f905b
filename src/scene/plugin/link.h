/*
 * How a plug-in and its program meet. The plug-in has a stub for each public function, which calls
 * through a table that the program fills in. CMake writes both sides from the public headers.
 */
#ifndef GSO_SCENE_PLUGIN_LINK_H
#define GSO_SCENE_PLUGIN_LINK_H

#include <gesso/scene.h>

typedef void gso_any_function(void);

/* An array of these ends with a NULL name. */
typedef struct gso_named_function {
    const char *name;
    gso_any_function *function;
} gso_named_function;

typedef struct gso_plugin_link {
    uint32_t abi; /* first in every version; the rest is read only if it matches */
    gso_named_function *imports;
    gesso_registration *registrations;
} gso_plugin_link;

/* In the program. */
extern const gso_named_function gso_exports[];

/* In the plug-in. */
extern gso_named_function gso_imports[];

/* The one symbol that a plug-in exports. */
const gso_plugin_link *gesso_plugin_entry(void);

#endif
