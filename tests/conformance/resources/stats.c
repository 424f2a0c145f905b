/* The figures for bytes and memory. */
#include "os/os.h"
#include "support/buffers.h"
#include "support/model.h"

enum { MEBIBYTE = 1 << 20 };

CASE(resource_stats, count_bytes_uploaded_and_read) {
    gesso_buffer buffer = make_buffer(0, noise_bytes(100, 1).data, 100);
    model subject = filled_model((gesso_texture_desc){.width = 5, .height = 4}, 2);
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.bytes_uploaded, 100 + 80);
    EXPECT_EQ(stats.bytes_read, 0);

    gesso_buffer_write(buffer, 3, noise_bytes(11, 3));
    model_write(&subject, (gesso_region){.width = 2, .height = 3}, 4);
    gesso_transient(noise_bytes(48, 5));
    read_buffer(buffer, 7);
    EXPECT_HOLDS(&subject);
    gesso_readback readback = gesso_buffer_request((gesso_buffer_range){buffer, 0, GESSO_SET(20)});
    gesso_readback_take(readback, (gesso_output){scratch(20), 20});
    EXPECT_EQ(gesso_frame_stats().bytes_read, 0);
    stats = end_frame();
    EXPECT_EQ(stats.bytes_uploaded, 11 + 24 + 48);
    EXPECT_EQ(stats.bytes_read, 7 + 80 + 20);

    note("copies stay on the device");
    gesso_texture other_texture = make_target(GESSO_FORMAT_RGBA8, 5, 4);
    gesso_buffer other_buffer = make_buffer(0, NULL, 100);
    gesso_texture_copy(&(gesso_copy_desc){.source = subject.texture, .target = other_texture});
    gesso_buffer_copy(other_buffer, 0, all_of(buffer));
    stats = end_frame();
    EXPECT_EQ(stats.bytes_uploaded, 0);
    EXPECT_EQ(stats.bytes_read, 0);
}

CASE(resource_stats, count_the_memory_of_each_resource) {
    static const struct {
        gesso_texture_desc desc;
        size_t bytes;
    } rows[] = {
        {{.width = 64, .height = 32}, 8192},
        {{.width = 4, .height = 4, .mips = GESSO_MIPS_ALL}, 64 + 16 + 4},
        {{.kind = GESSO_TEXTURE_CUBE, .format = GESSO_FORMAT_RG16F, .width = 8, .height = 8}, 1536},
        {{.kind = GESSO_TEXTURE_3D, .width = 2, .height = 2, .layers = 2, .mips = 2}, 32 + 4},
        {{.format = GESSO_FORMAT_BC1, .width = 16, .height = 16}, 128},
        {{.width = 8, .height = 8, .samples = 4}, 1024},
    };
    gesso_stats before = end_frame();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].desc.format && !gesso_format_query(rows[i].desc.format).sample) {
            continue;
        }
        note("row %zu", i);
        if (rows[i].desc.samples > 1 && !device_has(MULTISAMPLING)) {
            continue;
        }
        gesso_texture_view(&(gesso_view_desc){.texture = gesso_texture_create(&rows[i].desc)});
        make_buffer(0, NULL, 4096 * (i + 1));
        gesso_stats after = end_frame();
        EXPECT_EQ(after.texture_memory - before.texture_memory, rows[i].bytes);
        EXPECT_EQ(after.buffer_memory - before.buffer_memory, 4096 * (i + 1));
        before = after;
    }
}

static void make_and_destroy(gesso_bytes data) {
    gesso_texture_destroy(
        gesso_texture_create(&(gesso_texture_desc){.width = 512, .height = 512, .data = data}));
    gesso_buffer_destroy(make_buffer(0, data.data, data.size));
}

CASE(resource_stats, memory_returns_after_destroys) {
    gesso_stats empty = end_frame();
    gesso_texture texture = make_target(GESSO_FORMAT_RGBA8, 512, 512);
    gesso_texture view = gesso_texture_view(&(gesso_view_desc){.texture = texture});
    gesso_buffer buffer = make_buffer(0, NULL, MEBIBYTE);
    gesso_pass_end(begin_clearing(view));
    gesso_texture_destroy(texture);
    gesso_buffer_destroy(buffer);

    /* Frames alone are enough, once those in flight have passed. */
    for (int frame = 0; frame < GESSO_MAX_FRAMES_IN_FLIGHT; frame++) {
        end_frame();
    }
    EXPECT_EQ(end_frame().buffer_memory, empty.buffer_memory);
    EXPECT_EQ(end_frame().texture_memory, empty.texture_memory + MEBIBYTE);
    gesso_texture_destroy(view);
    REQUIRE(gesso_finish());
    EXPECT_EQ(end_frame().texture_memory, empty.texture_memory);

    note("a steady load needs no more staging memory as it goes on");
    gesso_bytes data = noise_bytes(MEBIBYTE, 1);
    for (int frame = 0; frame < 40; frame++) {
        make_and_destroy(data);
        end_frame();
    }
    gesso_stats stats = gesso_frame_stats();
    EXPECT(stats.stream_memory <= (uint64_t)32 * MEBIBYTE);
    EXPECT(stats.texture_memory - empty.texture_memory <= (uint64_t)3 * MEBIBYTE);
    EXPECT(stats.buffer_memory - empty.buffer_memory <= (uint64_t)3 * MEBIBYTE);
}

CASE(resource_stats, polling_alone_returns_memory) {
    gesso_texture target = usual_target();
    gesso_stats empty = end_frame();
    gesso_bytes data = noise_bytes(MEBIBYTE, 1);
    for (int round = 0; round < 40; round++) {
        make_and_destroy(data);
        /* Once this has arrived, the GPU is done with all before it. */
        gesso_query marker = gesso_query_create(&(gesso_query_desc){0});
        gesso_pass pass = begin_clearing(target);
        gesso_occlusion_begin(pass, marker);
        gesso_occlusion_end(pass);
        gesso_pass_end(pass);
        uint64_t samples = 0;
        for (uint64_t start = gso_clock_ns(); !gesso_query_result(marker, &samples);) {
            REQUIRE(gesso_poll());
            keep_waiting(start);
        }
    }
    /* Had the 80 MiB waited for this frame, the staging memory that it needed would show. */
    gesso_stats stats = end_frame();
    EXPECT(stats.stream_memory <= (uint64_t)32 * MEBIBYTE);
    EXPECT_EQ(stats.texture_memory, empty.texture_memory);
    EXPECT_EQ(stats.buffer_memory, empty.buffer_memory);
}
