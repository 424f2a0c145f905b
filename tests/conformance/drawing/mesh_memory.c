/* Meshes that come and go, meshes with room to fill, and streaming to meshes and buffers. */
#include "support.h"

#include <string.h>

enum { MIB = 1 << 20, SETTLING_FRAMES = 40 };

typedef struct crowd {
    gesso_pipeline pipeline;
    gesso_texture target;
    gesso_mesh *meshes;
    uint32_t *vertex_counts;
    uint32_t count;
    uint32_t mean_vertices;
    vertex *vertices;
} crowd;

/* Mesh n covers a cell with its last four vertices, so that a short or misplaced copy shows. */
static void remake(crowd *all, uint32_t n, uint32_t salt) {
    uint32_t count = all->mean_vertices / 2 + (n * 7919 + salt * 104729) % all->mean_vertices;
    uint32_t cell = n % (SIDE * SIDE);
    const quad corners = quad_over(CELL(cell), nth_color(cell));
    memcpy(all->vertices + count - 4, &corners, sizeof corners);
    uint16_t indices[COUNT_OF(quad_indices)];
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        indices[i] = (uint16_t)(count - 4 + quad_indices[i]);
    }
    gesso_mesh_destroy(all->meshes[n]);
    all->meshes[n] = colored_mesh((gesso_bytes){all->vertices, count * sizeof(vertex)},
                                  GESSO_BYTES(indices), GESSO_INDEX_UINT16);
    all->vertex_counts[n] = count;
    memset(all->vertices + count - 4, 0, sizeof corners);
}

static crowd make_crowd(uint32_t count, size_t bytes) {
    crowd all = {.pipeline = colored_pipeline(GESSO_TRIANGLES),
                 .target = usual_target(),
                 .meshes = scratch(count * sizeof(gesso_mesh)),
                 .vertex_counts = scratch(count * sizeof(uint32_t)),
                 .count = count,
                 .mean_vertices = (uint32_t)(bytes / count / sizeof(vertex))};
    all.vertices = scratch(2 * sizeof(vertex) * all.mean_vertices);
    for (uint32_t n = 0; n < count; n++) {
        remake(&all, n, 0);
    }
    return all;
}

static gesso_stats draw_crowd(const crowd *all) {
    gesso_pass pass = begin_clearing(all->target);
    gesso_pipeline_activate(pass, all->pipeline);
    for (uint32_t n = 0; n < all->count; n++) {
        if (all->meshes[n].id) {
            draw_in_place(pass, all->meshes[n]);
        }
    }
    EXPECT(gesso_pass_end(pass));
    return end_frame();
}

static void expect_memory_follows(const crowd *all, gesso_stats stats) {
    uint64_t live = 0;
    for (uint32_t n = 0; n < all->count; n++) {
        live += all->meshes[n].id ? all->vertex_counts[n] * sizeof(vertex) : 0;
    }
    note("%.0f bytes are held for %.0f", (double)stats.buffer_memory, (double)live);
    EXPECT(stats.buffer_memory >= live && stats.buffer_memory <= 2 * live + (uint64_t)32 * MIB);
    EXPECT_CELLS(read_picture(all->target), 0);
}

/* The stride shares no factor with the number of cells, so each cell keeps a mesh. */
static void keep_one_in_19(crowd *all) {
    for (uint32_t n = 0; n < all->count; n++) {
        if (n % 19 != 0) {
            gesso_mesh_destroy(all->meshes[n]);
            all->meshes[n].id = 0;
        }
    }
}

static void churn_and_thin_out(size_t bytes) {
    enum { MESHES = 19 * SIDE * SIDE, CHURNED_FRAMES = 100, MOST_API_DRAWS = 50 };
    crowd all = make_crowd(MESHES, bytes);
    gesso_stats stats = {0};
    for (uint32_t frame = 1; frame <= CHURNED_FRAMES; frame++) {
        for (uint32_t i = 0; i < MESHES / 100; i++) {
            remake(&all, (frame * 1237 + i * 3571) % MESHES, frame);
        }
        stats = frame % 20 == 0 ? draw_crowd(&all) : end_frame();
        EXPECT(stats.batch_ends[GESSO_BATCH_GEOMETRY] < MOST_API_DRAWS);
        EXPECT(!gesso_get_caps()->multi_draw || stats.api_draws <= MOST_API_DRAWS);
    }
    /* An arena that has just grown keeps its old buffer until the GPU has copied from it. */
    EXPECT(gesso_finish());
    expect_memory_follows(&all, end_frame());

    keep_one_in_19(&all);
    for (uint32_t frame = 0; frame < SETTLING_FRAMES; frame++) {
        stats = draw_crowd(&all);
    }
    expect_memory_follows(&all, stats);
    EXPECT_EQ(stats.batch_ends[GESSO_BATCH_GEOMETRY], 0);

    note("the packed arena takes meshes again");
    remake(&all, 0, 1);
    remake(&all, 1, 1);
    expect_memory_follows(&all, draw_crowd(&all));
}

CASE(mesh_memory, merging_survives_churn_and_memory_follows_what_is_alive) {
    churn_and_thin_out((size_t)390 * MIB);
}

CASE_WITH(mesh_memory, the_hosts_copies_move_with_the_meshes, .keep_copies = true) {
    crowd all = make_crowd(19 * SIDE * SIDE, (size_t)40 * MIB);
    keep_one_in_19(&all);
    for (uint32_t frame = 0; frame < SETTLING_FRAMES; frame++) {
        EXPECT(gesso_finish());
    }
    gesso_lose_device();
    EXPECT(gesso_recover(NULL, NULL));
    EXPECT(draw_crowd(&all).buffer_memory < (uint64_t)8 * MIB);
    EXPECT_CELLS(read_picture(all.target), 0);
}

static bool fits_budget(size_t size, const char *label, void *held) {
    (void)label;
    return *(const uint64_t *)held + size <= (uint64_t)12 * MIB;
}

static uint64_t memory_held(void) {
    gesso_stats stats = gesso_frame_stats();
    return stats.texture_memory + stats.buffer_memory;
}

CASE_WITHOUT_DEVICE(mesh_memory, meshes_that_fill_most_of_a_budget_are_recovered) {
    static uint64_t held;
    REQUIRE(
        gesso_set_allocator(&(gesso_allocator){.allow_device_memory = fits_budget, .user = &held}));
    start_device((gesso_desc){.keep_copies = true});
    crowd all = make_crowd(SIDE * SIDE, (size_t)7 * MIB);
    end_frame();
    EXPECT(memory_held() > (uint64_t)6 * MIB);
    gesso_lose_device();
    held = memory_held();
    EXPECT(gesso_recover(NULL, NULL));
    draw_crowd(&all);
    EXPECT_CELLS(read_picture(all.target), 0);
    gesso_shutdown();
    EXPECT(gesso_set_allocator(NULL));
}

static picture picture_of(gesso_mesh mesh) {
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    draw_in_place(open.pass, mesh);
    return close_canvas(open);
}

CASE_WITH(mesh_memory, a_mesh_streams_within_the_budget, .streaming_budget = 2 * sizeof(vertex)) {
    const quad left = quad_over(LEFT_HALF, GREEN);
    const quad right = quad_over(RIGHT_HALF, BLUE);
    const uint16_t later_indices[] = {4, 5, 6, 6, 5, 7};
    gesso_mesh mesh = gesso_mesh_create(&(gesso_mesh_desc){.layout = colored_layout,
                                                           .vertices = GESSO_BYTES(left),
                                                           .indices = GESSO_BYTES(quad_indices),
                                                           .vertex_count = GESSO_SET(8),
                                                           .index_count = GESSO_SET(12)});
    end_frame();
    EXPECT(gesso_mesh_stream_vertices(mesh, 0, 4, staged(GESSO_BYTES(right))));
    EXPECT(gesso_mesh_stream_indices(mesh, 6, staged(GESSO_BYTES(later_indices))));
    for (int frame = 0; frame < 3; frame++) {
        EXPECT(!gesso_mesh_ready(mesh));
        EXPECT_HALVES(picture_of(mesh), GREEN, NOTHING);
        EXPECT_EQ(end_frame().bytes_uploaded,
                  frame < 2 ? 2 * sizeof(vertex) : sizeof later_indices);
    }
    EXPECT(gesso_mesh_ready(mesh));
    EXPECT_HALVES(picture_of(mesh), GREEN, BLUE);

    const uint16_t stray = 8;
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "index 8",
                   gesso_mesh_stream_indices(mesh, 0, staged(GESSO_BYTES(stray))));
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "outside",
                   gesso_mesh_stream_vertices(mesh, 0, 5, staged(GESSO_BYTES(right))));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "staging", gesso_mesh_stream_indices(mesh, 0, NULL));
}

CASE_WITH(mesh_memory, a_buffer_streams_and_keeps_the_order_of_its_writes, .streaming_budget = 8) {
    char read[22] = "";
    gesso_buffer buffer = gesso_buffer_create(&(gesso_buffer_desc){.size = sizeof read});
    EXPECT(gesso_buffer_stream(buffer, 0, gesso_staging_create(0)));
    EXPECT(gesso_buffer_ready(buffer));
    EXPECT(gesso_buffer_stream(buffer, 1, staged((gesso_bytes){"bcdefghijklmnopqrstu", 20})));
    EXPECT_EQ(end_frame().bytes_uploaded, 8);
    EXPECT(!gesso_buffer_ready(buffer));
    EXPECT(gesso_buffer_write(buffer, 19, (gesso_bytes){"T", 1}));
    EXPECT(gesso_buffer_ready(buffer));
    EXPECT(gesso_buffer_stream(buffer, 0, staged((gesso_bytes){"A", 1})));
    EXPECT(gesso_buffer_read(buffer, 0, (gesso_output){read, sizeof read}));
    EXPECT_TEXT(read, "AbcdefghijklmnopqrsTu");
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "outside",
                   gesso_buffer_stream(buffer, 22, gesso_staging_create(1)));
}

CASE(mesh_memory, room_starts_as_zero_where_another_mesh_was) {
    enum { PAIRS = 2000 };
    gesso_mesh keeper = quad_mesh(LEFT_HALF, GREEN);
    triangle_pair *pairs = scratch(PAIRS * sizeof *pairs);
    for (size_t i = 0; i < PAIRS; i++) {
        pairs[i] = triangles_over(WHOLE, RED);
    }
    gesso_mesh_destroy(
        colored_mesh((gesso_bytes){pairs, PAIRS * sizeof *pairs}, GESSO_NO_BYTES, 0));
    EXPECT(gesso_finish());
    gesso_mesh room = gesso_mesh_create(
        &(gesso_mesh_desc){.layout = colored_layout, .vertex_count = GESSO_SET(6 * PAIRS)});
    EXPECT_FILLED(picture_of(room), NOTHING);
    EXPECT_HALVES(picture_of(keeper), GREEN, NOTHING);
}

CASE(mesh_memory, a_count_of_zero_draws_nothing) {
    const triangle_pair pair = triangles_over(WHOLE, RED);
    gesso_mesh_desc desc = {.layout = colored_layout, .vertex_count = GESSO_SET(0)};
    gesso_mesh no_vertices = gesso_mesh_create(&desc);
    EXPECT_FILLED(picture_of(no_vertices), NOTHING);
    EXPECT(gesso_mesh_write_vertices(no_vertices, 0, 0, GESSO_NO_BYTES));
    desc.vertices = GESSO_BYTES(pair);
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "room for 0 vertices given 6", gesso_mesh_create(&desc).id);
    desc.vertex_count = (gesso_optional_count)GESSO_SET(UINT32_MAX);
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "vertices limit", gesso_mesh_create(&desc).id);

    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    const triangle_pair left = triangles_over(LEFT_HALF, GREEN);
    draw_in_place(open.pass, colored_mesh(GESSO_BYTES(left), GESSO_NO_BYTES, 0));
    draw_in_place(open.pass, gesso_mesh_create(&(gesso_mesh_desc){.layout = colored_layout,
                                                                  .vertices = GESSO_BYTES(pair),
                                                                  .index_count = GESSO_SET(0)}));
    EXPECT_HALVES(close_canvas(open), GREEN, NOTHING);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "vertex_count layout",
                   gesso_mesh_create(&(gesso_mesh_desc){.vertex_count = GESSO_SET(3)}).id);
}
