/* Shaders and pipelines as objects: variants, damage, warming and their lifetimes. */
#include "support.h"

#include "common/seam/shader_blob.h"
#include "draw_bound.glsl.h"
#include "draw_colored.glsl.h"
#include "draw_commands.glsl.h"
#include "draw_targets.glsl.h"

#include <math.h>
#include <string.h>

CASE(shaders, variants_differ_by_their_defines) {
    const gesso_bytes shaders[] = {draw_bound_shader, draw_bound_shader_cutout};
    for (size_t cutout = 0; cutout < COUNT_OF(shaders); cutout++) {
        gesso_mesh square = square_mesh();
        canvas open = open_canvas(make_pipeline(shaders[cutout]));
        bind_image(open.pass, solid_texture(WHITE));
        bind_tint(open.pass, RGBA(255, 0, 0, 127));
        draw_bound(open.pass, square, LEFT_HALF, 0);
        bind_tint(open.pass, RGBA(0, 255, 0, 128));
        draw_bound(open.pass, square, RIGHT_HALF, 0);
        EXPECT_HALVES(close_canvas(open), cutout ? NOTHING : RGBA(255, 0, 0, 127),
                      RGBA(0, 255, 0, 128));
    }
}

static void *copy_of_shader(size_t misalignment) {
    uint8_t *bytes = scratch(draw_colored_shader.size + misalignment + 4);
    return memcpy(bytes + misalignment, draw_colored_shader.data, draw_colored_shader.size);
}

CASE(shaders, are_copied_from_any_address_and_outlive_their_handle) {
    void *bytes = copy_of_shader(1);
    gesso_shader shader = gesso_shader_create((gesso_bytes){bytes, draw_colored_shader.size});
    memset(bytes, 0xFF, draw_colored_shader.size);
    gesso_pipeline pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader});
    gesso_shader_destroy(shader);
    EXPECT(gesso_finish());

    canvas open = open_canvas(pipeline);
    draw_in_place(open.pass, quad_mesh(LEFT_HALF, RED));
    EXPECT_HALVES(close_canvas(open), RED, NOTHING);
}

static void expect_damage_to_show(uint8_t *bytes, size_t size) {
    const gesso_error_code damaged = GESSO_ERROR_SHADER;
    const size_t lengths[] = {1, 15, sizeof(gso_blob) - 1, sizeof(gso_blob), size - 1};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        note("cut to %u bytes", (unsigned)lengths[i]);
        EXPECT_REFUSED(damaged, "", gesso_shader_create((gesso_bytes){bytes, lengths[i]}).id);
    }
    for (size_t at = 0; at < size; at += at < 32 ? 1 : 101) {
        note("byte %u changed", (unsigned)at);
        bytes[at] ^= 0x10;
        EXPECT_REFUSED(damaged, "", gesso_shader_create((gesso_bytes){bytes, size}).id);
        bytes[at] ^= 0x10;
    }
    static const char source[] = "#version 450\nvoid main() {}\n";
    EXPECT_REFUSED(damaged, "", gesso_shader_create(GESSO_BYTES(source)).id);
    EXPECT(gesso_shader_create((gesso_bytes){bytes, size}).id);
}

CASE(shaders, damaged_ones_are_refused) {
    expect_damage_to_show(copy_of_shader(0), draw_colored_shader.size);
}

static gso_blob_section *sections_of(gso_blob_header *blob) {
    return (gso_blob_section *)gso_blob_sections(blob);
}

/* gesso-shaderc lists the description first. */
static gso_blob_span *span_in_description(gso_blob_header *blob, size_t offset) {
    REQUIRE(sections_of(blob)->tag == GSO_TAG_DESCRIPTION);
    return (gso_blob_span *)((char *)blob + sections_of(blob)->span.offset + offset);
}

static uint64_t create_resealed(gso_blob_header *blob) {
    blob->checksum = gso_blob_checksum(blob, blob->size);
    return gesso_shader_create((gesso_bytes){blob, blob->size}).id;
}

CASE(shaders, whole_ones_that_cannot_be_used_are_refused) {
    gso_blob_header *blob = copy_of_shader(0);
    EXPECT(create_resealed(blob));
    blob->version++;
    EXPECT_REFUSED(GESSO_ERROR_SHADER, "version", create_resealed(blob));

    blob = copy_of_shader(0);
    for (uint32_t i = 1; i < blob->section_count; i++) {
        sections_of(blob)[i].language += GSO_LANGUAGE_COUNT;
    }
    EXPECT_REFUSED(GESSO_ERROR_SHADER, "draw_colored", create_resealed(blob));

    blob = copy_of_shader(0);
    span_in_description(blob, offsetof(gso_blob, name))->offset = UINT32_MAX - 3;
    EXPECT_REFUSED(GESSO_ERROR_SHADER, "", create_resealed(blob));

    blob = copy_of_shader(0);
    span_in_description(blob, offsetof(gso_blob, inputs[0].name))->size = blob->size;
    EXPECT_REFUSED(GESSO_ERROR_SHADER, "", create_resealed(blob));
}

CASE(pipelines, values_outside_their_enums_are_refused) {
    const gesso_pipeline_desc refused[] = {
        {.topology = GESSO_TOPOLOGY_COUNT},
        {.cull = GESSO_CULL_COUNT},
        {.color[0].blend.color.source = GESSO_FACTOR_COUNT},
        {.color[3].blend.color.target = GESSO_FACTOR_COUNT},
        {.color[7].blend.alpha.source = GESSO_FACTOR_COUNT},
        {.color[0].blend.color.op = GESSO_OP_COUNT},
        {.color[7].blend.alpha.op = GESSO_OP_COUNT},
        {.color[0].masked_channels = GESSO_CHANNEL_RGBA + 1},
        {.depth.test = GESSO_COMPARE_COUNT},
        {.depth.bias_slope = NAN},
        {.stencil.front.test = GESSO_COMPARE_COUNT},
        {.stencil.back.test = GESSO_COMPARE_COUNT},
        {.stencil.front.on_fail = GESSO_STENCIL_OP_COUNT},
        {.stencil.back.on_depth_fail = GESSO_STENCIL_OP_COUNT},
        {.stencil.back.on_pass = GESSO_STENCIL_OP_COUNT},
    };
    for (unsigned i = 0; i < COUNT_OF(refused); i++) {
        note("state %u", i);
        gesso_pipeline_desc desc = refused[i];
        desc.label = "askew";
        EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "askew", solid_pipeline(desc).id);
    }
}

CASE(pipelines, one_serves_targets_of_any_format) {
    static const gesso_format formats[] = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_BGRA8,
                                           GESSO_FORMAT_RGBA8_SRGB, GESSO_FORMAT_RGBA8};
    gesso_pipeline pipeline = plain_pipeline();
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        gesso_texture target = make_target(formats[i], 2 * SIDE, 3);
        gesso_pass pass = begin_clearing(target);
        gesso_pipeline_activate(pass, pipeline);
        draw_area(pass, LEFT_HALF, RED);
        EXPECT_ONLY(end_and_read(pass, target), AREA(0, 0, SIDE, 3), RED, NOTHING);
        EXPECT_EQ(end_frame().pipelines_built > 0, i < 3);
    }
}

CASE_ON_BOTH_PATHS(pipelines, warming_builds_all_that_draws_need) {
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    const gesso_warm_desc warm = {
        .mesh = layout_mesh(), .color[0] = GESSO_FORMAT_RGBA8, .depth = GESSO_FORMAT_DEPTH16};
    EXPECT(gesso_pipeline_warm(pipeline, &warm));
    EXPECT(end_frame().pipelines_built > 0);
    EXPECT(gesso_pipeline_warm(pipeline, &warm));

    gesso_mesh left = quad_mesh(LEFT_HALF, RED);
    gesso_mesh right = quad_mesh(RIGHT_HALF, GREEN);
    canvas open =
        open_canvas_with_depth(pipeline, GESSO_FORMAT_DEPTH16, (gesso_depth_attachment){0});
    for (int i = 0; i < 8; i++) {
        draw_in_place(open.pass, left);
    }
    draw_unshifted(open.pass, (gesso_draw_desc){.geometry.mesh = right, .instances = GESSO_SET(2)});
    EXPECT_HALVES(close_canvas(open), RED, GREEN);
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.pipelines_built, 0);
    EXPECT_EQ(stats.api_draws, merging ? 2 : 9);
}

#define WARM(...) gesso_pipeline_warm(pipeline, &(gesso_warm_desc){__VA_ARGS__})

CASE(pipelines, warming_refuses_what_a_draw_would) {
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_mesh mesh = layout_mesh();
    const gesso_format usual = GESSO_FORMAT_RGBA8;
    const gesso_error_code mismatch = GESSO_ERROR_MISMATCH;
    const gesso_error_code unsupported = GESSO_ERROR_UNSUPPORTED;
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "", gesso_pipeline_warm(pipeline, NULL));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "", WARM(.mesh = mesh, .color[0] = GESSO_FORMAT_COUNT));
    EXPECT_REFUSED(mismatch, "position", WARM(.color[0] = usual));
    EXPECT_REFUSED(mismatch, "square tint", WARM(.mesh = square_mesh(), .color[0] = usual));
    EXPECT_REFUSED(mismatch, "R32_UINT", WARM(.mesh = mesh, .color[0] = GESSO_FORMAT_R32_UINT));
    EXPECT_REFUSED(mismatch, "RGBA8", WARM(.mesh = mesh, .depth = usual));
    EXPECT_REFUSED(unsupported, "BC1", WARM(.mesh = mesh, .color[0] = GESSO_FORMAT_BC1));
    EXPECT_REFUSED(unsupported, "3", WARM(.mesh = mesh, .color[0] = usual, .samples = 3));
    EXPECT_EQ(end_frame().pipelines_built, 0);

    EXPECT(WARM(.mesh = mesh, .color[0] = usual, .samples = device_has(MULTISAMPLING) ? 4 : 1));
    EXPECT(!device_has(COMPUTE) || gesso_pipeline_warm(make_pipeline(draw_commands_shader), NULL));
}

CASE(pipelines, a_blend_by_alpha_needs_the_shader_to_write_it) {
    gesso_pipeline_desc desc = {.shader = gesso_shader_create(draw_targets_shader_narrow),
                                .color[0].blend = GESSO_BLEND_ALPHA};
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "red_green vec4", gesso_pipeline_create(&desc).id);
    desc.color[0].blend = (gesso_blend)GESSO_BLEND_ADDITIVE;
    EXPECT(gesso_pipeline_create(&desc).id != 0);
}
