/* Reads that do not wait. No case here ends a frame unless it says so. */
#include "os/os.h"
#include "support/buffers.h"
#include "support/depth.h"
#include "support/model.h"
#include "support/show.h"

static void wait_until_ready(gesso_readback readback) {
    for (uint64_t start = gso_clock_ns(); !gesso_readback_ready(readback);) {
        keep_waiting(start);
    }
}

static void expect_taken(gesso_readback readback, gesso_bytes expected) {
    gesso_output found = {scratch(expected.size), expected.size};
    EXPECT(gesso_readback_take(readback, found));
    EXPECT_BYTES(found.data, expected.data, expected.size);
}

CASE(readback, textures_become_ready_with_no_frame) {
    static const gesso_format formats[] = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_R8G8B8,
                                           GESSO_FORMAT_RG32F, GESSO_FORMAT_BC1};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
             kind = next_kind(kind)) {
            gesso_format_features has = gesso_format_query(formats[i]);
            if (!(kind == GESSO_TEXTURE_3D ? has.volume : has.sample)) {
                continue;
            }
            note("%s, kind %d", gesso_format_describe(formats[i])->name, kind);
            gesso_texture_desc desc = small_texture(kind);
            desc.format = formats[i];
            model subject = filled_model(desc, kind);
            gesso_region corner = {.x = 4, .y = 4, .width = desc.width - 4, .height = 1};
            corner.layer = desc.layers - 1;
            gesso_readback part = gesso_texture_request(subject.texture, corner);
            gesso_readback level = gesso_texture_request(subject.texture, whole_level(&subject, 1));
            wait_until_ready(level);
            EXPECT(gesso_readback_ready(part));
            expect_taken(level, model_get(&subject, whole_level(&subject, 1)));
            expect_taken(part, model_get(&subject, corner));
        }
    }

    note("depth");
    gesso_texture depth = make_target(GESSO_FORMAT_DEPTH24_STENCIL8, 4, 4);
    draw_depth_step(depth, 0, 0);
    gesso_readback edge =
        gesso_texture_request(depth, (gesso_region){.x = 1, .y = 1, .width = 2, .height = 1});
    wait_until_ready(edge);
    float found[2];
    REQUIRE(gesso_readback_take(edge, GESSO_OUTPUT(found)));
    EXPECT_NEAR(found[0], NEAR_DEPTH, DEPTH_TOLERANCE);
    EXPECT_NEAR(found[1], FAR_DEPTH, DEPTH_TOLERANCE);
}

CASE(readback, buffers_become_ready_with_no_frame) {
    const uint8_t *bytes = noise_bytes(101, 1).data;
    gesso_buffer buffer = make_buffer(0, bytes, 101);
    gesso_readback whole = gesso_buffer_request(all_of(buffer));
    gesso_readback rest =
        gesso_buffer_request((gesso_buffer_range){.buffer = buffer, .offset = 98});
    gesso_readback part = gesso_buffer_request((gesso_buffer_range){buffer, 7, GESSO_SET(13)});
    wait_until_ready(whole);
    expect_taken(whole, (gesso_bytes){bytes, 101});
    REQUIRE(gesso_poll());
    expect_taken(part, (gesso_bytes){bytes + 7, 13});
    REQUIRE(gesso_finish());
    EXPECT(gesso_readback_ready(rest));
    expect_taken(rest, (gesso_bytes){bytes + 98, 3});
}

CASE(readback, each_holds_its_own_moment) {
    enum { COUNT = 48 };
    gesso_texture_desc desc = {.width = 3, .height = 2, .usage = GESSO_TEXTURE_TARGET};
    model subject = make_model(desc);
    gesso_buffer buffer = make_buffer(0, NULL, sizeof(uint32_t));
    gesso_readback textures[COUNT];
    gesso_readback buffers[COUNT];
    gesso_bytes expected[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        if (i % 3 == 0) {
            model_draw(&subject, 0, 0, RGBA(i, 0, 0, 255), GREEN);
        } else {
            model_write(&subject, (gesso_region){0}, i);
        }
        gesso_buffer_write(buffer, 0, GESSO_BYTES(i));
        expected[i] = model_get(&subject, (gesso_region){0});
        textures[i] = gesso_texture_request(subject.texture, (gesso_region){0});
        buffers[i] = gesso_buffer_request(all_of(buffer));

        /* One that is given up must not hand its room to the next while the GPU fills it. */
        gesso_readback_destroy(gesso_texture_request(subject.texture, (gesso_region){0}));
        if (i % 5 == 4) {
            REQUIRE(gesso_frame_end());
        }
    }
    gesso_texture_destroy(subject.texture);
    gesso_buffer_destroy(buffer);

    /* Newest first, so that the first take waits. The oldest two are left for shutdown to free. */
    for (uint32_t i = COUNT - 1; i > 0; i--) {
        note("request %u", i);
        expect_taken(textures[i], expected[i]);
        expect_taken(buffers[i], GESSO_BYTES(i));
    }
}

static void clear_to(gesso_texture target, rgba color) {
    EXPECT(gesso_pass_end(gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .clear = color_of(color)}})));
}

/* A slow pass is still sampling the texture when the one that redraws it is queued behind. */
CASE(readback, waits_for_a_pass_that_follows_one_that_sampled_its_target) {
    enum { LARGE = 512, COATS = 8, ROUNDS = 6 };
    gesso_texture large = make_target(GESSO_FORMAT_RGBA8, LARGE, LARGE);
    gesso_texture redrawn = usual_target();
    gesso_texture other = usual_target();
    for (int round = 0; round < ROUNDS; round++) {
        gesso_pass pass = begin_clearing(large);
        for (int coat = 0; coat < COATS; coat++) {
            show_texture(pass, AREA(0, 0, LARGE, LARGE), redrawn);
        }
        EXPECT(gesso_pass_end(pass));
        rgba color = round % 2 ? GREEN : BLUE;
        clear_to(redrawn, color);
        clear_to(other, RED);
        EXPECT_FILLED(read_picture(redrawn), color);
    }
}
