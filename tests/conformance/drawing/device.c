/* The device's life, its adapters and capabilities, and frames. */
#include "support.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_drawing_works(void) {
    canvas open = open_canvas(plain_pipeline());
    draw_area(open.pass, LEFT_HALF, RED);
    EXPECT_HALVES(close_canvas(open), RED, NOTHING);
}

static void expect_no_device(void) {
    const gesso_error_code state = GESSO_ERROR_STATE;
    EXPECT_REFUSED(state, "gesso_frame_end", gesso_frame_end());
    EXPECT_REFUSED(state, "gesso_poll", gesso_poll());
    EXPECT_REFUSED(state, "gesso_finish", gesso_finish());
    EXPECT_REFUSED(state, "gesso_texture_create", usual_target().id);
    EXPECT_REFUSED(state, "gesso_mesh_create", square_mesh().id);
    EXPECT_REFUSED(state, "gesso_buffer_create", buffer_of(GESSO_BYTES(no_shift), 0).id);
    EXPECT_REFUSED(state, "gesso_transient", gesso_transient(GESSO_BYTES(no_shift)).buffer.id);
    EXPECT_REFUSED(state, "gesso_shader_create", gesso_shader_create(GESSO_BYTES(no_shift)).id);
    EXPECT_REFUSED(state, "gesso_pass_begin", begin_clearing((gesso_texture){1}).id);
    EXPECT_REFUSED(state, "gesso_pass_end", gesso_pass_end((gesso_pass){1}));
    EXPECT_ERROR(state, "gesso_draw", draw_in_place((gesso_pass){1}, (gesso_mesh){1}));
    EXPECT_ERROR(state, "gesso_scissor_set", gesso_scissor_set((gesso_pass){1}, WHOLE));
    EXPECT_ERROR(state, "gesso_mesh_destroy", gesso_mesh_destroy((gesso_mesh){1}));
    EXPECT_ERROR(state, "gesso_group_begin", gesso_group_begin("none"));

    static const gesso_caps no_caps;
    EXPECT_BYTES(gesso_get_caps(), &no_caps, sizeof no_caps);
    EXPECT(!gesso_format_query(GESSO_FORMAT_RGBA8).sample);
}

CASE_WITHOUT_DEVICE(device, calls_before_init_and_after_shutdown) {
    expect_no_device();
    gesso_shutdown();
    start_device((gesso_desc){0});
    expect_drawing_works();
    gesso_shutdown();
    gesso_shutdown();
    expect_no_device();
}

static void expect_leak(const gesso_error *error, void *user) {
    (void)user;
    EXPECT_EQ(error->code, GESSO_ERROR_LEAK);
}

CASE_WITHOUT_DEVICE(device, null_desc_takes_defaults) {
    REQUIRE(gesso_init(NULL));
    expect_drawing_works();
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_init", gesso_init(NULL));
    expect_drawing_works();
    gesso_set_error_handler(expect_leak, NULL);
    gesso_shutdown();
    EXPECT_EQ(gesso_last_error().code, GESSO_ERROR_LEAK);
}

CASE(device, shutdown_takes_open_passes_and_handles_with_it) {
    gesso_mesh mesh = square_mesh();
    canvas old = open_canvas(plain_pipeline());
    draw_area(old.pass, WHOLE, GREEN);

    start_device((gesso_desc){0});
    EXPECT(square_mesh().id != mesh.id);
    expect_drawing_works();
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "", gesso_mesh_destroy(mesh));
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "", gesso_texture_destroy(old.target));
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "", gesso_pass_end(old.pass));
}

CASE_WITHOUT_DEVICE(device, adapters_are_listed_and_chosen) {
    size_t count = gesso_adapters(NULL, 0);
    REQUIRE(count > 0);
    gesso_adapter *adapters = scratch((count + 1) * sizeof *adapters);
    EXPECT_EQ(gesso_adapters(adapters, 1), count);
    EXPECT(adapters[0].name[0] != '\0');
    EXPECT(adapters[1].name[0] == '\0');
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "", gesso_adapters(NULL, 1));

    start_device((gesso_desc){0});
    EXPECT_TEXT(gesso_get_caps()->adapter.name, adapters[0].name);
    EXPECT_EQ(gesso_get_caps()->adapter.kind, adapters[0].kind);
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_adapters", gesso_adapters(adapters, 1));

    char part[GESSO_ADAPTER_NAME_BYTES] = "";
    for (size_t i = 1; adapters[0].name[i]; i++) {
        part[i - 1] = (char)toupper((unsigned char)adapters[0].name[i]);
    }
    start_device((gesso_desc){.adapter = part});
    EXPECT_TEXT(gesso_get_caps()->adapter.name, adapters[0].name);
}

/* Every API must find the same, or they would take different GPUs of one laptop. */
CASE(device, an_adapter_is_of_the_kind_that_its_chip_is) {
    const gesso_adapter adapter = gesso_get_caps()->adapter;
    const char *chip = getenv("GESSO_IDLE_GPU");
    if (chip && strstr(adapter.name, "AMD")) {
        EXPECT_EQ(adapter.kind,
                  strcmp(chip, "renoir") == 0 ? GESSO_ADAPTER_INTEGRATED : GESSO_ADAPTER_DISCRETE);
    }
    gesso_shutdown();
    EXPECT_EQ(gesso_probe(&(gesso_desc){.hardware_only = true}),
              adapter.kind != GESSO_ADAPTER_SOFTWARE);
}

CASE_WITHOUT_DEVICE(device, bad_descs_leave_no_device) {
    EXPECT_REFUSED(GESSO_ERROR_NO_DEVICE, "abacus", gesso_init(&(gesso_desc){.adapter = "abacus"}));
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "5 4",
                   gesso_init(&(gesso_desc){.frames_in_flight = GESSO_MAX_FRAMES_IN_FLIGHT + 1}));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "display",
                   gesso_init(&(gesso_desc){.display.kind = GESSO_DISPLAY_COUNT}));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "connection",
                   gesso_init(&(gesso_desc){.display.kind = GESSO_DISPLAY_X11}));
    expect_no_device();
    start_device((gesso_desc){0});
    expect_drawing_works();
}

/* Cases that test a capability accept its absence, so this one holds the backends to them. */
CASE(device, caps_meet_the_minimum) {
    const char *backend = gesso_backend();
    bool direct3d = strcmp(backend, "d3d11") == 0;
    bool es = strcmp(backend, "gles") == 0;
    EXPECT(direct3d || es || strcmp(backend, "gl") == 0 || strcmp(backend, "vulkan") == 0 ||
           strcmp(backend, "webgpu") == 0);

    const gesso_caps *caps = gesso_get_caps();
    EXPECT(caps->max_texture_size >= (es ? 2048U : 4096U));
    EXPECT(caps->max_texture_size_3d >= 256);
    EXPECT(caps->max_texture_layers >= 256);
    EXPECT(caps->max_color_targets >= 4);
    EXPECT(caps->max_storage_slots >= 4);
    EXPECT(caps->max_anisotropy >= 1);
    EXPECT(caps->max_buffer_size >= (size_t)128 << 20);
    EXPECT(caps->max_storage_size >= (size_t)16 << 20);
    bool level_10 = direct3d && caps->shader_model < 50;
    EXPECT_EQ(caps->compute, !level_10);
    if (caps->compute) {
        EXPECT(caps->max_group_threads >= 128);
        EXPECT(caps->max_shared_memory >= 16384);
        for (size_t axis = 0; axis < 3; axis++) {
            EXPECT(caps->max_dispatch_groups[axis] >= 65535);
            EXPECT(caps->max_group_size[axis] >= 64);
        }
    }
    EXPECT(caps->max_vertex_storage_buffers >= (caps->vertex_storage ? 4U : 0U));
    EXPECT(caps->max_fragment_storage_buffers >= (caps->fragment_storage ? 4U : 0U));
    EXPECT(caps->max_draw_storage_buffers >= caps->max_vertex_storage_buffers);
    EXPECT(caps->max_draw_storage_buffers >= caps->max_fragment_storage_buffers);
}

/* Nothing is read until the end, so each frame's data must outlive the frames after it. */
static void run_frames_ahead(void) {
    gesso_pipeline pipeline = plain_pipeline();
    gesso_texture target = usual_target();
    for (uint32_t frame = 0; frame < SIDE * 2; frame++) {
        gesso_pass pass = begin_keeping(target);
        gesso_pipeline_activate(pass, pipeline);
        for (uint32_t n = frame * SIDE / 2; n < (frame + 1) * SIDE / 2; n++) {
            draw_area(pass, CELL(n), nth_color(n));
        }
        EXPECT(gesso_pass_end(pass));
        EXPECT(gesso_frame_end());
    }
    EXPECT_CELLS(read_picture(target), 0);
}

CASE_WITH(frames, one_in_flight, .frames_in_flight = 1) {
    run_frames_ahead();
}

CASE_WITH(frames, most_in_flight, .frames_in_flight = GESSO_MAX_FRAMES_IN_FLIGHT) {
    run_frames_ahead();
}

CASE(frames, cannot_end_inside_a_pass) {
    canvas open = open_canvas(plain_pipeline());
    draw_area(open.pass, LEFT_HALF, RED);
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_frame_end", gesso_frame_end());
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_poll", gesso_poll());
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_finish", gesso_finish());
    draw_area(open.pass, RIGHT_HALF, GREEN);
    EXPECT_HALVES(close_canvas(open), RED, GREEN);
    EXPECT(gesso_poll());
    EXPECT(gesso_finish());
    EXPECT_ONE_BATCH(true, 2);
}

CASE(frames, statistics_are_of_the_last_frame) {
    expect_drawing_works();
    expect_drawing_works();
    EXPECT_EQ(gesso_frame_stats().draws, 0);
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.draws, 2);
    EXPECT_EQ(stats.passes, 2);
    EXPECT_EQ(stats.bytes_recorded, 2 * sizeof(solid));
    EXPECT_EQ(stats.bytes_read, 2 * sizeof(rgba) * SIDE * SIDE);

    stats = end_frame();
    EXPECT_EQ(stats.draws + stats.api_draws + stats.passes + stats.pipelines_built, 0);
    EXPECT_EQ(stats.bytes_recorded + stats.bytes_read + stats.bytes_uploaded, 0);
    EXPECT(stats.texture_memory >= 2 * sizeof(rgba) * SIDE * SIDE);
}

CASE(groups, nest_to_sixteen_and_span_frames) {
    EXPECT_ERROR(GESSO_ERROR_STATE, "gesso_group_end", gesso_group_end());
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "gesso_group_begin", gesso_group_begin(NULL));
    for (int depth = 0; depth < 16; depth++) {
        gesso_group_begin("100%s \xC3\xA9tage");
    }
    EXPECT_ERROR(GESSO_ERROR_LIMIT, "16", gesso_group_begin("one too deep"));
    expect_drawing_works();
    end_frame();

    gesso_pass pass = begin_clearing(usual_target());
    EXPECT_ERROR(GESSO_ERROR_STATE, "", gesso_group_end());
    EXPECT(gesso_pass_end(pass));
    for (int depth = 0; depth < 16; depth++) {
        gesso_group_end();
    }
    EXPECT_ERROR(GESSO_ERROR_STATE, "", gesso_group_end());
    gesso_group_begin("still open at shutdown");
}

CASE(groups, inside_a_pass_must_balance) {
    char long_name[5000];
    snprintf(long_name, sizeof long_name, "%*s", (int)sizeof long_name - 1, "far right");
    canvas open = open_canvas(plain_pipeline());
    EXPECT_ERROR(GESSO_ERROR_STATE, "", gesso_group_begin("outer kind"));
    EXPECT_ERROR(GESSO_ERROR_STATE, "gesso_pass_group_end", gesso_pass_group_end(open.pass));
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "", gesso_pass_group_begin(open.pass, NULL));
    for (int depth = 0; depth < 16; depth++) {
        gesso_pass_group_begin(open.pass, depth % 2 ? long_name : "");
    }
    EXPECT_ERROR(GESSO_ERROR_LIMIT, "16", gesso_pass_group_begin(open.pass, "one too deep"));
    draw_area(open.pass, LEFT_HALF, RED);
    EXPECT_REFUSED(GESSO_ERROR_STATE, "group", gesso_pass_end(open.pass));
    for (int depth = 0; depth < 16; depth++) {
        gesso_pass_group_end(open.pass);
    }
    draw_area(open.pass, RIGHT_HALF, GREEN);
    EXPECT_HALVES(close_canvas(open), RED, GREEN);
}

/* The harness fails a case for any error that reaches its handler. */
static void expect_quiet_refusal(gesso_desc desc, gesso_error_code code, const char *word) {
    note("%s", word);
    gesso_clear_error();
    EXPECT(!gesso_probe(&desc));
    EXPECT_EQ(gesso_last_error().code, code);
    EXPECT_TEXT(gesso_last_error().call, "gesso_probe");
    EXPECT(strstr(gesso_last_error().message, word));
    EXPECT_REFUSED(code, word, gesso_init(&desc));
}

CASE_WITHOUT_DEVICE(device, a_probe_quietly_says_what_init_would) {
    gesso_clear_error();
    EXPECT(gesso_probe(NULL));
    EXPECT_EQ(gesso_last_error().code, GESSO_OK);
    EXPECT_EQ(gesso_get_caps()->max_texture_size, 0);
    expect_quiet_refusal((gesso_desc){.adapter = "Abacus"}, GESSO_ERROR_NO_DEVICE, "Abacus");
    expect_quiet_refusal((gesso_desc){.frames_in_flight = 9}, GESSO_ERROR_LIMIT,
                         "frames_in_flight");
    expect_quiet_refusal((gesso_desc){.cache_folder = "absent"}, GESSO_ERROR_FILE, "absent");

    start_device((gesso_desc){0});
    expect_quiet_refusal((gesso_desc){0}, GESSO_ERROR_STATE, "gesso_shutdown");
    EXPECT_FILLED(read_picture(solid_texture(GREEN)), GREEN);
}
