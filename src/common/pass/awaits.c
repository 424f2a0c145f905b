#include "common/pass/awaits.h"

#include "common/pass/record.h"

#include <limits.h>
#include <string.h>

typedef struct awaited_job {
    gso_object *object;
    unsigned number;
} awaited_job;

/* The byte that has the number's bit, or NULL. */
static uint8_t *byte_for(gso_array *bits, unsigned number) {
    size_t size = number / CHAR_BIT + 1;
    if (size > bits->size) {
        size_t extra = size - bits->size;
        void *added = gso_array_push(bits, extra);
        if (!added) {
            return NULL;
        }
        memset(added, 0, extra);
    }
    return &bits->data[size - 1];
}

/* One draw's awaits share a segment. Even a pass's clear must come before the first. */
static bool has_just_awaited(const gso_pass *pass) {
    return pass->segment->arrays[GSO_AWAITS].size > 0 && gso_command_count(pass->segment) == 0 &&
           pass->memory->lane_count == 0;
}

bool gso_await(gso_pass *pass, gso_object *object) {
    unsigned number = object->held;
    if (number == 0) {
        return true;
    }
    uint8_t *byte = byte_for(&pass->memory->awaited, number);
    uint8_t bit = (uint8_t)(1U << number % CHAR_BIT);
    if (!byte || *byte & bit) {
        return byte != NULL;
    }
    if (!has_just_awaited(pass) && !gso_chain_break(pass)) {
        return false;
    }
    awaited_job *job = gso_array_push(&pass->segment->arrays[GSO_AWAITS], sizeof *job);
    if (job) {
        *job = (awaited_job){object, number};
        *byte |= bit;
    }
    return job != NULL;
}

static bool await_texture(gso_pass *pass, gso_texture_object *owner) {
    bool awaited = gso_await(pass, &owner->object);
    for (size_t face = 0; awaited && face < GESSO_CUBE_FACES && owner->faces[face]; face++) {
        awaited = gso_await(pass, &owner->faces[face]->object);
    }
    for (const gso_hold *hold = gso_table_holds(owner); awaited && hold; hold = hold->next) {
        awaited = gso_await(pass, hold->held);
    }
    return awaited;
}

static bool await_storage(gso_pass *pass, const gso_storage_binding *binding) {
    return binding->image ? await_texture(pass, binding->image->owner)
                          : binding->appended || gso_await(pass, &binding->part.buffer->object);
}

bool gso_await_attachments(gso_pass *pass) {
    const gso_attachments *attachments = &pass->root->attachments;
    bool awaited = true;
    for (uint32_t i = 0; i < attachments->count; i++) {
        awaited = awaited && await_texture(pass, attachments->images[i].owner);
    }
    return awaited;
}

bool gso_await_slots(gso_pass *pass, gso_slots slots) {
    bool awaited = gso_await_attachments(pass);
    GSO_EACH_SLOT (slot, slots.textures) {
        awaited = awaited && await_texture(pass, pass->wanted.textures[slot].texture->owner);
    }
    GSO_EACH_SLOT (slot, slots.storage) {
        awaited = awaited && await_storage(pass, &pass->wanted.storage[slot]);
    }
    return awaited;
}

bool gso_await_bindings(gso_pass *pass) {
    return gso_await_slots(pass, gso_slots_read(pass->wanted.pipeline->shader, GSO_ALL_SLOTS));
}

static const awaited_job *first_awaited(const gso_segment *segment) {
    return (const awaited_job *)segment->arrays[GSO_AWAITS].data;
}

static size_t count_awaited(const gso_segment *segment) {
    return segment->arrays[GSO_AWAITS].size / sizeof(awaited_job);
}

bool gso_must_wait(const gso_segment *segment) {
    for (size_t i = 0; i < count_awaited(segment); i++) {
        const awaited_job *job = &first_awaited(segment)[i];
        if (gso_has_held_job(job->object, job->number)) {
            return true;
        }
    }
    return false;
}

bool gso_run_awaited(const gso_segment *segment) {
    for (size_t i = 0; i < count_awaited(segment); i++) {
        const awaited_job *job = &first_awaited(segment)[i];
        if (!gso_run_held_jobs(job->object, job->number)) {
            return false;
        }
    }
    return true;
}
