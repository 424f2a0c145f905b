/* Drivers with lower limits than Mesa's, made by replacing the function that tells them. */
#include "gl_support.h"

#include "common/device/device.h"
#include "gl/internal.h"
#include "gl_hoard.glsl.h"

typedef struct storage_limits {
    GLint64 vertex, fragment, combined, outputs;
} storage_limits;

static PFNGLGETINTEGER64VPROC real_limit;
static storage_limits pretended;

static void GLAD_API_PTR get_limit(GLenum name, GLint64 *value) {
    switch (name) {
    case GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS:
        *value = pretended.vertex;
        break;
    case GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS:
        *value = pretended.fragment;
        break;
    case GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS:
        *value = pretended.combined;
        break;
    case GL_MAX_COMBINED_SHADER_OUTPUT_RESOURCES:
        *value = pretended.outputs;
        break;
    default:
        real_limit(name, value);
    }
}

static const gesso_caps *pretend(storage_limits limits) {
    gso_device_info *info = scratch(sizeof *info);
    info->caps = gso_device.caps;
    pretended = limits;
    real_limit = gso_gl.GetInteger64v;
    gso_gl.GetInteger64v = get_limit;
    gso_gl_describe_device(false, info);
    gso_gl.GetInteger64v = real_limit;
    gso_device.caps = info->caps;
    gso_device.traits.max_draw_outputs = info->traits.max_draw_outputs;
    return gesso_get_caps();
}

CASE(gl_limits, four_fragment_blocks_serve_beside_eight_in_compute) {
    const gesso_caps *caps = pretend((storage_limits){0, 4, 8, 16});
    EXPECT(caps->fragment_storage && !caps->vertex_storage);
    EXPECT_EQ(caps->max_storage_slots, 8);
    EXPECT_EQ(caps->max_fragment_storage_buffers, 4);
    EXPECT_EQ(caps->max_draw_storage_buffers, 4);
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "fragment storage 5 4",
                   gesso_shader_create(gl_hoard_shader_five_late).id);

    const uint32_t slots[] = {GL_HOARD_A, GL_HOARD_B, GL_HOARD_C, GL_HOARD_D};
    const gesso_color parts[] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(gl_hoard_shader));
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        gesso_buffer buffer = gesso_buffer_create(
            &(gesso_buffer_desc){.usage = GESSO_BUFFER_STORAGE, .data = GESSO_BYTES(parts[i])});
        gesso_storage_activate(pass, slots[i], (gesso_buffer_range){.buffer = buffer});
    }
    draw_cover(pass, GESSO_NO_BYTES);
    EXPECT_FILLED(end_and_read(pass, target), WHITE);
}

CASE(gl_limits, each_limit_on_storage_is_named) {
    pretend((storage_limits){4, 8, 16, 16});
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "vertex storage 5 4",
                   gesso_shader_create(gl_hoard_shader_five_early).id);
    pretend((storage_limits){4, 4, 6, 16});
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "both stages 7 6",
                   gesso_shader_create(gl_hoard_shader_both).id);
    pretend((storage_limits){4, 4, 7, 7});
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "colour outputs 8 7",
                   gesso_shader_create(gl_hoard_shader_both).id);
    pretend((storage_limits){4, 4, 7, 8});
    EXPECT(gesso_shader_create(gl_hoard_shader_both).id);
}

CASE(gl_limits, compute_keeps_to_the_combined_limits) {
    EXPECT_EQ(pretend((storage_limits){0, 0, 4, 16})->max_storage_slots, 4);
    EXPECT_EQ(pretend((storage_limits){0, 0, 8, 6})->max_storage_slots, 6);
    EXPECT(!pretend((storage_limits){0, 2, 8, 16})->fragment_storage);
}

static void GLAD_API_PTR filter_anyhow(GLenum target) {
    FAIL("glGenerateMipmap(%#x) has no specified filter", target);
}

CASE(gl_limits, mips_owe_nothing_to_the_drivers_filter) {
    gso_gl.GenerateMipmap = filter_anyhow;
    const uint8_t texels[4][4] = {
        {255, 0, 0, 255}, {255, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}};
    const gesso_format formats[] = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_RGBA8_SRGB};
    const uint8_t half_of_the_light[] = {128, 188};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        gesso_texture texture = gesso_texture_create(&(gesso_texture_desc){
            .format = formats[i], .width = 2, .height = 2, .mips = 2, .data = GESSO_BYTES(texels)});
        EXPECT_FILLED_NEAR(read_region(texture, (gesso_region){.level = 1}),
                           RGBA(half_of_the_light[i], 0, 0, 255), 1);
    }
}
