/* Compute with storage images. */
#include "accumulate.glsl.h"
#include "first_texel.glsl.h"
#include "stamp.glsl.h"
#include "support/model.h"

static gesso_bytes stamp_for(gesso_texture_kind kind) {
    if (kind == GESSO_TEXTURE_2D) {
        return stamp_shader;
    }
    return kind == GESSO_TEXTURE_3D ? stamp_shader_volume : stamp_shader_array;
}

/* Stamps one level of `image`, which shows `region` of the model. */
static void stamp(model *subject, gesso_region region, gesso_texture image, uint32_t level) {
    gesso_texture_info info = gesso_texture_describe(image);
    extent size = level_extent(info, level);
    const stamp_draw draw = {.mark = 200 + region.level};
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, kept_pipeline(stamp_for(info.kind)));
    bool whole = info.kind == subject->info.kind && region.layer == 0;
    if (!whole && !gesso_get_caps()->native_views) {
        EXPECT_ERROR(GESSO_ERROR_UNSUPPORTED, "cube layers",
                     gesso_storage_image_activate(pass, STAMP_TARGET, image, level));
        REQUIRE(gesso_pass_end(pass));
        return;
    }
    gesso_storage_image_activate(pass, STAMP_TARGET, image, level);
    gesso_dispatch(pass, size.width, size.height, size.depth, GESSO_BYTES(draw));
    REQUIRE(gesso_pass_end(pass));

    uint8_t(*texels)[4] = scratch(volume_of(size) * sizeof *texels);
    for (size_t i = 0; i < volume_of(size); i++) {
        texels[i][0] = (uint8_t)(i % size.width);
        texels[i][1] = (uint8_t)(i / size.width % size.height);
        texels[i][2] = (uint8_t)(i / size.width / size.height);
        texels[i][3] = (uint8_t)draw.mark;
    }
    model_set(subject, region, texels);
}

CASE_NEEDING(storage_images, any_level_of_any_kind_is_written, COMPUTE) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        gesso_texture_desc desc = small_texture(kind);
        desc.usage = GESSO_TEXTURE_STORAGE;
        model subject = filled_model(desc, kind);
        gesso_texture image = subject.texture;
        if (kind == GESSO_TEXTURE_CUBE || kind == GESSO_TEXTURE_CUBE_ARRAY) {
            image = gesso_texture_view(
                &(gesso_view_desc){.texture = subject.texture, .kind = GESSO_TEXTURE_ARRAY});
        }
        stamp(&subject, whole_level(&subject, 1), image, 1);
        EXPECT_SAMPLES(&subject);
        stamp(&subject, whole_level(&subject, 0), image, 0);
        EXPECT_HOLDS(&subject);
    }
}

CASE_NEEDING(storage_images, views_locks_and_mips_agree_with_them, COMPUTE) {
    gesso_texture_desc desc = small_texture(GESSO_TEXTURE_ARRAY);
    desc.usage = GESSO_TEXTURE_STORAGE;
    desc.texels = GESSO_TEXELS_KEEP;
    model subject = top_filled_model(desc, 1);
    EXPECT_FRESH_MIPS(&subject);

    note("a view's level and layers count from its first");
    gesso_texture view = gesso_texture_view(
        &(gesso_view_desc){.texture = subject.texture, .first_level = 1, .first_layer = 1});
    stamp(&subject, (gesso_region){.level = 2, .layer = 1, .layers = 2}, view, 1);
    EXPECT_HOLDS(&subject);

    note("mips");
    stamp(&subject, whole_level(&subject, 0), subject.texture, 0);
    EXPECT(gesso_texture_generate_mips(subject.texture));
    EXPECT_FRESH_MIPS(&subject);

    note("a lock");
    gesso_texels texels = gesso_texture_lock(subject.texture);
    REQUIRE(texels.data != NULL);
    EXPECT_BYTES(texels.data, subject.levels[0], texels.size);
    EXPECT(gesso_texture_finalize(subject.texture));
}

static gesso_texture storage_image(gesso_format format, uint32_t side, uint32_t mips) {
    return gesso_texture_create(&(gesso_texture_desc){.format = format,
                                                      .width = side,
                                                      .height = side,
                                                      .mips = mips,
                                                      .manual_mips = mips > 1,
                                                      .usage = GESSO_TEXTURE_STORAGE});
}

static void accumulate(gesso_pass pass, gesso_texture sums, uint32_t level, gesso_texture addend) {
    gesso_storage_image_activate(pass, ACCUMULATE_SUMS, sums, level);
    gesso_texture_activate(pass, ACCUMULATE_ADDEND, addend, GESSO_DEFAULT_SAMPLER);
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
}

CASE_NEEDING(storage_images, each_dispatch_sees_those_before, COMPUTE) {
    gesso_texture drawn = make_target(GESSO_FORMAT_R8, 4, 4);
    REQUIRE(gesso_pass_end(
        gesso_pass_begin(&(gesso_pass_desc){.color[0] = {.texture = drawn, .clear.r = 1}})));
    gesso_texture first = storage_image(GESSO_FORMAT_R32F, 4, 1);
    gesso_texture second = storage_image(GESSO_FORMAT_R32F, 4, 1);
    gesso_texture chain = storage_image(GESSO_FORMAT_R32F, 8, 2);
    gesso_texture counter = storage_image(GESSO_FORMAT_R32_UINT, 1, 1);

    gesso_pass pass = gesso_compute_begin(NULL);
    bool atomics = gesso_get_caps()->image_atomics;
    gesso_pipeline_activate(pass,
                            make_pipeline(atomics ? accumulate_shader_atomic : accumulate_shader));
    gesso_storage_image_activate(pass, ACCUMULATE_COUNTER, counter, 0);
    accumulate(pass, first, 0, drawn);
    /* Each image in turn is sampled and added to the other: the Fibonacci numbers. */
    for (int i = 0; i < 4; i++) {
        accumulate(pass, second, 0, first);
        accumulate(pass, first, 0, second);
    }
    /* One level of a texture is written while another is sampled. */
    gesso_texture top = gesso_texture_view(&(gesso_view_desc){.texture = chain, .levels = 1});
    accumulate(pass, chain, 0, first);
    accumulate(pass, chain, 1, top);
    accumulate(pass, chain, 1, top);
    REQUIRE(gesso_pass_end(pass));

    EXPECT_ALL_RED(sample_level(second, 0), 16, 21, 0);
    EXPECT_ALL_RED(sample_level(first, 0), 16, 34, 0);
    EXPECT_ALL_RED(sample_level(chain, 1), 16, 68, 0);
    EXPECT_ALL_RED(sample_level(counter, 0), 1, 12 * 16, 0);
}

CASE_NEEDING(storage_images, are_loaded_from_where_the_format_allows, COMPUTE) {
    EXPECT(gesso_format_query(GESSO_FORMAT_R32F).storage_load);
    if (!gesso_format_query(GESSO_FORMAT_RGBA8).storage_load) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "first_texel source RGBA8",
                       gesso_shader_create(first_texel_shader).id);
        return;
    }
    const uint8_t bytes[4] = {1, 20, 130, 255};
    uint8_t found[4] = {0};
    gesso_texture image = storage_image(GESSO_FORMAT_RGBA8, 1, 1);
    EXPECT(gesso_texture_write(image, &(gesso_write_desc){.data = GESSO_BYTES(bytes)}));
    gesso_buffer buffer = gesso_buffer_create(
        &(gesso_buffer_desc){.size = sizeof found, .usage = GESSO_BUFFER_STORAGE});
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, make_pipeline(first_texel_shader));
    gesso_storage_image_activate(pass, FIRST_TEXEL_SOURCE, image, 0);
    gesso_storage_activate(pass, FIRST_TEXEL_FOUND, (gesso_buffer_range){.buffer = buffer});
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    REQUIRE(gesso_pass_end(pass) && gesso_buffer_read(buffer, 0, GESSO_OUTPUT(found)));
    EXPECT_BYTES(found, bytes, sizeof bytes);
}
