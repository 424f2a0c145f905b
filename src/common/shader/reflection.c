/* A blob's description in public terms. It is one allocation: itself, its members, its names. */
#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/shader/shader.h"

#include <string.h>

_Static_assert((int)GESSO_SCALAR_UINT == GSO_SCALAR_UINT &&
                   (int)GESSO_SCALAR_INT == GSO_SCALAR_SINT,
               "a gso_scalar is a gesso_scalar");

/* The blob is gone through twice. The first time only counts, and has nowhere to copy to. */
typedef struct copier {
    const gso_blob *blob;
    gesso_reflected_member *members;
    char *names;
    size_t member_count, name_bytes;
} copier;

static const char *copy_name(copier *run, gso_blob_span name) {
    if (name.size == 0) {
        return NULL;
    }
    size_t start = run->name_bytes;
    run->name_bytes += name.size + 1;
    return run->names ? memcpy(run->names + start, gso_blob_text(run->blob, name), name.size)
                      : NULL;
}

static void copy_member(copier *run, const gso_blob_member *member) {
    const gesso_reflected_member copy = {.name = copy_name(run, member->name),
                                         .scalar = (gesso_scalar)member->scalar,
                                         .rows = member->rows,
                                         .columns = member->columns,
                                         .offset = member->offset,
                                         .array_length = member->array_length,
                                         .array_stride = member->array_stride,
                                         .matrix_stride = member->matrix_stride,
                                         .row_major = member->row_major};
    if (run->members) {
        run->members[run->member_count] = copy;
    }
    run->member_count++;
}

static gesso_reflected_block copy_block(copier *run, const gso_blob_block *block) {
    size_t count = block->members.size / sizeof(gso_blob_member);
    const gesso_reflected_block copy = {
        .name = copy_name(run, block->name),
        .size = (uint32_t)gso_align(block->size, GSO_ROW_BYTES),
        .used = block->stages != 0,
        .members = run->members && count ? run->members + run->member_count : NULL,
        .member_count = count};
    for (size_t i = 0; i < count; i++) {
        copy_member(run, gso_member_at(run->blob, block->members, i));
    }
    return copy;
}

static gesso_reflected_texture copy_texture(copier *run, const gso_blob_texture *texture) {
    return (gesso_reflected_texture){.name = copy_name(run, texture->name),
                                     .kind = (gesso_texture_kind)texture->kind,
                                     .scalar = (gesso_scalar)texture->scalar,
                                     .shadow = texture->shadow,
                                     .multisampled = texture->multisampled,
                                     .used = texture->stages != 0};
}

static gesso_reflected_storage copy_storage(copier *run, const gso_blob_storage *storage) {
    return (gesso_reflected_storage){.name = copy_name(run, storage->name),
                                     .kind = (gesso_texture_kind)storage->image_kind,
                                     .format = (gesso_format)storage->image_format,
                                     .min_size = storage->min_size,
                                     .written = storage->written,
                                     .used = storage->stages != 0};
}

static gesso_reflected_port copy_port(copier *run, const gso_blob_port *port) {
    return (gesso_reflected_port){copy_name(run, port->name), (gesso_scalar)port->scalar,
                                  port->components};
}

static double default_of(const gso_blob_constant *constant) {
    if (constant->scalar == GSO_SCALAR_FLOAT) {
        float single;
        memcpy(&single, &constant->value, sizeof single);
        return (double)single;
    }
    return constant->scalar == GSO_SCALAR_SINT ? (double)(int32_t)constant->value
                                               : (double)constant->value;
}

static gesso_reflected_constant copy_constant(copier *run, const gso_blob_constant *constant) {
    return (gesso_reflected_constant){.name = copy_name(run, constant->name),
                                      .scalar = constant->is_bool ? GESSO_SCALAR_BOOL
                                                                  : (gesso_scalar)constant->scalar,
                                      .value = default_of(constant),
                                      .is_length = constant->is_length};
}

static void copy_all(copier *run, gesso_reflection *out) {
    const gso_blob *blob = run->blob;
    for (size_t slot = 0; slot < GSO_COUNT_OF(out->blocks); slot++) {
        out->blocks[slot] = copy_block(run, &blob->uniforms[slot]);
    }
    out->draw_data = copy_block(run, &blob->uniforms[GSO_SLOT_DRAW_DATA]);
    for (size_t slot = 0; slot < GSO_COUNT_OF(out->textures); slot++) {
        out->textures[slot] = copy_texture(run, &blob->textures[slot]);
    }
    for (size_t slot = 0; slot < GSO_COUNT_OF(out->storage); slot++) {
        out->storage[slot] = copy_storage(run, &blob->storage[slot]);
    }
    for (size_t location = 0; location < GSO_COUNT_OF(out->inputs); location++) {
        out->inputs[location] = copy_port(run, &blob->inputs[location]);
    }
    for (size_t location = 0; location < GSO_COUNT_OF(out->outputs); location++) {
        out->outputs[location] = copy_port(run, &blob->outputs[location]);
    }
    for (uint32_t i = 0; i < gso_constant_count(blob); i++) {
        out->constants[i] = copy_constant(run, gso_constant_at(blob, i));
    }
    memcpy(out->group_size, blob->group_size, sizeof out->group_size);
}

static gesso_reflection *reflect(const gso_blob *blob) {
    copier counted = {.blob = blob};
    copy_all(&counted, &(gesso_reflection){0});
    size_t member_bytes = counted.member_count * sizeof *counted.members;
    gesso_reflection *out = gso_allocate(sizeof *out + member_bytes + counted.name_bytes);
    if (out) {
        void *members = out + 1;
        copy_all(
            &(copier){.blob = blob, .members = members, .names = (char *)members + member_bytes},
            out);
    }
    return out;
}

gesso_reflection *gesso_shader_reflect(gesso_shader shader) {
    if (!gso_begin_even_if_lost(__func__)) {
        return NULL;
    }
    const gso_shader *found = gso_resolve_for_call(&gso_shader_class, shader.id);
    gso_lock(); /* since the device thread can replace the blob */
    gesso_reflection *reflection = found ? reflect(found->blob) : NULL;
    gso_unlock();
    gso_end_call(reflection != NULL);
    return reflection;
}

void gesso_reflection_free(gesso_reflection *reflection) {
    gesso_free(reflection);
}

static bool same_name(const char *one, const char *other) {
    return one && other && strcmp(one, other) == 0;
}

int32_t gesso_reflection_slot(const gesso_reflection *reflection, const char *name) {
    for (int32_t slot = 0; reflection && slot < GESSO_MAX_TEXTURE_SLOTS; slot++) {
        if (same_name(reflection->textures[slot].name, name) ||
            (slot < GESSO_MAX_UNIFORM_SLOTS && same_name(reflection->blocks[slot].name, name)) ||
            (slot < GESSO_MAX_STORAGE_SLOTS && same_name(reflection->storage[slot].name, name))) {
            return slot;
        }
    }
    return -1;
}

const gesso_reflected_member *gesso_reflection_member(const gesso_reflected_block *block,
                                                      const char *name) {
    for (size_t i = 0; block && i < block->member_count; i++) {
        if (same_name(block->members[i].name, name)) {
            return &block->members[i];
        }
    }
    return NULL;
}
