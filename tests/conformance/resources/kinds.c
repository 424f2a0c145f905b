/* Each kind of texture: made, sampled and drawn to. */
#include "support/model.h"

CASE(textures, every_kind_holds_and_samples_its_levels) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        model subject = filled_model(small_texture(kind), kind);
        EXPECT_HOLDS(&subject);
        EXPECT_SAMPLES(&subject);
    }

    /* These are the shapes that an API is tempted to take for another kind. */
    static const gesso_texture_desc lookalikes[] = {
        {.width = 1, .height = 1},
        {.width = 9, .height = 1},
        {.kind = GESSO_TEXTURE_ARRAY, .width = 4, .height = 2},
        {.kind = GESSO_TEXTURE_ARRAY, .width = 4, .height = 4, .layers = 6},
        {.kind = GESSO_TEXTURE_CUBE, .width = 1, .height = 1},
        {.kind = GESSO_TEXTURE_CUBE_ARRAY, .width = 2, .height = 2},
        {.kind = GESSO_TEXTURE_3D, .width = 4, .height = 2},
        {.kind = GESSO_TEXTURE_3D, .width = 1, .height = 2, .layers = 9},
    };
    for (uint32_t i = 0; i < COUNT_OF(lookalikes); i++) {
        note("shape %u", i);
        if (lookalikes[i].kind == GESSO_TEXTURE_CUBE_ARRAY && !device_has(CUBE_ARRAYS)) {
            continue;
        }
        gesso_texture_desc desc = lookalikes[i];
        desc.mips = GESSO_MIPS_ALL;
        model subject = filled_model(desc, i);
        EXPECT_HOLDS(&subject);
        EXPECT_SAMPLES(&subject);
    }
}

CASE(textures, any_level_and_layer_is_a_target) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        gesso_texture_desc desc = small_texture(kind);
        desc.usage = GESSO_TEXTURE_TARGET;
        model subject = filled_model(desc, kind);
        for (uint32_t level = 0; level < subject.info.mips; level++) {
            /* Every other layer is left, to show that a pass keeps to its own. */
            uint32_t layers = level_extent(subject.info, level).depth;
            for (uint32_t layer = (layers - 1) % 2; layer < layers; layer += 2) {
                model_draw(&subject, level, layer, RGBA(level * 50, layer * 20, 9, 255),
                           RGBA(200, layer, level, 128));
            }
        }
        EXPECT_HOLDS(&subject);
        EXPECT_SAMPLES(&subject);
    }
}

CASE_NEEDING(textures, layers_and_slices_are_drawn_together_and_kept, UNWRITTEN_TARGETS) {
    static const gesso_texture_kind kinds[] = {GESSO_TEXTURE_ARRAY, GESSO_TEXTURE_CUBE,
                                               GESSO_TEXTURE_3D};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        note_kind(kinds[i]);
        gesso_texture_desc desc = small_texture(kinds[i]);
        desc.usage = GESSO_TEXTURE_TARGET;
        model subject = filled_model(desc, 1);
        gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
            .color = {{.texture = subject.texture, .layer = 2, .load = GESSO_LOAD_KEEP},
                      {.texture = subject.texture, .layer = 1, .clear = color_of(CYAN)}}});
        gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
        gesso_scissor_set(pass, AREA(1, 0, 3, 2));
        draw_area(pass, WHOLE, RED);
        REQUIRE(gesso_pass_end(pass));

        model_paint(&subject, (gesso_region){.layer = 1}, CYAN);
        model_paint(&subject, (gesso_region){.x = 1, .width = 3, .height = 2, .layer = 2}, RED);
        EXPECT_HOLDS(&subject);
    }
}

CASE_NEEDING(textures, a_shader_reads_each_sample, MULTISAMPLING | SHADER_MODEL_4_1) {
    enum { SAMPLES = 4 };
    gesso_texture target =
        gesso_texture_create(&(gesso_texture_desc){.width = 2, .height = 1, .samples = SAMPLES});
    gesso_texture_info info = gesso_texture_describe(target);
    EXPECT(info.samples == SAMPLES && info.usage == GESSO_TEXTURE_TARGET);

    /* All of the first pixel, and the left half of the second. */
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, AREA(0, 0, 3 * SIDE / 4, SIDE), GREEN);
    REQUIRE(gesso_pass_end(pass));

    const texel *found = sample_level(target, 0);
    int covered = 0;
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        bool green = found[2 * sample + 1].channel[1] > 0.5;
        EXPECT_COLOR(found[2 * sample], GREEN, 0);
        EXPECT_COLOR(found[2 * sample + 1], green ? GREEN : NOTHING, 0);
        covered += green;
    }
    EXPECT_EQ(covered, SAMPLES / 2);
}

CASE(textures, compressed_sizes_need_not_be_whole_blocks) {
    static const gesso_format formats[] = {GESSO_FORMAT_BC1, GESSO_FORMAT_BC7,
                                           GESSO_FORMAT_ETC2_RGBA8, GESSO_FORMAT_ASTC_10X6};
    static const extent sizes[] = {{129, 66, 1}, {1, 1, 1}, {2, 7, 1}, {10, 10, 3}};
    if (!some_block_format()) {
        SKIP("the device lacks compressed formats");
    }
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(sizes); i++) {
        gesso_format format = formats[i / COUNT_OF(sizes)];
        extent size = sizes[i % COUNT_OF(sizes)];
        if (!visit_format(format)) {
            continue;
        }
        note("%s, %ux%u", gesso_format_describe(format)->name, size.width, size.height);
        gesso_texture_desc desc = {.kind = size.depth > 1 ? GESSO_TEXTURE_ARRAY : GESSO_TEXTURE_2D,
                                   .format = format,
                                   .width = size.width,
                                   .height = size.height,
                                   .layers = size.depth,
                                   .mips = GESSO_MIPS_ALL};
        model subject = filled_model(desc, 1);

        /* The last block each way is not whole. */
        const gesso_format_info *info = gesso_format_describe(format);
        gesso_region corner = {.x = (size.width - 1) / info->block_width * info->block_width,
                               .y = (size.height - 1) / info->block_height * info->block_height};
        corner.width = size.width - corner.x;
        corner.height = size.height - corner.y;
        model_write(&subject, corner, 2);
        EXPECT_HOLDS(&subject);
        EXPECT_SAMPLES(&subject);
    }
}
