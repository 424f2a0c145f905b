/* Which calls the backend spares the driver, seen by replacing the backend's functions. */
#include "gl_support.h"
#include "picking.h"
#include "quirks.h"

#include "gl_columns.glsl.h"
#include "gl_marked.glsl.h"
#include "gl_reversing.glsl.h"

extern GladGLContext gso_gl;
bool gso_gl_has_extension(const char *name);

static GladGLContext real;

static struct tally {
    int direct_writes, copies, mapped_reads;
    int admissions, evictions; /* of bindless handles */
    int viewports, scissors, clears, reset_questions, commands;
} seen;

static void GLAD_API_PTR write_directly(GLenum target, GLintptr offset, GLsizeiptr size,
                                        const void *data) {
    seen.direct_writes++;
    real.BufferSubData(target, offset, size, data);
}

static void GLAD_API_PTR copy(GLenum source, GLenum target, GLintptr from, GLintptr to,
                              GLsizeiptr size) {
    seen.copies++;
    real.CopyBufferSubData(source, target, from, to, size);
}

static void *GLAD_API_PTR map(GLenum target, GLintptr offset, GLsizeiptr size, GLbitfield access) {
    seen.mapped_reads += (access & GL_MAP_READ_BIT) != 0;
    return real.MapBufferRange(target, offset, size, access);
}

static void GLAD_API_PTR admit(GLuint64 handle) {
    seen.admissions++;
    real.MakeTextureHandleResidentARB(handle);
}

static void GLAD_API_PTR evict(GLuint64 handle) {
    seen.evictions++;
    real.MakeTextureHandleNonResidentARB(handle);
}

static void GLAD_API_PTR set_viewport(GLint x, GLint y, GLsizei width, GLsizei height) {
    seen.viewports++;
    real.Viewport(x, y, width, height);
}

static void GLAD_API_PTR set_scissor(GLint x, GLint y, GLsizei width, GLsizei height) {
    seen.scissors++;
    real.Scissor(x, y, width, height);
}

static void GLAD_API_PTR clear(GLbitfield buffers) {
    seen.clears += buffers == (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    real.Clear(buffers);
}

static GLenum GLAD_API_PTR ask_of_reset(void) {
    seen.reset_questions++;
    return GL_NO_ERROR;
}

/* Once for each device. */
static void start_watching(void) {
    real = gso_gl;
    seen = (struct tally){0};
    gso_gl.BufferSubData = write_directly;
    gso_gl.CopyBufferSubData = copy;
    gso_gl.MapBufferRange = map;
    gso_gl.Viewport = set_viewport;
    gso_gl.Scissor = set_scissor;
    gso_gl.Clear = clear;
    gso_gl.GetGraphicsResetStatus = ask_of_reset;
    gso_gl.MakeTextureHandleResidentARB = admit;
    gso_gl.MakeTextureHandleNonResidentARB = evict;
}

CASE(gl_calls, commands_whose_shader_reads_the_instance_are_one_draw) {
    if (!gso_gl.ARB_shader_draw_parameters) {
        SKIP("the driver tells a shader no first instance");
    }
    const gesso_draw_command commands[] = {{.count = 3, .instances = 1, .first_instance = 9},
                                           {.count = 3, .instances = 2, .first_instance = 2},
                                           {.count = 3, .instances = 0, .first_instance = 7}};
    gesso_buffer buffer = gesso_buffer_create(
        &(gesso_buffer_desc){.data = GESSO_BYTES(commands), .usage = GESSO_BUFFER_INDIRECT});
    gesso_texture target = usual_target();
    start_watching();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(gl_columns_shader));
    gesso_draw_indirect(pass, &(gesso_indirect_desc){.commands.buffer = buffer});
    EXPECT(gesso_pass_end(pass));
    EXPECT_EQ(seen.copies, 0);
    EXPECT_EQ(end_frame().api_draws, 1);

    picture image = read_picture(target);
    for (int x = 0; x < SIDE; x++) {
        EXPECT_PIXEL(image, x, SIDE - 1, x == 2 || x == 3 || x == 9 ? RGBA(x, 0, 0, 255) : NOTHING);
    }
}

CASE(gl_calls, passes_that_are_alike_repeat_no_state) {
    const gesso_pass_desc desc = {.color[0] = {usual_target(), .clear = color_of(BLUE)},
                                  .depth.texture = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE)};
    gesso_pipeline pipeline = solid_pipeline((gesso_pipeline_desc){.depth.test = GESSO_LESS});
    start_watching();
    for (int i = 0; i < 3; i++) {
        gesso_pass pass = gesso_pass_begin(&desc);
        gesso_pipeline_activate(pass, pipeline);
        gesso_scissor_set(pass, i == 1 ? AREA(1, 1, 2, 2) : WHOLE);
        draw_area(pass, LEFT_HALF, RED);
        EXPECT(gesso_pass_end(pass));
        EXPECT_EQ(seen.reset_questions, 1);
    }
    gesso_frame_end();
    EXPECT(seen.viewports == 1 && seen.scissors == 1 && seen.clears == 3);
    EXPECT_EQ(seen.reset_questions, 1);
    EXPECT_ONLY(read_picture(desc.color[0].texture), LEFT_HALF, RED, BLUE);
}

static void draw_square(gesso_texture target, gesso_mesh square, gesso_rect area, rgba color) {
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .load = GESSO_LOAD_KEEP}});
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    const solid shape = solid_at(area, color, 0);
    gesso_draw(pass, square, GESSO_BYTES(shape));
    EXPECT(gesso_pass_end(pass));
}

CASE(gl_calls, a_mesh_reaches_an_arena_that_is_in_use_by_a_copy) {
    gesso_texture target = usual_target();
    start_watching();
    draw_square(target, square_mesh(), LEFT_HALF, RED);
    EXPECT(seen.direct_writes > 0);
    EXPECT_EQ(seen.copies, 0);

    seen = (struct tally){0};
    draw_square(target, square_mesh(), RIGHT_HALF, GREEN);
    EXPECT_EQ(seen.direct_writes, 0);
    EXPECT_EQ(seen.copies, 2); /* its vertices and its indices */
    EXPECT_ONLY(read_picture(target), LEFT_HALF, RED, GREEN);
}

/* Checks which vertex gives the flat value, and returns how often the draws mapped a buffer. */
static int expect_first_vertex(gesso_buffer_range indices, uint8_t vertex) {
    static const float numbers[] = {0, 1, 2};
    const gesso_draw_desc draw = {
        .geometry = {.mesh = gesso_mesh_create(&(gesso_mesh_desc){
                         .layout = gl_columns_layout, .vertices = GESSO_BYTES(numbers)}),
                     .indices = indices,
                     .index_type = GESSO_INDEX_UINT32}};
    gesso_texture target = usual_target();
    seen.mapped_reads = 0;
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(gl_columns_shader_provoked));
    gesso_draw_with(pass, &draw);
    gesso_draw_with(pass, &draw);
    EXPECT(gesso_pass_end(pass));
    int mapped_reads = seen.mapped_reads;
    EXPECT_PIXEL(read_picture(target), 0, SIDE - 1, RGBA(vertex, 0, 0, 255));
    return mapped_reads;
}

static const uint32_t from_one[] = {1, 2, 0};
static const uint32_t from_two[] = {2, 0, 1};

CASE(gl_calls, flat_draws_wait_only_for_indices_that_the_host_has_not_seen) {
    const gesso_buffer_range indices = {
        .buffer = gesso_buffer_create(&(gesso_buffer_desc){
            .data = GESSO_BYTES(from_one), .usage = GESSO_BUFFER_INDEX | GESSO_BUFFER_STORAGE})};
    const int one_wait = is_es();
    start_watching();
    EXPECT_EQ(expect_first_vertex(indices, 1), one_wait);
    EXPECT_EQ(expect_first_vertex(indices, 1), 0);
    gesso_buffer_write(indices.buffer, 0, GESSO_BYTES(from_two));
    EXPECT_EQ(expect_first_vertex(indices, 2), 0);

    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, make_pipeline(gl_reversing_shader));
    gesso_storage_activate(pass, 0, indices);
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    EXPECT(gesso_pass_end(pass));
    EXPECT_EQ(expect_first_vertex(indices, 1), one_wait);

    gesso_buffer other = gesso_buffer_create(&(gesso_buffer_desc){.data = GESSO_BYTES(from_two)});
    gesso_buffer_copy(indices.buffer, 0, (gesso_buffer_range){.buffer = other});
    EXPECT_EQ(expect_first_vertex(indices, 2), one_wait);
}

CASE(gl_calls, flat_draws_do_not_wait_for_later_transient_indices) {
    start_watching();
    expect_first_vertex(gesso_transient(GESSO_BYTES(from_one)), 1);
    EXPECT_EQ(expect_first_vertex(gesso_transient(GESSO_BYTES(from_two)), 2), 0);
}

CASE(gl_calls, flat_draws_see_what_the_program_writes_to_exported_indices) {
    const gesso_buffer_range indices = {
        .buffer = gesso_buffer_create(&(gesso_buffer_desc){.data = GESSO_BYTES(from_one)})};
    load_gl();
    GLuint name = gesso_gl_export_buffer(indices.buffer);
    expect_first_vertex(indices, 1);
    gl.BindBuffer(GL_ARRAY_BUFFER, name);
    gl.BufferSubData(GL_ARRAY_BUFFER, 0, sizeof from_two, from_two);
    gesso_gl_reset_state();
    expect_first_vertex(indices, 2);
}

static void draw_frames(int count, gesso_texture source, rgba color) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 1, 2);
    gesso_mesh square = square_mesh();
    for (int frame = 0; frame < count; frame++) {
        gesso_pass pass = begin_clearing(target);
        gesso_pipeline_activate(pass, kept_pipeline(gl_marked_shader));
        gesso_texture_activate(pass, GL_MARKED_SOURCE, source, GESSO_DEFAULT_SAMPLER);
        for (int row = 0; row < 2; row++) {
            const gl_marked_draw data = {.row = (float)row};
            gesso_draw(pass, square, GESSO_BYTES(data));
        }
        EXPECT(gesso_pass_end(pass));
        gesso_frame_end();
    }
    EXPECT_FILLED(read_picture(target), color);
}

CASE(per_draw_handles, a_handle_is_resident_only_while_frames_use_it) {
    if (!gso_gl.ARB_bindless_texture || gso_gl_quirks.has_few_handles) {
        SKIP("the device has no bindless textures");
    }
    gesso_texture red = solid_texture(RED);
    gesso_texture green = solid_texture(GREEN);
    start_watching();
    draw_frames(20, red, RED);
    EXPECT(seen.admissions == 1 && seen.evictions == 0);
    draw_frames(20, green, GREEN);
    EXPECT(seen.admissions == 2 && seen.evictions == 1);
    draw_frames(1, red, RED);
    EXPECT(seen.admissions == 3 && seen.evictions == 1);
    gesso_texture_destroy(red);
    gesso_texture_destroy(green);
    gesso_finish();
    EXPECT_EQ(seen.evictions, 3);
}

CASE(per_draw_handles, a_table_is_written_once_and_resident_while_frames_use_it) {
    const gesso_texture tables[] = {make_table(RED), make_table(GREEN)};
    gesso_texture target = usual_target();
    start_watching();
    pick_in_turn(target, tables, 40);
    EXPECT(seen.admissions == 2 * PICKED_AMONG && seen.evictions == 0);
    pick_in_turn(target, (gesso_texture[]){tables[0], tables[0]}, 20);
    EXPECT_EQ(seen.evictions, PICKED_AMONG);
    pick_in_turn(target, tables, 1);
    EXPECT_EQ(seen.admissions, 3 * PICKED_AMONG);
    EXPECT_EQ(seen.direct_writes, 2);
    EXPECT_FILLED(read_picture(target), GREEN);
}

CASE(per_draw_handles, a_driver_that_decodes_once_is_given_a_written_member_again) {
    const uint8_t red_block[8] = {0x00, 0xF8};
    const uint8_t green_block[8] = {0xE0, 0x07};
    gesso_texture plain = make_table(BLUE);
    if (!gesso_format_query(GESSO_FORMAT_BC1).sample) {
        SKIP("the device has no BC1");
    }
    gso_gl_quirks.decodes_for_handles_once = true;
    gesso_texture packed = gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_BC1, .width = 4, .height = 4, .data = GESSO_BYTES(red_block)});
    const gesso_texture tables[] = {plain,
                                    gesso_texture_table(&(gesso_table_desc){&packed, 1, NULL})};
    gesso_texture target = usual_target();
    pick_in_turn(target, tables, 1);
    start_watching();
    EXPECT(gesso_texture_write(packed, &(gesso_write_desc){.data = GESSO_BYTES(green_block)}));
    pick_in_turn(target, tables, 1);
    EXPECT(seen.evictions == 1 && seen.admissions == 1);
    EXPECT_FILLED(read_picture(target), GREEN);
}

static void draw_with_each(const gesso_texture *textures, size_t count) {
    const gl_marked_draw data = {0};
    gesso_mesh square = square_mesh();
    gesso_pass pass = begin_clearing(usual_target());
    gesso_pipeline_activate(pass, kept_pipeline(gl_marked_shader));
    for (size_t i = 0; i < count; i++) {
        gesso_texture_activate(pass, GL_MARKED_SOURCE, textures[i], GESSO_DEFAULT_SAMPLER);
        gesso_draw(pass, square, GESSO_BYTES(data));
    }
    EXPECT(gesso_pass_end(pass));
}

CASE(gl_calls, a_driver_that_uploads_all_its_handles_gets_only_so_many) {
    enum { MOST = 2048, BEYOND = 50 };
    if (!gso_gl_quirks.uploads_all_handles || !gso_gl.ARB_bindless_texture) {
        SKIP("the driver does not upload all its handles for each new one");
    }
    gesso_texture *textures = scratch((MOST + BEYOND) * sizeof *textures);
    for (size_t i = 0; i < MOST + BEYOND; i++) {
        textures[i] = solid_texture(RED);
    }
    start_watching();
    draw_with_each(textures, MOST + BEYOND);
    EXPECT_EQ(seen.admissions, MOST);
    EXPECT_EQ(end_frame().draws, MOST + BEYOND);

    for (size_t i = 0; i < BEYOND; i++) {
        gesso_texture_destroy(textures[i]);
    }
    gesso_finish();
    draw_with_each(textures + MOST, BEYOND);
    EXPECT_EQ(end_frame().api_draws, 1);
}

static void GLAD_API_PTR multi_draw(GLenum mode, GLenum type, const void *first, GLsizei count,
                                    GLsizei stride) {
    seen.commands += count;
    real.MultiDrawElementsIndirect(mode, type, first, count, stride);
}

/* OpenGL leaves the result open if a handle varies within one command, so no picture can tell. */
CASE(per_draw_handles, each_change_of_texture_begins_a_command) {
    if (!gso_gl.ARB_bindless_texture || gso_gl_quirks.has_few_handles ||
        gso_gl_has_extension("GL_NV_gpu_shader5")) {
        SKIP("the device has no bindless textures that must be the same for a command");
    }
    const gesso_texture textures[] = {solid_texture(RED), solid_texture(GREEN)};
    const gl_marked_draw data = {0};
    gesso_mesh square = square_mesh();
    gesso_pass pass = begin_clearing(usual_target());
    start_watching();
    gso_gl.MultiDrawElementsIndirect = multi_draw;
    gesso_pipeline_activate(pass, make_pipeline(gl_marked_shader));
    for (int i = 0; i < 12; i++) {
        gesso_texture_activate(pass, GL_MARKED_SOURCE, textures[i / 2 % 2], GESSO_DEFAULT_SAMPLER);
        if (i < 6) {
            gesso_draw(pass, square, GESSO_BYTES(data));
        } else {
            gesso_draw_with(pass,
                            &(gesso_draw_desc){.geometry.mesh = square, .data = GESSO_BYTES(data)});
        }
    }
    EXPECT(gesso_pass_end(pass));
    EXPECT_EQ(seen.commands, 6);
}
