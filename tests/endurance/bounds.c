/* Memory stays bounded between frames, as in a baking tool that never ends one. */
#include "harness/ledger.h"
#include "tour.glsl.h"

#include "harness/harness.h"

#include <gesso/window.h>

enum { WITNESS_BYTES = 123456 };

static gesso_texture target, small, mipped;
static gesso_buffer buffers[2];
static gesso_shader shader;
static gesso_surface surface;

static void churn_sampler(void) {
    gesso_sampler_destroy(gesso_sampler_create(&(gesso_sampler_desc){0}));
}

static void churn_texture(void) {
    gesso_texture_destroy(gesso_texture_create(&(gesso_texture_desc){.width = 1, .height = 1}));
}

static void churn_buffer(void) {
    gesso_buffer_destroy(gesso_buffer_create(&(gesso_buffer_desc){.size = 16}));
}

static void churn_mesh(void) {
    static const float corners[3][2] = {{0}};
    gesso_mesh_destroy(gesso_mesh_create(
        &(gesso_mesh_desc){.layout = tour_layout, .vertices = GESSO_BYTES(corners)}));
}

static void churn_query(void) {
    gesso_query_destroy(gesso_query_create(&(gesso_query_desc){0}));
}

static void churn_shader(void) {
    gesso_shader_destroy(gesso_shader_create(tour_shader));
}

static void churn_pipeline(void) {
    gesso_pipeline_destroy(gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader}));
}

static void abandon_readback(void) {
    gesso_readback_destroy(gesso_texture_request(target, (gesso_region){0}));
}

static void clear_target(void) {
    gesso_pass_end(begin_clearing(small));
}

static void copy_texel(void) {
    gesso_texture_copy(
        &(gesso_copy_desc){.source = target, .region = {.width = 1, .height = 1}, .target = small});
}

static void copy_buffer(void) {
    gesso_buffer_copy(buffers[0], 0, (gesso_buffer_range){.buffer = buffers[1]});
}

static void make_mips(void) {
    gesso_texture_generate_mips(mipped);
}

static void resize_surface(void) {
    static uint32_t count;
    gesso_surface_resize(surface, 2048, 2047 + count++ % 2);
}

static void start(gesso_display display) {
    gesso_desc desc = device_limits;
    desc.display = display;
    desc.keep_copies = desc.ignore_leaks = true;
    REQUIRE(gesso_init(&desc));
    target = make_target(GESSO_FORMAT_RGBA8, 256, 256);
    small = make_target(GESSO_FORMAT_RGBA8, 4, 4);
    mipped = gesso_texture_create(
        &(gesso_texture_desc){.width = 16, .height = 16, .mips = GESSO_MIPS_ALL});
    buffers[0] = gesso_buffer_create(&(gesso_buffer_desc){.size = 16});
    buffers[1] = gesso_buffer_create(&(gesso_buffer_desc){.size = 16});
    shader = gesso_shader_create(tour_shader);
}

/*
 * Only a finished submission frees a destroyed buffer, with its copy. So once a witness has been
 * freed, so has all that the driver held for the steps before it.
 */
static void expect_submissions_within(int steps, const char *name, void (*step)(void)) {
    note("%s", name);
    gesso_buffer witness = gesso_buffer_create(&(gesso_buffer_desc){.size = WITNESS_BYTES});
    REQUIRE(gesso_finish());
    ledger_watch_for_free(WITNESS_BYTES);
    gesso_buffer_destroy(witness);
    EXPECT(!ledger_saw_free());
    for (int i = 0; i < steps && !ledger_saw_free(); i++) {
        step();
    }
    EXPECT(ledger_saw_free());
}

#define EXPECT_PACED(steps, step) expect_submissions_within(steps, #step, step)

CASE_WITHOUT_DEVICE(bounds, destroyed_objects_are_freed) {
    REQUIRE(ledger_open());
    start((gesso_display){0});
    EXPECT_PACED(25000, churn_sampler);
    EXPECT_PACED(25000, churn_texture);
    EXPECT_PACED(25000, churn_buffer);
    EXPECT_PACED(25000, churn_mesh);
    EXPECT_PACED(25000, churn_query);
    EXPECT_PACED(400, churn_shader);
    EXPECT_PACED(400, churn_pipeline);
    EXPECT_PACED(400, abandon_readback);
}

CASE_WITHOUT_DEVICE(bounds, commands_are_sent) {
    REQUIRE(ledger_open());
    start((gesso_display){0});
    EXPECT_PACED(12500, clear_target);
    EXPECT_PACED(200000, copy_texel);
    EXPECT_PACED(200000, copy_buffer);
    EXPECT_PACED(2500, make_mips);
}

CASE_WITHOUT_DEVICE(bounds, resizes_give_back_the_old_targets) {
    skip_without_display();
    gesso_display display;
    REQUIRE(ledger_open() && gesso_display_open(&display));
    start(display);
    gesso_window window = gesso_window_create(&(gesso_window_desc){.width = 130, .height = 32});
    surface = gesso_window_surface(window);
    EXPECT_PACED(10, resize_surface);
    gesso_window_destroy(window);
    gesso_shutdown();
    gesso_display_close();
}

CASE_WITHOUT_DEVICE(bounds, one_pixel_of_depth_is_read_without_the_rest) {
    REQUIRE(ledger_open());
    start((gesso_display){0});
    for (gesso_format format = GESSO_FORMAT_DEPTH16; format <= GESSO_FORMAT_DEPTH32F_STENCIL8;
         format++) {
        note("%s", gesso_format_describe(format)->name);
        gesso_texture depth = make_target(format, 1024, 1024);
        gesso_pass_end(gesso_pass_begin(&(gesso_pass_desc){.depth.texture = depth}));
        size_t before = ledger_device_bytes_asked();
        float found = 0;
        const gesso_region pixel = {.x = 700, .y = 300, .width = 1, .height = 1};
        EXPECT(gesso_texture_read(
            depth, &(gesso_read_desc){.region = pixel, .output = GESSO_OUTPUT(found)}));
        EXPECT_NEAR(found, 1, 0);
        /* That leaves room for the first block of a ring. */
        EXPECT(ledger_device_bytes_asked() - before < 128 << 10);
    }
}
