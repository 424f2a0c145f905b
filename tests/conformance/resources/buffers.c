/* Writing and copying plain buffers. */
#include "support/buffers.h"

#include "show_storage.glsl.h"
#include "support/show.h"
#include "support/texels.h"

#include <string.h>

enum { ODD_SIZE = 61 };

CASE(buffers, take_writes_and_copies_at_any_offset) {
    const uint32_t any_usage = GESSO_BUFFER_VERTEX | GESSO_BUFFER_INDEX | GESSO_BUFFER_STORAGE |
                               (device_has(INDIRECT_DRAWS) ? GESSO_BUFFER_INDIRECT : 0U);
    for (uint32_t usage = 0; usage <= any_usage; usage++) {
        note("usage %u", usage);
        uint8_t expected[ODD_SIZE];
        fill_noise(expected, sizeof expected, usage);
        gesso_buffer buffer = make_buffer(usage, expected, sizeof expected);
        gesso_bytes patch = noise_bytes(7, 100);
        for (size_t offset = 1; offset < 20; offset += 5) {
            EXPECT(gesso_buffer_write(buffer, offset, patch));
            memcpy(expected + offset, patch.data, patch.size);
        }
        EXPECT_BUFFER(buffer, expected, sizeof expected);

        const uint8_t *bytes = noise_bytes(ODD_SIZE, 101).data;
        gesso_buffer source = make_buffer(any_usage - usage, bytes, ODD_SIZE);
        EXPECT(gesso_buffer_copy(buffer, 30, (gesso_buffer_range){source, 3, GESSO_SET(9)}));
        memcpy(expected + 30, bytes + 3, 9);
        EXPECT(gesso_buffer_copy(buffer, 50, (gesso_buffer_range){.buffer = source, .offset = 50}));
        memcpy(expected + 50, bytes + 50, ODD_SIZE - 50);
        EXPECT_BUFFER(buffer, expected, sizeof expected);

        uint8_t *part = scratch(5);
        EXPECT(gesso_buffer_read(buffer, ODD_SIZE - 5, (gesso_output){part, 5}));
        EXPECT_BYTES(part, expected + ODD_SIZE - 5, 5);
    }
}

CASE(buffers, transfers_keep_program_order_across_frames) {
    enum { ROUNDS = 40 };
    gesso_buffer first = make_buffer(0, NULL, sizeof(uint32_t));
    gesso_buffer second = make_buffer(0, NULL, sizeof(uint32_t));
    gesso_buffer history = make_buffer(0, NULL, sizeof(uint32_t[ROUNDS]));
    uint32_t expected[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        expected[round] = 1000 + round;
        gesso_buffer_write(first, 0, GESSO_BYTES(expected[round]));
        gesso_buffer_copy(second, 0, all_of(first));
        gesso_buffer_copy(history, round * sizeof(uint32_t), all_of(second));
        if (round % 4 == 3) {
            REQUIRE(gesso_frame_end());
        }
    }
    gesso_buffer_destroy(first);
    gesso_buffer_destroy(second);
    EXPECT_BUFFER(history, expected, sizeof expected);
}

CASE_NEEDING(buffers, both_stages_read_storage_at_an_offset, STORAGE_IN_DRAWS) {
    enum { STRIDE = GESSO_STORAGE_ALIGNMENT / sizeof(gesso_color) };
    const gesso_color colors[2 * STRIDE + 1] = {
        [0] = {1, 1, 0, 1}, [STRIDE] = {0, 1, 1, 1}, [2 * STRIDE] = {1, 0, 1, 1}};
    gesso_buffer buffer = make_buffer(GESSO_BUFFER_STORAGE, colors, sizeof colors);
    gesso_buffer_range yellow = all_of(buffer);
    gesso_buffer_range cyan = {buffer, GESSO_STORAGE_ALIGNMENT, GESSO_SET(sizeof(gesso_color))};
    gesso_buffer_range magenta = {.buffer = buffer, .offset = (size_t)2 * GESSO_STORAGE_ALIGNMENT};

    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    show_storage(pass, AREA(0, 0, 4, SIDE), yellow, cyan);
    show_storage(pass, AREA(4, 0, 4, SIDE), yellow, magenta);
    show_storage(pass, RIGHT_HALF, cyan, magenta);
    picture image = end_and_read(pass, target);
    EXPECT_AREA(image, AREA(0, 0, 4, SIDE), GREEN);
    EXPECT_AREA(image, AREA(4, 0, 4, SIDE), RED);
    EXPECT_AREA(image, RIGHT_HALF, BLUE);
}

CASE_NEEDING(buffers, the_last_storage_slot_is_read_or_refused, STORAGE_IN_DRAWS) {
    if (gesso_get_caps()->max_storage_slots < GESSO_MAX_STORAGE_SLOTS) {
        EXPECT_REFUSED(GESSO_ERROR_LIMIT, "slot 7",
                       gesso_shader_create(show_storage_shader_last).id);
        return;
    }
    const gesso_color colors[] = {color_of(YELLOW), color_of(CYAN)};
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(show_storage_shader_last));
    gesso_storage_activate(pass, SHOW_STORAGE_BASE,
                           all_of(make_buffer(GESSO_BUFFER_STORAGE, &colors[0], sizeof *colors)));
    gesso_storage_activate(pass, GESSO_MAX_STORAGE_SLOTS - 1,
                           all_of(make_buffer(GESSO_BUFFER_STORAGE, &colors[1], sizeof *colors)));
    draw_cover(pass, GESSO_NO_BYTES);
    EXPECT_FILLED(end_and_read(pass, target), GREEN);
}
