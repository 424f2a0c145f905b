/* Vertex formats, and where attributes lie in their streams. */
#include "support.h"

#include "draw_crowded.glsl.h"
#include "draw_floats.glsl.h"
#include "draw_sints.glsl.h"
#include "draw_uints.glsl.h"

#include <string.h>

/* One attribute's bytes, and the four values that a shader must see for them. */
typedef struct attribute_sample {
    gesso_vertex_format format;
    uint32_t size;
    const void *bytes;
    gesso_color seen;
} attribute_sample;

static const float floats[] = {1.5F, -2.25F, 1e10F, 0.125F};
static const uint32_t uints[] = {7, 0x80000000, 0xFF000000, 70000};
static const int32_t sints[] = {-7, INT32_MIN, 0x7F000000, 70000};
static const uint16_t halves[] = {0x3E00, 0xC080, 0x7BFF, 0x3000};
static const uint8_t bytes[] = {51, 255, 0, 128};
static const int8_t signed_bytes[] = {-127, 127, -128, 64};
static const uint16_t shorts[] = {13107, 65535, 0, 32768};
static const int16_t signed_shorts[] = {-16384, 32767, -32768, 1000};
static const uint32_t tens = 1023U | 341U << 10 | 1U << 20 | 2U << 30;

static const attribute_sample float_samples[] = {
    {GESSO_VERTEX_FLOAT, 4, floats, {1.5F, 0, 0, 1}},
    {GESSO_VERTEX_FLOAT2, 8, floats, {1.5F, -2.25F, 0, 1}},
    {GESSO_VERTEX_FLOAT3, 12, floats, {1.5F, -2.25F, 1e10F, 1}},
    {GESSO_VERTEX_FLOAT4, 16, floats, {1.5F, -2.25F, 1e10F, 0.125F}},
    {GESSO_VERTEX_HALF2, 4, halves, {1.5F, -2.25F, 0, 1}},
    {GESSO_VERTEX_HALF4, 8, halves, {1.5F, -2.25F, 65504, 0.125F}},
    {GESSO_VERTEX_UNORM8X4, 4, bytes, {0.2F, 1, 0, 128.0F / 255}},
    {GESSO_VERTEX_SNORM8X4, 4, signed_bytes, {-1, 1, -1, 64.0F / 127}},
    {GESSO_VERTEX_UNORM16X2, 4, shorts, {0.2F, 1, 0, 1}},
    {GESSO_VERTEX_UNORM16X4, 8, shorts, {0.2F, 1, 0, 32768.0F / 65535}},
    {GESSO_VERTEX_SNORM16X2, 4, signed_shorts, {-16384.0F / 32767, 1, 0, 1}},
    {GESSO_VERTEX_SNORM16X4, 8, signed_shorts, {-16384.0F / 32767, 1, -1, 1000.0F / 32767}},
    {GESSO_VERTEX_UNORM10X3_2, 4, &tens, {1, 1.0F / 3, 1.0F / 1023, 2.0F / 3}},
};

static const attribute_sample unsigned_samples[] = {
    {GESSO_VERTEX_UINT, 4, uints, {7, 0, 0, 1}},
    {GESSO_VERTEX_UINT2, 8, uints, {7, 0x1p31F, 0, 1}},
    {GESSO_VERTEX_UINT3, 12, uints, {7, 0x1p31F, 0xFFp24F, 1}},
    {GESSO_VERTEX_UINT4, 16, uints, {7, 0x1p31F, 0xFFp24F, 70000}},
    {GESSO_VERTEX_UINT8X4, 4, bytes, {51, 255, 0, 128}},
    {GESSO_VERTEX_UINT16X2, 4, shorts, {13107, 65535, 0, 1}},
    {GESSO_VERTEX_UINT16X4, 8, shorts, {13107, 65535, 0, 32768}},
};

static const attribute_sample signed_samples[] = {
    {GESSO_VERTEX_SINT, 4, sints, {-7, 0, 0, 1}},
    {GESSO_VERTEX_SINT2, 8, sints, {-7, -0x1p31F, 0, 1}},
    {GESSO_VERTEX_SINT3, 12, sints, {-7, -0x1p31F, 0x7Fp24F, 1}},
    {GESSO_VERTEX_SINT4, 16, sints, {-7, -0x1p31F, 0x7Fp24F, 70000}},
    {GESSO_VERTEX_SINT8X4, 4, signed_bytes, {-127, 127, -128, 64}},
    {GESSO_VERTEX_SINT16X2, 4, signed_shorts, {-16384, 32767, 0, 1}},
    {GESSO_VERTEX_SINT16X4, 8, signed_shorts, {-16384, 32767, -32768, 1000}},
};

_Static_assert(COUNT_OF(float_samples) + COUNT_OF(unsigned_samples) + COUNT_OF(signed_samples) ==
                   GESSO_VERTEX_FORMAT_COUNT - 1,
               "every vertex format needs a sample");

static gesso_pipeline point_pipeline(gesso_bytes shader) {
    return gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = gesso_shader_create(shader), .topology = GESSO_POINTS});
}

/* Two points, each packed after the sample, so that default offsets and strides must be right. */
static gesso_mesh sample_mesh(const attribute_sample *sample, uint32_t column) {
    size_t stride = sample->size + 2 * sizeof(float);
    uint8_t *vertices = scratch(2 * stride);
    for (size_t row = 0; row < 2; row++) {
        const float pixel[] = {(float)column, (float)row};
        memcpy(vertices + row * stride, sample->bytes, sample->size);
        memcpy(vertices + row * stride + sample->size, pixel, sizeof pixel);
    }
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout.attributes = {{.format = sample->format}, {.format = GESSO_VERTEX_FLOAT2}},
        .vertices = {vertices, 2 * stride},
        .label = "sampled"});
}

static void expect_samples(gesso_bytes shader, const attribute_sample *samples, uint32_t count) {
    gesso_texture target = value_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, point_pipeline(shader));
    for (uint32_t i = 0; i < count; i++) {
        gesso_draw(pass, sample_mesh(&samples[i], i), GESSO_NO_BYTES);
    }
    EXPECT(gesso_pass_end(pass));
    for (uint32_t i = 0; i < count; i++) {
        note("vertex format %d", (int)samples[i].format);
        expect_value(HERE, value_at(target, i, 1), samples[i].seen, 1e-6);
    }
}

CASE(layouts, every_format) {
    expect_samples(draw_floats_shader, float_samples, COUNT_OF(float_samples));
    expect_samples(draw_uints_shader, unsigned_samples, COUNT_OF(unsigned_samples));
    expect_samples(draw_sints_shader, signed_samples, COUNT_OF(signed_samples));
}

CASE(layouts, must_give_the_shader_its_inputs) {
    const gesso_error_code mismatch = GESSO_ERROR_MISMATCH;
    gesso_texture target = value_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, point_pipeline(draw_floats_shader));
    EXPECT_ERROR(mismatch, "square pixel 1", gesso_draw(pass, square_mesh(), GESSO_NO_BYTES));
    EXPECT_ERROR(mismatch, "value", draw_cover(pass, GESSO_NO_BYTES));
    EXPECT_ERROR(mismatch, "sampled value",
                 gesso_draw(pass, sample_mesh(&unsigned_samples[0], 0), GESSO_NO_BYTES));
    gesso_pipeline_activate(pass, point_pipeline(draw_uints_shader));
    EXPECT_ERROR(mismatch, "sampled value",
                 gesso_draw(pass, sample_mesh(&signed_samples[0], 0), GESSO_NO_BYTES));
    EXPECT_ERROR(mismatch, "sampled value",
                 gesso_draw(pass, sample_mesh(&float_samples[0], 0), GESSO_NO_BYTES));
    EXPECT(gesso_pass_end(pass));
    EXPECT_VALUE(value_at(target, 0, 0), 0, 0, 0, 0, 0);
}

/* Copies `size` bytes from `offset` in each corner of a quad to `place` in each of four vertices.
 */
static void spread(const quad *shape, size_t offset, size_t size, uint8_t *place, size_t stride) {
    for (size_t i = 0; i < 4; i++) {
        memcpy(place + i * stride, (const uint8_t *)&shape->corners[i] + offset, size);
    }
}

CASE(layouts, offsets_in_any_order_up_to_the_widest_stride) {
    const size_t stride = GESSO_MAX_VERTEX_STRIDE;
    quad shape = quad_over(LEFT_HALF, CYAN);
    uint8_t *vertices = scratch(4 * stride);
    spread(&shape, offsetof(vertex, x), 8, vertices + stride - 8, stride);
    spread(&shape, offsetof(vertex, color), 4, vertices, stride);
    gesso_mesh mesh = gesso_mesh_create(&(gesso_mesh_desc){
        .layout.attributes = {[0] = {GESSO_VERTEX_FLOAT2, GESSO_MAX_VERTEX_STRIDE - 8, 0},
                              [1] = {GESSO_VERTEX_SINT4, 100, 0},
                              [3] = {GESSO_VERTEX_UNORM8X4, 0, 0}},
        .vertices = {vertices, 4 * stride}});
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLE_STRIP));
    draw_in_place(open.pass, mesh);
    EXPECT_HALVES(close_canvas(open), CYAN, NOTHING);
}

static const gesso_vertex_layout four_streams = {.attributes = {[0] = {GESSO_VERTEX_FLOAT2, 0, 3},
                                                                [2] = {GESSO_VERTEX_FLOAT4, 0, 0},
                                                                [3] = {GESSO_VERTEX_UNORM8X4, 4, 1},
                                                                [7] = {GESSO_VERTEX_UINT, 0, 2}},
                                                 .streams[1].stride = 20};

static gesso_mesh four_stream_mesh(gesso_rect area, rgba color) {
    quad shape = quad_over(area, color);
    const float unread[4][4] = {{0}};
    const uint32_t also_unread[4] = {0};
    uint8_t colors[4 * 20] = {0};
    uint8_t positions[4 * 8];
    spread(&shape, offsetof(vertex, color), 4, colors + 4, 20);
    spread(&shape, offsetof(vertex, x), 8, positions, 8);
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout = four_streams,
        .vertices = GESSO_BYTES(unread),
        .more_vertices = {GESSO_BYTES(colors), GESSO_BYTES(also_unread), GESSO_BYTES(positions)},
        .indices = GESSO_BYTES(quad_indices)});
}

CASE_ON_BOTH_PATHS(layouts, several_streams) {
    gesso_mesh left = four_stream_mesh(LEFT_HALF, RED);
    gesso_mesh right = four_stream_mesh(RIGHT_HALF, RED);
    quad green = quad_over(RIGHT_HALF, GREEN);
    uint8_t colors[4 * 20] = {0};
    spread(&green, offsetof(vertex, color), 4, colors + 4, 20);
    EXPECT(gesso_mesh_write_vertices(right, 1, 0, GESSO_BYTES(colors)));

    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    draw_in_place(open.pass, left);
    draw_in_place(open.pass, right);
    EXPECT_HALVES(close_canvas(open), RED, GREEN);
    EXPECT_ONE_BATCH(merging && gesso_get_caps()->multi_draw, 2);
}

CASE(layouts, one_mesh_feeds_shaders_that_read_different_subsets) {
    gesso_mesh unit = four_stream_mesh(AREA(0, 0, 1, 1), BLUE);
    canvas open = open_canvas(plain_pipeline());
    solid shape = solid_at(WHOLE, YELLOW, 0);
    gesso_draw(open.pass, unit, GESSO_BYTES(shape));
    gesso_pipeline_activate(open.pass, colored_pipeline(GESSO_TRIANGLES));
    draw_in_place(open.pass, unit);
    EXPECT_ONLY(close_canvas(open), CELL(0), BLUE, YELLOW);
}

CASE(layouts, the_generated_one_fits_the_generated_vertex) {
    const draw_floats_vertex points[] = {{.value = {1, 2, 3, 4}, .pixel = {0, 0}},
                                         {.value = {5, 6, 7, 8}, .pixel = {9, 3}}};
    gesso_mesh mesh = gesso_mesh_create(
        &(gesso_mesh_desc){.layout = draw_floats_layout, .vertices = GESSO_BYTES(points)});
    gesso_texture target = value_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, point_pipeline(draw_floats_shader));
    gesso_draw(pass, mesh, GESSO_NO_BYTES);
    EXPECT(gesso_pass_end(pass));
    EXPECT_VALUE(value_at(target, 9, 3), 0, 5, 6, 7, 8);
}

CASE(layouts, all_sixteen_attributes_beside_per_draw_data) {
    float values[GESSO_MAX_VERTEX_ATTRIBUTES];
    gesso_mesh_desc desc = {.vertices = GESSO_BYTES(values)};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = (float)i;
        desc.layout.attributes[i].format = GESSO_VERTEX_FLOAT;
    }
    gesso_mesh mesh = gesso_mesh_create(&desc);
    gesso_texture target = value_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, point_pipeline(draw_crowded_shader));
    for (int column = 0; column < 4; column++) {
        const draw_crowded_draw data = {.pixel = {(float)column, 2}};
        gesso_draw(pass, mesh, GESSO_BYTES(data));
    }
    EXPECT(gesso_pass_end(pass));
    for (uint32_t column = 0; column < 4; column++) {
        EXPECT_VALUE(value_at(target, column, 2), 0, 0xC840, 0xD951, 0xEA62, 0xFB73);
    }
}

static uint64_t try_layout(gesso_vertex_attribute attribute, uint32_t stride) {
    gesso_mesh_desc desc = {.layout.attributes[15] = attribute, .label = "trial"};
    desc.layout.streams[0].stride = stride;
    return gesso_mesh_create(&desc).id;
}

CASE(layouts, bad_ones_are_refused) {
    typedef gesso_vertex_attribute attribute;
    const gesso_error_code argument = GESSO_ERROR_ARGUMENT;
    const gesso_vertex_format pair = GESSO_VERTEX_FLOAT2;
    EXPECT(try_layout((attribute){GESSO_VERTEX_FORMAT_COUNT - 1, 0, 0}, 0));
    EXPECT_REFUSED(argument, "trial", try_layout((attribute){GESSO_VERTEX_FORMAT_COUNT, 0, 0}, 0));
    EXPECT(try_layout((attribute){pair, 4, 0}, 12));
    EXPECT_REFUSED(argument, "trial 6", try_layout((attribute){pair, 6, 0}, 16));
    EXPECT_REFUSED(argument, "trial 14", try_layout((attribute){pair, 4, 0}, 14));
    EXPECT_REFUSED(argument, "trial 8", try_layout((attribute){pair, 4, 0}, 8));

    const gesso_error_code limit = GESSO_ERROR_LIMIT;
    EXPECT(try_layout((attribute){pair, 0, GESSO_MAX_VERTEX_STREAMS - 1}, 0));
    EXPECT_REFUSED(limit, "trial 4", try_layout((attribute){pair, 0, GESSO_MAX_VERTEX_STREAMS}, 0));
    EXPECT(try_layout((attribute){pair, 2040, 0}, GESSO_MAX_VERTEX_STRIDE));
    EXPECT_REFUSED(limit, "trial 2052 2048", try_layout((attribute){pair, 0, 0}, 2052));
    EXPECT_REFUSED(limit, "trial 2048", try_layout((attribute){pair, 2044, 0}, 0));
    EXPECT_REFUSED(limit, "trial 2048", try_layout((attribute){pair, UINT32_MAX - 3, 0}, 0));
}
