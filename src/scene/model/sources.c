#include "scene/files/names.h"
#include "scene/files/paths.h"
#include "scene/model/model.h"

#include <gesso/error.h>
#include <gesso/memory.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char PREFIX[] = "builtin:";
static const char *const SHAPE_NAMES[GSO_SHAPE_COUNT] = {"builtin:cube", "builtin:sphere",
                                                         "builtin:plane"};
static gso_model_source shapes[GSO_SHAPE_COUNT] = {
    {.bounds = {{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}}, .shape = GSO_CUBE},
    {.bounds = {{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}}, .shape = GSO_SPHERE},
    {.bounds = {{-0.5F, 0, -0.5F}, {0.5F, 0, 0.5F}}, .shape = GSO_PLANE},
};

static gesso_model_loader current_loader;
static gso_index files;

bool gesso_set_model_loader(const gesso_model_loader *loader) {
    if (loader && !(loader->load && loader->draw && loader->unload)) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "a loader needs load, draw and unload");
    }
    current_loader = loader ? *loader : (gesso_model_loader){0};
    return true;
}

/* Takes `path`. */
static gso_model_source *hold_file(char *path, gesso_fault *fault) {
    gso_search search = gso_index_search(&files, gso_text_key(path));
    for (gso_model_source *each; (each = gso_search_next(&search));) {
        if (strcmp(each->path, path) == 0 &&
            memcmp(&each->loader, &current_loader, sizeof current_loader) == 0) {
            each->holds++;
            gesso_free(path);
            return each;
        }
    }
    gso_model_source *made = gesso_allocate(1, sizeof *made);
    gesso_refuse(fault, "model", made ? "the file could not be loaded" : "out of memory");
    if (made) {
        *made = (gso_model_source){.path = path, .loader = current_loader, .holds = 1};
        made->model = made->loader.load(path, &made->bounds, fault, made->loader.user);
    }
    if (!made || !made->model) {
        gesso_free(made);
        gesso_free(path);
        return NULL;
    }
    gso_index_add(&files, &made->by_path, search.key, made);
    return made;
}

gso_model_source *gso_model_source_hold(const char *name, const char *file, gesso_fault *fault) {
    gso_nearest nearest = {.wanted = name};
    for (gso_shape shape = 0; shape < GSO_SHAPE_COUNT; shape++) {
        if (strcmp(name, SHAPE_NAMES[shape]) == 0) {
            return &shapes[shape];
        }
        gso_nearest_consider(&nearest, SHAPE_NAMES[shape]);
    }
    fault->field = "model";
    if (!strchr(name, '.') || strncmp(name, PREFIX, strlen(PREFIX)) == 0) {
        snprintf(fault->reason, sizeof fault->reason, "unknown shape \"%.80s\"%s", name,
                 gso_nearest_hint(&nearest));
        return NULL;
    }
    if (!current_loader.load) {
        snprintf(fault->reason, sizeof fault->reason,
                 "\"%.200s\" is a file, and this program has set no loader for those", name);
        return NULL;
    }
    char *joined = gesso_path_from(file, name);
    char *path = joined ? gso_full_path(joined) : NULL;
    if (!path) {
        snprintf(fault->reason, sizeof fault->reason, "cannot read '%.400s': %s",
                 joined ? joined : name, strerror(errno));
    }
    gesso_free(joined);
    return path ? hold_file(path, fault) : NULL;
}

void gso_model_source_release(gso_model_source *source) {
    if (!source->model || --source->holds > 0) {
        return;
    }
    gso_index_remove(&files, &source->by_path);
    source->loader.unload(source->model, source->loader.user);
    gesso_free(source->path);
    gesso_free(source);
}
