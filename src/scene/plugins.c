#include "os/os.h"
#include "scene/plugin/link.h"
#include "scene/types.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { REASON_BYTES = 512 };

typedef struct loaded {
    gesso_plugin handle;
    void *library;
    struct loaded *next;
    char path[];
} loaded;

typedef struct path_list {
    const char *folder;
    char **paths;
    size_t count;
} path_list;

static loaded *oldest;
static uint64_t last_id;

static bool refuse(const char *call, const char *path, const char *reason) {
    return gesso_report(GESSO_ERROR_FILE, call, "cannot load '%s': %s", path, reason);
}

static bool fill_imports(const char *call, const char *path, gso_named_function *imports) {
    for (gso_named_function *wanted = imports; wanted->name; wanted++) {
        const gso_named_function *offered = gso_exports;
        while (offered->name && strcmp(offered->name, wanted->name) != 0) {
            offered++;
        }
        if (!offered->name) {
            return gesso_report(GESSO_ERROR_FILE, call,
                                "cannot load '%s': it was built for a newer Gesso, which has %s",
                                path, wanted->name);
        }
        wanted->function = offered->function;
    }
    return true;
}

static bool adopt(const char *call, const loaded *plugin) {
    typedef const gso_plugin_link *entry_function(void);
    entry_function *entry =
        (entry_function *)gso_library_function(plugin->library, "gesso_plugin_entry");
    const gso_plugin_link *link = entry ? entry() : NULL;
    if (!link) {
        return refuse(call, plugin->path, "the library is not a Gesso plug-in");
    }
    if (link->abi != GESSO_PLUGIN_ABI) {
        return gesso_report(GESSO_ERROR_FILE, call,
                            "cannot load '%s': it has ABI version %" PRIu32
                            " and this program has %d; build it again",
                            plugin->path, link->abi, GESSO_PLUGIN_ABI);
    }
    return fill_imports(call, plugin->path, link->imports) &&
           gso_types_add(call, plugin->path, link->registrations, plugin);
}

static gesso_plugin load(const char *call, const char *path) {
    char reason[REASON_BYTES] = "";
    void *library = gso_library_load(path, reason, sizeof reason);
    if (!library) {
        refuse(call, path, reason);
        return (gesso_plugin){0};
    }
    loaded **end = &oldest;
    for (; *end; end = &(*end)->next) {
        if ((*end)->library == library) {
            gso_library_close(library);
            return (*end)->handle;
        }
    }

    size_t path_size = strlen(path) + 1;
    loaded *plugin = malloc(sizeof *plugin + path_size);
    if (plugin) {
        *plugin = (loaded){.handle = {++last_id}, .library = library};
        memcpy(plugin->path, path, path_size);
    } else {
        gesso_report(GESSO_ERROR_MEMORY, call, "cannot load '%s': out of memory", path);
    }
    if (!plugin || !adopt(call, plugin)) {
        free(plugin);
        gso_library_close(library);
        return (gesso_plugin){0};
    }
    *end = plugin;
    return plugin->handle;
}

gesso_plugin gesso_plugin_load(const char *path) {
    if (!path || !path[0]) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the path is null or empty");
        return (gesso_plugin){0};
    }
    return load(__func__, path);
}

static bool add_path(const char *name, void *user) {
    path_list *list = user;
    char **grown = realloc(list->paths, (list->count + 1) * sizeof *grown);
    if (!grown) {
        return false;
    }
    list->paths = grown;
    size_t size = strlen(list->folder) + strlen(name) + sizeof "/";
    char *path = malloc(size);
    if (!path) {
        return false;
    }
    snprintf(path, size, "%s/%s", list->folder, name);
    list->paths[list->count++] = path;
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

size_t gesso_plugins_scan(const char *folder) {
    if (!folder || !folder[0]) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the folder's name is null or empty");
        return 0;
    }
    path_list list = {.folder = folder};
    bool listed = gso_names_in(folder, gso_library_suffix, add_path, &list);
    if (!listed) {
        gesso_report(GESSO_ERROR_FILE, __func__, "cannot read the folder '%s': %s", folder,
                     strerror(errno));
    } else if (list.count > 0) {
        qsort(list.paths, list.count, sizeof *list.paths, compare_paths);
    }
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        count += listed && load(__func__, list.paths[i]).id != 0;
        free(list.paths[i]);
    }
    free(list.paths);
    return count;
}

size_t gesso_plugins(gesso_plugin *plugins, size_t capacity) {
    size_t count = 0;
    for (const loaded *each = oldest; each; each = each->next, count++) {
        if (plugins && count < capacity) {
            plugins[count] = each->handle;
        }
    }
    return count;
}

/* What points to the plug-in in the list. */
static loaded **resolve(const char *call, gesso_plugin handle) {
    for (loaded **link = &oldest; *link; link = &(*link)->next) {
        if ((*link)->handle.id == handle.id) {
            return link;
        }
    }
    gesso_report(GESSO_ERROR_HANDLE, call, "the plug-in %s",
                 handle.id ? "has been unloaded, or was never loaded" : "is a zero handle");
    return NULL;
}

const char *gesso_plugin_path(gesso_plugin plugin) {
    loaded **link = resolve(__func__, plugin);
    return link ? (*link)->path : NULL;
}

bool gesso_plugin_unload(gesso_plugin plugin) {
    loaded **link = resolve(__func__, plugin);
    if (!link) {
        return false;
    }
    loaded *gone = *link;
    const gso_type_record *busy = gso_types_in_use(gone);
    if (busy) {
        return gesso_report(GESSO_ERROR_STATE, __func__,
                            "cannot unload '%s': type \"%s\" is in use (objects: %" PRIu64
                            ", prototypes: %" PRIu64 ")",
                            gone->path, busy->pool.type->name, (uint64_t)busy->pool.live,
                            (uint64_t)busy->holds);
    }
    gso_types_remove(gone);
    gso_library_close(gone->library);
    *link = gone->next;
    free(gone);
    return true;
}
