/* New resources read as zero, even where a destroyed one has just left other bytes. */
#include "support/buffers.h"
#include "support/depth.h"
#include "support/model.h"
#include "support/show.h"

static void expect_fresh_texture(gesso_texture_desc desc) {
    gesso_texture_destroy(filled_model(desc, 1).texture);
    REQUIRE(gesso_finish());
    desc.manual_mips =
        desc.format != GESSO_FORMAT_NONE && !gesso_format_query(desc.format).generate_mips;
    model fresh = make_model(desc);
    if (!is_compressed(desc.format)) {
        EXPECT_SAMPLES(&fresh);
    }
    EXPECT_HOLDS(&fresh);
    gesso_texture_destroy(fresh.texture);

    /* A first write of one texel or block, or of one layer, must not pass for a write of all. */
    uint32_t side = gesso_format_describe(fresh.info.format)->block_width;
    const gesso_region parts[] = {{.width = side, .height = side}, {.layer = desc.layers - 1}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        gesso_texture_destroy(filled_model(desc, 2).texture);
        REQUIRE(gesso_finish());
        model touched = make_model(desc);
        model_write(&touched, parts[i], 3);
        EXPECT_HOLDS(&touched);
        gesso_texture_destroy(touched.texture);
    }
}

static void expect_fresh_textures(void) {
    uint32_t last_usage = device_has(COMPUTE) ? GESSO_TEXTURE_STORAGE : GESSO_TEXTURE_TARGET;
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        for (uint32_t usage = 0; usage <= last_usage; usage++) {
            note("kind %d, usage %u", kind, usage);
            gesso_texture_desc desc = small_texture(kind);
            desc.usage = usage;
            expect_fresh_texture(desc);
        }
    }
    /* Where these are converted, zero bytes do not mean zero in the wider format. */
    static const gesso_format formats[] = {GESSO_FORMAT_R3G3B2, GESSO_FORMAT_R8G8B8,
                                           GESSO_FORMAT_R5G6B5, GESSO_FORMAT_RGB9E5,
                                           GESSO_FORMAT_BC1,    GESSO_FORMAT_BC7};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!visit_format(formats[i])) {
            continue;
        }
        gesso_texture_desc desc = small_texture(GESSO_TEXTURE_ARRAY);
        desc.format = formats[i];
        expect_fresh_texture(desc);
    }
}

static void expect_fresh_target(gesso_format format, uint32_t samples) {
    note("%s with %u samples", gesso_format_describe(format)->name, samples);
    const gesso_format_info *info = gesso_format_describe(format);
    gesso_texture_desc desc = {.format = format,
                               .width = 4,
                               .height = 4,
                               .samples = samples,
                               .usage = GESSO_TEXTURE_TARGET};
    gesso_texture used = gesso_texture_create(&desc);
    if (info->depth) {
        draw_depth_step(used, 0, 0);
    } else {
        gesso_pass_end(gesso_pass_begin(
            &(gesso_pass_desc){.color[0] = {.texture = used, .clear = color_of(WHITE)}}));
    }
    gesso_texture_destroy(used);
    REQUIRE(gesso_finish());

    gesso_texture fresh = gesso_texture_create(&desc);
    size_t count = (size_t)desc.width * desc.height * samples;
    EXPECT_ALL_RED(sample_level(fresh, 0), count, 0, 0);
    if (info->stencil && (samples == 1 || gesso_get_caps()->native_views)) {
        gesso_view_desc view = {.texture = fresh, .aspect = GESSO_ASPECT_STENCIL};
        EXPECT_ALL_RED(sample_stencil(gesso_texture_view(&view)), count, 0, 0);
    }
    gesso_texture_destroy(fresh);
}

static void expect_fresh_targets(void) {
    static const gesso_format formats[] = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_DEPTH32F,
                                           GESSO_FORMAT_DEPTH24_STENCIL8};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        uint32_t counts =
            device_has(SHADER_MODEL_4_1) ? gesso_format_query(formats[i]).sample_counts : 1;
        for (uint32_t samples = 1; samples <= counts; samples *= 2) {
            if (counts & samples) {
                expect_fresh_target(formats[i], samples);
            }
        }
    }
}

static void expect_fresh_buffers(void) {
    static const size_t sizes[] = {5, 4096, 300001};
    const uint32_t usages[] = {0, GESSO_BUFFER_STORAGE,
                               device_has(INDIRECT_DRAWS) ? GESSO_BUFFER_INDIRECT
                                                          : GESSO_BUFFER_INDEX};
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(usages); i++) {
        size_t size = sizes[i / COUNT_OF(usages)];
        uint32_t usage = usages[i % COUNT_OF(usages)];
        note("a buffer of %zu bytes, usage %u", size, usage);
        gesso_buffer_destroy(make_buffer(usage, noise_bytes(size, 1).data, size));
        REQUIRE(gesso_finish());

        uint8_t *expected = scratch(size);
        gesso_buffer_desc desc = {.size = size, .usage = usage};
        if (i % 2 == 1) {
            fill_noise(expected, 3, 2);
            desc.data = (gesso_bytes){expected, 3};
        }
        gesso_buffer fresh = gesso_buffer_create(&desc);
        EXPECT_BUFFER(fresh, expected, size);
        gesso_buffer_destroy(fresh);
    }
}

/* Leaves freed memory that held a white texture of the usual target's size. */
static gesso_texture target_over_white(void) {
    gesso_texture used = usual_target();
    write_color(used, WHITE);
    gesso_texture_destroy(used);
    REQUIRE(gesso_finish());
    return usual_target();
}

static void expect_first_uses_see_zero(void) {
    note("a pass that keeps what is there");
    gesso_texture target = target_over_white();
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .load = GESSO_LOAD_KEEP}});
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, LEFT_HALF, RED);
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, NOTHING);

    note("the source of a copy");
    EXPECT(gesso_texture_copy(&(gesso_copy_desc){.source = target_over_white(), .target = target}));
    EXPECT_FILLED(read_picture(target), NOTHING);

    note("the target of a small copy");
    target = target_over_white();
    gesso_texture_copy(&(gesso_copy_desc){.source = solid_texture(BLUE), .target = target, .x = 3});
    EXPECT_ONLY(read_picture(target), AREA(3, 0, 1, 1), BLUE, NOTHING);

    if (!device_has(STORAGE_IN_DRAWS)) {
        return;
    }
    note("made inside the pass that reads them");
    gesso_color white = color_of(WHITE);
    gesso_buffer tint = make_buffer(GESSO_BUFFER_STORAGE, &white, sizeof white);
    gesso_buffer_destroy(make_buffer(GESSO_BUFFER_STORAGE, &white, sizeof white));
    gesso_texture_destroy(target_over_white());
    REQUIRE(gesso_finish());
    pass = gesso_pass_begin(&(gesso_pass_desc){.color[0] = {.texture = target, .clear = white}});
    show_texture(pass, LEFT_HALF, usual_target());
    show_storage(pass, RIGHT_HALF, all_of(make_buffer(GESSO_BUFFER_STORAGE, NULL, sizeof white)),
                 all_of(tint));
    EXPECT_FILLED(end_and_read(pass, target), NOTHING);
}

CASE(pitfalls, stale_memory) {
    expect_fresh_buffers();
    expect_fresh_textures();
    expect_fresh_targets();
    expect_first_uses_see_zero();
}
