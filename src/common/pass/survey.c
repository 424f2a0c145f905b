#include "common/pass/survey.h"

#include "common/device/device_buffer.h"
#include "common/pass/bundle.h"
#include "common/texture/images.h"

/* Bindings outlast a change of pipeline, so only a draw or a dispatch tells who reads them. */
typedef struct bindings {
    const gso_program *program; /* NULL unless it adds readers */
    gso_texture *textures[GESSO_MAX_TEXTURE_SLOTS];
    gso_buffer *storage[GESSO_MAX_STORAGE_SLOTS]; /* NULL unless it is a buffer that is only read */
    uint32_t table_stages;
} bindings;

static void add_readers(bindings *bound) {
    const gso_program *program = bound->program;
    for (size_t slot = 0; slot < GESSO_MAX_TEXTURE_SLOTS; slot++) {
        if (program->texture_stages[slot]) {
            gso_images_add_readers(bound->textures[slot], program->texture_stages[slot]);
        }
    }
    for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        if (bound->storage[slot]) {
            gso_buffer_add_readers(bound->storage[slot], program->blob->storage[slot].stages);
        }
    }
    bound->table_stages |= program->table_stages;
}

static void follow(bindings *bound, const gso_command *command) {
    switch (command->op) {
    case GSO_OP_PIPELINE: {
        const gso_pipeline *variant = command->pipeline.variant;
        bool adds = variant && command->pipeline.object->shader->adds_readers;
        bound->program = adds ? variant->program : NULL;
        break;
    }
    case GSO_OP_TEXTURE:
        bound->textures[command->slot] = command->texture.view->texture;
        break;
    case GSO_OP_STORAGE:
        bound->storage[command->slot] =
            command->storage.written ? NULL : command->storage.object->base;
        break;
    case GSO_OP_APPENDED:
    case GSO_OP_IMAGE:
        bound->storage[command->slot] = NULL;
        break;
    case GSO_OP_DRAWS:
    case GSO_OP_DRAW_INDIRECT:
    case GSO_OP_DISPATCH:
    case GSO_OP_DISPATCH_INDIRECT:
        if (bound->program) {
            add_readers(bound);
        }
        break;
    default:
        break;
    }
}

static void add_table_readers(const gso_texture_table *table, uint32_t stages) {
    for (uint32_t i = 0; stages && i < table->count; i++) {
        gso_images_add_readers(table->entries[i].texture->sampled->texture, stages);
    }
}

/* Its draws also read what the pass has bound. */
static void follow_bundle(bindings bound, const gso_bundle *bundle) {
    for (const gso_segment *segment = bundle->first_segment; segment; segment = segment->next) {
        bound.table_stages = 0;
        for (size_t i = 0; i < gso_command_count(segment); i++) {
            follow(&bound, &gso_first_command(segment)[i]);
        }
        add_table_readers(segment->table, bound.table_stages);
    }
}

void gso_survey_readers(const gso_command *commands, size_t count, const gso_texture_table *table) {
    bindings bound = {0};
    for (size_t i = 0; i < count; i++) {
        if (commands[i].op == GSO_OP_BUNDLE) {
            follow_bundle(bound, commands[i].bundle);
        } else {
            follow(&bound, &commands[i]);
        }
    }
    add_table_readers(table, bound.table_stages);
}

bool gso_writes_depth(const gso_command *commands, size_t count) {
    uint32_t uses = 0;
    for (size_t i = 0; i < count && !(uses & GSO_WRITES_DEPTH_STENCIL); i++) {
        uses = commands[i].op == GSO_OP_PIPELINE ? commands[i].pipeline.object->uses
               : commands[i].op == GSO_OP_BUNDLE ? commands[i].bundle->script.uses
                                                 : 0;
    }
    return uses & GSO_WRITES_DEPTH_STENCIL;
}
