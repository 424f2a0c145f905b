#include "common/shader/shader.h"

#include "common/base/slots.h"
#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/layout.h"
#include "common/device/submissions.h"

#include <string.h>

static void free_shader(gso_object *object) {
    gso_shader *shader = (gso_shader *)object;
    gso_free_programs(&shader->programs);
    gesso_free(shader->blob == shader->first_blob ? NULL : shader->blob);
    gesso_free(shader->first_blob);
}

size_t gso_program_bytes(const gso_object *object) {
    (void)object;
    return GSO_PROGRAM_BYTES;
}

const gso_class gso_shader_class = {.kind = GSO_SHADER,
                                    .size = sizeof(gso_shader),
                                    .free = free_shader,
                                    .unpaced_bytes = gso_program_bytes};

static bool fits_shader_model(const gso_blob *blob, gso_path path) {
    return gso_device.caps.shader_model == 0 ||
           blob->shader_model[path] <= gso_device.caps.shader_model;
}

static bool choose_language(gso_shader *shader) {
    gso_stage stage = shader->compute ? GSO_STAGE_COMPUTE : GSO_STAGE_VERTEX;
    for (gso_language language = 0; language < GSO_LANGUAGE_COUNT; language++) {
        if (gso_device.traits.languages >> language & 1 &&
            shader->blob->code[language][GSO_PATH_DIRECT][stage].size) {
            gso_language fallback = gso_fallback_of(language);
            bool falls_back = gso_device.traits.takes_fallback_code &&
                              shader->blob->code[fallback][GSO_PATH_DIRECT][stage].size;
            shader->language = falls_back ? fallback : language;
            gso_path merged = shader->per_draw_slots && gso_device.traits.indexes_textures
                                  ? GSO_PATH_INDEXED
                                  : GSO_PATH_MERGED;
            bool merges = shader->blob->code[language][merged][stage].size &&
                          fits_shader_model(shader->blob, merged);
            shader->merged_path = merges ? merged : GSO_PATH_DIRECT;
            return true;
        }
    }
    return gso_fail(GESSO_ERROR_SHADER,
                    "shader \"%s\" was compiled without the backend %s; see how it was built, and "
                    "any '#pragma gesso only' in it",
                    gso_label(&shader->object), gso_backend_name);
}

static bool check_limit(const gso_shader *shader, const char *what, uint64_t value,
                        uint32_t limit) {
    return value <= limit ||
           gso_fail(GESSO_ERROR_LIMIT, "shader \"%s\" has %s of %.0f; this device's limit is %u",
                    gso_label(&shader->object), what, (double)value, limit);
}

static bool check_compute_limits(const gso_shader *shader) {
    const gesso_caps *caps = &gso_device.caps;
    const uint32_t *size = shader->blob->group_size;
    return gso_check_support("compute", caps->compute) &&
           check_limit(shader, "a local_size_x", size[0], caps->max_group_size[0]) &&
           check_limit(shader, "a local_size_y", size[1], caps->max_group_size[1]) &&
           check_limit(shader, "a local_size_z", size[2], caps->max_group_size[2]) &&
           check_limit(shader, "a group size", (uint64_t)size[0] * size[1] * size[2],
                       caps->max_group_threads) &&
           check_limit(shader, "shared memory", shader->blob->shared_memory,
                       caps->max_shared_memory);
}

static bool check_storage(const gso_shader *shader, uint32_t slot) {
    const gso_blob_storage *storage = &shader->blob->storage[slot];
    const gesso_caps *caps = &gso_device.caps;
    if (storage->image_kind && !gso_format_features(storage->image_format)->storage) {
        return gso_fail_field(GESSO_ERROR_UNSUPPORTED, "this device has no storage images of %s",
                              gso_format_name(storage->image_format));
    }
    if (storage->loaded && !gso_format_features(storage->image_format)->storage_load) {
        return gso_fail_field(
            GESSO_ERROR_UNSUPPORTED, "\"%s\" is loaded from, and this device can only store to %s",
            gso_blob_text(shader->blob, storage->name), gso_format_name(storage->image_format));
    }
    bool in_fragment = storage->stages & GSO_IN_FRAGMENT;
    return gso_check_support("storage images, and writes to buffers, in the fragment stage",
                             !in_fragment || !gso_is_exclusive(storage) || caps->fragment_writes) &&
           gso_check_support("storage buffers in the fragment stage",
                             !in_fragment || caps->fragment_storage) &&
           check_limit(shader, "a storage slot", slot, caps->max_storage_slots - 1);
}

static bool check_slots_and_outputs(const gso_shader *shader) {
    GSO_EACH_SLOT (slot, shader->storage_slots) {
        if (!check_storage(shader, slot)) {
            return false;
        }
    }
    for (uint32_t location = 0; location < GESSO_MAX_COLOR_TARGETS; location++) {
        if (shader->blob->outputs[location].components &&
            !check_limit(shader, "an output location", location,
                         gso_device.caps.max_color_targets - 1)) {
            return false;
        }
    }
    return true;
}

static bool check_storage_in_draws(const gso_shader *shader) {
    const gesso_caps *caps = &gso_device.caps;
    uint32_t vertex = 0;
    uint32_t fragment = 0;
    uint32_t outputs = 0;
    GSO_EACH_SLOT (slot, shader->storage_slots) {
        vertex += (shader->blob->storage[slot].stages & GSO_IN_VERTEX) != 0;
        fragment += (shader->blob->storage[slot].stages & GSO_IN_FRAGMENT) != 0;
    }
    for (uint32_t location = 0; location < GESSO_MAX_COLOR_TARGETS; location++) {
        outputs += shader->blob->outputs[location].components != 0;
    }
    return check_limit(shader, "a count of vertex storage buffers", vertex,
                       caps->max_vertex_storage_buffers) &&
           check_limit(shader, "a count of fragment storage buffers", fragment,
                       caps->max_fragment_storage_buffers) &&
           check_limit(shader, "a sum of both stages' storage buffers", vertex + fragment,
                       caps->max_draw_storage_buffers) &&
           (gso_device.traits.max_draw_outputs == 0 ||
            check_limit(shader, "a sum of storage buffers and colour outputs",
                        vertex + fragment + outputs, gso_device.traits.max_draw_outputs));
}

/* A model is its two digits. */
static bool check_shader_model(const gso_blob *blob) {
    enum { BASE = 10 };
    uint32_t needed = blob->shader_model[GSO_PATH_DIRECT];
    uint32_t had = gso_device.caps.shader_model;
    return fits_shader_model(blob, GSO_PATH_DIRECT) ||
           gso_fail_field(GESSO_ERROR_UNSUPPORTED,
                          "shader model %u.%u is needed for %s, and this device has %u.%u",
                          needed / BASE, needed % BASE,
                          gso_blob_text(blob, blob->shader_model_reason), had / BASE, had % BASE);
}

static bool check_language_features(const gso_blob *blob) {
    const gesso_caps *caps = &gso_device.caps;
    return gso_check_support("image atomics", !blob->uses_image_atomics || caps->image_atomics) &&
           gso_check_support("gl_SampleID and gl_SampleMask",
                             !blob->uses_sample_variables || caps->sample_variables) &&
           gso_check_support("gl_PrimitiveID", !blob->reads_primitive_id || caps->primitive_id) &&
           gso_check_support("gl_Layer", !blob->writes_layer || caps->max_pass_layers > 1) &&
           gso_check_support("gl_DrawID", !blob->reads_draw_id || caps->draw_id) &&
           gso_check_support("gl_ClipDistance", !blob->clip_distances || caps->clip_distances) &&
           gso_check_support("fine derivatives",
                             !blob->uses_fine_derivatives || caps->fine_derivatives) &&
           gso_check_support("dual-source blending",
                             !blob->has_second_source || caps->dual_source_blend) &&
           gso_check_support("subgroups", !blob->uses_subgroups || caps->subgroup_size) &&
           gso_check_support("16-bit floats", !blob->uses_half_floats || caps->half_floats) &&
           gso_check_support("point sprites", !blob->draws_sprites || caps->max_point_size);
}

static bool check_device_can_run(const gso_shader *shader) {
    const gso_blob *blob = shader->blob;
    uint32_t storage_stages = 0;
    bool cube_arrays = false;
    bool tables = false;
    for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        storage_stages |= blob->storage[slot].stages;
    }
    for (size_t slot = 0; slot < GESSO_MAX_TEXTURE_SLOTS; slot++) {
        const gso_blob_texture *texture = &blob->textures[slot];
        cube_arrays |= texture->stages && texture->kind == GESSO_TEXTURE_CUBE_ARRAY;
        tables |= texture->stages && texture->table;
    }
    const gesso_caps *caps = &gso_device.caps;
    return (!shader->compute || check_compute_limits(shader)) &&
           gso_check_support("storage buffers in the vertex stage",
                             !(storage_stages & GSO_IN_VERTEX) || caps->vertex_storage) &&
           check_slots_and_outputs(shader) && check_storage_in_draws(shader) &&
           check_language_features(blob) &&
           gso_check_support("cube arrays", !cube_arrays || caps->cube_arrays) &&
           gso_check_support("texture tables", !tables || caps->max_table_textures) &&
           check_shader_model(blob);
}

static uint64_t ports_of(const gso_blob_port *ports, uint32_t count) {
    uint64_t used = 0;
    for (uint32_t location = 0; location < count; location++) {
        used |= ports[location].components ? gso_port(location, ports[location].scalar) : 0;
    }
    return used;
}

static uint32_t needs_of(const gso_blob_texture *texture) {
    uint32_t needs =
        (texture->table ? GSO_TRAIT_TABLE : (uint32_t)GSO_TRAIT_KIND << texture->kind) |
        (uint32_t)GSO_TRAIT_SCALAR << texture->scalar | GSO_TRAIT_NOT_ATTACHED;
    if (texture->multisampled) {
        return needs | GSO_TRAIT_MULTISAMPLED;
    }
    return needs | GSO_TRAIT_ONE_SAMPLE |
           (texture->shadow ? GSO_TRAIT_COMPARED | GSO_TRAIT_DEPTH
                            : GSO_TRAIT_NOT_COMPARED | GSO_TRAIT_FILTER_FITS);
}

static void summarise_slots(gso_shader *shader) {
    enum { WIDEST_ALIGNMENT = 256 };
    const gso_blob *blob = shader->blob;
    for (uint32_t slot = 0; slot < GSO_UNIFORM_SLOTS; slot++) {
        bool read = blob->uniforms[slot].stages != 0;
        shader->uniform_slots |= (uint32_t)(read && slot < GESSO_MAX_UNIFORM_SLOTS) << slot;
        shader->uniform_bytes += read ? blob->uniforms[slot].size + WIDEST_ALIGNMENT : 0;
    }
    uint8_t place = 0;
    for (uint32_t slot = 0; slot < GESSO_MAX_TEXTURE_SLOTS; slot++) {
        const gso_blob_texture *texture = &blob->textures[slot];
        shader->texture_slots |= (uint32_t)(texture->stages != 0) << slot;
        shader->texture_needs[slot] = needs_of(texture);
        shader->adds_readers |= (texture->stages & ~(uint32_t)GSO_IN_FRAGMENT) != 0;
        if (texture->stages && texture->per_draw && place < GSO_MAX_PER_DRAW_TEXTURES) {
            shader->per_draw_slots |= 1U << slot;
            shader->per_draw_places[slot] = place++;
        }
    }
    for (uint32_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        const gso_blob_storage *storage = &blob->storage[slot];
        uint32_t bit = (uint32_t)(storage->stages != 0) << slot;
        shader->storage_slots |= bit;
        shader->exclusive_slots |= gso_is_exclusive(storage) ? bit : 0;
        shader->written_slots |= storage->written ? bit : 0;
    }
    shader->adds_readers |= shader->storage_slots != 0;
}

static void summarise(gso_shader *shader) {
    const gso_blob *blob = shader->blob;
    summarise_slots(shader);
    shader->inputs = ports_of(blob->inputs, GESSO_MAX_VERTEX_ATTRIBUTES);
    shader->outputs = ports_of(blob->outputs, GESSO_MAX_COLOR_TARGETS);
    shader->data_size = blob->uniforms[GSO_SLOT_DRAW_DATA].size;
    shader->data_stride = (uint32_t)gso_align(shader->data_size, GSO_ROW_BYTES);
    shader->reads_data = blob->uniforms[GSO_SLOT_DRAW_DATA].stages != 0;
    shader->row_stride = shader->per_draw_slots ? shader->data_stride + GSO_ROW_BYTES
                         : shader->reads_data   ? shader->data_stride
                                                : 0;
    shader->rows_in_table = blob->merging == GSO_MERGE_TABLE;
    shader->reads_bases[GSO_PATH_DIRECT] = blob->uniforms[GSO_SLOT_BASES].stages & GSO_IN_VERTEX;
    shader->reads_bases[GSO_PATH_MERGED] = blob->reads_vertex_index;
    shader->reads_bases[GSO_PATH_INDEXED] = blob->reads_vertex_index;
}

void gso_take_code(gso_shader *shader, const gso_shader *from) {
    size_t start = offsetof(gso_shader, inputs);
    memcpy((uint8_t *)shader + start, (const uint8_t *)from + start, sizeof *shader - start);
    gso_label_programs(shader, &shader->programs);
}

/* It is checked first, so that no error is reported under the lock. */
gso_shader *gso_shader_create(gesso_bytes compiled) {
    gso_blob *blob = gso_load_blob(compiled);
    if (!blob) {
        return NULL;
    }
    const char *name = gso_blob_text(blob, blob->name);
    gso_shader checked = {.object.label = name,
                          .compute = blob->stages & GSO_IN_COMPUTE,
                          .blob = blob,
                          .programs.blob = blob};
    gso_name_subject("shader", name);
    summarise(&checked);
    bool runs = choose_language(&checked) && check_device_can_run(&checked);
    gso_lock();
    gso_shader *shader = runs ? gso_object_create(&gso_shader_class, name) : NULL;
    if (shader) {
        shader->first_blob = blob;
        gso_take_code(shader, &checked);
    }
    gso_unlock();
    gso_name_subject("shader", shader ? shader->object.label : NULL);
    gesso_free(shader ? NULL : blob);
    return shader;
}

gesso_shader gesso_shader_create(gesso_bytes compiled) {
    return (gesso_shader){gso_begin_call(__func__) ? gso_end_creation(gso_shader_create(compiled))
                                                   : 0};
}

void gesso_shader_destroy(gesso_shader shader) {
    gso_destroy(__func__, &gso_shader_class, shader.id);
}

void gso_shaders_close(void) {
    GSO_EACH_OBJECT (gso_shader, shader, GSO_SHADER) {
        gso_free_programs(&shader->programs);
    }
}
