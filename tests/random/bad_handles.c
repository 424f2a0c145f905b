/* Calls with handles that name nothing: on the device thread, on another, and with no device. */
#include "mistakes.h"

/* Every kind is given the same id. */
static union handles {
    uint64_t id;
    gesso_buffer buffer;
    gesso_mesh mesh;
    gesso_texture texture;
    gesso_sampler sampler;
    gesso_shader shader;
    gesso_pipeline pipeline;
    gesso_pass pass;
    gesso_query query;
    gesso_bundle bundle;
    gesso_readback readback;
    gesso_surface surface;
} bad;

static void choose_bad_handle(bool may_be_zero) {
    const object *live = pick(below(PIPELINE), 0);
    uint64_t stale = model.stale[below(PIPELINE)];
    uint64_t bit = (uint64_t)1 << below(64);
    const struct {
        const char *name;
        uint64_t id;
    } choices[] = {{"zero", 0},
                   {"stale", stale},
                   {"stale", stale},
                   {"the complement of a stale handle", ~stale},
                   {"a live handle with one bit changed", (live ? live->id : 0) ^ bit},
                   {"small", 1 + below(300)}};
    uint32_t choice = between(!may_be_zero, COUNT_OF(choices) - 1);
    bad.id = choices[choice].id || may_be_zero ? choices[choice].id : UINT64_MAX;
    say("bad = %s", choices[choice].name);
}

static void make_writes(gesso_error_code code) {
    REFUSED(code, gesso_buffer_write(bad.buffer, 0, BYTES(4)));
    REFUSED(code, gesso_buffer_stream(bad.buffer, 0, gesso_staging_create(4)));
    REFUSED(code, gesso_buffer_ready(bad.buffer));
    REFUSED(code, gesso_mesh_write_vertices(bad.mesh, 0, 0, BYTES(8)));
    REFUSED(code, gesso_mesh_write_indices(bad.mesh, 0, BYTES(4)));
    REFUSED(code, gesso_mesh_stream_vertices(bad.mesh, 0, 0, gesso_staging_create(8)));
    REFUSED(code, gesso_mesh_stream_indices(bad.mesh, 0, gesso_staging_create(4)));
    REFUSED(code, gesso_mesh_ready(bad.mesh));
    REFUSED(code, gesso_bundle_write(bad.bundle, 0, BYTES(16)));
    REFUSED(code, gesso_bundle_end(bad.pass).id);
    REFUSED(code, gesso_texture_write(bad.texture, DESC(write, .data = BYTES(4))));
    REFUSED(code,
            gesso_texture_stream(bad.texture, DESC(stream, .staging = gesso_staging_create(4))));
    REFUSED(code, gesso_texture_generate_mips(bad.texture));
    REFUSED(code, gesso_texture_ready(bad.texture));
    REFUSED(code, gesso_texture_view(DESC(view, .texture = bad.texture)).id);
    REFUSED(code, gesso_pipeline_create(DESC(pipeline, .shader = bad.shader)).id);
    REFUSED(code, gesso_pipeline_warm(bad.pipeline, NULL));
    REFUSED(code, gesso_pipeline_ready(bad.pipeline));
}

/* For these a zero handle is no mistake. */
static void make_destroys(gesso_error_code code) {
    IGNORED(code, gesso_buffer_destroy(bad.buffer));
    IGNORED(code, gesso_mesh_destroy(bad.mesh));
    IGNORED(code, gesso_texture_destroy(bad.texture));
    IGNORED(code, gesso_sampler_destroy(bad.sampler));
    IGNORED(code, gesso_shader_destroy(bad.shader));
    IGNORED(code, gesso_pipeline_destroy(bad.pipeline));
    IGNORED(code, gesso_query_destroy(bad.query));
    IGNORED(code, gesso_bundle_destroy(bad.bundle));
    IGNORED(code, gesso_readback_destroy(bad.readback));
    REFUSED(code, gesso_texture_create(DESC(texture, .faces[0] = bad.texture)).id);
}

/* These belong to the device thread. */
static void make_reads(gesso_error_code code) {
    uint64_t result = 0;
    REFUSED(code, gesso_buffer_copy(bad.buffer, 0, RANGE(bad.buffer, 0, 4)));
    REFUSED(code, gesso_texture_copy(DESC(copy, .source = bad.texture, .target = bad.texture)));
    REFUSED(code, gesso_buffer_read(bad.buffer, 0, OUTPUT(4)));
    REFUSED(code, gesso_buffer_request(RANGE(bad.buffer, 0, 4)).id);
    REFUSED(code, gesso_texture_read(bad.texture, DESC(read, .output = OUTPUT(4))));
    REFUSED(code, gesso_texture_request(bad.texture, (gesso_region){0}).id);
    REFUSED(code, gesso_texture_lock(bad.texture).data);
    REFUSED(code, gesso_texture_finalize(bad.texture));
    REFUSED(code, gesso_readback_ready(bad.readback));
    REFUSED(code, gesso_readback_take(bad.readback, OUTPUT(4)));
    REFUSED(code, gesso_query_result(bad.query, &result));
    REFUSED(code, gesso_pass_fork(bad.pass).id);
    REFUSED(code, gesso_surface_resize(bad.surface, 1, 1));
    IGNORED(code, gesso_surface_set_vsync(bad.surface, true));
    REFUSED(code, gesso_surface_texture(bad.surface).id);
    REFUSED(code, gesso_surface_depth(bad.surface).id);
}

/* These belong to whichever thread holds the pass. */
static void make_records(gesso_error_code code) {
    REFUSED(code, gesso_texture_describe(bad.texture).width);
    REFUSED(code, gesso_pass_end(bad.pass));
    IGNORED(code, gesso_pipeline_activate(bad.pass, bad.pipeline));
    IGNORED(code, gesso_uniforms_set(bad.pass, 0, BYTES(16)));
    IGNORED(code, gesso_texture_activate(bad.pass, 0, bad.texture, bad.sampler));
    IGNORED(code, gesso_storage_activate(bad.pass, 0, RANGE(bad.buffer, 0, 0)));
    REFUSED(code, gesso_storage_append(bad.pass, 0, BYTES(4), 4, NULL));
    IGNORED(code, gesso_storage_image_activate(bad.pass, 0, bad.texture, 0));
    IGNORED(code, gesso_viewport_set(bad.pass, (gesso_viewport){.width = 1, .height = 1}));
    IGNORED(code, gesso_scissor_set(bad.pass, (gesso_rect){0}));
    IGNORED(code, gesso_stencil_reference_set(bad.pass, 1));
    IGNORED(code, gesso_blend_constant_set(bad.pass, (gesso_color){0}));
    IGNORED(code, gesso_pass_group_begin(bad.pass, "group"));
    IGNORED(code, gesso_pass_group_end(bad.pass));
    IGNORED(code, gesso_occlusion_begin(bad.pass, bad.query));
    IGNORED(code, gesso_occlusion_end(bad.pass));
    IGNORED(code, gesso_draw(bad.pass, bad.mesh, BYTES(16)));
    IGNORED(code, gesso_draw_with(bad.pass, DESC(draw, .data = BYTES(16))));
    IGNORED(code, gesso_draw_indirect(bad.pass, DESC(indirect, .data = BYTES(16))));
    IGNORED(code, gesso_dispatch(bad.pass, 1, 1, 1, BYTES(16)));
    IGNORED(code, gesso_dispatch_indirect(bad.pass, RANGE(bad.buffer, 0, 0), BYTES(16)));
}

void use_bad_handles(void) {
    choose_bad_handle(true);
    make_writes(GESSO_ERROR_HANDLE);
    make_reads(GESSO_ERROR_HANDLE);
    make_records(GESSO_ERROR_HANDLE);
    IGNORED(model.first_pass ? GESSO_ERROR_STATE : GESSO_ERROR_HANDLE, gesso_timestamp(bad.query));
    if (bad.id) {
        make_destroys(GESSO_ERROR_HANDLE);
        IGNORED(GESSO_ERROR_HANDLE, gesso_surface_destroy(bad.surface));
        REFUSED(GESSO_ERROR_HANDLE,
                gesso_pass_begin(DESC(pass, .color[0].texture = bad.texture)).id);
        REFUSED(GESSO_ERROR_HANDLE, gesso_pass_begin(DESC(pass, .depth.texture = bad.texture)).id);
    }
}

/* Just after a draw, when the next takes the shortest way. */
void bind_bad_handles(void) {
    const gesso_error_code code = GESSO_ERROR_HANDLE;
    object *found = some_pass(RENDERS);
    gesso_pass pass = HANDLE(pass, found);
    gesso_texture texture = HANDLE(texture, some_texture(0));
    gesso_mesh empty = HANDLE(mesh, some_mesh(NO_DATA));
    gesso_bytes data = draw_once(found, some_mesh(DRAWN_WHOLE));
    choose_bad_handle(false);
    if (one_in(3)) {
        say("bad = the pass, which is a handle of another kind");
        bad.id = pass.id;
    }
    IGNORED(code, gesso_draw(pass, bad.mesh, data));
    IGNORED(code, gesso_draw(pass, (gesso_mesh){0}, data));
    IGNORED(code, gesso_draw(pass, (gesso_mesh){model.stale[MESH]}, data));
    IGNORED(code, gesso_draw_with(pass, DESC(draw, .geometry.mesh = bad.mesh, .data = data)));
    IGNORED(code,
            gesso_draw_with(
                pass, DESC(draw, {empty, {{bad.buffer, 0, {0}}}, {{0}, 0, {0}}, 0}, .data = data)));
    IGNORED(code, gesso_draw_indirect(pass, DESC(indirect, .geometry.mesh = bad.mesh)));
    IGNORED(code, gesso_pipeline_activate(pass, bad.pipeline));
    IGNORED(code, gesso_texture_activate(pass, IMAGE_SLOT, bad.texture, GESSO_DEFAULT_SAMPLER));
    IGNORED(code, gesso_texture_activate(pass, IMAGE_SLOT, texture, bad.sampler));
    IGNORED(code, gesso_storage_activate(pass, SOURCE_SLOT, RANGE(bad.buffer, 0, 0)));
    IGNORED(code, gesso_occlusion_begin(pass, bad.query));
}

static void make_creations(gesso_error_code code) {
    REFUSED(code, gesso_buffer_create(DESC(buffer, .size = 4)).id);
    REFUSED(code, gesso_transient(BYTES(4)).buffer.id);
    REFUSED(code, gesso_mesh_create(DESC(mesh, .label = "mesh")).id);
    REFUSED(code, gesso_texture_create(DESC(texture, .width = 1, .height = 1)).id);
    REFUSED(code, gesso_sampler_create(DESC(sampler, .label = "sampler")).id);
    REFUSED(code, gesso_shader_create(random_tabled_shader).id);
    REFUSED(code, gesso_query_create(DESC(query, .label = "query")).id);
}

/* Every call that needs the device thread. */
static void make_device_calls(gesso_error_code code) {
    choose_bad_handle(false);
    make_reads(code);
    IGNORED(code, gesso_surface_destroy(bad.surface));
    REFUSED(code, gesso_surface_create(DESC(surface, .window = 1)).id);
    REFUSED(code, gesso_pass_begin(DESC(pass, .label = "pass")).id);
    REFUSED(code, gesso_compute_begin(NULL).id);
    IGNORED(code, gesso_timestamp(bad.query));
    IGNORED(code, gesso_group_begin("group"));
    IGNORED(code, gesso_group_end());
    REFUSED(code, gesso_frame_end());
    REFUSED(code, gesso_poll());
    REFUSED(code, gesso_finish());
    REFUSED(code, gesso_frame_stats().passes);
    REFUSED(code, gesso_recover(NULL, NULL));
}

static void be_another_thread(void) {
    make_device_calls(GESSO_ERROR_THREAD);
    make_writes(GESSO_ERROR_HANDLE);
    make_destroys(GESSO_ERROR_HANDLE);
    make_records(GESSO_ERROR_HANDLE);
    IGNORED(GESSO_ERROR_THREAD, gesso_shutdown());
    const object *root = pick(PASS, ROOT);
    if (root) {
        REFUSED(GESSO_ERROR_THREAD, gesso_pass_end(HANDLE(pass, root)));
    }
}

void call_from_another_thread(void) {
    run_elsewhere(be_another_thread);
}

void call_without_device(void) {
    shut_down();
    for (int round = 0; round < 8; round++) {
        make_device_calls(GESSO_ERROR_STATE);
        make_records(GESSO_ERROR_STATE);
        make_creations(GESSO_ERROR_STATE);
        make_writes(GESSO_ERROR_STATE);
        make_destroys(GESSO_ERROR_STATE);
        REFUSED(GESSO_ERROR_ARGUMENT, gesso_adapters(NULL, 1));
        REFUSED(GESSO_ERROR_LIMIT, gesso_init(&(gesso_desc){.frames_in_flight = huge_count()}));
        REFUSED(GESSO_ERROR_ARGUMENT,
                gesso_init(&(gesso_desc){.display.kind = outside(GESSO_DISPLAY_COUNT)}));
        REFUSED(GESSO_ERROR_ARGUMENT,
                gesso_init(&(gesso_desc){.feature_level = outside(GESSO_FEATURE_LEVEL_COUNT)}));
        REFUSED(GESSO_ERROR_ARGUMENT, gesso_init(&(gesso_desc){.display.kind = GESSO_DISPLAY_X11}));
    }
    if (gesso_get_caps()->max_texture_size || gesso_format_query(GESSO_FORMAT_RGBA8).sample) {
        fail("there are capabilities, but no device");
    }
}
