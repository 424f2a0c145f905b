/* Loads compiled shaders, which can come from files. shader_blob.h gives their format. */
#include "common/seam/shader_blob.h"

#include "common/base/checks.h"
#include "common/base/memory.h"

#include <string.h>

typedef struct loader {
    gso_blob *blob;
    const gso_blob_section *sections;
    uint32_t section_count;
    uint32_t data_end; /* where the list of sections starts */
    gso_blob_span description;
} loader;

static bool check_undamaged(bool holds, const char *otherwise) {
    return holds || gso_fail(GESSO_ERROR_SHADER, "the shader is damaged: %s", otherwise);
}

/* ---- The header ---- */

/* Up to version 3, generated C held a packed blob, which has its version in the fifth word. */
static bool check_version(gesso_bytes compiled, const gso_blob_header *header) {
    enum { PACKED_MAGIC = 0x5A4F5347 /* "GSOZ" */, LAST_PACKED = 3 };
    bool packed = header->magic == PACKED_MAGIC && header->section_count <= LAST_PACKED;
    if (compiled.size < sizeof *header || (header->magic != GSO_BLOB_MAGIC && !packed)) {
        return gso_fail(GESSO_ERROR_SHADER, "these %zu bytes are no shader from gesso-shaderc",
                        compiled.size);
    }
    uint32_t version = packed ? header->section_count : header->version;
    return version == GSO_BLOB_VERSION ||
           gso_fail(GESSO_ERROR_SHADER,
                    "the shader has format version %u, not %d; compile it again", version,
                    GSO_BLOB_VERSION);
}

static bool read_header(gesso_bytes compiled, gso_blob_header *header) {
    if (compiled.size >= sizeof *header) {
        memcpy(header, compiled.data, sizeof *header);
    }
    if (!check_version(compiled, header)) {
        return false;
    }
    if (compiled.size != header->size) {
        return gso_fail(GESSO_ERROR_SHADER,
                        "the shader is damaged: it has %zu bytes, and should have %u",
                        compiled.size, header->size);
    }
    size_t most_sections = (header->size - sizeof *header) / sizeof(gso_blob_section);
    return check_undamaged(header->checksum == gso_blob_checksum(compiled.data, compiled.size),
                           "it fails its checksum") &&
           check_undamaged(header->size % 4 == 0 && header->section_count <= most_sections,
                           "its list of sections does not fit in it");
}

/* ---- The sections ---- */

static bool span_is_sound(const loader *in, gso_blob_span span) {
    return span.size == 0 || (span.offset % 4 == 0 && span.offset >= sizeof(gso_blob_header) &&
                              gso_fits(span.offset, (uint64_t)span.size + 1, in->data_end) &&
                              gso_blob_text(in->blob, span)[span.size] == '\0');
}

/* Where the section's span is kept, or NULL for a section that this version does not know. */
static gso_blob_span *place_of(loader *in, const gso_blob_section *section) {
    if (section->language >= GSO_LANGUAGE_COUNT || section->path >= GSO_PATH_COUNT ||
        section->stage >= GSO_STAGE_COUNT) {
        return NULL;
    }
    switch (section->tag) {
    case GSO_TAG_DESCRIPTION:
        return &in->description;
    case GSO_TAG_CODE:
        return &in->blob->code[section->language][section->path][section->stage];
    case GSO_TAG_FALLBACK_CODE:
        return &in->blob->code[gso_fallback_of(section->language)][section->path][section->stage];
    case GSO_TAG_TABLES:
        return &in->blob->tables[section->stage];
    default:
        return NULL;
    }
}

static bool overlaps_another(const loader *in, gso_blob_span span) {
    for (uint32_t i = 0; i < in->section_count; i++) {
        gso_blob_span other = in->sections[i].span;
        bool shared = other.offset == span.offset && other.size == span.size;
        if (!shared && other.offset < span.offset + span.size &&
            span.offset < other.offset + other.size) {
            return true;
        }
    }
    return false;
}

static bool check_section(bool holds, uint32_t index, const char *otherwise) {
    return holds ||
           gso_fail(GESSO_ERROR_SHADER, "the shader is damaged: section %u %s", index, otherwise);
}

static bool check_spans(const loader *in) {
    for (uint32_t i = 0; i < in->section_count; i++) {
        gso_blob_span span = in->sections[i].span;
        if (!check_section(span.size > 0, i, "is empty") ||
            !check_section(span_is_sound(in, span), i, "has a wrong offset or size")) {
            return false;
        }
    }
    return true;
}

static bool take_sections(loader *in) {
    for (uint32_t i = 0; i < in->section_count; i++) {
        gso_blob_span span = in->sections[i].span;
        gso_blob_span *place = place_of(in, &in->sections[i]);
        if (!place) {
            continue;
        }
        if (!check_section(place->size == 0, i, "repeats an earlier one") ||
            !check_section(!overlaps_another(in, span), i, "overlaps another")) {
            return false;
        }
        *place = span;
    }
    return true;
}

/* ---- The description ---- */

static bool ports_are_sound(const loader *in, const gso_blob_port *ports, size_t count) {
    bool sound = true;
    for (const gso_blob_port *port = ports; port < ports + count; port++) {
        sound &= span_is_sound(in, port->name) && port->components <= 4 &&
                 port->scalar <= GSO_SCALAR_SINT;
    }
    return sound;
}

static bool members_are_sound(const loader *in, gso_blob_span list) {
    bool sound = span_is_sound(in, list);
    for (size_t i = 0; sound && i < list.size / sizeof(gso_blob_member); i++) {
        const gso_blob_member *member = gso_member_at(in->blob, list, i);
        sound = span_is_sound(in, member->name) && member->scalar <= GSO_SCALAR_SINT;
    }
    return sound;
}

static bool slots_are_sound(const loader *in) {
    const gso_blob *blob = in->blob;
    bool sound = blob->uniforms[GSO_SLOT_DRAW_DATA].size <= GESSO_MAX_DRAW_DATA_BYTES;
    for (size_t slot = 0; slot < GSO_UNIFORM_SLOTS; slot++) {
        const gso_blob_block *block = &blob->uniforms[slot];
        sound &= span_is_sound(in, block->name) && members_are_sound(in, block->members) &&
                 block->size <= GESSO_MAX_UNIFORM_BYTES;
    }
    for (size_t slot = 0; slot < GESSO_MAX_TEXTURE_SLOTS; slot++) {
        const gso_blob_texture *texture = &blob->textures[slot];
        sound &= span_is_sound(in, texture->name) && texture->kind < GESSO_TEXTURE_KIND_COUNT &&
                 texture->scalar <= GSO_SCALAR_SINT;
    }
    for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        const gso_blob_storage *storage = &blob->storage[slot];
        sound &= span_is_sound(in, storage->name) &&
                 storage->image_kind < GESSO_TEXTURE_KIND_COUNT &&
                 storage->image_format < GESSO_FORMAT_COUNT;
    }
    return sound;
}

static bool constants_are_sound(const loader *in) {
    const gso_blob *blob = in->blob;
    uint32_t count = gso_constant_count(blob);
    bool sound = span_is_sound(in, blob->constants) && count <= GESSO_MAX_CONSTANTS;
    for (uint32_t i = 0; i < count && sound; i++) {
        const gso_blob_constant *constant = gso_constant_at(blob, i);
        sound = span_is_sound(in, constant->name) && constant->scalar <= GSO_SCALAR_SINT;
    }
    for (size_t stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        sound &= blob->tables[stage].size == 0 || blob->tables[stage].size >= count * sizeof count;
    }
    return sound;
}

static bool description_is_sound(const loader *in) {
    const gso_blob *blob = in->blob;
    bool sound = span_is_sound(in, blob->name) && span_is_sound(in, blob->shader_model_reason) &&
                 blob->merging <= GSO_MERGE_TABLE &&
                 blob->clip_distances <= GSO_MAX_CLIP_DISTANCES && constants_are_sound(in);
    for (size_t row = 0; row < GSO_MAX_ROWS; row++) {
        uint32_t location = blob->row_locations[row];
        sound &= location < GESSO_MAX_VERTEX_ATTRIBUTES || location == GSO_NO_LOCATION;
    }
    return sound && ports_are_sound(in, blob->inputs, GESSO_MAX_VERTEX_ATTRIBUTES) &&
           ports_are_sound(in, blob->outputs, GESSO_MAX_COLOR_TARGETS) && slots_are_sound(in);
}

static bool take_description(const loader *in) {
    if (in->description.size != GSO_DESCRIPTION_BYTES) {
        return gso_fail(GESSO_ERROR_SHADER,
                        "the shader is damaged: it has %u bytes of description, and should have %d",
                        in->description.size, GSO_DESCRIPTION_BYTES);
    }
    memcpy(in->blob, gso_blob_text(in->blob, in->description), GSO_DESCRIPTION_BYTES);
    return check_undamaged(description_is_sound(in),
                           "a name or number in its description is out of range");
}

gso_blob *gso_load_blob(gesso_bytes compiled) {
    gso_blob_header header = {0};
    if (!gso_check_bytes("the shader", compiled) || !read_header(compiled, &header)) {
        return NULL;
    }
    gso_blob *blob = gso_allocate(sizeof *blob + compiled.size);
    if (!blob) {
        return NULL;
    }
    blob->bytes = memcpy(blob + 1, compiled.data, compiled.size);
    blob->size = header.size;
    blob->checksum = header.checksum;

    loader in = {.blob = blob,
                 .sections = gso_blob_sections(blob->bytes),
                 .section_count = header.section_count};
    in.data_end = (uint32_t)((const char *)in.sections - blob->bytes);
    if (!check_spans(&in) || !take_sections(&in) || !take_description(&in)) {
        gesso_free(blob);
        return NULL;
    }
    for (uint32_t i = 0; i < gso_constant_count(blob); i++) {
        blob->constant_values[i] = gso_constant_at(blob, i)->value;
    }
    return blob;
}
