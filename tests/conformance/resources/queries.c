/* Occlusion and timestamp queries. */
#include "os/os.h"
#include "support/buffers.h"
#include "support/depth.h"
#include "support/show.h"

static gesso_query make_query(gesso_query_kind kind) {
    return gesso_query_create(&(gesso_query_desc){.kind = kind, .label = "gauge"});
}

static uint64_t finished_result(gesso_query query) {
    uint64_t result = UINT64_MAX;
    REQUIRE(gesso_finish());
    EXPECT(gesso_query_result(query, &result));
    return result;
}

/* What a query gives for this many samples. */
static uint64_t counted(uint64_t samples) {
    return gesso_get_caps()->exact_occlusion ? samples : samples > 0;
}

static gesso_query count_area(gesso_pass pass, gesso_rect area, float depth) {
    gesso_query query = make_query(GESSO_QUERY_OCCLUSION);
    gesso_occlusion_begin(pass, query);
    draw_solid(pass, solid_at(area, WHITE, depth));
    gesso_occlusion_end(pass);
    return query;
}

static void expect_exact_counts(uint32_t samples) {
    note("%u samples", samples);
    gesso_texture depth =
        gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_DEPTH24_STENCIL8,
                                                   .width = SIDE,
                                                   .height = SIDE,
                                                   .samples = samples});
    draw_depth_step(depth, 0, 0);
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.depth = {.texture = depth, .read_only = true}});
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){.depth.test = GESSO_LESS}));

    /* The draws around a query would merge with its own, and must not be counted. */
    draw_area(pass, WHOLE, WHITE);
    gesso_query in_front = count_area(pass, AREA(1, 2, 3, 5), 0.1F);
    draw_area(pass, WHOLE, WHITE);
    gesso_query between = count_area(pass, WHOLE, 0.5F);
    gesso_query behind = count_area(pass, WHOLE, 0.9F);

    gesso_pipeline_activate(
        pass, solid_pipeline((gesso_pipeline_desc){.stencil.front.test = GESSO_EQUAL}));
    gesso_stencil_reference_set(pass, NEAR_STENCIL);
    gesso_query stencilled = count_area(pass, AREA(5, 0, 8, SIDE), 0);
    gesso_query empty = make_query(GESSO_QUERY_OCCLUSION);
    gesso_occlusion_begin(pass, empty);
    gesso_occlusion_end(pass);
    REQUIRE(gesso_pass_end(pass));

    EXPECT_EQ(finished_result(in_front), counted(15 * (uint64_t)samples));
    EXPECT_EQ(finished_result(between), counted(192 * (uint64_t)samples));
    EXPECT_EQ(finished_result(behind), 0);
    EXPECT_EQ(finished_result(stencilled), counted(24 * (uint64_t)samples));
    EXPECT_EQ(finished_result(empty), 0);
}

CASE(queries, occlusion_counts_samples_exactly) {
    expect_exact_counts(1);
    if (device_has(MULTISAMPLING)) {
        expect_exact_counts(4);
    }
}

CASE(queries, occlusion_counts_across_splits) {
    gesso_texture swatch = solid_texture(RED);
    gesso_texture target = usual_target();
    gesso_query query = make_query(GESSO_QUERY_OCCLUSION);
    gesso_pass pass = begin_clearing(target);
    show_texture(pass, WHOLE, swatch);
    gesso_occlusion_begin(pass, query);
    show_texture(pass, AREA(0, 0, 2, 3), swatch);
    EXPECT(write_color(swatch, GREEN));
    show_texture(pass, AREA(4, 0, 5, 4), swatch);

    /* This split waits for the GPU, and the count so far is no result. */
    EXPECT_PIXEL(read_picture(target), 4, 0, GREEN);
    uint64_t early = 0;
    EXPECT(!gesso_query_result(query, &early));
    show_texture(pass, AREA(0, 8, 10, 7), swatch);
    gesso_occlusion_end(pass);
    show_texture(pass, WHOLE, swatch);
    REQUIRE(gesso_pass_end(pass));
    EXPECT_EQ(end_frame().pass_splits, 2);
    EXPECT_EQ(finished_result(query), counted(6 + 20 + 70));
}

CASE_WITH(queries, one_is_issued_every_frame, .frames_in_flight = 2) {
    gesso_query query = make_query(GESSO_QUERY_OCCLUSION);
    gesso_pipeline pipeline = solid_pipeline((gesso_pipeline_desc){0});
    gesso_texture target = usual_target();
    uint64_t newest = 0;
    EXPECT(!gesso_query_result(query, &newest));

    /* Each frame counts its own number, so a result tells which frame it is from. */
    for (uint32_t frame = 1; frame <= SIDE; frame++) {
        note("frame %u", frame);
        gesso_pass pass = begin_clearing(target);
        gesso_pipeline_activate(pass, pipeline);
        gesso_occlusion_begin(pass, query);
        draw_area(pass, AREA(0, 0, frame, 1), WHITE);
        gesso_occlusion_end(pass);

        /* A query can go while the GPU still counts for it. */
        gesso_query_destroy(count_area(pass, WHOLE, 0));
        REQUIRE(gesso_pass_end(pass));
        REQUIRE(gesso_frame_end());
        uint64_t before = newest;
        gesso_query_result(query, &newest);
        EXPECT(newest >= before && newest <= counted(frame));
        EXPECT(frame <= 2 || newest >= counted(frame - 2));
    }
    EXPECT_EQ(finished_result(query), counted(SIDE));
    EXPECT_EQ(finished_result(query), counted(SIDE));
}

CASE(queries, many_arrive_by_polling_alone) {
    enum { COUNT = 600 };
    gesso_query *queries = scratch(COUNT * sizeof *queries);
    gesso_pass pass = begin_clearing(usual_target());
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    for (uint32_t i = 0; i < COUNT; i++) {
        queries[i] = count_area(pass, AREA(0, 0, 1 + i % 13, 1 + i % 7), 0);
    }
    REQUIRE(gesso_pass_end(pass));
    for (uint32_t i = 0; i < COUNT; i++) {
        uint64_t result = 0;
        for (uint64_t start = gso_clock_ns(); !gesso_query_result(queries[i], &result);) {
            REQUIRE(gesso_poll());
            keep_waiting(start);
        }
        EXPECT_EQ(result, counted((uint64_t)(1 + i % 13) * (1 + i % 7)));
    }
}

CASE(queries, timestamps_rise_in_nanoseconds) {
    if (!gesso_get_caps()->timestamps) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "timestamps",
                       gesso_query_create(&(gesso_query_desc){.kind = GESSO_QUERY_TIMESTAMP}).id);
        return;
    }
    gesso_query before = make_query(GESSO_QUERY_TIMESTAMP);
    gesso_query after = make_query(GESSO_QUERY_TIMESTAMP);
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 512, 512);
    gesso_pipeline pipeline =
        solid_pipeline((gesso_pipeline_desc){.color[0].blend = GESSO_BLEND_ADDITIVE});
    uint64_t previous = 0;
    EXPECT(!gesso_query_result(before, &previous));
    for (int frame = 0; frame < 3; frame++) {
        uint64_t start = gso_clock_ns();
        gesso_timestamp(before);
        gesso_pass pass = begin_clearing(target);
        gesso_pipeline_activate(pass, pipeline);
        for (int i = 0; i < 8; i++) {
            draw_area(pass, WHOLE, RGBA(1, 1, 1, 1));
        }
        REQUIRE(gesso_pass_end(pass));
        gesso_timestamp(after);
        REQUIRE(gesso_frame_end());
        uint64_t first = finished_result(before);
        uint64_t last = finished_result(after);

        /* No GPU blends two million pixels in a microsecond, or takes longer than the wait. */
        EXPECT(last > first + 1000);
        EXPECT(last - first <= gso_clock_ns() - start);
        EXPECT(first != previous);
        previous = first;
    }
}

CASE(queries, timestamps_fall_between_the_draws_of_a_pass) {
    if (!gesso_get_caps()->timestamps) {
        SKIP("the device has no timestamps");
    }
    gesso_query times[4];
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        times[i] = make_query(GESSO_QUERY_TIMESTAMP);
    }
    gesso_query samples = make_query(GESSO_QUERY_OCCLUSION);
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 512, 512);
    gesso_pipeline pipeline = solid_pipeline((gesso_pipeline_desc){0});
    uint64_t start = gso_clock_ns();
    gesso_timestamp(times[0]);
    EXPECT(gesso_pass_end(begin_clearing(target)));
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .load = GESSO_LOAD_KEEP}});
    gesso_pipeline_activate(pass, pipeline);
    gesso_occlusion_begin(pass, samples);
    draw_area(pass, LEFT_HALF, RED);
    gesso_pass_timestamp(pass, times[1]);
    EXPECT_ERROR(GESSO_ERROR_USAGE, "timestamp", gesso_pass_timestamp(pass, samples));
    draw_area(pass, WHOLE, GREEN);
    gesso_occlusion_end(pass);
    gesso_pass_timestamp(pass, times[2]);
    EXPECT(gesso_pass_end(pass));
    if (device_has(COMPUTE)) {
        pass = gesso_compute_begin(NULL);
        gesso_pass_timestamp(pass, times[3]);
        EXPECT(gesso_pass_end(pass));
    } else {
        gesso_timestamp(times[3]);
    }
    EXPECT_EQ(end_frame().batch_ends[GESSO_BATCH_MARKER], 1);
    EXPECT_EQ(finished_result(samples), counted((uint64_t)512 * (512 + 256)));
    for (size_t i = 1; i < COUNT_OF(times); i++) {
        note("timestamp %zu", i);
        EXPECT(finished_result(times[i]) >= finished_result(times[i - 1]));
    }
    EXPECT(finished_result(times[2]) > finished_result(times[0]));
    EXPECT(finished_result(times[3]) - finished_result(times[0]) <= gso_clock_ns() - start);
}
