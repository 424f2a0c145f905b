#include "asset/model/store.h"

#include <gesso/error.h>
#include <gesso/memory.h>

typedef union gso_block {
    union gso_block *previous;
    max_align_t alignment;
} gso_block;

void *gso_blocks_add(gso_blocks *blocks, size_t size) {
    gso_block *block =
        size <= SIZE_MAX - sizeof *block ? gesso_allocate(1, sizeof *block + size) : NULL;
    if (!block) {
        return NULL;
    }
    block->previous = blocks->last;
    blocks->last = block;
    return block + 1;
}

void gso_blocks_free(gso_blocks *blocks) {
    while (blocks->last) {
        gso_block *block = blocks->last;
        blocks->last = block->previous;
        gesso_free(block);
    }
}

gso_model_store *gso_model_store_create(void) {
    gso_model_store *store = gesso_allocate(1, sizeof *store);
    if (store) {
        atomic_init(&store->holders, 1);
    }
    return store;
}

void gso_model_hold(const gesso_model_data *data) {
    atomic_fetch_add(&((gso_model_store *)data)->holders, 1);
}

void gso_model_release(const gesso_model_data *data) {
    gso_model_store *store = (gso_model_store *)data;
    if (atomic_fetch_sub(&store->holders, 1) == 1) {
        gso_blocks_free(&store->structure);
        gesso_free(store);
    }
}

bool gso_model_has(const gesso_model_data *data, const char *call, const char *what, uint32_t index,
                   uint32_t count) {
    return index < count ||
           gesso_report(GESSO_ERROR_RANGE, call, "%s: there is no %s %u; it has %u", data->name,
                        what, index, count);
}

void gesso_model_data_free(gesso_model_data *data) {
    if (!data) {
        return;
    }
    gso_model_store *store = (gso_model_store *)data;
    for (uint32_t i = 0; i < data->image_count; i++) {
        gesso_image_free(&store->images[i]);
    }
    for (uint32_t i = 0; i < data->primitive_count; i++) {
        store->primitives[i].vertices = NULL;
        store->primitives[i].indices = NULL;
    }
    data->rows = NULL;
    gso_blocks_free(&store->bulk);
    gso_model_release(data);
}
