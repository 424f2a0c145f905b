/* A lost device: what calls do while it is lost, and what gesso_recover brings back. */
#include "support/buffers.h"
#include "support/show.h"

static void lose_and_recover(void) {
    gesso_lose_device();
    REQUIRE(gesso_is_lost());
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    REQUIRE(!gesso_is_lost());
}

#define EXPECT_LOST(...) EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "gesso_recover", __VA_ARGS__)

CASE(recovery, calls_that_need_a_lost_device_say_so) {
    gesso_texture target = usual_target();
    gesso_buffer buffer = make_buffer(0, NULL, 16);
    gesso_readback readback = gesso_texture_request(target, (gesso_region){0});
    uint8_t bytes[SIDE * SIDE * 4];
    EXPECT(!gesso_is_lost());
    gesso_lose_device();
    EXPECT_LOST(gesso_frame_end());
    EXPECT_LOST(gesso_poll());
    EXPECT_LOST(gesso_finish());
    EXPECT_LOST(gesso_texture_create(&(gesso_texture_desc){.width = 1, .height = 1}).id);
    EXPECT_LOST(gesso_buffer_write(buffer, 0, (gesso_bytes){bytes, 4}));
    EXPECT_LOST(gesso_buffer_read(buffer, 0, (gesso_output){bytes, 4}));
    EXPECT_LOST(gesso_readback_ready(readback));
    EXPECT_LOST(gesso_readback_take(readback, GESSO_OUTPUT(bytes)));
    EXPECT_LOST(gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target}).id);
    EXPECT_LOST(gesso_pass_end((gesso_pass){0}));

    EXPECT_EQ(gesso_texture_describe(target).width, SIDE);
    gesso_readback_destroy(readback);
    gesso_texture_destroy(target);
    gesso_buffer_destroy(buffer);
}

CASE(recovery, does_nothing_to_a_device_that_is_not_lost) {
    gesso_texture texture = solid_texture(RED);
    EXPECT(gesso_recover(NULL, NULL));
    EXPECT_FILLED(read_picture(texture), RED);
}

static void expect_recovery_to_report(const char *words) {
    bool recovered = false;
    gesso_lose_device();
    EXPECT_ERROR(GESSO_ERROR_CONTENTS_LOST, words, recovered = gesso_recover(NULL, NULL));
    EXPECT(recovered && !gesso_is_lost());
}

CASE(recovery, with_no_handler_reports_what_was_lost) {
    static const uint8_t bytes[4] = {1, 2, 3, 4};
    gesso_texture_desc desc = {.width = 1, .height = 1, .data = GESSO_BYTES(bytes)};
    desc.label = "kept";
    desc.texels = GESSO_TEXELS_KEEP;
    gesso_texture_create(&desc);
    desc.label = "grass";
    desc.texels = GESSO_TEXELS_DEFAULT;
    gesso_texture grass = gesso_texture_create(&desc);
    expect_recovery_to_report("gesso_recover texture \"grass\" zero");

    gesso_texture_destroy(grass);
    gesso_buffer_create(&(gesso_buffer_desc){.data = GESSO_BYTES(bytes)});
    gesso_buffer_create(&(gesso_buffer_desc){.data = GESSO_BYTES(bytes)});
    expect_recovery_to_report("2 unlabelled buffer zero");
}

CASE_WITHOUT_DEVICE(recovery, needs_a_device) {
    gesso_lose_device();
    EXPECT(!gesso_is_lost());
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_init", gesso_recover(NULL, NULL));
    start_device((gesso_desc){0});
    gesso_lose_device();
    start_device((gesso_desc){0});
    EXPECT(gesso_finish());
}

CASE_WITH(recovery, waits_for_open_passes_which_can_still_end, .keep_copies = true) {
    gesso_texture target = usual_target();
    gesso_pipeline pipeline = solid_pipeline((gesso_pipeline_desc){0});
    gesso_group_begin("frame");
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target, .label = "a"});
    gesso_pipeline_activate(pass, pipeline);
    draw_area(pass, WHOLE, RED);
    gesso_lose_device();
    draw_area(pass, WHOLE, BLUE);
    EXPECT_REFUSED(GESSO_ERROR_STATE, "\"a\"", gesso_recover(NULL, NULL));
    EXPECT_LOST(gesso_pass_end(pass));
    gesso_group_begin("while lost");
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    gesso_group_end();
    gesso_group_end();

    pass = begin_clearing(target);
    gesso_pipeline_activate(pass, pipeline);
    draw_area(pass, LEFT_HALF, GREEN);
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, GREEN, NOTHING);
}

CASE_WITH(recovery, keeps_pipelines_samplers_and_capabilities, .keep_copies = true) {
    gesso_texture target = usual_target();
    gesso_texture texture = solid_texture(YELLOW);
    gesso_caps caps = *gesso_get_caps();
    gesso_stats first = {0};
    for (int round = 0; round < 3; round++) {
        gesso_pass pass = begin_clearing(target);
        show_texture(pass, RIGHT_HALF, texture);
        EXPECT_ONLY(end_and_read(pass, target), RIGHT_HALF, YELLOW, NOTHING);
        gesso_stats stats = end_frame();
        first = round == 0 ? stats : first;
        EXPECT_EQ(stats.texture_memory, first.texture_memory);
        EXPECT_EQ(stats.buffer_memory, first.buffer_memory);
        lose_and_recover();
    }
    EXPECT_BYTES(gesso_get_caps(), &caps, sizeof caps);
}

CASE(recovery, fails_the_readbacks_that_were_not_taken) {
    gesso_readback readback = gesso_texture_request(solid_texture(RED), (gesso_region){0});
    lose_and_recover();
    uint8_t bytes[4];
    EXPECT(gesso_readback_ready(readback));
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "readback",
                   gesso_readback_take(readback, GESSO_OUTPUT(bytes)));
    EXPECT(!gesso_is_lost());
    EXPECT_FILLED(read_picture(solid_texture(GREEN)), GREEN);
}

static void count_area(gesso_query query, gesso_rect area) {
    gesso_pass pass = begin_clearing(usual_target());
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    gesso_occlusion_begin(pass, query);
    draw_area(pass, area, RED);
    gesso_occlusion_end(pass);
    EXPECT(gesso_pass_end(pass));
}

CASE_WITH(recovery, keeps_queries, .keep_copies = true) {
    gesso_query query = gesso_query_create(&(gesso_query_desc){0});
    count_area(query, WHOLE);
    lose_and_recover();
    uint64_t samples = 1;
    count_area(query, AREA(SIDE, 0, 1, 1));
    EXPECT(gesso_finish() && gesso_query_result(query, &samples) && samples == 0);
    count_area(query, WHOLE);
    EXPECT(gesso_finish() && gesso_query_result(query, &samples) && samples > 0);
}

CASE_WITH(recovery, sends_a_stream_again_from_its_start, .streaming_budget = 1) {
    static const uint8_t rows[3][4] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}};
    gesso_texture texture = gesso_texture_create(&(gesso_texture_desc){.width = 1, .height = 3});
    EXPECT(
        gesso_texture_stream(texture, &(gesso_stream_desc){.staging = stage(GESSO_BYTES(rows))}));
    EXPECT(gesso_frame_end() && !gesso_texture_ready(texture));
    lose_and_recover();
    EXPECT(gesso_finish() && gesso_texture_ready(texture));
    EXPECT_BYTES(read_texels(texture, (gesso_region){0}), rows, sizeof rows);
}

static void misbehave(const gesso_lost_contents *lost, void *calls) {
    if (++*(int *)calls == 1) {
        gesso_lose_device();
    } else {
        EXPECT_ERROR(GESSO_ERROR_STATE, "handler", gesso_shutdown());
        EXPECT_REFUSED(GESSO_ERROR_STATE, "handler", gesso_recover(NULL, NULL));
        gesso_texture_destroy(lost->texture);
        solid_texture(BLUE);
    }
}

CASE(recovery, survives_its_handler) {
    solid_texture(RED);
    solid_texture(GREEN);
    int calls = 0;
    gesso_lose_device();
    EXPECT_LOST(gesso_recover(misbehave, &calls));
    EXPECT_EQ(calls, 1);
    EXPECT(gesso_recover(misbehave, &calls));
    EXPECT_EQ(calls, 3);
}

CASE(recovery, one_buffer_can_keep_a_copy) {
    const uint32_t words[] = {7, 8, 9};
    uint32_t read[2][COUNT_OF(words)];
    gesso_buffer buffers[2];
    for (size_t keeps = 0; keeps < 2; keeps++) {
        buffers[keeps] = gesso_buffer_create(
            &(gesso_buffer_desc){.data = GESSO_BYTES(words), .keep_copy = keeps});
    }
    gesso_lose_device();
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    for (size_t keeps = 0; keeps < 2; keeps++) {
        gesso_buffer_read(buffers[keeps], 0, GESSO_OUTPUT(read[keeps]));
        EXPECT_EQ(read[keeps][2], keeps ? 9 : 0);
    }
}
