/* How errors reach the program, and handles that name nothing. */
#include "support.h"

#include "draw_colored.glsl.h"

#include <stdio.h>
#include <string.h>

typedef struct inbox {
    int count;
    gesso_error_code code;
    char call[64];
    char message[4096];
} inbox;

static void receive(const gesso_error *error, void *user) {
    inbox *box = user;
    box->count++;
    box->code = error->code;
    snprintf(box->call, sizeof box->call, "%s", error->call);
    snprintf(box->message, sizeof box->message, "%s", error->message);
}

CASE_WITHOUT_DEVICE(errors, reach_the_handler_and_last_error) {
    static inbox box;
    gesso_set_error_handler(receive, &box);
    EXPECT_EQ(gesso_last_error().code, GESSO_OK);
    for (int repeat = 0; repeat < 3; repeat++) {
        EXPECT(!gesso_report(GESSO_ERROR_FILE, "load_level", "%s has %d rooms", "keep", 7));
    }
    EXPECT_EQ(box.count, 3);
    EXPECT_EQ(box.code, GESSO_ERROR_FILE);
    EXPECT_TEXT(box.call, "load_level");
    EXPECT_TEXT(box.message, "keep has 7 rooms");

    gesso_shutdown();
    EXPECT_EQ(gesso_last_error().code, GESSO_ERROR_FILE);
    EXPECT_TEXT(gesso_last_error().call, "load_level");
    EXPECT_TEXT(gesso_last_error().message, "keep has 7 rooms");
    gesso_clear_error();
    EXPECT_EQ(gesso_last_error().code, GESSO_OK);
}

static void fail_elsewhere(void *unused) {
    (void)unused;
    EXPECT_EQ(gesso_last_error().code, GESSO_OK);
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "there", gesso_report(GESSO_ERROR_SIZE, "call", "there"));
    EXPECT_EQ(gesso_last_error().code, GESSO_ERROR_SIZE);
}

CASE_WITHOUT_DEVICE(errors, last_error_belongs_to_its_thread) {
    EXPECT_REFUSED(GESSO_ERROR_FILE, "here", gesso_report(GESSO_ERROR_FILE, "call", "here"));
    run_on_thread(fail_elsewhere, NULL);
    EXPECT_EQ(gesso_last_error().code, GESSO_ERROR_FILE);
    EXPECT_TEXT(gesso_last_error().message, "here");
}

CASE_WITHOUT_DEVICE(errors, codes_and_batch_ends_have_names) {
    EXPECT_TEXT(gesso_error_name(GESSO_OK), "GESSO_OK");
    EXPECT_TEXT(gesso_error_name(GESSO_ERROR_HANDLE), "GESSO_ERROR_HANDLE");
    EXPECT_TEXT(gesso_error_name(GESSO_ERROR_DEVICE_LOST), "GESSO_ERROR_DEVICE_LOST");
    EXPECT_TEXT(gesso_batch_end_name(GESSO_BATCH_PIPELINE), "pipeline");
    EXPECT_TEXT(gesso_batch_end_name(GESSO_BATCH_TEXTURE), "texture");

    /* Up to and including the first value outside each enum. */
    for (gesso_error_code a = GESSO_OK; a <= GESSO_ERROR_COUNT; a++) {
        for (gesso_error_code b = GESSO_OK; b < a; b++) {
            EXPECT(strcmp(gesso_error_name(a), gesso_error_name(b)) != 0);
        }
    }
    for (gesso_batch_end a = GESSO_BATCH_UNMERGED; a <= GESSO_BATCH_END_COUNT; a++) {
        for (gesso_batch_end b = GESSO_BATCH_UNMERGED; b < a; b++) {
            EXPECT(strcmp(gesso_batch_end_name(a), gesso_batch_end_name(b)) != 0);
        }
    }
}

static gesso_buffer labelled_buffer(const char *label) {
    return gesso_buffer_create(&(gesso_buffer_desc){.size = 100, .label = label});
}

CASE(errors, labels_are_copied_and_stay_text) {
    char label[] = "caf\xC3\xA9-%s%n";
    gesso_buffer buffer = labelled_buffer(label);
    memset(label, 'x', sizeof label - 1);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "gesso_buffer_write caf\xC3\xA9-%s%n 85 100",
                   gesso_buffer_write(buffer, 85, GESSO_BYTES(no_shift)));
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "85 100",
                   gesso_buffer_write(labelled_buffer(NULL), 85, GESSO_BYTES(no_shift)));

    EXPECT_REFUSED(GESSO_ERROR_RANGE, "two lines",
                   gesso_buffer_write(labelled_buffer("two\nlines"), 85, GESSO_BYTES(no_shift)));
    EXPECT(!strchr(gesso_last_error().message, '\n'));
}

CASE(errors, a_long_label_is_cut_between_characters) {
    enum { CHARACTERS = 3000 };
    char *label = scratch(2 * CHARACTERS + 2);
    label[0] = '.';
    for (size_t i = 0; i < CHARACTERS; i++) {
        label[2 * i + 1] = '\xC3';
        label[2 * i + 2] = '\xA9';
    }
    for (int skipped = 0; skipped < 2; skipped++) {
        gesso_buffer buffer = labelled_buffer(label + skipped);
        EXPECT_REFUSED(GESSO_ERROR_RANGE, "\xC3\xA9 85 100",
                       gesso_buffer_write(buffer, 85, GESSO_BYTES(no_shift)));
        for (const char *at = gesso_last_error().message; *at; at++) {
            REQUIRE((at[0] == '\xC3') == (at[1] == '\xA9'));
        }
    }
}

CASE(errors, null_pointers_are_refused) {
    const gesso_error_code argument = GESSO_ERROR_ARGUMENT;
    const gesso_bytes nowhere = {NULL, sizeof(solid)};
    gesso_mesh mesh = quad_mesh(WHOLE, RED);
    EXPECT_REFUSED(argument, "", gesso_mesh_create(NULL).id);
    EXPECT_REFUSED(argument, "", gesso_pipeline_create(NULL).id);
    EXPECT_REFUSED(argument, "", gesso_pass_begin(NULL).id);
    EXPECT_REFUSED(argument, "", gesso_shader_create(nowhere).id);
    EXPECT_REFUSED(argument, "", gesso_transient(nowhere).buffer.id);
    EXPECT_REFUSED(argument, "", colored_mesh(nowhere, GESSO_NO_BYTES, GESSO_INDEX_UINT16).id);
    EXPECT_REFUSED(argument, "", gesso_mesh_write_vertices(mesh, 0, 0, nowhere));
    EXPECT_REFUSED(argument, "", gesso_mesh_write_indices(mesh, 0, (gesso_bytes){NULL, 2}));

    canvas open = open_canvas(plain_pipeline());
    solid shape = solid_at(AREA(0, 0, 0, 0), RED, 0);
    gesso_draw(open.pass, mesh, GESSO_BYTES(shape));
    EXPECT_ERROR(argument, "", gesso_draw(open.pass, mesh, nowhere));
    EXPECT_ERROR(argument, "", gesso_draw_with(open.pass, NULL));
    EXPECT_ERROR(argument, "", gesso_draw_indirect(open.pass, NULL));
    EXPECT_ERROR(argument, "", gesso_uniforms_set(open.pass, 0, nowhere));
    EXPECT_REFUSED(argument, "", gesso_storage_append(open.pass, 0, nowhere, 16, NULL));
    EXPECT_FILLED(close_canvas(open), NOTHING);
}

typedef enum kind { BUFFER, MESH, TEXTURE, SAMPLER, SHADER, PIPELINE, PASS, KINDS } kind;

static void make_one_of_each(uint64_t ids[KINDS]) {
    ids[BUFFER] = buffer_of(GESSO_BYTES(no_shift), GESSO_BUFFER_STORAGE).id;
    ids[MESH] = quad_mesh(WHOLE, RED).id;
    ids[TEXTURE] = usual_target().id;
    ids[SAMPLER] = gesso_sampler_create(&(gesso_sampler_desc){0}).id;
    ids[SHADER] = gesso_shader_create(draw_colored_shader).id;
    ids[PIPELINE] = plain_pipeline().id;
    ids[PASS] = begin_clearing(usual_target()).id;
}

/* Tries each id where a handle of its kind belongs, in a pass that then draws as if none had. */
static void expect_all_refused(const uint64_t ids[KINDS]) {
    const gesso_error_code bad = GESSO_ERROR_HANDLE;
    gesso_mesh good = quad_mesh(LEFT_HALF, GREEN);
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    draw_in_place(open.pass, good);

    gesso_buffer buffer = {ids[BUFFER]};
    gesso_mesh mesh = {ids[MESH]};
    gesso_pipeline pipeline = {ids[PIPELINE]};
    gesso_pass pass = {ids[PASS]};
    EXPECT_REFUSED(bad, "buffer", gesso_buffer_write(buffer, 0, GESSO_BYTES(no_shift)));
    EXPECT_ERROR(bad, "buffer",
                 gesso_storage_activate(open.pass, 0, (gesso_buffer_range){.buffer = buffer}));
    EXPECT_ERROR(bad, "mesh", draw_in_place(open.pass, mesh));
    EXPECT_REFUSED(bad, "mesh", gesso_mesh_write_indices(mesh, 0, GESSO_BYTES(quad_indices)));
    EXPECT_ERROR(bad, "texture", bind_image(open.pass, (gesso_texture){ids[TEXTURE]}));
    EXPECT_REFUSED(bad, "shader",
                   gesso_pipeline_create(&(gesso_pipeline_desc){.shader = {ids[SHADER]}}).id);
    EXPECT_ERROR(bad, "pipeline", gesso_pipeline_activate(open.pass, pipeline));
    EXPECT_REFUSED(bad, "pipeline", gesso_pipeline_warm(pipeline, &(gesso_warm_desc){0}));
    EXPECT_ERROR(bad, "pass", draw_in_place(pass, good));
    EXPECT_ERROR(bad, "pass", bind_tint(pass, RED));
    EXPECT_ERROR(bad, "pass", gesso_stencil_reference_set(pass, 1));
    EXPECT_REFUSED(bad, "pass", gesso_pass_fork(pass).id);
    EXPECT_REFUSED(bad, "pass", gesso_pass_end(pass));
    if (ids[SAMPLER] != 0) {
        gesso_sampler sampler = {ids[SAMPLER]};
        EXPECT_ERROR(bad, "sampler", gesso_texture_activate(open.pass, 0, open.target, sampler));
    }

    draw_in_place(open.pass, good);
    EXPECT_HALVES(close_canvas(open), GREEN, NOTHING);
}

static void destroy_each(const uint64_t ids[KINDS]) {
    gesso_buffer_destroy((gesso_buffer){ids[BUFFER]});
    gesso_mesh_destroy((gesso_mesh){ids[MESH]});
    gesso_texture_destroy((gesso_texture){ids[TEXTURE]});
    gesso_sampler_destroy((gesso_sampler){ids[SAMPLER]});
    gesso_shader_destroy((gesso_shader){ids[SHADER]});
    gesso_pipeline_destroy((gesso_pipeline){ids[PIPELINE]});
}

static void expect_none_destroyed(const uint64_t ids[KINDS]) {
    const gesso_error_code bad = GESSO_ERROR_HANDLE;
    EXPECT_ERROR(bad, "", gesso_buffer_destroy((gesso_buffer){ids[BUFFER]}));
    EXPECT_ERROR(bad, "", gesso_mesh_destroy((gesso_mesh){ids[MESH]}));
    EXPECT_ERROR(bad, "", gesso_texture_destroy((gesso_texture){ids[TEXTURE]}));
    EXPECT_ERROR(bad, "", gesso_sampler_destroy((gesso_sampler){ids[SAMPLER]}));
    EXPECT_ERROR(bad, "", gesso_shader_destroy((gesso_shader){ids[SHADER]}));
    EXPECT_ERROR(bad, "", gesso_pipeline_destroy((gesso_pipeline){ids[PIPELINE]}));
}

CASE(handles, zero_is_refused_but_can_be_destroyed) {
    const uint64_t zeros[KINDS] = {0};
    expect_all_refused(zeros);
    destroy_each(zeros);
}

CASE(handles, stale_ones_are_refused) {
    uint64_t stale[KINDS];
    make_one_of_each(stale);
    EXPECT(gesso_pass_end((gesso_pass){stale[PASS]}));
    destroy_each(stale);
    expect_all_refused(stale);
    EXPECT(gesso_finish());

    note("with their slots in use again");
    uint64_t fresh[KINDS];
    make_one_of_each(fresh);
    EXPECT(gesso_pass_end((gesso_pass){fresh[PASS]}));
    expect_all_refused(stale);
    expect_none_destroyed(stale);
    destroy_each(fresh);
}

CASE(handles, forged_ones_are_refused) {
    static const uint64_t flips[] = {UINT64_MAX, 1U << 19, 1ULL << 31, 1ULL << 47, 1ULL << 63};
    uint64_t real[KINDS];
    make_one_of_each(real);
    EXPECT(gesso_pass_end((gesso_pass){real[PASS]}));
    for (size_t i = 0; i < COUNT_OF(flips); i++) {
        note("flip %u", (unsigned)i);
        uint64_t forged[KINDS];
        for (kind k = BUFFER; k < KINDS; k++) {
            forged[k] = real[k] ^ flips[i];
        }
        expect_all_refused(forged);
        expect_none_destroyed(forged);
    }
    destroy_each(real);
}

CASE(handles, those_of_another_kind_are_refused) {
    uint64_t real[KINDS];
    make_one_of_each(real);
    EXPECT(gesso_pass_end((gesso_pass){real[PASS]}));
    for (unsigned turn = 1; turn < KINDS; turn++) {
        note("each kind given the one %u after it", turn);
        uint64_t swapped[KINDS];
        for (kind k = BUFFER; k < KINDS; k++) {
            swapped[k] = real[(k + turn) % KINDS];
        }
        expect_all_refused(swapped);
        expect_none_destroyed(swapped);
    }
    destroy_each(real);
}
