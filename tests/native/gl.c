/* native_gl.h, as a program that calls OpenGL itself would use it. */
#include "gl_support.h"

#include <string.h>

static GLuint make_native_texture(GLenum internal_format, GLsizei levels) {
    GLuint name = 0;
    gl.GenTextures(1, &name);
    gl.BindTexture(GL_TEXTURE_2D, name);
    gl.TexStorage2D(GL_TEXTURE_2D, levels, internal_format, SIDE, SIDE);
    return name;
}

/* The texel at (x, y) of an RGBA8 texture, as OpenGL has it. */
static rgba native_texel(GLuint name, int x, int y) {
    uint8_t texel[4] = {0};
    GLuint framebuffer = 0;
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name, 0);
    note_gpu_values();
    gl.ReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texel);
    gl.DeleteFramebuffers(1, &framebuffer);
    return RGBA(texel[0], texel[1], texel[2], texel[3]);
}

static void draw_corner(gesso_texture target, gesso_pipeline pipeline, rgba color) {
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, pipeline);
    draw_area(pass, AREA(0, 0, 4, 2), color);
    gesso_pass_end(pass);
}

CASE(gl_native, the_adapter_has_the_renderers_name) {
    load_gl();
    EXPECT_TEXT(gesso_get_caps()->adapter.name, (const char *)gl.GetString(GL_RENDERER));
}

CASE_WITHOUT_DEVICE(gl_native, calls_need_a_device) {
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_gl_get_device", gesso_gl_get_device().context);
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_gl_reset_state", gesso_gl_reset_state());
}

CASE(gl_native, an_exported_texture_holds_the_drawing) {
    load_gl();
    gesso_texture target = usual_target();
    draw_corner(target, solid_pipeline((gesso_pipeline_desc){0}), RED);

    gesso_gl_texture native = gesso_gl_export_texture(target);
    EXPECT_EQ(native.target, GL_TEXTURE_2D);
    EXPECT_EQ(native.internal_format, GL_RGBA8);
    EXPECT_EQ(native_texel(native.name, 3, 1), RED);
    EXPECT_EQ(native_texel(native.name, 3, 2), NOTHING);
    gesso_gl_reset_state();

    gesso_texture_destroy(target);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "gesso_gl_export_texture",
                   gesso_gl_export_texture(target).name);
}

CASE(gl_native, an_exported_buffer_is_shared_both_ways) {
    load_gl();
    const uint32_t values[] = {1, 2, 3, 4};
    const uint32_t changed[] = {1, 2, 9, 4};
    uint32_t found[4] = {0};
    gesso_buffer buffer = gesso_buffer_create(&(gesso_buffer_desc){.data = GESSO_BYTES(values)});

    gl.BindBuffer(GL_ARRAY_BUFFER, gesso_gl_export_buffer(buffer));
    /* Its storage may not allow a mapping, so it is read through a copy. */
    GLuint copy = 0;
    gl.GenBuffers(1, &copy);
    gl.BindBuffer(GL_COPY_WRITE_BUFFER, copy);
    gl.BufferData(GL_COPY_WRITE_BUFFER, sizeof values, NULL, GL_STREAM_READ);
    gl.CopyBufferSubData(GL_ARRAY_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, sizeof values);
    note_gpu_values();
    EXPECT_BYTES(gl.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, sizeof values, GL_MAP_READ_BIT), values,
                 sizeof values);
    gl.DeleteBuffers(1, &copy);
    gl.BufferSubData(GL_ARRAY_BUFFER, 2 * sizeof *changed, sizeof *changed, &changed[2]);
    gesso_gl_reset_state();

    gesso_buffer_read(buffer, 0, GESSO_OUTPUT(found));
    EXPECT_BYTES(found, changed, sizeof found);
}

CASE(gl_native, an_imported_texture_stays_the_programs) {
    load_gl();
    picture texels = blank_picture(SIDE, SIDE, BLUE);
    paint(texels, AREA(1, 2, 3, 4), YELLOW);
    GLuint name = make_native_texture(GL_RGBA8, 1);
    uint8_t bytes[SIDE * SIDE * 4];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(texels.pixels[i / 4] >> (24 - 8 * (i % 4)));
    }
    gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    gesso_gl_reset_state();

    gesso_texture imported = gesso_gl_import_texture(
        &(gesso_texture_desc){.width = SIDE, .height = SIDE, .usage = GESSO_TEXTURE_TARGET}, name);
    EXPECT_PICTURE(read_picture(imported), texels);
    draw_corner(imported, solid_pipeline((gesso_pipeline_desc){0}), GREEN);
    gesso_texture_destroy(imported);
    gesso_finish();

    REQUIRE(gl.IsTexture(name));
    EXPECT_EQ(native_texel(name, 0, 0), GREEN);
    gl.DeleteTextures(1, &name);
    gesso_gl_reset_state();
}

static uint64_t import(GLuint name, gesso_texture_desc desc) {
    desc.width = desc.width ? desc.width : SIDE;
    desc.height = SIDE;
    return gesso_gl_import_texture(&desc, name).id;
}

CASE(gl_native, an_import_must_be_as_described) {
    load_gl();
    GLuint plain = make_native_texture(GL_RGBA8, 1);
    GLuint mipped = make_native_texture(GL_RGBA8, 3);
    GLuint resizable = 0;
    gl.GenTextures(1, &resizable);
    gl.BindTexture(GL_TEXTURE_2D, resizable);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gesso_gl_reset_state();

    const gesso_texture_desc usual = {0};
    EXPECT(import(plain, usual));
    EXPECT(import(mipped, (gesso_texture_desc){.mips = 3}));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "4321", import(4321, usual));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "glTexStorage", import(resizable, usual));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "level 3 1", import(mipped, usual));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "width 16 17",
                   import(plain, (gesso_texture_desc){.width = 17}));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "RG16F",
                   import(plain, (gesso_texture_desc){.format = GESSO_FORMAT_RG16F}));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "kind",
                   import(plain, (gesso_texture_desc){.kind = GESSO_TEXTURE_CUBE}));
}

static void disturb_state(void) {
    GLuint vertex_array = 0;
    GLuint buffer = 0;
    gl.DisableVertexAttribArray(0);
    gl.GenVertexArrays(1, &vertex_array);
    gl.BindVertexArray(vertex_array);
    gl.GenBuffers(1, &buffer);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    gl.PixelStorei(GL_PACK_ROW_LENGTH, 3);
    gl.PixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    gl.UseProgram(0);
    gl.ActiveTexture(GL_TEXTURE0);
    gl.Enable(GL_RASTERIZER_DISCARD);
    gl.Enable(GL_SCISSOR_TEST);
    gl.Scissor(0, 0, 1, 1);
    gl.Enable(GL_CULL_FACE);
    gl.CullFace(GL_FRONT_AND_BACK);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_ZERO, GL_ONE);
    gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    if (!is_es()) {
        gl.Disable(GL_FRAMEBUFFER_SRGB);
        gl.PolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    }
}

CASE(gl_native, reset_undoes_the_programs_state) {
    load_gl();
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8_SRGB, SIDE, SIDE);
    gesso_pipeline pipeline = solid_pipeline((gesso_pipeline_desc){0});
    draw_corner(target, pipeline, BLUE);
    gesso_finish();

    disturb_state();
    EXPECT(gesso_gl_reset_state());

    draw_corner(target, pipeline, RGBA(128, 0, 0, 255));
    expect_only(HERE, read_picture(target), AREA(0, 0, 4, 2), RGBA(188, 0, 0, 255), NOTHING, 1);
    EXPECT_FILLED(read_picture(solid_texture(CYAN)), CYAN);
}

/* In OpenGL ES 3.1, debug output, labels and groups are an extension. */
static bool talks_to_tools(void) {
    return !is_es() || !device_limits.minimum_caps;
}

CASE(gl_native, debug_output_becomes_an_error) {
    load_gl();
    if (!talks_to_tools()) {
        EXPECT_ERROR(GESSO_ERROR_DRIVER, "0x0500", (gl.Enable(GL_TRIANGLES), gesso_frame_end()));
        return;
    }
    EXPECT_ERROR(GESSO_ERROR_DRIVER, "OpenGL", gl.Enable(GL_TRIANGLES));
}

CASE_WITHOUT_DEVICE(gl_native, errors_are_heard_without_debug) {
    REQUIRE(gesso_init(&(gesso_desc){.ignore_leaks = true}));
    load_gl();
    gl.Enable(GL_TRIANGLES);
    EXPECT_ERROR(GESSO_ERROR_DRIVER, "0x0500 debug", gesso_frame_end());
}

static const char *label_of(GLenum type, GLuint name) {
    enum { ROOM = 512 };
    char *label = scratch(ROOM);
    gl.GetObjectLabel(type, name, ROOM, NULL, label);
    return label;
}

CASE(gl_native, labels_reach_tools) {
    load_gl();
    gesso_texture texture =
        gesso_texture_create(&(gesso_texture_desc){.width = 1, .height = 1, .label = "crate"});
    EXPECT_TEXT(label_of(GL_TEXTURE, gesso_gl_export_texture(texture).name),
                talks_to_tools() ? "crate" : "");

    /* 150 characters of two bytes each, of which OpenGL's 255 bytes hold 127. */
    char label[301] = "";
    for (size_t i = 0; i + 1 < sizeof label; i++) {
        label[i] = "\xC3\xA9"[i % 2];
    }
    gesso_buffer buffer = gesso_buffer_create(&(gesso_buffer_desc){.size = 16, .label = label});
    label[254] = '\0';
    EXPECT_TEXT(label_of(GL_BUFFER, gesso_gl_export_buffer(buffer)), talks_to_tools() ? label : "");
}

CASE(gl_native, groups_reach_tools) {
    load_gl();
    gesso_buffer buffer = gesso_buffer_create(&(gesso_buffer_desc){.size = 16});
    GLint outside = 0;
    GLint inside = 0;
    gesso_group_begin("shadows");
    gesso_gl_export_buffer(buffer);
    gl.GetIntegerv(GL_DEBUG_GROUP_STACK_DEPTH, &inside);
    gesso_group_end();
    gesso_gl_export_buffer(buffer);
    gl.GetIntegerv(GL_DEBUG_GROUP_STACK_DEPTH, &outside);
    EXPECT_EQ(inside, outside + talks_to_tools());
}
