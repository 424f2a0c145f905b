/* Views: some levels and layers of a texture, as another kind or in its sRGB twin. */
#include "support/depth.h"
#include "support/model.h"
#include "support/show.h"

static gesso_texture view_of(const model *subject, gesso_view_desc desc) {
    desc.texture = subject->texture;
    gesso_texture view = gesso_texture_view(&desc);
    REQUIRE(view.id != 0);
    return view;
}

CASE(views, select_levels) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        model subject = filled_model(small_texture(kind), kind);
        gesso_texture rest = view_of(&subject, (gesso_view_desc){.first_level = 1});
        gesso_texture one = view_of(&subject, (gesso_view_desc){.first_level = 1, .levels = 1});

        gesso_texture_info expected = subject.info;
        extent size = level_extent(subject.info, 1);
        expected.width = size.width;
        expected.height = size.height;
        expected.layers = size.depth;
        expected.mips--;
        gesso_texture_info described = gesso_texture_describe(rest);
        EXPECT_BYTES(&described, &expected, sizeof expected);
        EXPECT_EQ(gesso_texture_describe(one).mips, 1);

        EXPECT_VIEW(rest, &subject, 1, 0);
        EXPECT_VIEW(one, &subject, 1, 0);
        EXPECT_SAMPLES(&subject);

        /* A level of detail past the view's last level stays in the view. */
        probe past = {.texture = one, .sampler = {NEAREST_FILTERS}, .lod = 5};
        bool cube = kind == GESSO_TEXTURE_CUBE || kind == GESSO_TEXTURE_CUBE_ARRAY;
        texel first =
            sample_point(past, cube ? cube_direction(0, 0.1F, 0.1F) : (point){0.1F, 0.1F, 0.1F, 0});
        EXPECT_TEXELS(GESSO_FORMAT_RGBA8, &first, sample_level(one, 0), 1, (margin){.steps = 0.25});
    }
}

CASE(views, select_layers_and_kinds) {
    static const struct {
        gesso_texture_kind of, as;
        uint32_t first_layer, layers, layers_seen;
    } rows[] = {
        {GESSO_TEXTURE_2D, GESSO_TEXTURE_ARRAY, 0, 0, 1},
        {GESSO_TEXTURE_ARRAY, GESSO_TEXTURE_ARRAY, 1, 0, 2},
        {GESSO_TEXTURE_ARRAY, GESSO_TEXTURE_ARRAY, 1, 1, 1},
        {GESSO_TEXTURE_CUBE, GESSO_TEXTURE_ARRAY, 0, 0, 6},
        {GESSO_TEXTURE_CUBE, GESSO_TEXTURE_ARRAY, 3, 2, 2},
        {GESSO_TEXTURE_CUBE, GESSO_TEXTURE_CUBE_ARRAY, 0, 0, 6},
        {GESSO_TEXTURE_CUBE_ARRAY, GESSO_TEXTURE_ARRAY, 5, 4, 4},
        {GESSO_TEXTURE_CUBE_ARRAY, GESSO_TEXTURE_CUBE, 0, 6, 6},
        {GESSO_TEXTURE_CUBE_ARRAY, GESSO_TEXTURE_CUBE_ARRAY, 6, 0, 6},
    };
    for (uint32_t i = 0; i < COUNT_OF(rows); i++) {
        note("row %u", i);
        bool cubes =
            rows[i].of == GESSO_TEXTURE_CUBE_ARRAY || rows[i].as == GESSO_TEXTURE_CUBE_ARRAY;
        if (cubes && !device_has(CUBE_ARRAYS)) {
            continue;
        }
        model subject = filled_model(small_texture(rows[i].of), i);
        gesso_texture view = view_of(&subject, (gesso_view_desc){.kind = rows[i].as,
                                                                 .first_level = i % 2,
                                                                 .first_layer = rows[i].first_layer,
                                                                 .layers = rows[i].layers});
        EXPECT_EQ(gesso_texture_describe(view).kind, rows[i].as);
        EXPECT_EQ(gesso_texture_describe(view).layers, rows[i].layers_seen);
        EXPECT_VIEW(view, &subject, i % 2, rows[i].first_layer);
    }
}

CASE(views, srgb_twins_share_bytes) {
    static const gesso_format formats[] = {GESSO_FORMAT_RGBA8,      GESSO_FORMAT_RGBA8_SRGB,
                                           GESSO_FORMAT_BGRA8_SRGB, GESSO_FORMAT_BC1,
                                           GESSO_FORMAT_BC7_SRGB,   GESSO_FORMAT_ETC2_RGB8};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!visit_format(formats[i])) {
            continue;
        }
        gesso_format twin = gesso_format_describe(formats[i])->twin;
        gesso_texture_desc desc = {.format = formats[i], .width = 8, .height = 4};
        if (formats[i] == GESSO_FORMAT_RGBA8 && device_has(COMPUTE)) {
            /* Its twin is no storage format, which must not stop the view. */
            desc.usage = GESSO_TEXTURE_STORAGE;
        }
        model subject = filled_model(desc, 1);
        gesso_texture view = view_of(&subject, (gesso_view_desc){.format = twin});
        EXPECT_EQ(gesso_texture_describe(view).format, twin);
        EXPECT_VIEW(view, &subject, 0, 0);
        EXPECT_SAMPLES(&subject);
    }
}

CASE(views, are_targets) {
    gesso_texture_desc desc = small_texture(GESSO_TEXTURE_ARRAY);
    desc.usage = GESSO_TEXTURE_TARGET;
    model subject = filled_model(desc, 1);

    /* An attachment's level and layer count from the view's first. */
    gesso_texture view = view_of(&subject, (gesso_view_desc){.first_level = 1, .first_layer = 1});
    REQUIRE(gesso_pass_end(gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = view, .level = 1, .layer = 1, .clear = color_of(YELLOW)}})));
    model_paint(&subject, (gesso_region){.level = 2, .layer = 2}, YELLOW);
    EXPECT_HOLDS(&subject);

    for (gesso_format format = GESSO_FORMAT_RGBA8; format <= GESSO_FORMAT_RGBA8_SRGB; format++) {
        visit_format(format);
        gesso_texture target = make_target(format, SIDE, SIDE);
        gesso_texture twin = gesso_texture_view(
            &(gesso_view_desc){.texture = target, .format = gesso_format_describe(format)->twin});
        const gesso_pass_desc drawing = {.color[0] = {.texture = twin, .clear = {0.5F, 0, 0, 1}}};
        if (!gesso_get_caps()->native_views) {
            EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "sRGB twin", gesso_pass_begin(&drawing).id);
            continue;
        }
        gesso_pass pass = gesso_pass_begin(&drawing);
        gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
        draw_area(pass, LEFT_HALF, RGBA(0, 128, 0, 255));
        picture image = end_and_read(pass, target);
        uint32_t half = format == GESSO_FORMAT_RGBA8 ? 188 : 128;
        EXPECT_AREA_NEAR(image, LEFT_HALF, RGBA(0, half, 0, 255), 1);
        EXPECT_AREA_NEAR(image, RIGHT_HALF, RGBA(half, 0, 0, 255), 1);
    }
}

CASE(views, follow_and_outlive_their_texture) {
    model subject = filled_model(small_texture(GESSO_TEXTURE_ARRAY), 1);
    gesso_texture view = view_of(&subject, (gesso_view_desc){.first_level = 1, .first_layer = 1});
    gesso_texture short_lived =
        view_of(&subject, (gesso_view_desc){.first_level = 1, .first_layer = 1});
    EXPECT_VIEW(short_lived, &subject, 1, 1);
    gesso_texture_destroy(short_lived);

    model_write(&subject, (gesso_region){.level = 1, .layer = 2}, 2);
    EXPECT_VIEW(view, &subject, 1, 1);

    /* This one is first used once its texture has gone, and that memory could have been reused. */
    gesso_texture late = view_of(&subject, (gesso_view_desc){.first_level = 2});
    gesso_texture_destroy(subject.texture);
    REQUIRE(gesso_finish());
    filled_model(small_texture(GESSO_TEXTURE_ARRAY), 3);
    EXPECT_VIEW(view, &subject, 1, 1);
    gesso_texture_destroy(view);
    REQUIRE(gesso_finish());
    EXPECT_VIEW(late, &subject, 2, 0);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "", gesso_texture_describe(subject.texture).width);
}

CASE(views, of_one_texture_are_read_in_one_pass) {
    static const rgba colors[] = {RED, GREEN, BLUE, WHITE};
    gesso_texture_desc desc = {
        .width = 8, .height = 8, .mips = COUNT_OF(colors), .usage = GESSO_TEXTURE_TARGET};
    model subject = make_model(desc);
    for (uint32_t level = 0; level < COUNT_OF(colors); level++) {
        model_draw(&subject, level, 0, colors[level], colors[level]);
    }
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t level = 0; level < COUNT_OF(colors); level++) {
        gesso_rect stripe = AREA(4 * level, 0, 4, SIDE);
        show_texture(pass, stripe, view_of(&subject, (gesso_view_desc){.first_level = level}));
        paint(expected, stripe, colors[level]);
    }
    EXPECT_PICTURE(end_and_read(pass, target), expected);
}

static gesso_texture flat_view(gesso_texture texture, uint32_t level, uint32_t layer) {
    return gesso_texture_view(&(gesso_view_desc){
        .texture = texture, .kind = GESSO_TEXTURE_2D, .first_level = level, .first_layer = layer});
}

CASE(views, show_one_layer_or_face_as_2d) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_ARRAY; kind < GESSO_TEXTURE_3D;
         kind = next_kind(kind)) {
        note_kind(kind);
        gesso_texture_desc desc = small_texture(kind);
        desc.usage = GESSO_TEXTURE_TARGET;
        model subject = filled_model(desc, kind);
        uint32_t last = subject.info.layers - 1;
        gesso_texture view = flat_view(subject.texture, 1, last);
        EXPECT_EQ(gesso_texture_describe(view).layers, 1);
        EXPECT_VIEW(flat_view(subject.texture, 0, 0), &subject, 0, 0);
        EXPECT_VIEW(view, &subject, 1, last);
        EXPECT(gesso_pass_end(gesso_pass_begin(
            &(gesso_pass_desc){.color[0] = {.texture = view, .clear = color_of(CYAN)}})));
        model_paint(&subject, (gesso_region){.level = 1, .layer = last}, CYAN);
        EXPECT_VIEW(view, &subject, 1, last);
        EXPECT_HOLDS(&subject);
        EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "subject 2D 2",
                       gesso_texture_view(&(gesso_view_desc){.texture = subject.texture,
                                                             .kind = GESSO_TEXTURE_2D,
                                                             .layers = 2})
                           .id);
    }
}

CASE(views, show_one_layer_of_depth_as_2d) {
    gesso_texture depth = make_depth_layers(GESSO_TEXTURE_ARRAY, GESSO_FORMAT_DEPTH32F, 3);
    if (!gesso_get_caps()->depth_copies) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "2D depth", flat_view(depth, 0, 1).id);
        return;
    }
    draw_depth_step(depth, 0, 1);
    EXPECT_STEP(sample_level(flat_view(depth, 0, 1), 0), ((extent){4, 4, 1}), NEAR_DEPTH,
                FAR_DEPTH);
}

CASE_NEEDING(views, of_a_layer_as_2d_are_no_storage_images, COMPUTE) {
    gesso_texture_desc desc = small_texture(GESSO_TEXTURE_ARRAY);
    desc.usage = GESSO_TEXTURE_STORAGE;
    gesso_texture view = flat_view(gesso_texture_create(&desc), 0, 1);
    gesso_pass pass = gesso_compute_begin(NULL);
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "subject array",
                 gesso_storage_image_activate(pass, 0, view, 0));
    EXPECT(gesso_pass_end(pass));
}
