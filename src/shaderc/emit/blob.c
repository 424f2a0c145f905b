/* Lays out one variant as shader_blob.h describes. */
#include "shaderc/lower/lower.h"

#include <string.h>

typedef struct writer {
    gso_job *job;
    const gso_program *program;
    const gso_variant *variant;
    gso_blob blob;
    gso_table_pool *tables[GSO_STAGE_COUNT]; /* of the stages that have been through HLSL */
    gso_text bytes;                          /* room for the header, then the data */
    gso_text sections;                       /* of gso_blob_section */
} writer;

typedef struct member_list {
    gso_blob_member *items;
    size_t count;
} member_list;

static gso_blob_span add_span(writer *out, const void *data, size_t size) {
    static const char zeros[sizeof(uint32_t)] = {0};
    gso_blob_span span = {(uint32_t)out->bytes.size, (uint32_t)size};
    gso_text_add(&out->bytes, data, size);
    gso_text_add(&out->bytes, zeros, sizeof zeros - size % sizeof zeros);
    return span;
}

static gso_blob_span add_name(writer *out, const char *name) {
    return add_span(out, name, strlen(name));
}

static void list_members(writer *out, member_list *list, gso_field field) {
    const gso_layout *layout = field.layout;
    const gso_layout *leaf = layout->shape == GSO_SHAPE_ARRAY ? layout->element : layout;
    if (leaf->shape != GSO_SHAPE_STRUCT && leaf->shape != GSO_SHAPE_ARRAY) {
        bool matrix = leaf->shape == GSO_SHAPE_MATRIX;
        gso_blob_span name = add_name(out, field.name);
        *GSO_APPEND(out->job, list->items, list->count) = (gso_blob_member){
            .name = name,
            .offset = field.offset,
            .scalar = leaf->scalar,
            .rows = matrix ? leaf->element->count : GSO_MAX(leaf->count, 1),
            .columns = matrix ? leaf->count : 1,
            .array_length = leaf == layout ? 0 : layout->count,
            .array_stride = leaf == layout ? 0 : layout->stride,
            .matrix_stride = leaf->matrix_stride,
            .row_major = matrix && leaf->stride == sizeof(float),
        };
        return;
    }
    for (uint32_t i = 0; i < layout->count; i++) {
        gso_field part = gso_layout_part(layout, i);
        part.offset += field.offset;
        if (layout->shape == GSO_SHAPE_ARRAY) {
            part.name = gso_job_format(out->job, "%s[%u]", field.name, i);
        } else if (*field.name) {
            part.name = gso_job_format(out->job, "%s.%s", field.name, part.name);
        }
        list_members(out, list, part);
    }
}

static void describe_block(writer *out, gso_blob_block *block, const char *name,
                           const gso_layout *layout) {
    if (block->size == 0) {
        member_list list = {0};
        list_members(out, &list, (gso_field){"", 0, layout});
        block->name = add_name(out, name);
        block->size = layout->size;
        block->signature = gso_layout_signature(layout);
        block->members = add_span(out, list.items, list.count * sizeof *list.items);
    }
}

static gso_blob_span add_slot_name(writer *out, const gso_resource *resource) {
    return add_name(out, resource->part.length ? gso_job_format(out->job, "%s[%u]", resource->name,
                                                                resource->part.element)
                                               : resource->name);
}

/* Returns the slot's `stages`. */
static uint32_t *describe_resource(writer *out, const gso_resource *resource) {
    gso_blob *blob = &out->blob;
    uint32_t slot = resource->class == GSO_CLASS_DRAW_DATA ? GSO_SLOT_DRAW_DATA : resource->slot;
    if (resource->class == GSO_CLASS_TEXTURE) {
        if (blob->textures[slot].name.size == 0) {
            blob->textures[slot] = resource->texture;
            blob->textures[slot].name = add_slot_name(out, resource);
        }
        blob->textures[slot].per_draw = out->variant->per_draw_slots >> slot & 1;
        return &blob->textures[slot].stages;
    }
    if (resource->class == GSO_CLASS_STORAGE) {
        if (blob->storage[slot].name.size == 0) {
            blob->storage[slot] = resource->storage;
            blob->storage[slot].name = add_slot_name(out, resource);
        }
        blob->storage[slot].measured |= resource->storage.measured;
        blob->storage[slot].written |= resource->storage.written;
        if (blob->storage[slot].written && blob->storage[slot].stages & GSO_IN_VERTEX) {
            gso_job_fail(out->job, resource->declaration->place,
                         "the fragment stage writes to '%s', so the vertex stage cannot read it",
                         resource->name);
        }
        return &blob->storage[slot].stages;
    }
    describe_block(out, &blob->uniforms[slot], resource->name, resource->united);
    return &blob->uniforms[slot].stages;
}

static void describe_ports(writer *out, gso_blob_port *described, const gso_port *ports,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        out->blob.has_second_source |= ports[i].used && ports[i].is_second_source;
        if (ports[i].used && !ports[i].is_second_source) {
            described[i] =
                (gso_blob_port){add_name(out, ports[i].name), ports[i].components, ports[i].scalar};
        }
    }
}

static void describe_unit(writer *out, const gso_unit *unit) {
    gso_blob *blob = &out->blob;
    uint32_t bit = 1U << unit->stage;
    blob->stages |= bit;
    for (size_t i = 0; i < unit->resource_count; i++) {
        *describe_resource(out, &unit->resources[i]) |= unit->resources[i].used ? bit : 0;
    }
    if (unit->stage == GSO_STAGE_VERTEX) {
        describe_ports(out, blob->inputs, unit->inputs, GSO_COUNT_OF(blob->inputs));
    } else if (unit->stage == GSO_STAGE_FRAGMENT) {
        describe_ports(out, blob->outputs, unit->outputs, GSO_COUNT_OF(blob->outputs));
    }
    gso_note_needs(unit, blob);
}

static void describe_constants(writer *out) {
    const gso_named_constants *constants = &out->variant->constants;
    gso_blob_constant list[GESSO_MAX_CONSTANTS] = {0};
    for (size_t i = 0; i < constants->count; i++) {
        list[i] = constants->items[i].facts;
        list[i].name = add_name(out, constants->items[i].name);
    }
    out->blob.constants = add_span(out, list, constants->count * sizeof *list);
}

static void describe_shader_models(writer *out) {
    for (gso_path path = 0; path < GSO_PATH_COUNT; path++) {
        gso_shader_model model = gso_find_shader_model(out->variant, path);
        out->blob.shader_model[path] = model.number;
        if (path == GSO_PATH_DIRECT) {
            out->blob.shader_model_reason = add_name(out, model.reason);
        }
    }
}

static void describe_variant(writer *out) {
    const gso_variant *variant = out->variant;
    gso_blob *blob = &out->blob;
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        if (variant->units[stage].module) {
            describe_unit(out, &variant->units[stage]);
        }
    }
    /* A variant that leaves the block out still takes the same per-draw data. */
    for (size_t i = 0; i < out->program->resource_count; i++) {
        const gso_resource *block = &out->program->resources[i];
        if (block->class == GSO_CLASS_DRAW_DATA) {
            describe_block(out, &blob->uniforms[GSO_SLOT_DRAW_DATA], block->name, block->layout);
        }
    }
    if (blob->reads_vertex_index || blob->reads_instance_index || blob->reads_draw_id) {
        blob->uniforms[GSO_SLOT_BASES] = (gso_blob_block){
            .name = add_name(out, "bases"), .stages = GSO_IN_VERTEX, .size = GSO_ROW_BYTES};
    }
    const gso_module *compute = variant->units[GSO_STAGE_COMPUTE].module;
    if (compute && gso_find_builtin(compute, SpvBuiltInNumWorkgroups)) {
        blob->uniforms[GSO_SLOT_BASES] = (gso_blob_block){
            .name = add_name(out, "groups"), .stages = GSO_IN_COMPUTE, .size = GSO_ROW_BYTES};
    }
    const gso_merge_plan *plan = &variant->plan;
    if (plan->merging == GSO_MERGE_TABLE && !plan->fragment_reads_table) {
        blob->uniforms[GSO_SLOT_DRAW_DATA].stages |= GSO_IN_VERTEX;
    }
    blob->draws_sprites = gso_draws_sprites(out->program, variant);
    blob->merging = plan->merging;
    memcpy(blob->row_locations, plan->attributes, sizeof blob->row_locations);
    memcpy(blob->group_size, variant->group_size, sizeof blob->group_size);
    blob->shared_memory = variant->shared_memory;
}

/* DXBC is compiled from HLSL, so the two share their lowering, tables and fallback. */
static bool comes_from_hlsl(gso_language language) {
    gso_language usual = gso_usual_of(language);
    return usual == GSO_LANGUAGE_DXBC || usual == GSO_LANGUAGE_HLSL;
}

static gesso_bytes bytes_of(const char *text) {
    return (gesso_bytes){text, strlen(text)};
}

static gesso_bytes write_code(gso_job *job, gso_target target) {
    gso_language language = gso_usual_of(target.language);
    target.fallback = gso_is_fallback(target.language);
    target.language = comes_from_hlsl(language) ? GSO_LANGUAGE_HLSL : language;
    gso_module *module = gso_lower(job, &target);
    switch (language) {
    case GSO_LANGUAGE_GLSL:
    case GSO_LANGUAGE_ESSL:
        return bytes_of(gso_write_glsl(module, &target));
    case GSO_LANGUAGE_DXBC:
        return gso_write_dxbc(module, &target);
    case GSO_LANGUAGE_HLSL:
        return bytes_of(gso_write_hlsl(module, &target));
    case GSO_LANGUAGE_WGSL:
        return bytes_of(gso_write_wgsl(module, &target));
    default:
        return gso_module_write(module);
    }
}

static gso_blob_span add_code(writer *out, gso_target target) {
    struct gso_allocation *mark = out->job->memory;
    gesso_bytes code = write_code(out->job, target);
    code.data = gso_job_copy(out->job, code.data, code.size);
    gso_job_rewind(out->job, mark, code.data);

    gso_blob_span direct = out->blob.code[target.language][GSO_PATH_DIRECT][target.stage];
    if (direct.size == code.size &&
        memcmp(out->bytes.data + direct.offset, code.data, code.size) == 0) {
        return direct;
    }
    return add_span(out, code.data, code.size);
}

static void add_paths(writer *out, gso_target target) {
    const gso_unit *unit = target.unit;
    gso_blob_span(*code)[GSO_STAGE_COUNT] = out->blob.code[target.language];
    gso_blob_span span = add_code(out, target);
    code[GSO_PATH_DIRECT][target.stage] = span;
    if (!target.variant->plan.possible) {
        return;
    }
    if (unit->stage == GSO_STAGE_VERTEX || unit->rows.read) {
        target.path = GSO_PATH_MERGED;
        span = add_code(out, target);
    }
    code[GSO_PATH_MERGED][target.stage] = span;
    if (target.variant->per_draw_slots &&
        (target.language == GSO_LANGUAGE_GLSL || target.language == GSO_LANGUAGE_SPIRV)) {
        target.path = GSO_PATH_INDEXED;
        code[GSO_PATH_INDEXED][target.stage] =
            unit->has_per_draw_texture ? add_code(out, target) : span;
    }
}

static gso_target target_of(writer *out, const gso_unit *unit, gso_language language,
                            gso_stage stage) {
    if (comes_from_hlsl(language) && !out->tables[stage]) {
        gso_table_pool *pool = out->tables[stage] = GSO_NEW(out->job, gso_table_pool, 1);
        size_t size = gso_align(out->variant->constants.count * sizeof(uint32_t), GSO_ROW_BYTES);
        pool->count = pool->reserved = (uint32_t)(size / GSO_ROW_BYTES);
    }
    return (gso_target){.program = out->program,
                        .variant = out->variant,
                        .unit = unit,
                        .language = language,
                        .stage = stage,
                        .tables = out->tables[stage]};
}

static void add_language(writer *out, gso_language language) {
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        bool points = stage == GSO_STAGE_POINT_VERTEX && language == GSO_LANGUAGE_SPIRV;
        const gso_unit *unit = &out->variant->units[points ? GSO_STAGE_VERTEX : stage];
        if (unit->module) {
            add_paths(out, target_of(out, unit, language, stage));
        }
    }
}

/* Only if some stage needs it. The others then share the usual code. */
static void add_fallback(writer *out, gso_language usual) {
    gso_language fallback = gso_fallback_of(usual);
    bool begun = false;
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        const gso_unit *unit = &out->variant->units[stage];
        if (!unit->module || !gso_needs_fallback(out->variant, unit)) {
            continue;
        }
        if (!begun) {
            memcpy(out->blob.code[fallback], out->blob.code[usual], sizeof out->blob.code[usual]);
            begun = true;
        }
        add_paths(out, target_of(out, unit, fallback, stage));
    }
}

static void list_section(writer *out, gso_blob_section section) {
    if (section.span.size) {
        gso_text_add(&out->sections, &section, sizeof section);
    }
}

static void list_code(writer *out, gso_language language) {
    gso_blob_tag tag = gso_is_fallback(language) ? GSO_TAG_FALLBACK_CODE : GSO_TAG_CODE;
    for (gso_path path = 0; path < GSO_PATH_COUNT; path++) {
        for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
            list_section(out, (gso_blob_section){tag, gso_usual_of(language), path, stage,
                                                 out->blob.code[language][path][stage]});
        }
    }
}

static void list_sections(writer *out) {
    gso_blob_span description = add_span(out, &out->blob, GSO_DESCRIPTION_BYTES);
    list_section(out, (gso_blob_section){.tag = GSO_TAG_DESCRIPTION, .span = description});
    for (gso_language language = 0; language < GSO_CODE_COUNT; language++) {
        list_code(out, language);
    }
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        const gso_table_pool *pool = out->tables[stage];
        if (pool && pool->count) {
            gso_blob_span rows = add_span(out, pool->rows, pool->count * sizeof *pool->rows);
            list_section(out,
                         (gso_blob_section){.tag = GSO_TAG_TABLES, .stage = stage, .span = rows});
        }
    }
}

static gesso_bytes seal(writer *out) {
    gso_text_add(&out->bytes, out->sections.data, out->sections.size);
    gso_blob_header *header = (gso_blob_header *)out->bytes.data;
    header->size = (uint32_t)out->bytes.size;
    header->section_count = (uint32_t)(out->sections.size / sizeof(gso_blob_section));
    header->checksum = gso_blob_checksum(header, header->size);
    return (gesso_bytes){header, header->size};
}

void gso_build_blob(gso_job *job, const gso_program *program, gso_variant *variant) {
    writer out = {.job = job,
                  .program = program,
                  .variant = variant,
                  .bytes = gso_text_new(job),
                  .sections = gso_text_new(job)};
    const gso_blob_header header = {.magic = GSO_BLOB_MAGIC, .version = GSO_BLOB_VERSION};
    gso_text_add(&out.bytes, &header, sizeof header);

    const char *file = gso_file_name(job->desc->path);
    const char *suffix = variant->macros->name;
    out.blob.name = add_name(&out, gso_job_format(job, "%.*s%s%s", (int)strcspn(file, "."), file,
                                                  *suffix ? "_" : "", suffix));
    describe_variant(&out);
    describe_constants(&out);
    describe_shader_models(&out);
    for (gso_language language = 0; language < GSO_LANGUAGE_COUNT; language++) {
        if (!(job->languages & (1U << language))) {
            continue;
        }
        add_language(&out, language);
        if (comes_from_hlsl(language)) {
            add_fallback(&out, language);
        }
    }
    list_sections(&out);
    variant->blob = seal(&out);
}
