/* Filling buffers, copies within one resource, and copies between buffers and textures. */
#include "support/buffers.h"
#include "support/depth.h"
#include "support/model.h"
#include "support/show.h"

#include <string.h>

enum { MIB = 1 << 20 };

/* A buffer, beside the bytes that it ought to hold. */
typedef struct store {
    gesso_buffer buffer;
    uint8_t *bytes;
    size_t size;
} store;

static store make_store(uint32_t usage, size_t size) {
    store made = {.bytes = scratch(size), .size = size};
    fill_noise(made.bytes, size, (uint32_t)size);
    made.buffer = make_buffer(usage, made.bytes, size);
    return made;
}

#define EXPECT_STORE(subject) EXPECT_BUFFER((subject).buffer, (subject).bytes, (subject).size)

static void fill(store subject, size_t offset, size_t size, uint32_t value) {
    EXPECT(gesso_buffer_fill((gesso_buffer_range){subject.buffer, offset, GESSO_SET(size)}, value));
    for (size_t at = offset; at < offset + size; at += sizeof value) {
        memcpy(subject.bytes + at, &value, sizeof value);
    }
}

static void move(store subject, size_t to, size_t from, size_t size) {
    EXPECT(gesso_buffer_copy(subject.buffer, to,
                             (gesso_buffer_range){subject.buffer, from, GESSO_SET(size)}));
    memmove(subject.bytes + to, subject.bytes + from, size);
}

static void move_texels(model *subject, gesso_region from, uint32_t x, uint32_t y, uint32_t layer) {
    model_copy(
        subject, subject,
        (gesso_copy_desc){.region = from, .level = from.level, .x = x, .y = y, .layer = layer});
}

static void copy_in(model *target, gesso_region region, store source, size_t offset) {
    EXPECT(gesso_texture_copy_from_buffer(target->texture, region, source.buffer, offset));
    model_set(target, region, source.bytes + offset);
}

static void copy_out(const model *source, gesso_region region, store target, size_t offset) {
    EXPECT(gesso_texture_copy_to_buffer(source->texture, region, target.buffer, offset));
    gesso_bytes texels = model_get(source, region);
    memcpy(target.bytes + offset, texels.data, texels.size);
}

CASE(copies, a_fill_sets_each_word_of_its_range) {
    for (uint32_t usage = GESSO_BUFFER_VERTEX; usage <= GESSO_BUFFER_STORAGE; usage *= 2) {
        note("usage %u", usage);
        store subject = make_store(usage, 300001);
        fill(subject, 4, 200004, 0x01020304);
        fill(subject, 32, 140000, 0xFFC00001);
        fill(subject, 100, 12, 0);
        fill(subject, 299996, 4, 7);
        fill(subject, 8, 0, 9);
        EXPECT_STORE(subject);
    }
}

CASE(copies, a_bad_fill_changes_nothing) {
    store subject = make_store(0, 10);
    gesso_buffer buffer = subject.buffer;
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "store 10", gesso_buffer_fill(all_of(buffer), 1));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "store 2 4",
                   gesso_buffer_fill((gesso_buffer_range){buffer, 2, GESSO_SET(4)}, 1));
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "store",
                   gesso_buffer_fill((gesso_buffer_range){buffer, 8, GESSO_SET(4)}, 1));
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "transient",
                   gesso_buffer_fill(gesso_transient(noise_bytes(8, 1)), 1));
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "", gesso_buffer_fill((gesso_buffer_range){0}, 1));
    EXPECT_STORE(subject);
}

static void fill_with_ones(void *buffer) {
    EXPECT(gesso_buffer_fill(all_of(*(gesso_buffer *)buffer), 0x3F800000));
}

CASE_NEEDING(copies, a_fill_from_any_thread_falls_between_draws, STORAGE_IN_DRAWS) {
    const gesso_color red = color_of(RED);
    for (int threaded = 0; threaded < 2; threaded++) {
        gesso_buffer shown = make_buffer(GESSO_BUFFER_STORAGE, &red, sizeof red);
        gesso_texture target = usual_target();
        gesso_pass pass = begin_clearing(target);
        show_storage(pass, LEFT_HALF, all_of(shown), all_of(shown));
        if (threaded) {
            run_on_thread(fill_with_ones, &shown);
        } else {
            fill_with_ones(&shown);
        }
        show_storage(pass, RIGHT_HALF, all_of(shown), all_of(shown));
        EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, WHITE);
    }
}

CASE(copies, within_a_buffer_act_as_memmove) {
    store subject = make_store(0, (size_t)5 * MIB);
    move(subject, 100, 3, 9);
    move(subject, 5, 0, 11);
    move(subject, 0, 7, 300);
    move(subject, 40, 40, 8);
    EXPECT_STORE(subject);
    move(subject, 33, 0, subject.size - 33);
    move(subject, 2, 1001, subject.size - 1001);
    EXPECT_STORE(subject);
}

CASE(copies, within_an_image_can_overlap) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        model subject = filled_model(small_texture(kind), kind);
        uint32_t layers = subject.info.layers;
        move_texels(&subject, (gesso_region){0, 0, 0, 4, 4, layers - 1, 1, true}, 1, 1, layers - 1);
        move_texels(&subject, (gesso_region){0, 1, 2, 4, 3, 0, layers, true}, 0, 1, 0);
        move_texels(&subject, (gesso_region){1, 0, 0, 1, 2, 0, 1, true}, 1, 0, 0);
        if (layers > 1) {
            move_texels(&subject, (gesso_region){0, 0, 0, 5, 5, 0, layers - 1, true}, 0, 0, 1);
        }
        EXPECT_HOLDS(&subject);
        EXPECT_SAMPLES(&subject);
    }
}

CASE_NEEDING(copies, of_depth_can_overlap_in_layers, DEPTH_COPIES) {
    gesso_texture depth = make_depth_layers(GESSO_TEXTURE_ARRAY, GESSO_FORMAT_DEPTH32F, 3);
    draw_depth_step(depth, 0, 0);
    EXPECT(gesso_texture_copy(
        &(gesso_copy_desc){.source = depth, .region.layers = 2, .target = depth, .layer = 1}));
    EXPECT_STEP(read_depth(depth, (gesso_region){.layers = 2}), ((extent){4, 4, 2}), NEAR_DEPTH,
                FAR_DEPTH);
    EXPECT_ALL_RED(read_depth(depth, (gesso_region){.layer = 2}), 16, 0, 0);
}

CASE(copies, keep_every_byte_of_every_format) {
    for (gesso_format format = 1; format < GESSO_FORMAT_COUNT; format++) {
        const gesso_format_info *info = gesso_format_describe(format);
        if (!visit_format(format) || info->depth) {
            continue;
        }
        uint32_t across = info->block_width;
        uint32_t down = info->block_height;
        model subject = top_filled_model(
            (gesso_texture_desc){.format = format, .width = 4 * across, .height = 3 * down}, 1);
        const gesso_region corner = {0, 0, 0, 3 * across, 2 * down, 0, 1, true};
        const gesso_region inner = {0, across, down, 3 * across, 2 * down, 0, 1, true};
        store texels = make_store(0, (size_t)14 * info->block_bytes);
        if (!is_compressed(format)) {
            copy_in(&subject, corner, texels, info->block_bytes);
        }
        copy_out(&subject, inner, texels, (size_t)7 * info->block_bytes);
        EXPECT_STORE(texels);
        copy_in(&subject, corner, texels, (size_t)7 * info->block_bytes);
        move_texels(&subject, corner, across, down, 0);
        EXPECT_HOLDS(&subject);
    }
}

CASE(copies, reach_buffers_from_any_level_and_layers) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        gesso_texture_desc desc = small_texture(kind);
        desc.manual_mips = true;
        model subject = make_model(desc);
        store texels = make_store(GESSO_BUFFER_STORAGE, 4096);
        uint32_t layers = level_extent(subject.info, 1).depth;
        copy_out(&subject, whole_level(&subject, 2), texels, 3000);
        copy_in(&subject, whole_level(&subject, 0), texels, 4);
        copy_in(&subject, (gesso_region){1, 1, 0, 1, 2, layers / 2, (layers + 1) / 2, true}, texels,
                40);
        EXPECT(gesso_texture_copy_from_buffer(
            subject.texture, (gesso_region)GESSO_REGION(1, 1, 0, 1), texels.buffer, 4096));
        EXPECT_SAMPLES(&subject);
        copy_out(&subject, whole_level(&subject, 1), texels, 12);
        copy_out(&subject, (gesso_region){0, 2, 1, 3, 3, layers - 1, 1, true}, texels, 4060);
        EXPECT_STORE(texels);
    }
}

CASE(copies, give_a_buffer_depth_as_floats) {
    gesso_texture depth = make_target(GESSO_FORMAT_DEPTH16, 4, 4);
    draw_depth_step(depth, 0, 0);
    gesso_buffer buffer = make_buffer(0, NULL, sizeof(float[16]));
    EXPECT(gesso_texture_copy_to_buffer(depth, (gesso_region){0}, buffer, 0));
    const extent size = {4, 4, 1};
    EXPECT_STEP(decode_image(GESSO_FORMAT_R32F, read_buffer(buffer, sizeof(float[16])), size), size,
                NEAR_DEPTH, FAR_DEPTH);
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "depth",
                   gesso_texture_copy_from_buffer(depth, (gesso_region){0}, buffer, 0));
}

CASE(copies, through_a_buffer_fall_between_draws) {
    gesso_texture shown = solid_texture(RED);
    gesso_texture target = usual_target();
    gesso_buffer buffer = make_buffer(0, NULL, sizeof(rgba));
    gesso_pass pass = begin_clearing(target);
    show_texture(pass, WHOLE, solid_texture(GREEN));
    show_texture(pass, LEFT_HALF, shown);
    EXPECT(gesso_texture_copy_to_buffer(target, (gesso_region)GESSO_REGION(SIDE - 1, 0, 1, 1),
                                        buffer, 0));
    show_texture(pass, WHOLE, shown);
    EXPECT(gesso_texture_copy_from_buffer(shown, (gesso_region){0}, buffer, 0));
    show_texture(pass, RIGHT_HALF, shown);
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, GREEN);
}

CASE(copies, that_do_not_fit_a_buffer_are_refused) {
    bool (*const calls[])(gesso_texture, gesso_region, gesso_buffer,
                          size_t) = {gesso_texture_copy_from_buffer, gesso_texture_copy_to_buffer};
    model subject = filled_model(small_texture(GESSO_TEXTURE_2D), 1);
    store texels = make_store(0, sizeof(rgba[9 * 5 + 1]));
    gesso_texture view = gesso_texture_view(&(gesso_view_desc){.texture = subject.texture});
    gesso_buffer transient = gesso_transient(noise_bytes(texels.size, 1)).buffer;
    const gesso_region all = {0};
    const gesso_region outside = GESSO_REGION(9, 0, 1, 1);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        gesso_texture texture = subject.texture;
        EXPECT_REFUSED(GESSO_ERROR_RANGE, "store 180", calls[i](texture, all, texels.buffer, 8));
        EXPECT_REFUSED(GESSO_ERROR_RANGE, "subject", calls[i](texture, outside, texels.buffer, 0));
        EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "store 2 4", calls[i](texture, all, texels.buffer, 2));
        EXPECT_REFUSED(GESSO_ERROR_USAGE, "view", calls[i](view, all, texels.buffer, 0));
        EXPECT_REFUSED(GESSO_ERROR_USAGE, "transient", calls[i](texture, all, transient, 0));
    }
    EXPECT_HOLDS(&subject);
    EXPECT_STORE(texels);
}

CASE_WITH(copies, of_what_is_kept_are_kept, .keep_copies = true) {
    store bytes = make_store(0, 200000);
    model subject = filled_model(small_texture(GESSO_TEXTURE_ARRAY), 1);
    fill(bytes, 1000, 150000, 0x11223344);
    move(bytes, 3, 0, 2000);
    copy_in(&subject, (gesso_region){0, 1, 1, 3, 3, 1, 2, true}, bytes, 8);
    move_texels(&subject, (gesso_region){0, 0, 0, 8, 4, 0, 2, true}, 1, 1, 1);
    move_texels(&subject, (gesso_region){0, 1, 1, 8, 4, 2, 1, true}, 0, 0, 2);
    copy_out(&subject, (gesso_region){0, 2, 1, 4, 3, 1, 2, true}, bytes, 500);
    gesso_lose_device();
    REQUIRE(gesso_recover(NULL, NULL));
    EXPECT_HOLDS(&subject);
    EXPECT_STORE(bytes);
    move(bytes, 0, 3, 2000);
    EXPECT_STORE(bytes);
}

static void count_loss(const gesso_lost_contents *lost, void *count) {
    (void)lost;
    ++*(int *)count;
}

CASE(copies, of_what_is_not_kept_are_reported_lost) {
    gesso_buffer zeroed = make_store(0, 64).buffer;
    gesso_buffer filled = make_buffer(0, NULL, 64);
    gesso_buffer packed = make_buffer(0, NULL, 64);
    gesso_texture unpacked = make_target(GESSO_FORMAT_RGBA8, 2, 2);
    EXPECT(gesso_buffer_fill(all_of(zeroed), 0));
    EXPECT(gesso_buffer_fill(all_of(filled), 1));
    EXPECT(gesso_texture_copy_from_buffer(unpacked, (gesso_region){0}, filled, 0));
    EXPECT(gesso_texture_copy_to_buffer(unpacked, (gesso_region){0}, packed, 0));
    int losses = 0;
    gesso_lose_device();
    REQUIRE(gesso_recover(count_loss, &losses));
    EXPECT_EQ(losses, 3);
}
