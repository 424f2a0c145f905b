/* What one large frame took is given back, and what every tenth frame needs is kept. */
#include "harness/harness.h"
#include "harness/ledger.h"

#include "swatch.glsl.h"

enum { ACROSS = 64, MIB = 1 << 20, PARTS = 8, SETTLING_FRAMES = 48 };

static gesso_texture target, white;
static const swatch_draw first_pixel = {0};

static void start(void) {
    REQUIRE(ledger_open());
    start_device((gesso_desc){0});
    target = make_target(GESSO_FORMAT_RGBA8, ACROSS, ACROSS);
    white = solid_texture(WHITE);
}

static void stop(void) {
    gesso_shutdown();
    EXPECT(gesso_set_allocator(NULL));
}

static gesso_pass begin(gesso_bytes shader) {
    const gesso_color green = color_of(GREEN);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(shader));
    gesso_texture_activate(pass, SWATCH_SOURCE, white, GESSO_DEFAULT_SAMPLER);
    if (shader.data == swatch_shader_stored.data) {
        gesso_storage_append(pass, SWATCH_COLORS, GESSO_BYTES(green), sizeof green, NULL);
    }
    return pass;
}

static void draw_small_pass(void) {
    gesso_pass pass = begin(swatch_shader);
    draw_cover(pass, GESSO_BYTES(first_pixel));
    EXPECT(gesso_pass_end(pass));
}

static void draw_parts(gesso_bytes appended) {
    gesso_pass pass = begin(swatch_shader_stored);
    for (int32_t i = 0; i < PARTS; i++) {
        gesso_pass part = gesso_pass_fork(pass);
        const swatch_draw draw = {.pixel = i};
        gesso_storage_append(part, SWATCH_COLORS, appended, sizeof(gesso_color), NULL);
        draw_cover(part, GESSO_BYTES(draw));
        gesso_pass_end(part);
    }
    EXPECT(gesso_pass_end(pass));
}

/* With the green that comes first, an array of this size. */
static gesso_bytes filling(size_t size) {
    return (gesso_bytes){scratch(size), size - sizeof(gesso_color)};
}

static size_t bytes_held(void) {
    gesso_stats stats = end_frame();
    return ledger_bytes() + (size_t)(stats.buffer_memory + stats.stream_memory);
}

static size_t bytes_held_once_settled(bool (*step)(void)) {
    for (uint32_t i = 0; i < SETTLING_FRAMES; i++) {
        draw_small_pass();
        step();
    }
    return bytes_held();
}

static void expect_back_at(size_t steady, size_t allowance, bool (*step)(void)) {
    size_t held = bytes_held_once_settled(step);
    note("%zu bytes are held, and %zu were before", held, steady);
    EXPECT(held <= steady + allowance);
}

static void expect_parts_given_back(size_t size, bool (*step)(void)) {
    size_t steady = bytes_held_once_settled(step);
    draw_parts(filling(size));
    EXPECT(ledger_bytes() >= PARTS * size);
    EXPECT_ONLY(read_picture(target), AREA(0, 0, PARTS, 1), GREEN, NOTHING);
    expect_back_at(steady, MIB, step);
}

CASE_WITHOUT_DEVICE(spare_memory, large_parts_give_theirs_back) {
    start();
    skip_without(STORAGE_IN_DRAWS);
    expect_parts_given_back((size_t)16 * MIB, gesso_frame_end);
    stop();
}

CASE_WITHOUT_DEVICE(spare_memory, comes_back_though_no_frame_ends) {
    start();
    skip_without(STORAGE_IN_DRAWS);
    expect_parts_given_back((size_t)4 * MIB, gesso_finish);
    stop();
}

CASE_WITHOUT_DEVICE(spare_memory, is_not_kept_through_a_recovery) {
    start();
    skip_without(STORAGE_IN_DRAWS);
    bytes_held_once_settled(gesso_frame_end);
    size_t steady = bytes_held_once_settled(gesso_frame_end);
    draw_parts(filling(MIB));
    gesso_lose_device();
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    expect_back_at(steady, MIB, gesso_frame_end);
    stop();
}

static void expect_no_allocations_with_period(uint32_t period) {
    const gesso_bytes appended = filling(MIB / 2);
    size_t asked = 0;
    for (uint32_t frame = 0; frame < 2 * SETTLING_FRAMES; frame++) {
        if (frame == SETTLING_FRAMES) {
            ledger_plan(FAULT_HOST, SIZE_MAX);
            asked = ledger_device_bytes_asked();
        }
        frame % period == 0 ? draw_parts(appended) : draw_small_pass();
        gesso_finish(); /* so that what is in flight does not depend on the GPU's speed */
    }
    note("one frame in %u", period);
    EXPECT_EQ(ledger_seen(), 0);
    EXPECT_EQ(ledger_device_bytes_asked() - asked, 0);
    ledger_plan(FAULT_NONE, 0);
}

CASE_WITHOUT_DEVICE(spare_memory, stays_when_every_frame_or_every_tenth_is_large) {
    start();
    skip_without(STORAGE_IN_DRAWS);
    expect_no_allocations_with_period(1);
    expect_no_allocations_with_period(10);
    stop();
}

CASE_WITHOUT_DEVICE(spare_memory, uploads_and_transient_geometry_give_theirs_back) {
    const gesso_bytes data = {scratch((size_t)16 * MIB), (size_t)16 * MIB};
    start();
    size_t steady = bytes_held_once_settled(gesso_frame_end);
    gesso_buffer_destroy(gesso_buffer_create(&(gesso_buffer_desc){.data = data}));
    gesso_transient(data);
    for (size_t i = 0; i < 16; i++) {
        gesso_transient((gesso_bytes){data.data, MIB});
    }
    EXPECT(bytes_held() >= steady + 2 * data.size);
    /* Each of the two rings keeps a spare block. */
    expect_back_at(steady, (size_t)2 * MIB, gesso_frame_end);
    stop();
}

/* An API whose instance index lacks its base has that copied for each command. */
CASE_WITHOUT_DEVICE(spare_memory, a_long_indirect_draw_gives_its_own_back) {
    enum { COMMANDS = 8000 };
    start();
    skip_without(STORAGE_IN_DRAWS | INDIRECT_DRAWS);
    gesso_draw_command *commands = scratch(COMMANDS * sizeof *commands);
    commands[COMMANDS - 1] = (gesso_draw_command){.count = 3, .instances = 2};
    gesso_buffer buffer = gesso_buffer_create(&(gesso_buffer_desc){
        .data = {commands, COMMANDS * sizeof *commands}, .usage = GESSO_BUFFER_INDIRECT});
    size_t steady = bytes_held_once_settled(gesso_frame_end);
    for (int round = 0; round < 2; round++) {
        gesso_pass pass = begin(swatch_shader_stored);
        gesso_draw_indirect(pass, &(gesso_indirect_desc){.commands.buffer = buffer,
                                                         .data = GESSO_BYTES(first_pixel)});
        EXPECT_ONLY(end_and_read(pass, target), AREA(0, 0, 2, 1), GREEN, NOTHING);
        expect_back_at(steady, MIB / 8, gesso_frame_end);
    }
    stop();
}

/* OpenGL ES makes new indices for flat varyings. */
CASE_WITHOUT_DEVICE(spare_memory, a_long_draw_with_flat_varyings_gives_its_own_back) {
    start();
    size_t steady = bytes_held_once_settled(gesso_frame_end);
    gesso_pass pass = begin(swatch_shader);
    gesso_draw_with(
        pass, &(gesso_draw_desc){.count = GESSO_SET(600000), .data = GESSO_BYTES(first_pixel)});
    EXPECT_ONLY(end_and_read(pass, target), AREA(0, 0, 1, 1), WHITE, NOTHING);
    expect_back_at(steady, MIB, gesso_frame_end);
    stop();
}

CASE_WITHOUT_DEVICE(spare_memory, many_measurements_give_theirs_back) {
    enum { MEASUREMENTS = 1000 };
    start();
    gesso_query query = gesso_query_create(&(gesso_query_desc){.kind = GESSO_QUERY_OCCLUSION});
    bytes_held_once_settled(gesso_frame_end);
    size_t blocks = ledger_blocks();
    gesso_pass pass = begin(swatch_shader);
    for (uint32_t i = 0; i < MEASUREMENTS; i++) {
        gesso_occlusion_begin(pass, query);
        gesso_occlusion_end(pass);
    }
    gesso_pass_end(pass);
    EXPECT(ledger_blocks() >= blocks + MEASUREMENTS);
    bytes_held_once_settled(gesso_frame_end);
    EXPECT(ledger_blocks() < blocks + MEASUREMENTS / 10);
    stop();
}
