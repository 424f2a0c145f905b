/* The programs of a shader, one for each path, which are built when they are first needed. */
#include "common/device/device.h"
#include "common/shader/shader.h"

static void describe_uniforms(const gso_shader *shader, gso_path path, gso_program *program) {
    for (size_t slot = 0; slot < GSO_UNIFORM_SLOTS; slot++) {
        const gso_blob_block *block = &shader->blob->uniforms[slot];
        program->uniform_stages[slot] = block->stages;
        program->uniform_sizes[slot] = (uint32_t)gso_align(block->size, GSO_ROW_BYTES);
    }
    program->uniform_stages[GSO_SLOT_BASES] = shader->reads_bases[path] ? GSO_IN_VERTEX : 0;
    program->uniform_sizes[GSO_SLOT_BASES] = GSO_ROW_BYTES;
    if (path == GSO_PATH_DIRECT) {
        return;
    }
    uint32_t *stages = &program->uniform_stages[GSO_SLOT_DRAW_DATA];
    *stages |= shader->per_draw_slots ? shader->blob->stages : 0;
    *stages = shader->rows_in_table ? *stages : 0;
    program->uniform_sizes[GSO_SLOT_DRAW_DATA] = GSO_TABLE_ROWS * GSO_ROW_BYTES;
}

static void describe_textures(const gso_shader *shader, gso_path path, gso_program *program) {
    uint32_t indexed = path == GSO_PATH_INDEXED ? shader->per_draw_slots : 0;
    for (size_t slot = 0; slot < GESSO_MAX_TEXTURE_SLOTS; slot++) {
        uint32_t stages = shader->blob->textures[slot].stages;
        *(indexed >> slot & 1 ? &program->table_stages : &program->texture_stages[slot]) |= stages;
        program->table_slots |= (uint32_t)(stages && shader->blob->textures[slot].table) << slot;
    }
}

static void describe_program(const gso_shader *shader, gso_programs *programs, gso_path path) {
    gso_program *program = &programs->of_path[path];
    const gso_blob *blob = programs->blob;
    *program = (gso_program){.blob = blob,
                             .label = gso_label(&shader->object),
                             .path = path,
                             .language = shader->language};
    for (size_t stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        gso_blob_span code = blob->code[shader->language][path][stage];
        program->code[stage] =
            (gesso_bytes){code.size ? gso_blob_text(blob, code) : NULL, code.size};
    }
    describe_uniforms(shader, path, program);
    describe_textures(shader, path, program);
    gso_device.draws_add_readers |= shader->adds_readers && !shader->compute;
}

static bool is_built_aside(const gso_programs *programs, gso_path path) {
    return programs->states[path] == GSO_BUILDING && gso_device.traits.builds_programs_aside;
}

gso_program *gso_program_of(const gso_shader *shader, gso_programs *programs, gso_path path) {
    gso_program *program = &programs->of_path[path];
    if (programs->states[path] == GSO_BUILT) {
        return program;
    }
    if (programs->states[path] == GSO_UNBUILT) {
        describe_program(shader, programs, path);
    }
    bool built = is_built_aside(programs, path) ? gso_finish_task(&programs->tasks[path])
                                                : gso_create_api_program(program);
    programs->states[path] = built ? GSO_BUILT : GSO_UNBUILT;
    return built ? program : NULL;
}

static bool build_program(void *program) {
    return gso_create_api_program(program);
}

bool gso_advance_program(const gso_shader *shader, gso_programs *programs, gso_path path) {
    if (programs->states[path] == GSO_UNBUILT) {
        describe_program(shader, programs, path);
        programs->states[path] = GSO_BUILDING;
        if (is_built_aside(programs, path)) {
            gso_start_task(&programs->tasks[path], build_program, &programs->of_path[path]);
        }
    }
    return programs->states[path] == GSO_BUILT ||
           (is_built_aside(programs, path) ? gso_task_can_finish(&programs->tasks[path])
                                           : gso_advance_api_program(&programs->of_path[path]));
}

void gso_finish_programs(const gso_shader *shader, gso_programs *programs) {
    for (gso_path path = 0; path < GSO_PATH_COUNT; path++) {
        if (programs->states[path] == GSO_BUILDING) {
            gso_program_of(shader, programs, path);
        }
    }
}

void gso_label_programs(const gso_shader *shader, gso_programs *programs) {
    for (gso_path path = 0; path < GSO_PATH_COUNT; path++) {
        programs->of_path[path].label = gso_label(&shader->object);
    }
}

void gso_free_programs(gso_programs *programs) {
    for (gso_path path = 0; path < GSO_PATH_COUNT; path++) {
        if (is_built_aside(programs, path) ? gso_cancel_task(&programs->tasks[path])
                                           : programs->states[path] != GSO_UNBUILT) {
            gso_destroy_api_program(&programs->of_path[path]);
        }
        programs->states[path] = GSO_UNBUILT;
    }
}
