#include "harness/harness.h"
#include "harness/report.h"

#include "first_sample.glsl.h"
#include "stored_color.glsl.h"

#include <stdlib.h>
#include <string.h>

#define EXPECT_UNSUPPORTED(words, ...) EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, words, __VA_ARGS__)

static uint32_t lacks(void) {
    const gesso_caps *caps = gesso_get_caps();
    bool multisampling = gesso_format_query(GESSO_FORMAT_RGBA8).sample_counts & 4;
    bool written_alike = !caps->independent_blend && strcmp(gesso_backend(), "vulkan") == 0;
    return (caps->compute ? 0U : COMPUTE) | (caps->indirect ? 0U : INDIRECT_DRAWS) |
           (caps->cube_arrays ? 0U : CUBE_ARRAYS) | (multisampling ? 0U : MULTISAMPLING) |
           (caps->shader_model == 40 ? SHADER_MODEL_4_1 : 0U) |
           (caps->depth_copies ? 0U : DEPTH_COPIES) |
           (caps->vertex_storage && caps->fragment_storage ? 0U : STORAGE_IN_DRAWS) |
           (caps->border_wrap ? 0U : BORDER_WRAP) | (written_alike ? UNWRITTEN_TARGETS : 0U);
}

static bool make_texture(gesso_texture_desc desc) {
    desc.width = desc.height = 1;
    return gesso_texture_create(&desc).id != 0;
}

static void expect_no_depth_copies(void) {
    gesso_texture depth = make_target(GESSO_FORMAT_DEPTH16, 1, 1);
    gesso_copy_desc copy = {.source = depth, .target = make_target(GESSO_FORMAT_DEPTH16, 1, 1)};
    EXPECT_UNSUPPORTED("copies depth", gesso_texture_copy(&copy));
    EXPECT_UNSUPPORTED("copies depth", make_texture((gesso_texture_desc){
                                           .faces = {depth, depth, depth, depth, depth, depth}}));
    gesso_texture cube = gesso_texture_create(&(gesso_texture_desc){
        .kind = GESSO_TEXTURE_CUBE, .format = GESSO_FORMAT_DEPTH16, .width = 1, .height = 1});
    gesso_view_desc flat = {.texture = cube, .kind = GESSO_TEXTURE_ARRAY};
    EXPECT_UNSUPPORTED("depth cube", gesso_texture_view(&flat).id);
}

static void expect_refusals(uint32_t lacking) {
    if (lacking & COMPUTE) {
        EXPECT_UNSUPPORTED("compute", gesso_compute_begin(NULL).id);
        EXPECT_UNSUPPORTED("storage",
                           make_texture((gesso_texture_desc){.usage = GESSO_TEXTURE_STORAGE}));
    }
    if (lacking & INDIRECT_DRAWS) {
        gesso_buffer_desc commands = {.size = 16, .usage = GESSO_BUFFER_INDIRECT};
        EXPECT_UNSUPPORTED("indirect", gesso_buffer_create(&commands).id);
    }
    if (lacking & CUBE_ARRAYS) {
        EXPECT_UNSUPPORTED("cube arrays",
                           make_texture((gesso_texture_desc){.kind = GESSO_TEXTURE_CUBE_ARRAY}));
    }
    if (lacking & MULTISAMPLING) {
        EXPECT_UNSUPPORTED("4 samples", make_texture((gesso_texture_desc){.samples = 4}));
    }
    if (lacking & SHADER_MODEL_4_1) {
        EXPECT_UNSUPPORTED("first_sample 4.1 4.0", gesso_shader_create(first_sample_shader).id);
    }
    if (lacking & DEPTH_COPIES) {
        expect_no_depth_copies();
    }
    if (lacking & STORAGE_IN_DRAWS) {
        bool late = gesso_get_caps()->vertex_storage;
        EXPECT_UNSUPPORTED(
            late ? "storage fragment" : "storage vertex",
            gesso_shader_create(late ? stored_color_shader_late : stored_color_shader).id);
    }
    if (lacking & BORDER_WRAP) {
        EXPECT_UNSUPPORTED(
            "border", gesso_sampler_create(&(gesso_sampler_desc){.wrap_v = GESSO_WRAP_BORDER}).id);
    }
    if (lacking & UNWRITTEN_TARGETS) {
        const gesso_warm_desc use = {.mesh = square_mesh(),
                                     .color = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_RGBA8}};
        EXPECT_UNSUPPORTED("independent_blend",
                           gesso_pipeline_warm(solid_pipeline((gesso_pipeline_desc){0}), &use));
    }
}

bool device_has(uint32_t needs) {
    uint32_t lacking = needs & lacks();
    unsigned own_checks = exchange_checks(0);
    expect_refusals(lacking);
    exchange_checks(own_checks);
    return lacking == 0;
}

void skip_without(uint32_t needs) {
    static const struct {
        uint32_t need;
        const char *name;
    } names[] = {
        {COMPUTE, "compute"},
        {INDIRECT_DRAWS, "indirect draws"},
        {CUBE_ARRAYS, "cube arrays"},
        {MULTISAMPLING, "multisampling"},
        {SHADER_MODEL_4_1, "shader model 4.1"},
        {DEPTH_COPIES, "depth copies"},
        {STORAGE_IN_DRAWS, "storage buffers in vertex or fragment shaders"},
        {BORDER_WRAP, "border wrapping"},
        {UNWRITTEN_TARGETS, "independent blending"},
    };
    if (device_has(needs)) {
        return;
    }
    size_t i = 0;
    while (i < COUNT_OF(names) && !(names[i].need & needs & lacks())) {
        i++;
    }
    REQUIRE(i < COUNT_OF(names));
    SKIP("the device lacks %s", names[i].name);
}

void skip_without_display(void) {
    bool windows = getenv("WINDIR") != NULL; /* which always has one */
    if (!windows && !getenv("DISPLAY")) {
        SKIP("DISPLAY is not set; try xvfb-run");
    }
}

gesso_texture_kind next_kind(gesso_texture_kind kind) {
    bool lacking = kind + 1 == GESSO_TEXTURE_CUBE_ARRAY && !device_has(CUBE_ARRAYS);
    return kind + (lacking ? 2 : 1);
}
