/* Where OpenGL ES has a way of its own. */
#include "gl_support.h"

CASE_WITH(gles, a_large_texture_is_read_in_bands, .minimum_caps = true) {
    enum { WIDTH = 2047, HEIGHT = 1100, COUNT = WIDTH * HEIGHT };
    uint32_t *texels = scratch(COUNT * sizeof *texels);
    for (uint32_t i = 0; i < COUNT; i++) {
        texels[i] = i * 2654435761U; /* as floats, some are NaNs and denormals */
    }
    static const gesso_format formats[] = {GESSO_FORMAT_RG16_UINT, GESSO_FORMAT_R32F};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        note("%s", gesso_format_describe(formats[i])->name);
        gesso_texture texture = gesso_texture_create(&(gesso_texture_desc){
            .format = formats[i],
            .width = WIDTH,
            .height = HEIGHT,
            .data = {texels, COUNT * sizeof *texels},
        });
        EXPECT_BYTES(read_texels(texture, (gesso_region){0}), texels, COUNT * sizeof *texels);
    }
}

CASE_WITH(gles, a_native_texture_that_cannot_be_read_is_refused, .minimum_caps = true) {
    load_gl();
    GLuint name = 0;
    gl.GenTextures(1, &name);
    gl.BindTexture(GL_TEXTURE_2D, name);
    gl.TexStorage2D(GL_TEXTURE_2D, 1, GL_RGB9_E5, 1, 1);
    gesso_gl_reset_state();
    gesso_texture_desc desc = {.format = GESSO_FORMAT_RGB9E5, .width = 1, .height = 1};
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "RGB9E5", gesso_gl_import_texture(&desc, name).id);
    EXPECT(gl.IsTexture(name));
}
