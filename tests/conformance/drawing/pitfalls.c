/* Faults that are common in graphics layers. Those of layout and indices are with their topics. */
#include "support.h"

#include "draw_bound.glsl.h"
#include "draw_builtins.glsl.h"

static const rgba corner_colors[] = {RED, GREEN, BLUE, YELLOW};

static gesso_rect corner(size_t n) {
    return AREA(n % 2 * 8, n / 2 * 8, 8, 8);
}

static picture corners_picture(void) {
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (size_t n = 0; n < 4; n++) {
        paint(expected, corner(n), corner_colors[n]);
    }
    return expected;
}

static gesso_texture uploaded_corners(void) {
    uint8_t texels[SIDE * SIDE][4];
    picture corners = corners_picture();
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        store_color(texels[i], corners.pixels[i]);
    }
    return gesso_texture_create(
        &(gesso_texture_desc){.width = SIDE, .height = SIDE, .data = GESSO_BYTES(texels)});
}

static gesso_texture drawn_corners(void) {
    canvas open = open_canvas(solid_pipeline((gesso_pipeline_desc){.cull = GESSO_CULL_BACK}));
    for (size_t n = 0; n < 4; n++) {
        draw_area(open.pass, corner(n), corner_colors[n]);
    }
    draw_solid(open.pass, mirrored(solid_at(WHOLE, WHITE, 0)));
    EXPECT(gesso_pass_end(open.pass));
    return open.target;
}

static gesso_texture corners_by_frag_coord(void) {
    canvas open = open_canvas(make_pipeline(draw_builtins_shader_corners));
    solid shape = solid_at(WHOLE, NOTHING, 0);
    gesso_draw(open.pass, square_mesh(), GESSO_BYTES(shape));
    EXPECT(gesso_pass_end(open.pass));
    return open.target;
}

CASE(pitfalls, target_upside_down) {
    const gesso_texture sources[] = {uploaded_corners(), drawn_corners(), corners_by_frag_coord()};
    gesso_pipeline copying = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(draw_bound_shader), .cull = GESSO_CULL_BACK});
    gesso_mesh square = square_mesh();
    for (unsigned i = 0; i < COUNT_OF(sources); i++) {
        gesso_texture image = sources[i];
        for (int passes = 0; passes <= 2; passes++) {
            note("source %u, after %d passes", i, passes);
            EXPECT_PICTURE(read_picture(image), corners_picture());
            canvas open = open_canvas(copying);
            bind_image(open.pass, image);
            bind_tint(open.pass, WHITE);
            draw_bound(open.pass, square, WHOLE, 0);
            draw_bound(open.pass, square, AREA(SIDE, 0, -SIDE, SIDE), 0);
            EXPECT(gesso_pass_end(open.pass));
            image = open.target;
        }
    }
}

CASE(pitfalls, depth_range) {
    gesso_pipeline pipeline =
        solid_pipeline((gesso_pipeline_desc){.depth = {.test = GESSO_ALWAYS, .write = true}});
    canvas open =
        open_canvas_with_depth(pipeline, GESSO_FORMAT_DEPTH32F, (gesso_depth_attachment){0});
    draw_solid(open.pass, solid_at(COLUMN(0), RED, -0.5F));
    draw_solid(open.pass, solid_at(COLUMN(1), GREEN, 0.25F));
    draw_solid(open.pass, solid_at(COLUMN(2), BLUE, 1.5F));
    EXPECT_ONLY(close_canvas(open), COLUMN(1), GREEN, NOTHING);
    EXPECT_NEAR(depth_at(open.depth, 0, 0), 1, 0);
    EXPECT_NEAR(depth_at(open.depth, 1, 0), 0.25, 0);
    EXPECT_NEAR(depth_at(open.depth, 2, 0), 1, 0);
}

/* With a near plane at 0.1 and none far, depth is 0.1 over the distance. */
CASE(pitfalls, reversed_depth) {
    bool precise = gesso_get_caps()->full_depth_precision;
    const float nearer = 0.1F / 10000;
    const float farther = precise ? 0.1F / 10000.1F : 0.1F / 11000;
    gesso_pipeline pipeline =
        solid_pipeline((gesso_pipeline_desc){.depth = {.test = GESSO_GREATER, .write = true}});
    canvas open = open_canvas_with_depth(pipeline, GESSO_FORMAT_DEPTH32F,
                                         (gesso_depth_attachment){.clear = GESSO_SET(0)});
    draw_solid(open.pass, solid_at(LEFT_HALF, GREEN, nearer));
    draw_solid(open.pass, solid_at(WHOLE, RED, farther));
    draw_solid(open.pass, solid_at(RIGHT_HALF, GREEN, nearer));
    EXPECT_FILLED(close_canvas(open), GREEN);
    EXPECT_NEAR(depth_at(open.depth, 4, 4), nearer, precise ? 1e-11 : 1e-7);
}

/* Every kind of thing that a draw of draw_bound.glsl's stored variant can take its colour from. */
typedef enum color_source { FROM_UNIFORMS, FROM_TEXTURE, FROM_BUFFER, SOURCES } color_source;

typedef struct color_sources {
    gesso_pipeline pipeline;
    gesso_mesh square;
    gesso_texture image;
    gesso_buffer palette;
} color_sources;

static gesso_pass begin_with_sources(const color_sources *all, gesso_texture target) {
    gesso_pass pass = begin_keeping(target);
    gesso_pipeline_activate(pass, all->pipeline);
    bind_image(pass, all->image);
    gesso_storage_activate(pass, DRAW_BOUND_PALETTE, (gesso_buffer_range){.buffer = all->palette});
    bind_tint(pass, WHITE);
    return pass;
}

static void write_source(const color_sources *all, gesso_pass pass, color_source source,
                         rgba color) {
    const vertex texel = vertex_at(0, 0, color);
    const gesso_color entry = color_of(color);
    if (source == FROM_UNIFORMS) {
        bind_tint(pass, color);
    } else if (source == FROM_TEXTURE) {
        EXPECT(
            gesso_texture_write(all->image, &(gesso_write_desc){.data = GESSO_BYTES(texel.color)}));
    } else {
        EXPECT(gesso_buffer_write(all->palette, 0, GESSO_BYTES(entry)));
    }
}

static gesso_texture update_twice(const color_sources *all, color_source source, bool one_pass) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_with_sources(all, target);
    write_source(all, pass, source, RED);
    draw_bound(pass, all->square, LEFT_HALF, 0);
    if (!one_pass) {
        EXPECT(gesso_pass_end(pass));
        pass = begin_with_sources(all, target);
    }
    write_source(all, pass, source, GREEN);
    draw_bound(pass, all->square, RIGHT_HALF, 0);
    EXPECT(gesso_pass_end(pass));
    if (source != FROM_UNIFORMS) {
        write_source(all, pass, source, WHITE);
    }
    EXPECT_EQ(end_frame().pass_splits, one_pass && source != FROM_UNIFORMS);
    return target;
}

CASE_WITH(pitfalls, second_update_in_a_frame, .frames_in_flight = GESSO_MAX_FRAMES_IN_FLIGHT) {
    skip_without(STORAGE_IN_DRAWS);
    const gesso_color white = color_of(WHITE);
    const color_sources all = {make_pipeline(draw_bound_shader_stored), square_mesh(),
                               solid_texture(WHITE),
                               buffer_of(GESSO_BYTES(white), GESSO_BUFFER_STORAGE)};
    gesso_texture targets[4 * SOURCES];
    for (unsigned frame = 0; frame < COUNT_OF(targets); frame++) {
        targets[frame] = update_twice(&all, frame % SOURCES, frame % 2);
    }
    for (unsigned frame = 0; frame < COUNT_OF(targets); frame++) {
        note("source %u, in %u passes", frame % SOURCES, 2 - frame % 2);
        EXPECT_HALVES(read_picture(targets[frame]), RED, GREEN);
    }
}

CASE(pitfalls, second_update_of_vertices) {
    const quad shapes[] = {quad_over(LEFT_HALF, RED), quad_over(RIGHT_HALF, GREEN)};
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLE_STRIP);
    gesso_mesh mesh = colored_mesh(GESSO_BYTES(shapes[0]), GESSO_NO_BYTES, GESSO_INDEX_UINT16);
    gesso_buffer buffer = buffer_of(GESSO_BYTES(shapes[0]), 0);
    const gesso_geometry kinds[] = {{.mesh = mesh},
                                    {.mesh = layout_mesh(), .streams[0].buffer = buffer}};
    gesso_texture targets[6];
    for (size_t frame = 0; frame < COUNT_OF(targets); frame++) {
        canvas open = open_canvas(pipeline);
        for (size_t i = 0; i < COUNT_OF(shapes); i++) {
            EXPECT(gesso_mesh_write_vertices(mesh, 0, 0, GESSO_BYTES(shapes[i])));
            EXPECT(gesso_buffer_write(buffer, 0, GESSO_BYTES(shapes[i])));
            draw_unshifted(open.pass, (gesso_draw_desc){.geometry = kinds[frame % 2]});
        }
        EXPECT(gesso_pass_end(open.pass));
        EXPECT_EQ(end_frame().pass_splits, 1);
        targets[frame] = open.target;
    }
    for (size_t frame = 0; frame < COUNT_OF(targets); frame++) {
        EXPECT_HALVES(read_picture(targets[frame]), RED, GREEN);
    }
}

CASE(pitfalls, reused_handle) {
    gesso_mesh old_mesh = quad_mesh(LEFT_HALF, RED);
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    draw_in_place(open.pass, old_mesh);
    gesso_mesh_destroy(old_mesh);
    gesso_mesh new_mesh = quad_mesh(RIGHT_HALF, GREEN);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "mesh", draw_in_place(open.pass, old_mesh));
    draw_in_place(open.pass, new_mesh);
    EXPECT_HALVES(close_canvas(open), RED, GREEN);

    /* Across passes, where a cache of what is bound could take the new object for the old. */
    gesso_texture target = usual_target();
    for (uint32_t n = 0; n < 2; n++) {
        gesso_pipeline pipeline = make_pipeline(draw_bound_shader);
        gesso_texture image = solid_texture(corner_colors[n]);
        gesso_mesh square = square_mesh();
        gesso_pass pass = begin_keeping(target);
        gesso_pipeline_activate(pass, pipeline);
        bind_image(pass, image);
        bind_tint(pass, WHITE);
        draw_bound(pass, square, n ? RIGHT_HALF : LEFT_HALF, 0);
        gesso_texture_destroy(image);
        EXPECT_ERROR(GESSO_ERROR_HANDLE, "texture", bind_image(pass, image));
        EXPECT(gesso_pass_end(pass));
        gesso_pipeline_destroy(pipeline);
        gesso_mesh_destroy(square);
    }
    EXPECT_HALVES(read_picture(target), RED, GREEN);
}

/* Linear 0.5 by a clear, by a draw, and by blending white at half strength over black. */
static picture halves_three_ways(gesso_format format, bool multisampled) {
    gesso_texture target = make_target(format, SIDE, SIDE);
    gesso_pass_desc desc = {.color[0] = {.texture = target, .clear = {0.5F, 0.5F, 0.5F, 0.5F}}};
    if (multisampled) {
        desc.color[0].texture = multisampled_target(format);
        desc.color[0].resolve.texture = target;
    }
    gesso_pass pass = gesso_pass_begin(&desc);
    gesso_pipeline_activate(pass, plain_pipeline());
    draw_area(pass, AREA(4, 0, 8, SIDE), NOTHING);
    draw_solid(pass, (solid){.area = {4, 0, 4, SIDE}, .color = desc.color[0].clear});
    if (multisampled) {
        /* And a fourth way: half of the samples white, and half black. */
        draw_area(pass, COLUMN(14), NOTHING);
        draw_solid(pass, (solid){.area = {14, 0, 0.5F, SIDE}, .color = {1, 1, 1, 1}});
    }
    gesso_pipeline_activate(
        pass, solid_pipeline((gesso_pipeline_desc){.color[0].blend = GESSO_BLEND_ALPHA}));
    draw_solid(pass, (solid){.area = {8, 0, 4, SIDE}, .color = {1, 1, 1, 0.5F}});
    draw_solid(pass, (solid){.area = {12, 0, 1, SIDE}, .color = {1, 1, 1, 0}});
    return end_and_read(pass, target);
}

CASE(pitfalls, srgb) {
    for (int multisampled = 0; multisampled <= device_has(MULTISAMPLING); multisampled++) {
        note("%d samples", multisampled ? 4 : 1);
        EXPECT_FILLED_NEAR(halves_three_ways(GESSO_FORMAT_RGBA8_SRGB, multisampled),
                           RGBA(188, 188, 188, 128), 1);
        EXPECT_FILLED_NEAR(halves_three_ways(GESSO_FORMAT_RGBA8, multisampled),
                           RGBA(128, 128, 128, 128), 1);
    }
}

/* Makes many meshes at once, with some other objects, and draws a few from all over the pool. */
static uint64_t make_draw_and_destroy(gesso_pipeline pipeline, gesso_mesh *meshes, uint32_t count) {
    const uint32_t step = count / (SIDE * SIDE);
    for (uint32_t i = 0; i < count; i++) {
        meshes[i] = quad_mesh(CELL(i / step), nth_color(i / step));
        if (i % step == 0) {
            gesso_buffer_destroy(buffer_of(GESSO_BYTES(no_shift), 0));
            gesso_texture_destroy(solid_texture(RED));
        }
    }
    canvas open = open_canvas(pipeline);
    for (size_t n = 0; n < (size_t)SIDE * SIDE; n++) {
        draw_in_place(open.pass, meshes[n * step]);
    }
    EXPECT_CELLS(close_canvas(open), 0);
    gesso_texture_destroy(open.target);
    EXPECT(gesso_finish());
    gesso_stats stats = end_frame();
    for (uint32_t i = 0; i < count; i++) {
        gesso_mesh_destroy(meshes[i]);
    }
    EXPECT(gesso_finish());
    return stats.buffer_memory + stats.texture_memory;
}

CASE(pitfalls, fixed_pools_of_objects) {
    enum { AT_ONCE = 70000, THEN = 30000 };
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_mesh *meshes = scratch(AT_ONCE * sizeof *meshes);
    uint64_t memory = make_draw_and_destroy(pipeline, meshes, AT_ONCE);
    EXPECT(memory >= AT_ONCE * sizeof(quad));
    EXPECT(make_draw_and_destroy(pipeline, meshes, THEN) <= memory);
}

CASE(pitfalls, scissor) {
    gesso_pipeline pipeline = plain_pipeline();
    canvas open =
        open_canvas_with_depth(pipeline, GESSO_FORMAT_DEPTH32F, (gesso_depth_attachment){0});
    gesso_viewport_set(open.pass, (gesso_viewport){.x = 2, .y = 3, .width = 12, .height = 9});
    gesso_scissor_set(open.pass, AREA(5, 1, 4, 6));
    draw_area(open.pass, WHOLE, RED);
    gesso_scissor_set(open.pass, AREA(-3, 10, 7, 40));
    draw_area(open.pass, WHOLE, GREEN);
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    paint(expected, AREA(5, 3, 4, 4), RED);
    paint(expected, AREA(2, 10, 2, 2), GREEN);
    EXPECT_PICTURE(close_canvas(open), expected);

    open.pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = open.target, .clear = color_of(BLUE)},
                           .depth = {.texture = open.depth, .clear = GESSO_SET(0.5F)}});
    gesso_pipeline_activate(open.pass, pipeline);
    draw_area(open.pass, ROW(0), YELLOW);
    EXPECT_ONLY(close_canvas(open), ROW(0), YELLOW, BLUE);
    EXPECT_NEAR(depth_at(open.depth, 15, 1), 0.5, 0);
}

CASE(pitfalls, leaked_state) {
    gesso_pipeline all_off = solid_pipeline((gesso_pipeline_desc){
        .color[0].masked_channels = GESSO_CHANNEL_RGBA,
        .depth.test = GESSO_ALWAYS,
        .stencil = {.front = {.test = GESSO_ALWAYS, .on_pass = GESSO_STENCIL_ZERO},
                    .masked_bits = 0xFF}});
    gesso_pipeline probe = solid_pipeline(
        (gesso_pipeline_desc){.depth.test = GESSO_LESS, .stencil.front.test = GESSO_EQUAL});
    canvas open =
        open_canvas_with_depth(all_off, GESSO_FORMAT_DEPTH24_STENCIL8,
                               (gesso_depth_attachment){.clear = GESSO_SET(0), .stencil_clear = 1});
    draw_area(open.pass, WHOLE, RED);
    EXPECT(gesso_pass_end(open.pass));

    open.pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = open.target, .clear = color_of(BLUE)},
                           .depth = {.texture = open.depth, .stencil_clear = 0xC6}});
    gesso_pipeline_activate(open.pass, probe);
    gesso_stencil_reference_set(open.pass, 0xC6);
    draw_solid(open.pass, solid_at(LEFT_HALF, GREEN, 0.9F));
    EXPECT_HALVES(close_canvas(open), GREEN, BLUE);
    EXPECT_NEAR(depth_at(open.depth, 15, 15), 1, 0);
}
