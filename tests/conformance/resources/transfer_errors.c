/* The rules for writing, streaming, copying and reading textures. A refusal changes nothing. */
#include "support/buffers.h"
#include "support/model.h"

enum { PLENTY = 4096 };

static bool write_to(gesso_texture texture, gesso_region region, size_t size, gesso_pitch pitch) {
    return gesso_texture_write(texture, &(gesso_write_desc){region, noise_bytes(size, 1), pitch});
}

static bool stream_to(gesso_texture texture, gesso_region region, size_t size, gesso_pitch pitch) {
    return gesso_texture_stream(
        texture, &(gesso_stream_desc){
                     .region = region, .staging = stage(noise_bytes(size, 1)), .pitch = pitch});
}

/* A read that fails must leave its output alone. */
static bool read_from(gesso_texture texture, gesso_region region, size_t size, gesso_pitch pitch) {
    gesso_output output = {scratch(size), size};
    bool read = gesso_texture_read(texture, &(gesso_read_desc){region, output, pitch});
    return read || !EXPECT_BYTES(output.data, scratch(size), size);
}

static bool (*const host_transfers[])(gesso_texture, gesso_region, size_t,
                                      gesso_pitch) = {write_to, stream_to, read_from};

static const gesso_pitch tight = {0};

static void expect_region_refused(const model *subject, const model *roomy, gesso_region region) {
    gesso_texture texture = subject->texture;
    for (size_t i = 0; i < COUNT_OF(host_transfers); i++) {
        EXPECT_REFUSED(GESSO_ERROR_RANGE, "subject",
                       host_transfers[i](texture, region, PLENTY, tight));
    }
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "subject", gesso_texture_request(texture, region).id);
    gesso_copy_desc copy = {.source = texture, .region = region, .target = roomy->texture};
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "subject", gesso_texture_copy(&copy));
}

static model roomy_model(gesso_format format) {
    return filled_model((gesso_texture_desc){.kind = GESSO_TEXTURE_ARRAY,
                                             .format = format,
                                             .width = 16,
                                             .height = 16,
                                             .layers = 8,
                                             .label = "roomy"},
                        1);
}

CASE(transfer_errors, regions_out_of_bounds) {
    /* Level 1 is 4x2x3 in both kinds. */
    static const gesso_region outside[] = {
        {.level = 4},
        {.level = UINT32_MAX},
        {.level = 1, .x = 3, .width = 2, .height = 1},
        {.level = 1, .y = 1, .width = 1, .height = 2},
        {.level = 1, .layer = 3},
        {.level = 1, .layer = 1, .layers = 3},
        {.x = UINT32_MAX, .width = 2, .height = 1},
        {.y = 2, .width = 1, .height = UINT32_MAX},
        {.layer = UINT32_MAX, .layers = 2},
        {.width = 0, .height = 1},
        {.width = 1, .height = 0},
        {.x = 1},
    };
    static const gesso_texture_kind kinds[] = {GESSO_TEXTURE_ARRAY, GESSO_TEXTURE_3D};
    model roomy = roomy_model(GESSO_FORMAT_RGBA8);
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        model subject = filled_model(small_texture(kinds[k]), 2);
        for (size_t i = 0; i < COUNT_OF(outside); i++) {
            note("kind %d, region %zu", kinds[k], i);
            expect_region_refused(&subject, &roomy, outside[i]);
        }
        note_kind(kinds[k]);
        EXPECT(gesso_texture_ready(subject.texture));
        const gesso_region last = {.level = 1, .x = 3, .y = 1, .width = 1, .height = 1, .layer = 2};
        model_write(&subject, last, 3);
        model_write(&subject, (gesso_region){.level = 3}, 4);
        model_copy(&roomy, &subject, (gesso_copy_desc){.region = last});
        EXPECT_HOLDS(&subject);
    }
    EXPECT_HOLDS(&roomy);
}

CASE(transfer_errors, regions_off_block_edges) {
    static const gesso_region ragged[] = {
        {.x = 1, .width = 4, .height = 4},
        {.y = 2, .width = 4, .height = 4},
        {.width = 3, .height = 4},
        {.width = 4, .height = 5},
        {.x = 8, .width = 1, .height = 4},
        {.x = 8, .width = 4, .height = 4},
        {.level = 2, .width = 4, .height = 4},
    };
    gesso_format blocks = some_block_format();
    if (!blocks) {
        SKIP("the device lacks compressed formats");
    }
    gesso_texture_desc desc = {
        .format = blocks, .width = 10, .height = 6, .mips = 3, .label = "subject"};
    model subject = filled_model(desc, 2);
    model roomy = roomy_model(blocks);
    for (size_t i = 0; i < COUNT_OF(ragged); i++) {
        note("region %zu", i);
        expect_region_refused(&subject, &roomy, ragged[i]);
    }

    note("where a copy lands");
    gesso_copy_desc copy = {.source = subject.texture,
                            .region = {.width = 4, .height = 4},
                            .target = roomy.texture,
                            .x = 2};
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "roomy blocks", gesso_texture_copy(&copy));
    copy.x = 4;
    model_copy(&roomy, &subject, copy);
    copy.region = (gesso_region){.x = 8, .y = 4, .width = 2, .height = 2};
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "roomy blocks", gesso_texture_copy(&copy));
    model_write(&subject, copy.region, 3);
    EXPECT_HOLDS(&subject);
    EXPECT_HOLDS(&roomy);
}

CASE(transfer_errors, memory_that_is_too_short) {
    /* Two layers of two rows of twelve bytes. */
    const gesso_region region = {.width = 3, .height = 2, .layers = 2};
    static const struct {
        gesso_pitch pitch;
        size_t size;
        const char *words;
    } refused[] = {
        {{0, 0}, 47, "subject 47 48"},
        {{13, 0}, 50, "subject 50 51"},
        {{13, 30}, 54, "subject 54 55"},
        {{11, 0}, PLENTY, "subject 11 12"},
        {{13, 24}, PLENTY, "subject 24 25"},
        {{SIZE_MAX, 0}, PLENTY, "subject"},
        {{SIZE_MAX / 2 + 1, 0}, PLENTY, "subject"},
        {{0, SIZE_MAX - 5}, PLENTY, "subject"},
    };
    model subject = filled_model(small_texture(GESSO_TEXTURE_ARRAY), 2);
    for (size_t i = 0; i < COUNT_OF(refused) * COUNT_OF(host_transfers); i++) {
        size_t row = i / COUNT_OF(host_transfers);
        note("row %zu, transfer %zu", row, i % COUNT_OF(host_transfers));
        EXPECT_REFUSED(GESSO_ERROR_SIZE, refused[row].words,
                       host_transfers[i % COUNT_OF(host_transfers)](
                           subject.texture, region, refused[row].size, refused[row].pitch));
    }
    note("no memory");
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "subject",
                   gesso_texture_write(subject.texture, &(gesso_write_desc){0}));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL",
                   gesso_texture_write(subject.texture, &(gesso_write_desc){.data.size = PLENTY}));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL",
                   gesso_texture_read(subject.texture, &(gesso_read_desc){.output.size = PLENTY}));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_texture_write(subject.texture, NULL));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_texture_read(subject.texture, NULL));
    EXPECT_HOLDS(&subject);

    for (size_t i = 0; i < COUNT_OF(host_transfers); i++) {
        note("just enough, transfer %zu", i);
        EXPECT(host_transfers[i](subject.texture, region, 48, tight));
        EXPECT(host_transfers[i](subject.texture, region, 51, (gesso_pitch){13, 0}));
        EXPECT(host_transfers[i](subject.texture, region, 50, (gesso_pitch){13, 25}));
    }
}

static void expect_unwritable(gesso_error_code code, const char *words, gesso_texture texture) {
    const gesso_region whole = {0};
    EXPECT_REFUSED(code, words, write_to(texture, whole, PLENTY, tight));
    EXPECT_REFUSED(code, words, stream_to(texture, whole, PLENTY, tight));
    EXPECT_REFUSED(code, words, gesso_texture_lock(texture).data);
}

static bool copy_whole(gesso_texture target, gesso_texture source) {
    return gesso_texture_copy(&(gesso_copy_desc){.source = source, .target = target});
}

static void expect_no_transfers(gesso_error_code code, const char *words, gesso_texture texture) {
    note("%s %s", gesso_error_name(code), words);
    const gesso_region whole = {0};
    expect_unwritable(code, words, texture);
    EXPECT_REFUSED(code, words, read_from(texture, whole, PLENTY, tight));
    EXPECT_REFUSED(code, words, gesso_texture_request(texture, whole).id);
    EXPECT_REFUSED(code, words, copy_whole(texture, solid_texture(RED)));
    EXPECT_REFUSED(code, words, copy_whole(solid_texture(RED), texture));
}

CASE(transfer_errors, textures_that_take_none) {
    gesso_texture plain = solid_texture(GREEN);
    gesso_texture view = gesso_texture_view(&(gesso_view_desc){.texture = plain, .label = "lens"});
    expect_no_transfers(GESSO_ERROR_USAGE, "lens view", view);
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "lens", gesso_texture_generate_mips(view));
    if (device_has(MULTISAMPLING)) {
        expect_no_transfers(GESSO_ERROR_USAGE, "smooth multisampled",
                            gesso_texture_create(&(gesso_texture_desc){
                                .width = 1, .height = 1, .samples = 4, .label = "smooth"}));
    }

    gesso_texture gone = solid_texture(RED);
    gesso_texture_destroy(gone);
    expect_no_transfers(GESSO_ERROR_HANDLE, "", gone);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "", gesso_texture_generate_mips(gone));
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "", gesso_texture_ready(gone));
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "", gesso_texture_destroy(gone));
    gesso_texture_destroy((gesso_texture){0});

    note("depth");
    expect_unwritable(GESSO_ERROR_USAGE, "canvas depth", make_target(GESSO_FORMAT_DEPTH32F, 1, 1));

    note("a cube made of faces");
    gesso_texture cube = gesso_texture_create(
        &(gesso_texture_desc){.faces = {plain, plain, plain, plain, plain, plain}, .label = "sky"});
    expect_unwritable(GESSO_ERROR_USAGE, "sky faces", cube);
    gesso_texture other = solid_texture(RED);
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "sky faces", copy_whole(cube, other));
    EXPECT(copy_whole(other, cube));
    EXPECT_FILLED(read_picture(other), GREEN);
    EXPECT_FILLED(read_picture(plain), GREEN);
}

CASE(transfer_errors, a_locked_texture_takes_no_writes) {
    gesso_texture_desc desc = {
        .width = 2, .height = 2, .texels = GESSO_TEXELS_KEEP, .label = "held"};
    model subject = filled_model(desc, 2);
    model other = filled_model(desc, 3);
    const gesso_region whole = {0};
    REQUIRE(gesso_texture_lock(subject.texture).data != NULL);
    EXPECT_REFUSED(GESSO_ERROR_STATE, "held locked", write_to(subject.texture, whole, 16, tight));
    EXPECT_REFUSED(GESSO_ERROR_STATE, "held locked", stream_to(subject.texture, whole, 16, tight));
    EXPECT_REFUSED(GESSO_ERROR_STATE, "held locked", copy_whole(subject.texture, other.texture));
    model_copy(&other, &subject, (gesso_copy_desc){0});
    EXPECT_HOLDS(&other);
    EXPECT(gesso_texture_finalize(subject.texture));
    EXPECT_HOLDS(&subject);
    model_write(&subject, whole, 4);
    EXPECT_HOLDS(&subject);
}

#define COPY_REFUSED(code, words, ...) \
    EXPECT_REFUSED(GESSO_ERROR_##code, words, gesso_texture_copy(&(gesso_copy_desc){__VA_ARGS__}))

CASE(transfer_errors, copies_that_do_not_fit) {
    model subject = filled_model(small_texture(GESSO_TEXTURE_ARRAY), 2);
    model roomy = roomy_model(GESSO_FORMAT_RGBA8);
    gesso_texture from = subject.texture;
    gesso_texture to = roomy.texture;
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_texture_copy(NULL));
    COPY_REFUSED(RANGE, "roomy", .source = from, .target = to, .x = 8);
    COPY_REFUSED(RANGE, "roomy", .source = from, .target = to, .y = 12);
    COPY_REFUSED(RANGE, "roomy", .source = from, .target = to, .x = UINT32_MAX);
    COPY_REFUSED(RANGE, "roomy", .source = from, .target = to, .level = 1);
    COPY_REFUSED(RANGE, "roomy", .source = from, .region.layers = 2, .target = to, .layer = 7);
    model_copy(&roomy, &subject,
               (gesso_copy_desc){.region.layers = 2, .x = 7, .y = 11, .layer = 6});
    COPY_REFUSED(MISMATCH, "RGBA8 BGRA8", .source = from,
                 .target = make_target(GESSO_FORMAT_BGRA8, 16, 16));
    /* These two may be the same on the device. */
    COPY_REFUSED(MISMATCH, "RGBA8 R3G3B2", .source = roomy_model(GESSO_FORMAT_R3G3B2).texture,
                 .target = to);

    model_copy(&roomy, &roomy, (gesso_copy_desc){.region.layers = 2, .layer = 2});
    EXPECT_HOLDS(&roomy);
}

CASE_NEEDING(transfer_errors, depth_is_copied_whole, DEPTH_COPIES) {
    gesso_texture depth = make_target(GESSO_FORMAT_DEPTH16, 4, 4);
    gesso_texture alike = make_target(GESSO_FORMAT_DEPTH16, 4, 4);
    COPY_REFUSED(RANGE, "whole", .source = depth, .region = {.width = 4, .height = 3},
                 .target = alike);
    COPY_REFUSED(RANGE, "whole", .source = depth,
                 .target = make_target(GESSO_FORMAT_DEPTH16, 5, 4));
    EXPECT(copy_whole(alike, depth));
}

static void stream_too_little(void *texture) {
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "gesso_texture_stream subject",
                   stream_to(*(gesso_texture *)texture, (gesso_region){0}, 3, tight));
}

CASE(transfer_errors, staging_and_streams) {
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "", gesso_staging_create(SIZE_MAX));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_staging_data(NULL));
    gesso_staging_destroy(stage(noise_bytes(1, 1)));
    gesso_staging_destroy(NULL);

    model subject = filled_model(small_texture(GESSO_TEXTURE_2D), 2);
    gesso_stream_desc stream = {.generate_mips = true};
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_texture_stream(subject.texture, NULL));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "staging", gesso_texture_stream(subject.texture, &stream));
    stream.staging = stage(noise_bytes(PLENTY, 1));
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "subject manual_mips",
                   gesso_texture_stream(subject.texture, &stream));

    note("a loader's mistake is reported at once");
    run_on_thread(stream_too_little, &subject.texture);
    EXPECT(gesso_frame_end());
    EXPECT_HOLDS(&subject);

    note("staging memory needs no device, but a stream does");
    gesso_shutdown();
    EXPECT_REFUSED(GESSO_ERROR_STATE, "device",
                   stream_to(subject.texture, (gesso_region){0}, PLENTY, tight));
}
