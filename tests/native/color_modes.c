/* Colour modes, on a driver that is made to offer them. */
#include "color_modes.h"

static const gesso_color STEEL = {0.2F, 0.4F, 0.8F, 1};

void show_color(gesso_surface surface, gesso_color color) {
    gesso_pass_end(gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = gesso_surface_texture(surface), .clear = color},
                           .depth.texture = gesso_surface_depth(surface)}));
    EXPECT(gesso_frame_end());
}

gesso_format format_of_surface(gesso_surface surface) {
    return gesso_texture_describe(gesso_surface_texture(surface)).format;
}

static gesso_surface start_in_mode(gesso_color_mode mode) {
    gesso_surface_desc desc = start_with_window();
    desc.format = GESSO_FORMAT_RGBA8;
    desc.color_mode = mode;
    if (!gesso_format_query(GESSO_FORMAT_RGBA16F).render) {
        SKIP("the device cannot draw to floats");
    }
    pretend_hdr(true);
    return gesso_surface_create(&desc);
}

CASE_WITHOUT_DEVICE(color_modes, each_reaches_the_driver_with_its_picture) {
    static const gesso_format formats[] = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_RGB10A2,
                                           GESSO_FORMAT_RGB10A2, GESSO_FORMAT_RGBA16F};
    gesso_surface surface = start_in_mode(GESSO_COLOR_MODE_SCRGB);
    gesso_surface_features features = gesso_surface_query(surface);
    for (int mode = GESSO_COLOR_MODE_SCRGB; mode >= 0; mode--) {
        note("mode %d", mode);
        EXPECT(features.modes[mode]);
        EXPECT(gesso_surface_set_color_mode(surface, (gesso_color_mode)mode));
        EXPECT_EQ(gesso_surface_color_mode(surface), mode);
        EXPECT_EQ(format_of_surface(surface), formats[mode]);
        show_color(surface, (gesso_color){0.2F * (float)mode, 0.4F, 0.8F, 1});
        EXPECT_EQ(mode_of_driver(), mode);
        expect_shown(surface, RGBA(51 * mode, 102, 204, 255));
    }
    pretend_hdr(false);
}

CASE_WITHOUT_DEVICE(color_modes, one_that_the_window_lacks_is_refused_by_name) {
    gesso_surface_desc desc = start_with_window();
    pretend_hdr(false);
    desc.format = GESSO_FORMAT_RGBA8;
    desc.color_mode = GESSO_COLOR_MODE_HDR10;
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "HDR10", gesso_surface_create(&desc).id);

    desc.color_mode = GESSO_COLOR_MODE_8_BIT;
    gesso_surface surface = gesso_surface_create(&desc);
    gesso_texture texture = gesso_surface_texture(surface);
    gesso_surface_features features = gesso_surface_query(surface);
    EXPECT(features.modes[GESSO_COLOR_MODE_8_BIT]);
    EXPECT(!features.modes[GESSO_COLOR_MODE_HDR10] && !features.modes[GESSO_COLOR_MODE_SCRGB]);
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "scRGB",
                   gesso_surface_set_color_mode(surface, GESSO_COLOR_MODE_SCRGB));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "mode 4",
                   gesso_surface_set_color_mode(surface, GESSO_COLOR_MODE_COUNT));
    EXPECT(gesso_surface_set_color_mode(surface, GESSO_COLOR_MODE_8_BIT));
    EXPECT(gesso_surface_texture(surface).id == texture.id);
    show_color(surface, STEEL);
    expect_shown(surface, RGBA(51, 102, 204, 255));
}

CASE_WITHOUT_DEVICE(color_modes, a_minimised_surface_changes_mode_at_its_old_size) {
    gesso_surface surface = start_in_mode(GESSO_COLOR_MODE_8_BIT);
    gesso_surface_resize(surface, 0, 0);
    EXPECT(gesso_surface_set_color_mode(surface, GESSO_COLOR_MODE_HDR10));
    gesso_texture_info info = gesso_texture_describe(gesso_surface_texture(surface));
    EXPECT(info.format == GESSO_FORMAT_RGB10A2 && info.width == SIDE && info.height == SIDE);
    gesso_surface_resize(surface, SIDE, SIDE);
    show_color(surface, STEEL);
    EXPECT_EQ(mode_of_driver(), GESSO_COLOR_MODE_HDR10);
    pretend_hdr(false);
}

static bool refuse_memory(size_t size, const char *label, void *refusing) {
    (void)size;
    (void)label;
    return !*(bool *)refusing;
}

CASE_WITHOUT_DEVICE(color_modes, a_change_that_fails_leaves_the_old_one_working) {
    static bool refusing;
    start_in_mode(GESSO_COLOR_MODE_8_BIT); /* so that a skip comes before the allocator is set */
    gesso_shutdown();
    gesso_set_allocator(
        &(gesso_allocator){.allow_device_memory = refuse_memory, .user = &refusing});
    gesso_surface surface = start_in_mode(GESSO_COLOR_MODE_HDR10);
    refusing = true;
    EXPECT_REFUSED(GESSO_ERROR_MEMORY, "",
                   gesso_surface_set_color_mode(surface, GESSO_COLOR_MODE_SCRGB));
    refusing = false;
    EXPECT_EQ(format_of_surface(surface), GESSO_FORMAT_RGB10A2);
    show_color(surface, (gesso_color){0.8F, 0.2F, 0.4F, 1});
    EXPECT_EQ(mode_of_driver(), GESSO_COLOR_MODE_HDR10);
    expect_shown(surface, RGBA(204, 51, 102, 255));
    pretend_hdr(false);
    gesso_shutdown();
    gesso_set_allocator(NULL);
}

CASE_WITHOUT_DEVICE(color_modes, a_new_device_that_lacks_one_goes_back_to_8_bits) {
    gesso_surface surface = start_in_mode(GESSO_COLOR_MODE_SCRGB);
    pretend_hdr(false);
    gesso_lose_device();
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "", gesso_surface_query(surface).modes[0]);
    EXPECT(gesso_recover(ignore_lost_contents, NULL));
    EXPECT_EQ(gesso_surface_color_mode(surface), GESSO_COLOR_MODE_8_BIT);
    EXPECT_EQ(format_of_surface(surface), GESSO_FORMAT_RGBA8);
    show_color(surface, STEEL);
    expect_shown(surface, RGBA(51, 102, 204, 255));
}
