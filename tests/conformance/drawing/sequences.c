/*
 * Long, repeatable, random sequences of calls, beside a model that paints each draw as it is made.
 * Channels are 0 or 1, so multiplying colours is a bitwise and, and the model is exact.
 */
#include "support.h"

#include "draw_bound.glsl.h"
#include "draw_picked.glsl.h"

#include <string.h>

enum { PASSES = 300, CALLS_A_PASS = 120, MESHES = 4, IMAGES = 2 };

typedef enum shading { SOLID, PICKED, TINTED, STORED, SHADINGS } shading;

/* What the calls so far have set. */
typedef struct bound_state {
    gesso_pass pass;
    shading shading;
    bool inverting; /* the blend is an exclusive or, so that a draw made twice would show */
    uint32_t image;
    rgba tint;
    rgba entry_color;
    uint32_t entry;
    gesso_rect scissor;
} bound_state;

typedef struct model {
    uint32_t seed;
    gesso_pipeline pipelines[SHADINGS][2];
    gesso_mesh meshes[MESHES];
    int32_t widths[MESHES]; /* each mesh is a unit square stretched by this much */
    gesso_texture images[IMAGES];
    rgba image_colors[IMAGES];
    bound_state now;
    picture expected;
} model;

static uint32_t random_below(model *m, uint32_t limit) {
    m->seed = m->seed * 1664525U + 1013904223U;
    return (m->seed >> 16) % limit;
}

/* Mostly full channels, so that products are seldom black. */
static rgba random_color(model *m) {
    rgba color = 0;
    for (int channel = 0; channel < 4; channel++) {
        color = color << 8 | (random_below(m, 4) ? 0xFF : 0);
    }
    return color;
}

static gesso_rect random_area(model *m, uint32_t corners, uint32_t least, uint32_t most) {
    gesso_rect area;
    area.x = (int32_t)random_below(m, corners);
    area.y = (int32_t)random_below(m, corners);
    area.width = (int32_t)(least + random_below(m, most - least + 1));
    area.height = (int32_t)(least + random_below(m, most - least + 1));
    return area;
}

/* The first two can merge with each other; the others have long indices, and none. */
static void remake_mesh(model *m, uint32_t i) {
    static const uint32_t longs[] = {0, 1, 2, 2, 1, 3};
    m->widths[i] = 1 + (int32_t)random_below(m, 2);
    const quad shape = quad_over(AREA(0, 0, m->widths[i], 1), NOTHING);
    const triangle_pair pair = triangles_over(AREA(0, 0, m->widths[i], 1), NOTHING);
    gesso_bytes vertices = i == 3 ? GESSO_BYTES(pair) : GESSO_BYTES(shape);
    if (m->meshes[i].id && random_below(m, 2)) {
        EXPECT(gesso_mesh_write_vertices(m->meshes[i], 0, 0, vertices));
        return;
    }
    const gesso_bytes indices[] = {GESSO_BYTES(quad_indices), GESSO_BYTES(quad_indices),
                                   GESSO_BYTES(longs), GESSO_NO_BYTES};
    gesso_mesh_destroy(m->meshes[i]);
    m->meshes[i] =
        colored_mesh(vertices, indices[i], i == 2 ? GESSO_INDEX_UINT32 : GESSO_INDEX_UINT16);
}

static void change_mesh(model *m) {
    remake_mesh(m, random_below(m, MESHES));
}

static void rewrite_image(model *m) {
    uint32_t i = random_below(m, IMAGES);
    m->image_colors[i] = random_color(m);
    const vertex texel = vertex_at(0, 0, m->image_colors[i]);
    EXPECT(
        gesso_texture_write(m->images[i], &(gesso_write_desc){.data = GESSO_BYTES(texel.color)}));
}

static void change_pipeline(model *m) {
    m->now.shading = random_below(m, SHADINGS);
    m->now.inverting = random_below(m, 2);
    gesso_pipeline_activate(m->now.pass, m->pipelines[m->now.shading][m->now.inverting]);
}

static void change_image(model *m) {
    m->now.image = random_below(m, IMAGES);
    bind_image(m->now.pass, m->images[m->now.image]);
}

static void change_tint(model *m) {
    m->now.tint = random_color(m);
    bind_tint(m->now.pass, m->now.tint);
}

static void append_entry(model *m) {
    m->now.entry_color = random_color(m);
    const gesso_color color = color_of(m->now.entry_color);
    m->now.entry =
        gesso_storage_append(m->now.pass, DRAW_BOUND_PALETTE, GESSO_BYTES(color), sizeof color);
}

static void change_scissor(model *m) {
    m->now.scissor = random_area(m, 4, 10, SIDE);
    gesso_scissor_set(m->now.pass, m->now.scissor);
}

static void add_marker(model *m) {
    gesso_pass_group_begin(m->now.pass, "marker");
    gesso_pass_group_end(m->now.pass);
}

static void make_a_mistake(model *m) {
    gesso_mesh mesh = m->meshes[random_below(m, MESHES)];
    EXPECT_ERROR(GESSO_ERROR_SIZE, "", gesso_draw(m->now.pass, mesh, GESSO_BYTES(no_shift)));
}

static bool contains(gesso_rect area, gesso_rect cell) {
    return cell.x >= area.x && cell.x < area.x + area.width && cell.y >= area.y &&
           cell.y < area.y + area.height;
}

static void paint_draw(model *m, gesso_rect area, rgba color) {
    if (m->now.shading >= TINTED) {
        color = m->image_colors[m->now.image] & m->now.tint;
        color &= m->now.shading == STORED ? m->now.entry_color : WHITE;
    }
    for (int32_t n = 0; n < SIDE * SIDE; n++) {
        if (contains(area, CELL(n)) && contains(m->now.scissor, CELL(n))) {
            m->expected.pixels[n] = m->now.inverting ? m->expected.pixels[n] ^ color : color;
        }
    }
}

static void draw_once(model *m, uint32_t mesh) {
    gesso_rect area = random_area(m, SIDE - 2, 1, 3);
    rgba color = random_color(m);
    const solid shape = solid_at(area, color, 0);
    draw_picked_draw picked = {.pick = random_below(m, 3)};
    draw_bound_draw bound = {.entry = m->now.entry};
    memcpy(picked.area, shape.area, sizeof shape.area);
    memcpy(picked.colors[picked.pick], &shape.color, sizeof shape.color);
    memcpy(bound.area, shape.area, sizeof shape.area);
    const gesso_bytes data[SHADINGS] = {GESSO_BYTES(shape), GESSO_BYTES(picked), GESSO_BYTES(bound),
                                        GESSO_BYTES(bound)};

    gesso_draw_desc desc = {.geometry.mesh = m->meshes[mesh], .data = data[m->now.shading]};
    uint32_t form = random_below(m, 8);
    if (form < 2) {
        desc.instances.value = form * 3;
        gesso_draw_with(m->now.pass, &desc);
    } else {
        gesso_draw(m->now.pass, desc.geometry.mesh, desc.data);
    }
    area.width *= m->widths[mesh];
    paint_draw(m, area, color);
}

static void draw_some(model *m) {
    uint32_t mesh = random_below(m, MESHES);
    for (uint32_t left = 1 + random_below(m, 3); left > 0; left--) {
        draw_once(m, mesh);
    }
}

typedef void model_call(model *m);

static model_call *const state_changes[] = {change_pipeline, change_image, change_tint,
                                            append_entry, change_scissor};

static void change_state(model *m) {
    state_changes[random_below(m, COUNT_OF(state_changes))](m);
}

static void record_a_part(model *m) {
    const bound_state outer = m->now;
    m->now.pass = gesso_pass_fork(outer.pass);
    for (uint32_t left = random_below(m, 5); left > 0; left--) {
        (random_below(m, 2) ? draw_some : change_state)(m);
    }
    EXPECT(gesso_pass_end(m->now.pass));
    m->now = outer;
}

static void make_a_call(model *m) {
    static model_call *const rare[] = {change_mesh, rewrite_image, add_marker, make_a_mistake,
                                       record_a_part};
    uint32_t choice = random_below(m, 12);
    if (choice == 0) {
        rare[random_below(m, COUNT_OF(rare))](m);
    } else if (choice < 6) {
        change_state(m);
    } else {
        draw_some(m);
    }
}

static void make_objects(model *m) {
    const gesso_bytes shaders[SHADINGS] = {[PICKED] = draw_picked_shader,
                                           [TINTED] = draw_bound_shader,
                                           [STORED] = draw_bound_shader_stored};
    const gesso_blend_equation blends[] = {
        {GESSO_FACTOR_ONE, GESSO_FACTOR_ZERO, GESSO_OP_ADD},
        {GESSO_FACTOR_ONE_MINUS_TARGET_COLOR, GESSO_FACTOR_ONE_MINUS_SOURCE_COLOR, GESSO_OP_ADD}};
    for (size_t i = 0; i < COUNT_OF(blends); i++) {
        gesso_pipeline_desc desc = {.color[0].blend.color = blends[i]};
        m->pipelines[SOLID][i] = solid_pipeline(desc);
        for (shading kind = PICKED; kind < SHADINGS; kind++) {
            desc.shader = gesso_shader_create(shaders[kind]);
            m->pipelines[kind][i] = gesso_pipeline_create(&desc);
        }
    }
    for (uint32_t i = 0; i < MESHES; i++) {
        remake_mesh(m, i);
    }
    for (size_t i = 0; i < IMAGES; i++) {
        m->image_colors[i] = WHITE;
        m->images[i] = solid_texture(WHITE);
    }
}

CASE_ON_BOTH_PATHS(sequences, match_a_model) {
    model m = {.seed = 1, .expected = blank_picture(SIDE, SIDE, NOTHING)};
    make_objects(&m);
    gesso_texture target = usual_target();
    for (int pass = 0; pass < PASSES; pass++) {
        note("pass %d", pass);
        m.now.pass = begin_keeping(target);
        for (size_t i = 0; i < COUNT_OF(state_changes); i++) {
            state_changes[i](&m);
        }
        for (int call = 0; call < CALLS_A_PASS; call++) {
            make_a_call(&m);
        }
        REQUIRE(EXPECT_PICTURE(end_and_read(m.now.pass, target), m.expected));
        gesso_stats stats = end_frame();
        EXPECT_EQ(stats.api_draws < stats.draws, merging);
    }
}
