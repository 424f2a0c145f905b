/* Checks compiled shaders, which can come from files. */
#include "common/shader/shader.h"

#include "common/base/checks.h"
#include "common/seam/blob_packing.h"

#include <string.h>

static bool span_is_sound(const gso_blob *blob, gso_blob_span span) {
    return span.size == 0 || (span.offset % 4 == 0 && gso_fits(span.offset, span.size, blob->size));
}

static bool text_is_sound(const gso_blob *blob, gso_blob_span span) {
    return span.size == 0 || (gso_fits(span.offset, (uint64_t)span.size + 1, blob->size) &&
                              gso_blob_text(blob, span)[span.size] == '\0');
}

static bool ports_are_sound(const gso_blob *blob, const gso_blob_port *ports, size_t count) {
    bool sound = true;
    for (const gso_blob_port *port = ports; port < ports + count; port++) {
        sound &= text_is_sound(blob, port->name) && port->components <= 4 &&
                 port->scalar <= GSO_SCALAR_SINT;
    }
    return sound;
}

static bool slots_are_sound(const gso_blob *blob) {
    bool sound = blob->uniforms[GSO_SLOT_DRAW_DATA].size <= GESSO_MAX_DRAW_DATA_BYTES;
    for (size_t slot = 0; slot < GSO_UNIFORM_SLOTS; slot++) {
        const gso_blob_block *block = &blob->uniforms[slot];
        sound &= text_is_sound(blob, block->name) && block->size <= GESSO_MAX_UNIFORM_BYTES;
    }
    for (size_t slot = 0; slot < GESSO_MAX_TEXTURE_SLOTS; slot++) {
        const gso_blob_texture *texture = &blob->textures[slot];
        sound &= text_is_sound(blob, texture->name) && texture->kind < GESSO_TEXTURE_KIND_COUNT &&
                 texture->scalar <= GSO_SCALAR_SINT;
    }
    for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        const gso_blob_storage *storage = &blob->storage[slot];
        sound &= text_is_sound(blob, storage->name) &&
                 storage->image_kind < GESSO_TEXTURE_KIND_COUNT &&
                 storage->image_format < GESSO_FORMAT_COUNT;
    }
    return sound;
}

static bool code_is_sound(const gso_blob *blob) {
    bool sound = true;
    for (size_t stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        sound &= span_is_sound(blob, blob->tables[stage]);
    }
    for (gso_language language = 0; language < GSO_CODE_COUNT; language++) {
        bool text = gso_is_text(language);
        for (size_t path = 0; path < GSO_PATH_COUNT; path++) {
            for (size_t stage = 0; stage < GSO_STAGE_COUNT; stage++) {
                gso_blob_span code = blob->code[language][path][stage];
                sound &= text ? text_is_sound(blob, code) : span_is_sound(blob, code);
            }
        }
    }
    return sound;
}

static bool is_sound(const gso_blob *blob) {
    bool sound = blob->checksum == gso_blob_checksum(blob, blob->size) &&
                 text_is_sound(blob, blob->name) &&
                 text_is_sound(blob, blob->shader_model_reason) && blob->merging <= GSO_MERGE_TABLE;
    for (size_t row = 0; row < GSO_MAX_ROWS; row++) {
        uint32_t location = blob->row_locations[row];
        sound &= location < GESSO_MAX_VERTEX_ATTRIBUTES || location == GSO_NO_LOCATION;
    }
    return sound && ports_are_sound(blob, blob->inputs, GESSO_MAX_VERTEX_ATTRIBUTES) &&
           ports_are_sound(blob, blob->outputs, GESSO_MAX_COLOR_TARGETS) && slots_are_sound(blob) &&
           code_is_sound(blob);
}

static bool check_header(gesso_bytes compiled) {
    gso_blob header = {0};
    if (compiled.size > 0) {
        memcpy(&header, compiled.data, GSO_MIN(compiled.size, offsetof(gso_blob, name)));
    }
    if (header.magic != GSO_BLOB_MAGIC) {
        return gso_fail(GESSO_ERROR_SHADER, "these %zu bytes are no shader from gesso-shaderc",
                        compiled.size);
    }
    if (compiled.size >= offsetof(gso_blob, size) && header.version != GSO_BLOB_VERSION) {
        return gso_fail(GESSO_ERROR_SHADER,
                        "the shader has format version %u, not %d; compile it again",
                        header.version, GSO_BLOB_VERSION);
    }
    return (compiled.size >= sizeof header && compiled.size == header.size) ||
           gso_fail(GESSO_ERROR_SHADER,
                    "the shader is damaged: it has %zu bytes, and should have %u", compiled.size,
                    header.size);
}

static bool check_undamaged(bool undamaged) {
    return undamaged ||
           gso_fail(GESSO_ERROR_SHADER, "the shader is damaged: it fails its checksum or checks");
}

/* `size` is that of `blob`. */
static bool fill_blob(gesso_bytes compiled, void *blob, size_t size) {
    if (gso_unpacked_size(compiled)) {
        return check_undamaged(gso_unpack(compiled, blob)) &&
               check_header((gesso_bytes){blob, size});
    }
    memcpy(blob, compiled.data, size);
    return true;
}

gso_blob *gso_load_blob(gesso_bytes compiled) {
    if (!gso_check_bytes("the shader", compiled) ||
        (!gso_unpacked_size(compiled) && !check_header(compiled))) {
        return NULL;
    }
    size_t size = gso_unpacked_size(compiled) ? gso_unpacked_size(compiled) : compiled.size;
    gso_blob *blob = gso_allocate(size);
    if (blob && !(fill_blob(compiled, blob, size) && check_undamaged(is_sound(blob)))) {
        gesso_free(blob);
        return NULL;
    }
    return blob;
}
