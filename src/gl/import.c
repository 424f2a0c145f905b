/* Taking over a texture that the program made with OpenGL. */
#include "internal.h"

static uint32_t ask_texture(GLenum target, GLenum question) {
    GLint answer = 0;
    gso_gl.GetTexParameteriv(target, question, &answer);
    return (uint32_t)answer;
}

static uint32_t ask_top_level(GLenum target, GLenum question) {
    GLint answer = 0;
    GLenum image = gso_gl_image_target(target, 0);
    gso_gl.GetTexLevelParameteriv(image ? image : target, 0, question, &answer);
    return (uint32_t)answer;
}

static bool check_shape(const gso_texture *texture) {
    GLenum target = texture->api.target;
    uint32_t layers = texture->depth * texture->layers;
    bool multisampled = texture->samples > 1;
    const struct {
        const char *name;
        uint32_t found, described;
    } facts[] = {
        {"width", ask_top_level(target, GL_TEXTURE_WIDTH), texture->width},
        {"height", ask_top_level(target, GL_TEXTURE_HEIGHT), texture->height},
        {"layer count",
         target == GL_TEXTURE_CUBE_MAP ? layers : ask_top_level(target, GL_TEXTURE_DEPTH), layers},
        {"level count", multisampled ? 1 : ask_texture(target, GL_TEXTURE_IMMUTABLE_LEVELS),
         texture->levels},
        {"sample count", multisampled ? ask_top_level(target, GL_TEXTURE_SAMPLES) : 1,
         texture->samples},
    };
    for (size_t i = 0; i < GSO_COUNT_OF(facts); i++) {
        if (facts[i].found != facts[i].described) {
            return gso_fail(GESSO_ERROR_MISMATCH, "OpenGL texture %u has a %s of %u, not %u",
                            texture->api.name, facts[i].name, facts[i].found, facts[i].described);
        }
    }
    return true;
}

static bool check_storage(const gso_texture *texture) {
    const api_texture *api = &texture->api;
    if (!ask_texture(api->target, GL_TEXTURE_IMMUTABLE_FORMAT)) {
        return gso_fail(GESSO_ERROR_ARGUMENT,
                        "OpenGL texture %u has no immutable storage; make it with glTexStorage",
                        api->name);
    }
    uint32_t found = ask_top_level(api->target, GL_TEXTURE_INTERNAL_FORMAT);
    GLenum described = gso_gl_formats[texture->format].internal;
    if (found != described) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "OpenGL texture %u has the internal format 0x%04X, and %s is 0x%04X",
                        api->name, found, gesso_format_describe(texture->format)->name, described);
    }
    return true;
}

bool gso_gl_adopt_texture(gso_texture *texture) {
    const api_texture *api = &texture->api;
    if (!gso_gl.IsTexture(api->name)) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "%u names no texture in Gesso's OpenGL context",
                        api->name);
    }
    /* OpenGL 4.3 tells a texture's target only by refusing the others. */
    gso_gl_begin_attempt();
    gso_gl_edit_texture(api->target, api->name);
    if (gso_gl_end_attempt() != GL_NO_ERROR) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "OpenGL texture %u is not of the kind described, whose target is 0x%04X",
                        api->name, api->target);
    }
    if (!check_storage(texture) || !check_shape(texture)) {
        return false;
    }
    gso_gl_complete_texture(api->target);
    return true;
}
