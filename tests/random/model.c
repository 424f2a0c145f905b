#include "model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct block {
    struct block *next;
    void *memory;
} block;

model_state model;

const char *const kind_names[KINDS] = {"buffer",   "mesh",  "texture", "sampler", "pass",
                                       "readback", "query", "bundle",  "pipeline"};

static block *blocks;

/* Exactly `size` bytes, so that a sanitiser sees any access past them. */
void *allocate(size_t size) {
    block *added = malloc(sizeof *added);
    void *memory = calloc(1, size ? size : 1);
    if (!added || !memory) {
        abort();
    }
    *added = (block){blocks, memory};
    blocks = added;
    return memory;
}

void forget_objects(void) {
    while (blocks) {
        block *first = blocks;
        blocks = first->next;
        free(first->memory);
        free(first);
    }
    model_state next = {0};
    memcpy(next.stale, model.stale, sizeof next.stale);
    model = next;
}

object *add_object(kind of, uint32_t traits) {
    object *made = allocate(sizeof *made);
    made->kind = of;
    made->tag = roll();
    made->traits = traits;
    made->live = true;
    made->owner = made;
    made->next = model.objects;
    model.objects = made;
    snprintf(made->name, sizeof made->name, "%s%u", kind_names[of], ++model.made[of]);
    return made;
}

void set_id(object *made, uint64_t id) {
    succeeded(id != 0);
    made->id = id;
}

void retire(object *gone) {
    gone->live = false;
    model.stale[gone->kind] = gone->id;
}

/* Only the first pass can be split for a transfer, and not while a part is open. */
static uint32_t traits_of_order(const object *resource) {
    if (!model.first_pass) {
        return WRITABLE | READABLE;
    }
    uint32_t first = model.first_pass->pass.number;
    bool can_split = model.open_parts == 0;
    return (resource->bound_by < first + can_split ? WRITABLE : 0U) |
           (resource->written_by < first + can_split && resource->awaited_by < first + can_split
                ? READABLE
                : 0U) |
           (resource->used_by > first ? USED_LATER : 0U);
}

bool has(const object *found, uint32_t traits) {
    uint32_t held = found->traits | traits_of_order(found->owner);
    if (found->kind == TEXTURE) {
        held |= (found->owner->traits & ARRIVED) | (found->texture.locks ? LOCKED : UNLOCKED);
    }
    return (held & traits) == traits;
}

object *pick(kind of, uint32_t traits) {
    uint32_t choice = roll();
    object *best = NULL;
    for (object *found = model.objects; found; found = found->next) {
        if (found->kind == of && found->live && has(found, traits) &&
            (!best || stir(found->tag, choice) > stir(best->tag, choice))) {
            best = found;
        }
    }
    return best;
}

static void raise_to(uint32_t *mark, const object *pass) {
    uint32_t number = pass->pass.root->pass.number;
    *mark = number > *mark ? number : *mark;
}

void mark_bound(object *resource, const object *pass) {
    raise_to(&resource->owner->bound_by, pass);
    if (pass->kind == BUNDLE) {
        pass_model *bundle = &pass->pass.root->pass;
        holding *added = allocate(sizeof *added);
        *added = (holding){resource, bundle->holdings};
        bundle->holdings = added;
    }
}

void mark_used(object *resource, const object *pass, bool written) {
    mark_bound(resource, pass);
    raise_to(&resource->owner->used_by, pass);
    if (written) {
        raise_to(&resource->owner->written_by, pass);
    }
}

object *to_write(object *resource) {
    resource->awaited_by = resource->bound_by;
    resource->may_be_queued |= model.elsewhere;
    return resource;
}

uint32_t word_at(const uint8_t *bytes, size_t offset) {
    uint32_t word = 0;
    memcpy(&word, bytes + offset, sizeof word);
    return word;
}

uint32_t layers_in(const object *texture, uint32_t level) {
    const gesso_texture_info *info = &texture->texture.info;
    uint32_t layers = info->layers >> (info->kind == GESSO_TEXTURE_3D ? level : 0);
    return layers ? layers : 1;
}
