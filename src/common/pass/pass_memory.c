#include "common/pass/pass_memory.h"

#include "common/device/submissions.h"

#include <string.h>

static gso_pass_memory *spares;

static bool copy_array(gso_array *copy, const gso_array *original) {
    if (original->size == 0) {
        return true;
    }
    void *data = gso_array_push(copy, original->size);
    return data && memcpy(data, original->data, original->size);
}

static bool copy_memory(gso_pass_memory *copy, const gso_pass_memory *original) {
    bool copied = true;
    for (size_t slot = 0; slot < GESSO_MAX_UNIFORM_SLOTS; slot++) {
        copied = copied && copy_array(&copy->uniforms[slot], &original->uniforms[slot]);
    }
    for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        copied = copied &&
                 copy_array(&copy->appended[slot].elements, &original->appended[slot].elements);
    }
    return copied;
}

gso_pass_memory *gso_pass_memory_take(const gso_pass_memory *original) {
    gso_pass_memory *memory = spares ? spares : gso_allocate(sizeof *memory);
    if (!memory) {
        return NULL;
    }
    spares = memory->next;
    if (original && !copy_memory(memory, original)) {
        gso_pass_memory_give(memory);
        return NULL;
    }
    return memory;
}

void gso_forget_lanes(gso_pass_memory *memory) {
    if (memory->lane_count > 0) {
        memory->lane_count = 0;
        memset(memory->lanes, 0, sizeof memory->lanes);
    }
}

void gso_pass_memory_give(gso_pass_memory *memory) {
    if (!memory) {
        return;
    }
    for (size_t slot = 0; slot < GESSO_MAX_UNIFORM_SLOTS; slot++) {
        memory->uniforms[slot].size = 0;
    }
    for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        gso_appended *appended = &memory->appended[slot];
        gso_recycle_array(&appended->elements);
        *appended = (gso_appended){.elements = appended->elements};
    }
    gso_forget_lanes(memory);
    memory->next = spares;
    spares = memory;
}

void gso_pass_memory_shutdown(void) {
    while (spares) {
        gso_pass_memory *memory = spares;
        spares = memory->next;
        for (size_t slot = 0; slot < GESSO_MAX_UNIFORM_SLOTS; slot++) {
            gso_array_free(&memory->uniforms[slot]);
        }
        for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
            gso_array_free(&memory->appended[slot].elements);
        }
        gesso_free(memory);
    }
}
