/* The copies of per-draw textures follow what is alive, and stay as they are in a steady scene. */
#include "harness/harness.h"
#include "harness/ledger.h"

#include "swatch.glsl.h"

#include <string.h>

enum { ACROSS = 64, MIB = 1 << 20, LARGE = 256, LARGE_BYTES = LARGE * LARGE * 4 };
enum { TARGET_BYTES = ACROSS * ACROSS * 4, TOLERATED = 8 * MIB, SETTLING_FRAMES = 48 };

static struct scene {
    gesso_texture target;
    gesso_texture textures[ACROSS * ACROSS]; /* by their pixel; zero where there is none */
    uint32_t count;
    size_t live_bytes;
} scene;

static rgba color_at(uint32_t pixel) {
    return RGBA(pixel % 256, pixel / 256, 7, 255);
}

static void start(void) {
    REQUIRE(ledger_open());
    start_device((gesso_desc){0});
    scene = (struct scene){.target = make_target(GESSO_FORMAT_RGBA8, ACROSS, ACROSS)};
}

static void stop(void) {
    gesso_shutdown();
    EXPECT(gesso_set_allocator(NULL));
}

static void create_at(uint32_t pixel, uint32_t width, uint32_t height) {
    static uint8_t texels[LARGE_BYTES];
    size_t size = gesso_format_size(GESSO_FORMAT_RGBA8, width, height, 1);
    store_color(texels + size - 4, color_at(pixel));
    scene.textures[pixel] = gesso_texture_create(
        &(gesso_texture_desc){.width = width, .height = height, .data = {texels, size}});
    scene.live_bytes += size;
}

static void add(uint32_t count, uint32_t width, uint32_t height) {
    for (uint32_t i = 0; i < count; i++) {
        create_at(scene.count++, width, height);
    }
}

static void destroy_at(uint32_t pixel) {
    gesso_texture_info info = gesso_texture_describe(scene.textures[pixel]);
    scene.live_bytes -= gesso_format_size(info.format, info.width, info.height, 1);
    gesso_texture_destroy(scene.textures[pixel]);
    scene.textures[pixel].id = 0;
}

static void keep_one_in(uint32_t step) {
    for (uint32_t pixel = 0; pixel < scene.count; pixel++) {
        if (pixel % step != step - 1 && scene.textures[pixel].id) {
            destroy_at(pixel);
        }
    }
}

static gesso_pass record(uint32_t count) {
    gesso_pass pass = begin_clearing(scene.target);
    gesso_pipeline_activate(pass, kept_pipeline(swatch_shader));
    for (uint32_t pixel = 0; pixel < count; pixel++) {
        const swatch_draw draw = {.pixel = (int32_t)pixel};
        if (scene.textures[pixel].id) {
            gesso_texture_activate(pass, SWATCH_SOURCE, scene.textures[pixel],
                                   GESSO_DEFAULT_SAMPLER);
            draw_cover(pass, GESSO_BYTES(draw));
        }
    }
    return pass;
}

static void expect_swatches(void) {
    picture expected = blank_picture(ACROSS, ACROSS, NOTHING);
    for (uint32_t pixel = 0; pixel < scene.count; pixel++) {
        expected.pixels[pixel] = scene.textures[pixel].id ? color_at(pixel) : NOTHING;
    }
    EXPECT_PICTURE(read_picture(scene.target), expected);
}

static gesso_stats draw_frames(uint32_t frames) {
    for (uint32_t frame = 0; frame < frames; frame++) {
        EXPECT(gesso_pass_end(record(scene.count)));
        end_frame();
    }
    expect_swatches();
    return gesso_frame_stats();
}

/* Each texture and its copy. */
static void expect_within_twice_the_live_bytes(gesso_stats stats, size_t allowance) {
    size_t limit = TARGET_BYTES + 2 * scene.live_bytes + allowance;
    note("%zu bytes are held, and the limit is %zu", (size_t)stats.texture_memory, limit);
    EXPECT(stats.texture_memory <= limit);
}

CASE_WITHOUT_DEVICE(spare_copies, an_array_starts_exact_and_grows_by_a_quarter) {
    start();
    add(132, 16, 16);
    expect_within_twice_the_live_bytes(draw_frames(4), 0);
    add(1, 16, 16);
    expect_within_twice_the_live_bytes(draw_frames(4), scene.live_bytes / 4);
    stop();
}

CASE_WITHOUT_DEVICE(spare_copies, shrink_with_their_textures_and_become_one) {
    start();
    add(320, LARGE, LARGE);
    draw_frames(1);
    keep_one_in(20);
    gesso_stats stats = draw_frames(SETTLING_FRAMES);
    expect_within_twice_the_live_bytes(stats, TOLERATED);
    EXPECT_EQ(stats.api_draws, 1);

    add(10, LARGE, LARGE);
    EXPECT_EQ(draw_frames(1).api_draws, 1);
    stop();
}

CASE_WITHOUT_DEVICE(spare_copies, shrink_in_many_small_arrays) {
    start();
    for (uint32_t shape = 0; shape < 100; shape++) {
        add(16, 16 + shape, 64);
    }
    draw_frames(1);
    keep_one_in(8);
    expect_within_twice_the_live_bytes(draw_frames(SETTLING_FRAMES), TOLERATED);
    stop();
}

CASE_WITHOUT_DEVICE(spare_copies, shrink_though_no_frame_ends) {
    start();
    add(80, LARGE, LARGE);
    gesso_pass_end(record(scene.count));
    keep_one_in(20);
    for (uint32_t i = 0; i < SETTLING_FRAMES; i++) {
        gesso_pass_end(record(scene.count));
        expect_swatches();
    }
    expect_within_twice_the_live_bytes(end_frame(), TOLERATED);
    stop();
}

CASE_WITHOUT_DEVICE(spare_copies, shrink_after_a_recovery) {
    start();
    add(80, LARGE, LARGE);
    draw_frames(1);
    for (uint32_t i = 0; i < 4 * SETTLING_FRAMES; i++) {
        gesso_finish();
    }
    gesso_lose_device();
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    keep_one_in(20);
    for (uint32_t i = 0; i < SETTLING_FRAMES; i++) {
        gesso_finish();
    }
    expect_within_twice_the_live_bytes(end_frame(), TOLERATED);
    stop();
}

/* Each read is a submission. */
CASE_WITHOUT_DEVICE(spare_copies, keep_their_layers_while_a_pass_is_open) {
    start();
    add(80, LARGE, LARGE);
    gesso_texture other = solid_texture(RED);
    draw_frames(1);
    keep_one_in(20);
    gesso_finish();
    gesso_pass pass = record(scene.count);
    for (uint32_t i = 0; i < SETTLING_FRAMES; i++) {
        read_picture(other);
    }
    EXPECT(gesso_pass_end(pass));
    expect_swatches();
    stop();
}

/* The first pass of each frame shows too few of the textures for their array to start exact. */
CASE_WITHOUT_DEVICE(spare_copies, settle_in_a_scene_of_two_passes) {
    start();
    add(180, LARGE, LARGE);
    size_t asked = 0;
    for (uint32_t frame = 0; frame < 3 * SETTLING_FRAMES; frame++) {
        asked = frame == 2 * SETTLING_FRAMES ? ledger_device_bytes_asked() : asked;
        gesso_pass_end(record(scene.count - 2));
        gesso_pass_end(record(scene.count));
        end_frame();
    }
    expect_swatches();
    expect_within_twice_the_live_bytes(gesso_frame_stats(), TOLERATED);
    EXPECT(ledger_device_bytes_asked() - asked < MIB);
    stop();
}

CASE_WITHOUT_DEVICE(spare_copies, stay_when_every_tenth_frame_has_many_textures) {
    enum { FEW = 4, MANY = 48 };
    start();
    add(FEW, LARGE, LARGE);
    for (uint32_t round = 0; round < 6; round++) {
        scene.count = FEW;
        add(MANY, LARGE, LARGE);
        size_t asked = ledger_device_bytes_asked();
        gesso_pass_end(record(scene.count));
        EXPECT(round == 0 || ledger_device_bytes_asked() - asked < MIB);
        for (uint32_t pixel = FEW; pixel < scene.count; pixel++) {
            destroy_at(pixel);
        }
        draw_frames(10);
    }
    stop();
}

/* Shrinking it each time that it has been still for a while would make two arrays a texture. */
CASE_WITHOUT_DEVICE(spare_copies, an_array_that_grows_slowly_is_seldom_made_again) {
    start();
    add(160, LARGE, LARGE);
    draw_frames(1);
    size_t asked = ledger_copy_bytes_asked(); /* uploads take more room where the GPU lags */
    for (uint32_t i = 0; i < 6; i++) {
        add(1, LARGE, LARGE);
        draw_frames(SETTLING_FRAMES);
    }
    EXPECT(ledger_copy_bytes_asked() - asked < 4 * scene.live_bytes);
    stop();
}

static void count_refusal(const gesso_error *error, void *count) {
    EXPECT_EQ(error->code, GESSO_ERROR_MEMORY);
    ++*(uint32_t *)count;
}

static bool refusing;

static bool allow_all_but_copies(size_t size, const char *label, void *user) {
    (void)size;
    (void)user;
    return !refusing || strcmp(label, "gesso per-draw textures") != 0;
}

/* Waits that only doubled would end at submissions 16, 48, 112, 240, 496 and 1,008. */
CASE_WITHOUT_DEVICE(spare_copies, are_made_soon_after_a_long_shortage) {
    uint32_t refusals = 0;
    REQUIRE(gesso_set_allocator(&(gesso_allocator){.allow_device_memory = allow_all_but_copies}));
    start_device((gesso_desc){0});
    gesso_set_error_handler(count_refusal, &refusals);
    scene = (struct scene){.target = make_target(GESSO_FORMAT_RGBA8, ACROSS, ACROSS)};
    add(4, 4, 4);
    refusing = true;
    draw_frames(520);
    refusing = false;
    EXPECT_EQ(draw_frames(260).api_draws, 1);
    EXPECT(refusals <= 6);
    stop();
}
