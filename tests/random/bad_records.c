/* Bad calls in a pass, between draws that would otherwise merge. */
#include "mistakes.h"

#include <math.h>

#define NO_VIEWPORT(code, ...) \
    IGNORED(code, gesso_viewport_set(pass, (gesso_viewport){__VA_ARGS__}))
#define NO_DRAW(code, ...) \
    IGNORED(code, gesso_draw_with(pass, DESC(draw, .data = data, __VA_ARGS__)))
#define NO_INDIRECT(code, ...) \
    IGNORED(code, gesso_draw_indirect(pass, DESC(indirect, .data = data, __VA_ARGS__)))

static float no_fraction(void) {
    const float values[] = {NAN, -NAN, INFINITY, -INFINITY, -0.5F, 1.5F};
    return values[below(COUNT_OF(values))];
}

static void set_bad_state(gesso_pass pass) {
    NO_VIEWPORT(GESSO_ERROR_RANGE, 1, 1, 2, 2, .min_depth = no_fraction());
    NO_VIEWPORT(GESSO_ERROR_RANGE, 1, 1, 2, 2, .max_depth.value = no_fraction());
    NO_VIEWPORT(GESSO_ERROR_RANGE, 1, 1, 2, 2, 1, GESSO_SET(0));
    NO_VIEWPORT(GESSO_ERROR_LIMIT, .width = 2);
    NO_VIEWPORT(GESSO_ERROR_LIMIT, .x = INT32_MAX, .width = 2, .height = 2);
    NO_VIEWPORT(GESSO_ERROR_LIMIT, .y = INT32_MIN, .width = 2, .height = INT32_MAX);
    NO_VIEWPORT(GESSO_ERROR_LIMIT, .width = INT32_MIN, .height = 2);
    IGNORED(GESSO_ERROR_LIMIT, gesso_scissor_set(pass, (gesso_rect){1, 1, INT32_MIN, 1}));
    IGNORED(GESSO_ERROR_LIMIT, gesso_scissor_set(pass, (gesso_rect){INT32_MIN, 1, 1, -1}));
    IGNORED(GESSO_ERROR_RANGE, gesso_blend_constant_set(pass, (gesso_color){.r = no_fraction()}));
    IGNORED(GESSO_ERROR_RANGE, gesso_blend_constant_set(pass, (gesso_color){.a = no_fraction()}));
    IGNORED(GESSO_ERROR_MISMATCH, gesso_dispatch(pass, 1, 1, 1, BYTES(16)));
    IGNORED(GESSO_ERROR_HANDLE, gesso_storage_image_activate(pass, 0, (gesso_texture){0}, 0));
    IGNORED(GESSO_ERROR_ARGUMENT, gesso_pass_group_begin(pass, NULL));
}

static void bind_badly(gesso_pass pass) {
    gesso_texture texture = HANDLE(texture, some_texture(0));
    const object *found = some_buffer(0);
    gesso_buffer buffer = HANDLE(buffer, found);
    uint32_t storage_slot = outside(GESSO_MAX_STORAGE_SLOTS);
    IGNORED(GESSO_ERROR_RANGE,
            gesso_uniforms_set(pass, outside(GESSO_MAX_UNIFORM_SLOTS), BYTES(16)));
    IGNORED(GESSO_ERROR_LIMIT, gesso_uniforms_set(pass, TINT_SLOT, BYTES(0)));
    IGNORED(GESSO_ERROR_LIMIT, gesso_uniforms_set(pass, TINT_SLOT, BYTES(huge_size())));
    IGNORED(GESSO_ERROR_ARGUMENT, gesso_uniforms_set(pass, TINT_SLOT, NO_DATA_OF(16)));
    IGNORED(GESSO_ERROR_RANGE, gesso_texture_activate(pass, outside(GESSO_MAX_TEXTURE_SLOTS),
                                                      texture, GESSO_DEFAULT_SAMPLER));
    if (!has(found, GESSO_BUFFER_STORAGE)) {
        IGNORED(GESSO_ERROR_USAGE, gesso_storage_activate(pass, SOURCE_SLOT, RANGE(buffer, 0, 0)));
        return;
    }
    IGNORED(GESSO_ERROR_RANGE, gesso_storage_activate(pass, storage_slot, RANGE(buffer, 0, 0)));
    IGNORED(GESSO_ERROR_ARGUMENT, gesso_storage_activate(pass, SOURCE_SLOT, RANGE(buffer, 4, 0)));
    IGNORED(GESSO_ERROR_RANGE,
            gesso_storage_activate(pass, SOURCE_SLOT, RANGE(buffer, huge_size(), 256)));
    REFUSED(GESSO_ERROR_RANGE, gesso_storage_append(pass, storage_slot, BYTES(4), 4, NULL));
    REFUSED(GESSO_ERROR_SIZE, gesso_storage_append(pass, SOURCE_SLOT, BYTES(4), 0, NULL));
    REFUSED(GESSO_ERROR_SIZE, gesso_storage_append(pass, SOURCE_SLOT, BYTES(6), 6, NULL));
    REFUSED(GESSO_ERROR_SIZE, gesso_storage_append(pass, SOURCE_SLOT, BYTES(4), huge_size(), NULL));
    REFUSED(GESSO_ERROR_LIMIT,
            gesso_storage_append(pass, SOURCE_SLOT, BYTES(huge_size()), 4, NULL));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_storage_append(pass, SOURCE_SLOT, NO_DATA_OF(4), 4, NULL));
}

static void draw_badly(gesso_pass pass, const object *drawn, gesso_bytes data) {
    gesso_mesh mesh = HANDLE(mesh, drawn);
    const mesh_model *counts = &drawn->mesh;
    uint32_t total = counts->indices ? counts->index_count : counts->vertex_count;
    IGNORED(GESSO_ERROR_SIZE, gesso_draw(pass, mesh, BYTES(data.size - 4)));
    IGNORED(GESSO_ERROR_SIZE, gesso_draw(pass, mesh, BYTES(data.size + 1)));
    IGNORED(GESSO_ERROR_SIZE, gesso_draw(pass, mesh, BYTES(data.size + UINT32_MAX + 1)));
    IGNORED(GESSO_ERROR_SIZE, gesso_draw(pass, mesh, GESSO_NO_BYTES));
    IGNORED(GESSO_ERROR_ARGUMENT, gesso_draw(pass, mesh, NO_DATA_OF(data.size)));
    IGNORED(GESSO_ERROR_ARGUMENT, gesso_draw_with(pass, NULL));
    IGNORED(GESSO_ERROR_ARGUMENT, gesso_draw_indirect(pass, NULL));
    NO_DRAW(GESSO_ERROR_MISMATCH, .count.value = 1);
    NO_DRAW(GESSO_ERROR_RANGE, .geometry.mesh = mesh, .count.value = outside(total + 1));
    NO_DRAW(GESSO_ERROR_RANGE, .geometry.mesh = mesh, .first = outside(total), .count.value = 2);
    NO_DRAW(GESSO_ERROR_RANGE, .geometry.mesh = mesh, .instances.value = UINT32_MAX);
    NO_DRAW(GESSO_ERROR_RANGE, .geometry.mesh = mesh, .first_instance = INT32_MAX);
    gesso_error_code of_base = counts->indices ? GESSO_ERROR_RANGE : GESSO_ERROR_ARGUMENT;
    NO_DRAW(of_base, .geometry.mesh = mesh, .base_vertex = INT32_MAX);
    NO_DRAW(of_base, .geometry.mesh = mesh, .base_vertex = INT32_MIN);
    NO_INDIRECT(GESSO_ERROR_USAGE, .geometry.mesh = mesh);
}

static void supply_badly(gesso_pass pass, const object *drawn, gesso_bytes data) {
    const object *empty = some_mesh(NO_DATA);
    gesso_buffer buffer = HANDLE(buffer, some_buffer(GESSO_BUFFER_VERTEX | GESSO_BUFFER_INDEX));
    gesso_geometry whole = {.mesh = HANDLE(mesh, drawn)};
    whole.streams[0].buffer = buffer;
    NO_DRAW(GESSO_ERROR_ARGUMENT, .geometry = whole);
    whole = (gesso_geometry){.mesh = whole.mesh, .indices.buffer = buffer};
    whole.index_type = outside(GESSO_INDEX_TYPE_COUNT);
    NO_DRAW(GESSO_ERROR_ARGUMENT, .geometry = whole);
    gesso_geometry supplied = {.mesh = HANDLE(mesh, empty)};
    NO_DRAW(GESSO_ERROR_BINDING, .geometry = supplied);
    supplied.streams[0] = RANGE(buffer, 2, 0);
    NO_DRAW(GESSO_ERROR_ARGUMENT, .geometry = supplied);
    supplied.streams[0] = RANGE(buffer, huge_size(), 256);
    NO_DRAW(GESSO_ERROR_RANGE, .geometry = supplied);
    supplied.streams[0] = RANGE(buffer, 0, 0);
    supplied.streams[1].buffer.id = empty->mesh.layout == PACKED ? 0 : buffer.id;
    NO_DRAW(GESSO_ERROR_RANGE, .geometry = supplied, .count.value = huge_count());
    NO_INDIRECT(GESSO_ERROR_HANDLE, .geometry = supplied);
    if (gesso_get_caps()->indirect) {
        gesso_buffer commands = HANDLE(buffer, some_buffer(GESSO_BUFFER_INDIRECT));
        NO_INDIRECT(GESSO_ERROR_ARGUMENT, .geometry = supplied, .commands = RANGE(commands, 2, 0));
        NO_INDIRECT(GESSO_ERROR_RANGE, .geometry = supplied, .commands = RANGE(commands, 0, 12));
        NO_INDIRECT(GESSO_ERROR_RANGE, .geometry = supplied, .commands.buffer = commands,
                    .count.value = huge_count());
    }
}

/* The bad binding is a valid call, and only the draw is refused. */
static void draw_with_bad_binding(object *found, const object *drawn, gesso_bytes data) {
    gesso_pass pass = HANDLE(pass, found);
    gesso_mesh mesh = HANDLE(mesh, drawn);
    bindings *bound = &found->pass.bound;
    object *target = found->pass.root->pass.attached.color;
    shading shade = bound->pipeline->pipeline.shading;
    if (shade != SAMPLED && shade != PER_DRAW) {
        return;
    }
    if (target->live && one_in(2)) {
        say("gesso_texture_activate(%s, %s)", found->name, target->name);
        gesso_texture_activate(pass, IMAGE_SLOT, HANDLE(texture, target), GESSO_DEFAULT_SAMPLER);
        bound->texture = NULL;
        IGNORED(GESSO_ERROR_FEEDBACK, gesso_draw(pass, mesh, data));
    } else {
        say("gesso_uniforms_set(%s, 32 bytes)", found->name);
        gesso_uniforms_set(pass, TINT_SLOT, BYTES(32));
        bound->has_tint = false;
        IGNORED(GESSO_ERROR_SIZE, gesso_draw(pass, mesh, data));
    }
}

static void dispatch_badly(object *found) {
    gesso_pass pass = HANDLE(pass, found);
    gesso_pipeline for_drawing = HANDLE(pipeline, pipeline_for(PLAIN, ADD));
    bool indirect = gesso_get_caps()->indirect;
    gesso_buffer buffer =
        HANDLE(buffer, some_buffer(GESSO_BUFFER_STORAGE | (indirect ? GESSO_BUFFER_INDIRECT : 0U)));
    gesso_texture canvas = HANDLE(texture, some_texture(CANVAS));
    gesso_texture depth = HANDLE(texture, some_texture(DEPTH));
    IGNORED(GESSO_ERROR_MISMATCH, gesso_pipeline_activate(pass, for_drawing));
    IGNORED(GESSO_ERROR_MISMATCH, gesso_draw(pass, (gesso_mesh){0}, BYTES(16)));
    IGNORED(GESSO_ERROR_MISMATCH, gesso_scissor_set(pass, (gesso_rect){0}));
    IGNORED(GESSO_ERROR_RANGE,
            gesso_storage_image_activate(pass, TARGET_SLOT, canvas, outside(LEVELS)));
    IGNORED(GESSO_ERROR_RANGE,
            gesso_storage_image_activate(pass, outside(GESSO_MAX_STORAGE_SLOTS), canvas, 0));
    IGNORED(GESSO_ERROR_USAGE, gesso_storage_image_activate(pass, TARGET_SLOT, depth, 0));
    IGNORED(indirect ? GESSO_ERROR_RANGE : GESSO_ERROR_USAGE,
            gesso_dispatch_indirect(pass, RANGE(buffer, 0, 8), BYTES(16)));
    IGNORED(indirect ? GESSO_ERROR_ARGUMENT : GESSO_ERROR_USAGE,
            gesso_dispatch_indirect(pass, RANGE(buffer, 1, 0), BYTES(16)));
    uint32_t too_many = gesso_get_caps()->max_dispatch_groups[1] + 1;
    IGNORED(GESSO_ERROR_LIMIT, gesso_dispatch(pass, 1, too_many, 1, BYTES(16)));
    activate_pipeline(found, TO_BUFFER, REPLACE);
    say("gesso_storage_activate(%s, one buffer as both source and target)", found->name);
    gesso_storage_activate(pass, SOURCE_SLOT, RANGE(buffer, 0, 0));
    gesso_storage_activate(pass, TARGET_SLOT, RANGE(buffer, 0, 0));
    found->pass.bound.source = NULL;
    IGNORED(GESSO_ERROR_FEEDBACK, gesso_dispatch(pass, 1, 1, 1, BYTES(16)));
    IGNORED(GESSO_ERROR_SIZE, gesso_dispatch(pass, 1, 1, 1, BYTES(4)));
}

void record_badly(void) {
    if (gesso_get_caps()->compute && one_in(6)) {
        dispatch_badly(some_pass(COMPUTES));
        return;
    }
    object *found = some_pass(RENDERS);
    gesso_pass pass = HANDLE(pass, found);
    object *mesh = some_mesh(DRAWN_WHOLE);
    if (!found->pass.bound.pipeline) {
        IGNORED(GESSO_ERROR_BINDING, gesso_draw(pass, HANDLE(mesh, mesh), BYTES(16)));
    }
    gesso_bytes data = draw_once(found, mesh);
    switch (below(5)) {
    case 0:
        set_bad_state(pass);
        break;
    case 1:
        bind_badly(pass);
        break;
    case 2:
        draw_badly(pass, mesh, data);
        break;
    case 3:
        supply_badly(pass, mesh, data);
        break;
    default:
        draw_with_bad_binding(found, mesh, data);
        break;
    }
    draw_once(found, mesh);
}
