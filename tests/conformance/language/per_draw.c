/* Draws merge across changes of a per-draw texture, and the picture is that of no_merge. */
#include "harness/harness.h"

#include "language_per_draw.glsl.h"

#include <string.h>

/* A cell has a column for each of the shader's ways to look a texture up. */
enum { CELL_WIDTH = 16, CELL_HEIGHT = 2, CELLS_ACROSS = 16, FEW = 12 };

typedef struct scene {
    gesso_bytes shader;
    uint32_t cells;
    bool any_order;
    uint32_t first_instance; /* of the next draws */

    gesso_texture target;
    gesso_mesh square;
    gesso_pipeline pipeline;
    gesso_sampler sampler;
    gesso_pass pass;
} scene;

/* No two seeds give the same texels. */
static gesso_bytes noise(uint32_t seed, size_t size) {
    uint8_t *bytes = scratch(size);
    uint32_t state = seed * 2654435761U + 1;
    for (size_t i = 0; i < size; i++) {
        state = state * 1664525U + 1013904223U;
        bytes[i] = (uint8_t)(state >> 24);
    }
    return (gesso_bytes){bytes, size};
}

static gesso_texture noisy(uint32_t seed, gesso_texture_desc desc) {
    desc.format = desc.format ? desc.format : GESSO_FORMAT_RGBA8;
    desc.data = noise(seed, gesso_format_size(desc.format, desc.width, desc.height, 1));
    return gesso_texture_create(&desc);
}

static gesso_texture small(uint32_t seed) {
    return noisy(seed, (gesso_texture_desc){.width = 4, .height = 4});
}

static uint32_t cells_down(const scene *at) {
    return (at->cells + CELLS_ACROSS - 1) / CELLS_ACROSS;
}

static void begin(scene *at) {
    gesso_texture shared = small(UINT32_MAX);
    at->pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = at->target, .load = GESSO_LOAD_KEEP}, .any_order = at->any_order});
    gesso_pipeline_activate(at->pass, at->pipeline);
    gesso_texture_activate(at->pass, LANGUAGE_PER_DRAW_SHARED_MAP, shared, at->sampler);
}

static void draw_cell(const scene *at, uint32_t cell, gesso_texture albedo) {
    language_per_draw_draw data = {.cell = {(int32_t)(cell % CELLS_ACROSS),
                                            (int32_t)(cell / CELLS_ACROSS), CELLS_ACROSS,
                                            (int32_t)cells_down(at)}};
    for (size_t i = 0; i < 4 * COUNT_OF(data.tints); i++) {
        data.tints[i / 4][i % 4] = 1 - (float)((i + cell) % 5) / 8;
    }
    gesso_texture_activate(at->pass, LANGUAGE_PER_DRAW_ALBEDO, albedo, at->sampler);
    if (at->first_instance) {
        gesso_draw_with(at->pass, &(gesso_draw_desc){.geometry.mesh = at->square,
                                                     .first_instance = at->first_instance,
                                                     .data = GESSO_BYTES(data)});
    } else {
        gesso_draw(at->pass, at->square, GESSO_BYTES(data));
    }
}

static gesso_texture *small_textures(uint32_t count, uint32_t first_seed) {
    gesso_texture *textures = scratch(count * sizeof *textures);
    for (uint32_t i = 0; i < count; i++) {
        textures[i] = small(first_seed + i);
    }
    return textures;
}

static void draw_cells(scene *at, const gesso_texture *textures, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        draw_cell(at, first + i, textures[i]);
    }
}

/* `draw` leaves a pass open. Gives the figures of its last frame. */
static picture render(scene at, void (*draw)(scene *at), bool merge, gesso_stats *stats) {
    start_device((gesso_desc){.no_merge = !merge});
    at.target =
        make_target(GESSO_FORMAT_RGBA8, CELLS_ACROSS * CELL_WIDTH, cells_down(&at) * CELL_HEIGHT);
    at.square = square_mesh();
    at.pipeline = make_pipeline(at.shader.size ? at.shader : language_per_draw_shader);
    at.sampler = gesso_sampler_create(&(gesso_sampler_desc){0});
    draw(&at);
    EXPECT(gesso_pass_end(at.pass));
    *stats = end_frame();
    return read_picture(at.target);
}

static void expect_merged(scene at, void (*draw)(scene *at), uint64_t most_api_draws) {
    gesso_stats apart;
    gesso_stats together;
    picture expected = render(at, draw, false, &apart);
    picture merged = render(at, draw, true, &together);
    EXPECT(pixel_at(expected, 0, 0) != pixel_at(expected, CELL_WIDTH, 0));
    EXPECT_PICTURE_NEAR(merged, expected, 1);
    EXPECT_EQ(apart.api_draws, apart.draws);
    if (together.api_draws > most_api_draws) {
        FAIL("%d API draws, not at most %d", (int)together.api_draws, (int)most_api_draws);
    }
}

static void one_each(scene *at) {
    gesso_texture *textures = small_textures(at->cells, 0);
    begin(at);
    draw_cells(at, textures, 0, at->cells);
}

CASE_WITHOUT_DEVICE(per_draw, few_textures_and_more_than_a_table_holds) {
    expect_merged((scene){.cells = FEW}, one_each, 1);
    expect_merged((scene){.cells = 1025}, one_each, 16);
    expect_merged((scene){.cells = 2100}, one_each, 16);
}

static void two_each(scene *at) {
    gesso_texture textures[FEW];
    for (uint32_t i = 0; i < FEW; i++) {
        textures[i] = noisy(i, (gesso_texture_desc){.width = 8, .height = 8, .mips = 3});
    }
    begin(at);
    for (uint32_t i = 0; i < at->cells; i++) {
        gesso_texture_activate(at->pass, LANGUAGE_PER_DRAW_DETAIL, textures[i / 2 % FEW],
                               at->sampler);
        draw_cell(at, i, textures[(i + 1) % FEW]);
    }
}

CASE_WITHOUT_DEVICE(per_draw, every_lookup_of_two_slots) {
    expect_merged((scene){.shader = language_per_draw_shader_every, .cells = 2 * FEW}, two_each, 1);
}

CASE(per_draw, gathers) {
    gesso_bytes shader = language_per_draw_shader_gathering;
    uint32_t model = gesso_get_caps()->shader_model;
    if (model == 40 || model == 41) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "language_per_draw_gathering 5.0 textureGather",
                       gesso_shader_create(shader).id);
    } else {
        expect_merged((scene){.shader = shader, .cells = 2 * FEW}, two_each, 1);
    }
}

/* With the texture row a draw has 17 rows, so a table holds 60. */
CASE_WITHOUT_DEVICE(per_draw, beside_256_bytes_of_data) {
    expect_merged((scene){.shader = language_per_draw_shader_large, .cells = 130}, two_each, 3);
}

static const gesso_texture_desc kinds[] = {
    {.width = 8, .height = 8, .mips = GESSO_MIPS_ALL},
    {.width = 8, .height = 8},
    {.width = 8, .height = 8, .mips = 2},
    {.width = 5, .height = 3, .mips = GESSO_MIPS_ALL},
    {.width = 8, .height = 8, .format = GESSO_FORMAT_RGBA8_SRGB, .mips = GESSO_MIPS_ALL},
    {.width = 8, .height = 8, .format = GESSO_FORMAT_R8},
    {.width = 8, .height = 8, .format = GESSO_FORMAT_R5G6B5},
    {.width = 8, .height = 8, .format = GESSO_FORMAT_A8},
    {.width = 8, .height = 8, .format = GESSO_FORMAT_BC1},
};

static void runs_of_each_kind(scene *at) {
    gesso_texture textures[3 * COUNT_OF(kinds)];
    for (uint32_t i = 0; i < COUNT_OF(textures); i++) {
        gesso_texture_desc desc = kinds[i / 3];
        bool usable = !desc.format || gesso_format_query(desc.format).sample;
        textures[i] = usable ? noisy(i, desc) : small(i);
    }
    begin(at);
    draw_cells(at, textures, 0, at->cells);
}

CASE_WITHOUT_DEVICE(per_draw, mixed_sizes_formats_and_mips) {
    expect_merged((scene){.cells = 3 * COUNT_OF(kinds)}, runs_of_each_kind, COUNT_OF(kinds));
}

/* Each odd one is drawn twice, which merges even if nothing else does. */
static void odd_ones(scene *at) {
    gesso_texture mipped = noisy(0, kinds[0]);
    gesso_texture drawn = make_target(GESSO_FORMAT_RGBA8, 4, 4);
    gesso_pass_end(gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = drawn, .clear = {0.2F, 0.4F, 0.6F, 1}}}));
    gesso_texture textures[] = {
        mipped,
        gesso_texture_view(
            &(gesso_view_desc){.texture = mipped, .format = GESSO_FORMAT_RGBA8_SRGB}),
        gesso_texture_view(&(gesso_view_desc){.texture = mipped, .first_level = 1, .levels = 2}),
        noisy(1, (gesso_texture_desc){.width = 2048, .height = 1024}),
        drawn,
        small(2),
    };
    begin(at);
    for (uint32_t i = 0; i < at->cells; i++) {
        draw_cell(at, i, textures[(i + 1) / 2 % COUNT_OF(textures)]);
    }
}

/* Without native views, only the two draws of the small texture can merge. */
CASE(per_draw, views_targets_and_large_textures) {
    expect_merged((scene){.cells = 11}, odd_ones, gesso_get_caps()->native_views ? 6 : 10);
}

static void swizzles_and_layers(scene *at) {
    gesso_texture layers = gesso_texture_create(&(gesso_texture_desc){
        .kind = GESSO_TEXTURE_ARRAY, .width = 4, .height = 4, .layers = 2, .data = noise(1, 128)});
    const gesso_view_desc views[] = {
        {.texture = small(2), .swizzle = {GESSO_SWIZZLE_B, GESSO_SWIZZLE_R}},
        {.texture = layers, .kind = GESSO_TEXTURE_2D, .first_layer = 1},
        {.texture = layers, .kind = GESSO_TEXTURE_2D, .swizzle = {GESSO_SWIZZLE_A}},
    };
    begin(at);
    for (uint32_t i = 0; i < at->cells; i++) {
        draw_cell(at, i, gesso_texture_view(&views[i]));
    }
}

CASE_WITHOUT_DEVICE(per_draw, views_keep_their_swizzle_and_their_layer) {
    expect_merged((scene){.cells = 3}, swizzles_and_layers, 3);
}

static void changing_samplers(scene *at) {
    gesso_sampler samplers[] = {
        at->sampler,
        gesso_sampler_create(&(gesso_sampler_desc){.min_filter = GESSO_FILTER_NEAREST,
                                                   .mag_filter = GESSO_FILTER_NEAREST}),
        gesso_sampler_create(
            &(gesso_sampler_desc){.wrap_u = GESSO_WRAP_CLAMP, .wrap_v = GESSO_WRAP_MIRROR}),
    };
    gesso_texture *textures = small_textures(3, 0);
    begin(at);
    /* The texture stays the same across each change of sampler. */
    for (uint32_t i = 0; i < at->cells; i++) {
        at->sampler = samplers[i / 4 % COUNT_OF(samplers)];
        draw_cell(at, i, textures[(i - i / 4) % 3]);
    }
}

CASE_WITHOUT_DEVICE(per_draw, changing_samplers) {
    expect_merged((scene){.cells = 16}, changing_samplers, 4);
}

static void rewrite(gesso_texture texture, uint32_t seed) {
    EXPECT(gesso_texture_write(texture, &(gesso_write_desc){.data = noise(seed, 64)}));
}

static void rewriting(scene *at) {
    gesso_texture *textures = small_textures(4, 0);
    begin(at);
    draw_cells(at, textures, 0, 4);
    rewrite(textures[1], 10);
    draw_cells(at, textures, 4, 4);
    gesso_pass_end(at->pass);
    end_frame();

    rewrite(textures[2], 11);
    EXPECT(gesso_texture_copy(&(gesso_copy_desc){.source = textures[0], .target = textures[3]}));
    begin(at);
    draw_cells(at, textures, 8, 4);
}

CASE_WITHOUT_DEVICE(per_draw, writes_between_draws_and_frames) {
    expect_merged((scene){.cells = 12}, rewriting, 4);
}

static void replacing(scene *at) {
    for (uint32_t first = 0; first < at->cells; first += 4) {
        if (first % 8 == 0) {
            if (first > 0) {
                gesso_pass_end(at->pass);
                end_frame();
            }
            begin(at);
        }
        gesso_texture *textures = small_textures(4, first);
        draw_cells(at, textures, first, 4);
        for (size_t i = 0; i < 4; i++) {
            gesso_texture_destroy(textures[i]);
        }
    }
}

CASE_WITHOUT_DEVICE(per_draw, destroyed_and_replaced) {
    expect_merged((scene){.cells = 48}, replacing, 2);
}

typedef struct part {
    scene at;
    const gesso_texture *textures;
    uint32_t first;
} part;

static void record_part(void *argument) {
    part *own = argument;
    draw_cells(&own->at, own->textures + own->first, own->first, FEW);
    gesso_pass_end(own->at.pass);
}

static void on_threads(scene *at) {
    gesso_texture *textures = small_textures(at->cells, 0);
    begin(at);
    part parts[] = {{*at, textures, 0}, {*at, textures, FEW}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        parts[i].at.pass = gesso_pass_fork(at->pass);
    }
    draw_cells(at, textures, 2 * FEW, FEW);
    run_on_thread_if_any(record_part, &parts[1]);
    run_on_thread_if_any(record_part, &parts[0]);
}

CASE_WITHOUT_DEVICE(per_draw, parts_on_threads) {
    expect_merged((scene){.cells = 3 * FEW}, on_threads, 3);
}

static void alternating_pipelines(scene *at) {
    gesso_pipeline pipelines[] = {at->pipeline, make_pipeline(language_per_draw_shader_two)};
    gesso_texture *textures = small_textures(FEW, 0);
    begin(at);
    for (uint32_t i = 0; i < at->cells; i++) {
        gesso_pipeline_activate(at->pass, pipelines[i % 2]);
        gesso_texture_activate(at->pass, LANGUAGE_PER_DRAW_DETAIL, textures[i / 3 % FEW],
                               at->sampler);
        draw_cell(at, i, textures[i % FEW]);
    }
}

CASE_WITHOUT_DEVICE(per_draw, any_order) {
    expect_merged((scene){.cells = 3 * FEW, .any_order = true}, alternating_pipelines, 2);
}

static struct copies {
    size_t largest; /* array of copies that is allowed */
    uint32_t asked, refused, reported;
} copies;

static bool allow_memory(size_t size, const char *label, void *user) {
    (void)user;
    bool is_copy = strcmp(label, "gesso per-draw textures") == 0;
    bool refused = is_copy && size > copies.largest;
    copies.asked += is_copy;
    copies.refused += refused;
    return !refused;
}

static void count_refusal(const gesso_error *error, void *user) {
    (void)user;
    EXPECT(error->code == GESSO_ERROR_MEMORY && strstr(error->message, "per-draw textures"));
    copies.reported++;
}

static void limit_copies(size_t largest) {
    REQUIRE(gesso_set_allocator(&(gesso_allocator){.allow_device_memory = allow_memory}));
    gesso_set_error_handler(count_refusal, NULL);
    copies = (struct copies){.largest = largest};
}

static void stop_limiting(void) {
    gesso_shutdown();
    EXPECT(gesso_set_allocator(NULL));
    EXPECT_EQ(copies.reported, copies.refused);
}

/* No two neighbours are alike, though each kind comes again. */
static void alternating_kinds(scene *at) {
    begin(at);
    for (uint32_t i = 0; i < at->cells; i++) {
        draw_cell(at, i, noisy(i, kinds[i % 4]));
    }
}

CASE_WITHOUT_DEVICE(per_draw, no_copy_is_made_that_merges_nothing) {
    limit_copies(SIZE_MAX);
    expect_merged((scene){.cells = FEW}, alternating_kinds, FEW);
    EXPECT_EQ(copies.asked, 0);
    stop_limiting();
}

static void one_alone_and_then_several(scene *at) {
    gesso_texture *textures = small_textures(at->cells, 0);
    textures[0] = noisy(0, kinds[0]);
    begin(at);
    gesso_texture_activate(at->pass, LANGUAGE_PER_DRAW_DETAIL, textures[1], at->sampler);
    draw_cells(at, textures, 0, at->cells);
}

/* Without views the first draw goes unmerged, and its data takes the table's slot. */
CASE_WITHOUT_DEVICE(per_draw, a_table_goes_on_after_a_texture_with_no_copy) {
    expect_merged((scene){.shader = language_per_draw_shader_large, .cells = FEW},
                  one_alone_and_then_several, 2);
}

/* The draws around the merged ones have the same state, which is recorded only once. */
static void between_numbered_draws(scene *at) {
    gesso_texture *textures = small_textures(at->cells, 0);
    begin(at);
    for (uint32_t i = 0; i < at->cells; i++) {
        at->first_instance = i % 4 == 0 ? 3 : 0;
        draw_cell(at, i, textures[i]);
    }
}

CASE_WITHOUT_DEVICE(per_draw, refused_copies_leave_the_picture_as_it_is) {
    limit_copies(0);
    expect_merged((scene){.cells = 1100}, one_each, 1100);
    EXPECT(copies.refused <= 5); /* once for each array, which holds 256 layers or more */
    expect_merged((scene){.shader = language_per_draw_shader_large, .cells = 130}, two_each, 130);
    expect_merged((scene){.cells = 3 * FEW, .any_order = true}, alternating_pipelines, 36);
    expect_merged((scene){.cells = 3 * FEW}, on_threads, 36);
    expect_merged((scene){.cells = 16}, changing_samplers, 16);
    expect_merged((scene){.cells = 11}, odd_ones, 11);
    expect_merged((scene){.shader = language_per_draw_shader_numbered, .cells = FEW},
                  between_numbered_draws, FEW);
    stop_limiting();
}

/* Two textures get their copies in one frame, and are drawn among others in the next. */
static void outgrowing(scene *at) {
    gesso_texture *textures = small_textures(4, 0);
    gesso_mesh squares[] = {at->square, square_mesh()};
    begin(at);
    draw_cells(at, textures, 0, 2);
    gesso_pass_end(at->pass);
    end_frame();

    begin(at);
    for (uint32_t i = 2; i < at->cells; i++) {
        at->square = squares[i / 3 % 2];
        draw_cell(at, i, textures[i / 2 % 4]);
    }
}

CASE_WITHOUT_DEVICE(per_draw, copies_that_cannot_grow_serve_beside_plain_textures) {
    limit_copies(sizeof(rgba[2][4][4]));
    expect_merged((scene){.cells = 2 * FEW}, outgrowing, 24);
    stop_limiting();
}

static void refused_at_first(scene *at) {
    enum { FRAMES = 40, REFUSED_FRAMES = 10 };
    gesso_texture *textures = small_textures(at->cells, 0);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        copies.largest = frame < REFUSED_FRAMES ? 0 : SIZE_MAX;
        if (frame > 0) {
            EXPECT(gesso_pass_end(at->pass));
            end_frame();
        }
        begin(at);
        draw_cells(at, textures, 0, at->cells);
    }
}

CASE_WITHOUT_DEVICE(per_draw, merging_resumes_once_there_is_memory) {
    limit_copies(0);
    expect_merged((scene){.cells = FEW}, refused_at_first, 1);
    EXPECT(copies.refused <= 1);
    stop_limiting();
}
