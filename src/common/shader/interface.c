/* Whether new code still fits the C header that the program was built with. */
#include "common/shader/shader.h"

#include <string.h>

typedef struct comparison {
    const gso_shader *shader;
    const gso_blob *first, *fresh;
} comparison;

static bool refuse(comparison blobs, const char *what, const char *name, const char *change) {
    return gso_fail(GESSO_ERROR_MISMATCH,
                    "shader \"%s\" no longer fits the program, which must be built again: %s "
                    "\"%s\" %s",
                    gso_label(&blobs.shader->object), what, name, change);
}

static bool same_name(comparison blobs, gso_blob_span first, gso_blob_span fresh) {
    return strcmp(gso_blob_text(blobs.first, first), gso_blob_text(blobs.fresh, fresh)) == 0;
}

/* A slot may fall empty, since a program can bind more than a shader reads. */
static bool check_slot(comparison blobs, const char *what, gso_blob_span first, gso_blob_span fresh,
                       bool same_type) {
    const char *name = gso_blob_text(blobs.fresh, fresh);
    if (fresh.size == 0) {
        return true;
    }
    if (!same_name(blobs, first, fresh)) {
        return refuse(blobs, what, name, "is new, or has another slot");
    }
    return same_type || refuse(blobs, what, name, "is declared differently");
}

static bool check_uniforms(comparison blobs) {
    for (size_t slot = 0; slot < GESSO_MAX_UNIFORM_SLOTS; slot++) {
        const gso_blob_block *first = &blobs.first->uniforms[slot];
        const gso_blob_block *fresh = &blobs.fresh->uniforms[slot];
        if (!check_slot(blobs, "the block", first->name, fresh->name,
                        first->signature == fresh->signature)) {
            return false;
        }
    }
    const gso_blob_block *first = &blobs.first->uniforms[GSO_SLOT_DRAW_DATA];
    const gso_blob_block *fresh = &blobs.fresh->uniforms[GSO_SLOT_DRAW_DATA];
    if (fresh->size == 0 && first->size != 0) {
        return refuse(blobs, "the per-draw data", gso_blob_text(blobs.first, first->name),
                      "is gone");
    }
    return first->signature == fresh->signature ||
           refuse(blobs, "the per-draw data", gso_blob_text(blobs.fresh, fresh->name),
                  first->size ? "is declared differently" : "is new");
}

static bool check_textures(comparison blobs) {
    bool fit = true;
    for (size_t slot = 0; slot < GESSO_MAX_TEXTURE_SLOTS && fit; slot++) {
        const gso_blob_texture *first = &blobs.first->textures[slot];
        const gso_blob_texture *fresh = &blobs.fresh->textures[slot];
        fit = check_slot(blobs, "the texture", first->name, fresh->name,
                         first->kind == fresh->kind && first->scalar == fresh->scalar &&
                             first->shadow == fresh->shadow &&
                             first->multisampled == fresh->multisampled);
    }
    return fit;
}

static bool check_storage(comparison blobs) {
    bool fit = true;
    for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS && fit; slot++) {
        const gso_blob_storage *first = &blobs.first->storage[slot];
        const gso_blob_storage *fresh = &blobs.fresh->storage[slot];
        fit = check_slot(blobs, fresh->image_kind ? "the image" : "the buffer", first->name,
                         fresh->name,
                         first->signature == fresh->signature && first->written >= fresh->written &&
                             first->image_kind == fresh->image_kind &&
                             first->image_format == fresh->image_format);
    }
    return fit;
}

static bool same_type(const gso_blob_port *first, const gso_blob_port *fresh) {
    return first->components == fresh->components && first->scalar == fresh->scalar;
}

/* A blob lists only the inputs that are read, so one may come or go. */
static bool check_input(comparison blobs, size_t location) {
    const gso_blob_port *first = &blobs.first->inputs[location];
    const gso_blob_port *fresh = &blobs.fresh->inputs[location];
    if (first->components) {
        return check_slot(blobs, "the vertex input", first->name, fresh->name,
                          same_type(first, fresh));
    }
    for (size_t other = 0; other < GESSO_MAX_VERTEX_ATTRIBUTES && fresh->components; other++) {
        if (same_name(blobs, blobs.first->inputs[other].name, fresh->name)) {
            return refuse(blobs, "the vertex input", gso_blob_text(blobs.fresh, fresh->name),
                          "has another location");
        }
    }
    return true;
}

static bool check_ports(comparison blobs) {
    for (size_t location = 0; location < GESSO_MAX_VERTEX_ATTRIBUTES; location++) {
        if (!check_input(blobs, location)) {
            return false;
        }
    }
    for (size_t location = 0; location < GESSO_MAX_COLOR_TARGETS; location++) {
        const gso_blob_port *first = &blobs.first->outputs[location];
        const gso_blob_port *fresh = &blobs.fresh->outputs[location];
        if (!fresh->components && first->components) {
            return refuse(blobs, "the output", gso_blob_text(blobs.first, first->name),
                          "is no longer written");
        }
        if (!same_type(first, fresh)) {
            return refuse(blobs, "the output", gso_blob_text(blobs.fresh, fresh->name),
                          first->components ? "is declared differently" : "is new");
        }
    }
    return true;
}

bool gso_check_interface(const gso_shader *shader, const gso_blob *fresh) {
    comparison blobs = {shader, shader->first_blob ? shader->first_blob : shader->blob, fresh};
    if ((blobs.first->stages ^ fresh->stages) & GSO_IN_COMPUTE) {
        return refuse(blobs, "the stage", "compute", shader->compute ? "is gone" : "is new");
    }
    if (memcmp(blobs.first->group_size, fresh->group_size, sizeof fresh->group_size) != 0) {
        return refuse(blobs, "the work group's", "local_size", "is different");
    }
    return check_uniforms(blobs) && check_textures(blobs) && check_storage(blobs) &&
           check_ports(blobs);
}
