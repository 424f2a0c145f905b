/*
 * The memory in which one call lists its items. The renderer keeps it for the next, since a C
 * library hands a large block back to the system, and each page of it then faults in every frame.
 */
#include "asset/model/renderer.h"

#include <string.h>

typedef struct gso_workspace {
    struct gso_workspace *next;
    size_t size; /* with this header */
    gso_item items[];
} gso_workspace;

static gso_workspace *take(gesso_model_renderer *renderer, size_t size) {
    gso_mutex_lock(&renderer->mutex);
    gso_workspace *taken = renderer->spare;
    renderer->spare = taken ? taken->next : NULL;
    gso_mutex_unlock(&renderer->mutex);
    if (taken && taken->size >= size) {
        return taken;
    }
    gesso_free(taken);
    size += size / 8; /* for a scene that grows a little in each frame */
    taken = gesso_reallocate(NULL, size);
    if (taken) {
        taken->size = size;
    }
    return taken;
}

bool gso_open_workspace(gso_drawing *drawing) {
    if (!drawing->renderer || (!drawing->instances && drawing->instance_count > 0)) {
        gesso_report(GESSO_ERROR_ARGUMENT, drawing->call, "the renderer or the instances are NULL");
        return false;
    }
    uint64_t parts = 0;
    uint64_t skinned = 0;
    for (size_t i = 0; i < drawing->instance_count; i++) {
        if (!gso_check_instance(&drawing->instances[i], i, drawing->call)) {
            return false;
        }
        const gesso_model_data *data = drawing->instances[i].model->data;
        parts += data->part_count;
        skinned += data->joint_count > 0;
    }
    if (parts > INT32_MAX) {
        return gesso_report(GESSO_ERROR_LIMIT, drawing->call,
                            "the instances have more than %d parts", INT32_MAX);
    }
    uint64_t poses = 1;
    while (poses <= 2 * skinned) {
        poses *= 2;
    }
    uint64_t size = sizeof(gso_workspace) + parts * (sizeof(gso_item) + 2 * sizeof(gso_rank)) +
                    poses * sizeof(gso_appended);
    drawing->workspace = size < SIZE_MAX / 2 ? take(drawing->renderer, (size_t)size) : NULL;
    if (!drawing->workspace) {
        return gesso_report(GESSO_ERROR_MEMORY, drawing->call, "out of memory");
    }
    drawing->items = drawing->workspace->items;
    drawing->ranks = (gso_rank *)(drawing->items + parts);
    drawing->appended = (gso_appended *)(drawing->ranks + 2 * parts);
    drawing->appended_capacity = (size_t)poses;
    memset(drawing->appended, 0, drawing->appended_capacity * sizeof(gso_appended));
    return true;
}

void gso_close_workspace(gso_drawing *drawing) {
    if (drawing->workspace) {
        gesso_model_renderer *renderer = drawing->renderer;
        gso_mutex_lock(&renderer->mutex);
        drawing->workspace->next = renderer->spare;
        renderer->spare = drawing->workspace;
        gso_mutex_unlock(&renderer->mutex);
    }
}

void gso_free_workspaces(gesso_model_renderer *renderer) {
    while (renderer->spare) {
        gso_workspace *freed = renderer->spare;
        renderer->spare = freed->next;
        gesso_free(freed);
    }
}

gso_appended *gso_find_appended(const gso_drawing *drawing, const gesso_model_pose *pose) {
    for (size_t i = (size_t)((uintptr_t)pose * 0x9E3779B97F4A7C15U >> 32);; i++) {
        gso_appended *entry = &drawing->appended[i & (drawing->appended_capacity - 1)];
        if (!entry->pose || entry->pose == pose) {
            return entry;
        }
    }
}
