/* Steps that draw. */
#include "steps.h"

#include "random_point.glsl.h"

#include <stdio.h>
#include <string.h>

enum {
    SMALL_REACH = 2 * SMALL_WORD + 1, /* of a small first and count, or index and base vertex */
    MOST_POINTS = 32,
    FAINT = 0x0F0F0F0F /* so that many can be added before a channel is full */
};

/* A draw's geometry, as the call and the model each need it. */
typedef struct geometry {
    gesso_geometry given;
    object *used[STREAMS + 3];
    uint32_t used_count;
    const uint8_t *streams[STREAMS];
    const uint8_t *indices;
    uint32_t index_size;
    uint32_t total; /* indices, or vertices if there are none */
    char text[160];
} geometry;

static size_t data_size_of(const object *pipeline) {
    bool tabled = pipeline->pipeline.shading == TABLED;
    return tabled ? sizeof(random_tabled_draw) : sizeof(random_point_draw);
}

gesso_bytes choose_data(object *pass, work *recorded) {
    const object *pipeline = recorded->bound.pipeline;
    bool tabled = pipeline->pipeline.shading == TABLED;
    blending blend = pipeline->pipeline.blending;
    random_tabled_draw *data = &recorded->data;
    fill_with_words(data, sizeof *data, UINT32_MAX);
    data->entry = below(tabled ? COUNT_OF(data->rows) : recorded->bound.source_words);
    data->mask = blend == ADD || blend == ADD_BEHIND ? FAINT : UINT32_MAX;
    /* No two of a pass's first DEPTHS draws are equally near. */
    data->depth = (float)(++pass->pass.root->pass.depths_used * 157 % DEPTHS) / DEPTHS;
    return (gesso_bytes){data, data_size_of(pipeline)};
}

/* NULL if the order of further draws would show. */
static object *pass_to_draw_in(object *pass) {
    const pass_model *root = &pass->pass.root->pass;
    if (root->attached.desc.any_order && root->attached.depth && root->depths_used == DEPTHS) {
        return NULL;
    }
    prepare_to_draw(pass);
    return pass;
}

static geometry geometry_of(object *found) {
    const mesh_model *mesh = &found->mesh;
    geometry made = {
        .given.mesh = HANDLE(mesh, found),
        .used = {found},
        .used_count = 1,
        .streams = {mesh->streams[0], mesh->streams[1]},
        .indices = mesh->indices,
        .index_size = mesh->index_size,
        .total = mesh->indices ? mesh->index_count : mesh->vertex_count,
    };
    snprintf(made.text, sizeof made.text, "%s", found->name);
    return made;
}

static void note_supply(geometry *drawn, const char *what, const supply *given) {
    size_t length = strlen(drawn->text);
    snprintf(drawn->text + length, sizeof drawn->text - length, ", %s {%s, %zu, %zu}", what,
             given->name, given->range.offset, (size_t)given->range.length.value);
}

static supply from_buffer(geometry *drawn, uint32_t traits, size_t offset, size_t size) {
    object *buffer = drawn->used[drawn->used_count++] = some_buffer(traits);
    return supply_from(buffer, offset, size);
}

static void supply_streams(geometry *drawn, const object *pass) {
    const mesh_model *mesh = &drawn->used[0]->mesh;
    for (uint32_t stream = 0; stream < STREAMS; stream++) {
        bool per_instance = stream == 1 && mesh->layout == INSTANCED;
        size_t size = (size_t)layout_shapes[mesh->layout].strides[stream] *
                      (per_instance ? SMALL_REACH : mesh->vertex_count);
        if (mesh->streams[stream] || size == 0) {
            continue;
        }
        supply given = one_in(2) && pass->kind == PASS
                           ? transient_supply(size, UINT32_MAX)
                           : from_buffer(drawn, GESSO_BUFFER_VERTEX, (size_t)below(3) * 100, size);
        drawn->given.streams[stream] = given.range;
        drawn->streams[stream] = given.bytes;
        note_supply(drawn, stream ? "stream 1" : "stream 0", &given);
    }
}

static void supply_indices(geometry *drawn, const object *pass, bool indirect) {
    bool wide = one_in(2);
    drawn->index_size = wide ? 4 : 2;
    drawn->total = SMALL_REACH;
    size_t size = (size_t)drawn->total * drawn->index_size;
    size_t offset = indirect ? 0 : (size_t)below(4) * drawn->index_size;
    supply given = indirect || pass->kind == BUNDLE || one_in(2)
                       ? from_buffer(drawn, GESSO_BUFFER_INDEX | SMALL_WORDS, offset, size)
                       : transient_supply(size, SMALL_WORD);
    drawn->given.indices = given.range;
    drawn->given.index_type = wide ? GESSO_INDEX_UINT32 : GESSO_INDEX_UINT16;
    drawn->indices = given.bytes;
    note_supply(drawn, wide ? "32-bit indices" : "16-bit indices", &given);
}

static work *record_draws(object *pass, const geometry *drawn, const uint8_t *commands,
                          uint32_t count) {
    work *recorded = record(pass, run_draws);
    recorded->layout = drawn->used[0]->mesh.layout;
    memcpy(recorded->streams, drawn->streams, sizeof recorded->streams);
    recorded->indices = drawn->indices;
    recorded->index_size = drawn->index_size;
    recorded->commands = commands;
    recorded->command_count = count;
    if (count > 0 || pass->kind == BUNDLE) {
        mark_bindings_used(pass);
        for (uint32_t i = 0; i < drawn->used_count; i++) {
            mark_used(drawn->used[i], pass, false);
        }
    }
    if (count > 0 && pass->kind == PASS) {
        model.last_mesh = drawn->used[0];
        model.frame.draws++;
        model.frame.api_draws += count;
    }
    return recorded;
}

static work *record_draw(object *pass, const geometry *drawn, gesso_indexed_draw_command command) {
    gesso_draw_command plain = {command.count, command.instances, command.first,
                                command.first_instance};
    gesso_bytes chosen = drawn->indices ? GESSO_BYTES(command) : GESSO_BYTES(plain);
    return record_draws(pass, drawn, memcpy(allocate(chosen.size), chosen.data, chosen.size),
                        command.count && command.instances);
}

/* Without native views, only some per-draw textures merge. */
static bool is_sure_to_merge(const object *pipeline) {
    shading shade = pipeline->pipeline.shading;
    return shade != TABLED && (shade != PER_DRAW || gesso_get_caps()->native_views);
}

/* Draws of one small mesh, with nothing between them, must merge unless a table fills up. */
static void draw_whole(object *pass, object *mesh, uint32_t times) {
    geometry drawn = geometry_of(mesh);
    for (uint32_t i = 0; i < times && pass_to_draw_in(pass); i++) {
        work *recorded =
            record_draw(pass, &drawn, (gesso_indexed_draw_command){drawn.total, 1, 0, 0, 0});
        say("gesso_draw(%s, %s)", pass->name, mesh->name);
        gesso_draw(HANDLE(pass, pass), drawn.given.mesh, choose_data(pass, recorded));
        model.frame.api_draws -= i > 0 && pass->kind == PASS && !device.desc.no_merge &&
                                 drawn.total <= MOST_POINTS &&
                                 is_sure_to_merge(recorded->bound.pipeline);
    }
}

gesso_bytes draw_once(object *pass, object *mesh) {
    prepare_to_draw(pass);
    draw_whole(pass, mesh, 1);
    size_t size = data_size_of(pass->pass.bound.pipeline);
    return (gesso_bytes){allocate(size), size};
}

void draw_meshes_in(object *pass) {
    object *mesh = some_mesh(DRAWN_WHOLE);
    for (uint32_t left = between(1, 4); left > 0; left--) {
        bool crowd = one_in(64) && geometry_of(mesh).total <= MOST_POINTS;
        draw_whole(pass, mesh, between(1, crowd ? 100 : 2));
        if (left > 1 && one_in(2)) {
            (one_in(2) ? change_binding : change_draw_state)(pass);
        }
        mesh = one_in(2) ? some_mesh(DRAWN_WHOLE) : mesh;
    }
}

static int32_t base_vertex_for(const geometry *drawn) {
    const mesh_model *mesh = &drawn->used[0]->mesh;
    if (!drawn->indices || one_in(2)) {
        return 0;
    }
    if (drawn->indices != mesh->indices) {
        return (int32_t)below(SMALL_WORD + 1);
    }
    uint32_t choices = mesh->least_index + mesh->vertex_count - mesh->greatest_index;
    return (int32_t)below(choices) - (int32_t)mesh->least_index;
}

static gesso_indexed_draw_command some_command(const geometry *drawn) {
    gesso_indexed_draw_command command = {.instances = 1};
    command.first = one_in(2) ? 0 : below(drawn->total);
    uint32_t rest = drawn->total - command.first;
    command.count = rest > MOST_POINTS ? MOST_POINTS : rest;
    command.count = one_in(2) ? command.count : below(command.count + 1);
    command.base_vertex = base_vertex_for(drawn);
    if (one_in(3)) {
        command.instances = below(SMALL_WORD + 1);
        command.first_instance = below(SMALL_WORD + 1);
    }
    return command;
}

void draw_with_in(object *pass) {
    geometry drawn = geometry_of(some_mesh(0));
    supply_streams(&drawn, pass);
    if (drawn.used[0]->mesh.vertex_count >= SMALL_REACH && one_in(3)) {
        supply_indices(&drawn, pass, false);
    }
    for (uint32_t left = between(1, 3); left > 0 && pass_to_draw_in(pass); left--) {
        gesso_indexed_draw_command command = some_command(&drawn);
        gesso_draw_desc desc = {
            .geometry = drawn.given,
            .first = command.first,
            .base_vertex = command.base_vertex,
            .instances = GESSO_SET(command.instances),
            .first_instance = command.first_instance,
            .data = choose_data(pass, record_draw(pass, &drawn, command)),
        };
        if (command.first + command.count < drawn.total) {
            desc.count = (gesso_optional_count)GESSO_SET(command.count);
        }
        say("gesso_draw_with(%s, %s, %u from %u, base_vertex %d, %u instances from %u)", pass->name,
            drawn.text, command.count, command.first, command.base_vertex, command.instances,
            command.first_instance);
        gesso_draw_with(HANDLE(pass, pass), &desc);
    }
}

void draw_indirect_in(object *pass) {
    if (!gesso_get_caps()->indirect || !pass_to_draw_in(pass)) {
        return;
    }
    geometry drawn = geometry_of(some_mesh(NO_DATA));
    supply_streams(&drawn, pass);
    if (one_in(2)) {
        supply_indices(&drawn, pass, true);
    }
    uint32_t count = between(1, 4);
    size_t stride = drawn.indices ? sizeof(gesso_indexed_draw_command) : sizeof(gesso_draw_command);
    supply commands = from_buffer(&drawn, GESSO_BUFFER_INDIRECT | SMALL_WORDS,
                                  (size_t)below(32) * WORD, count * stride);
    note_supply(&drawn, "commands", &commands);
    gesso_indirect_desc desc = {
        .geometry = drawn.given,
        .commands = commands.range,
        .data = choose_data(pass, record_draws(pass, &drawn, commands.bytes, count)),
    };
    say("gesso_draw_indirect(%s, %s)", pass->name, drawn.text);
    gesso_draw_indirect(HANDLE(pass, pass), &desc);
}

void draw_meshes(void) {
    draw_meshes_in(some_pass(RENDERS));
}

void draw_with(void) {
    draw_with_in(some_pass(RENDERS));
}

void draw_indirect(void) {
    draw_indirect_in(some_pass(RENDERS));
}
