/*
 * Packing texels with a compute shader. glReadPixels is sure to give only four channels of 8-bit
 * UNORM or of 32-bit integers, and never depth.
 */
#include "es_internal.h"

#include <stdio.h>

/* A band is within the least limits on a storage block and on the groups of a dispatch. */
enum { GROUP_SIZE = 64, BAND_BYTES = 8 << 20, TEXT_BYTES = 2048 };

enum { AREA_LOCATION, SHAPE_LOCATION };

/* Each thread makes one word, from as many channels as fit it. */
#define PACKER_TEXT \
    "#version 310 es\n" \
    "precision highp float;\n" \
    "precision highp int;\n" \
    "layout(local_size_x = %d) in;\n" \
    "layout(location = 0) uniform ivec4 area;\n" \
    "layout(location = 1) uniform ivec2 shape; // the number of channels, and their bits\n" \
    "layout(std430, binding = 0) writeonly buffer Words { uint words[]; };\n" \
    "layout(binding = %d) %s source;\n" \
    "uvec4 bits_at(ivec2 at) { return %s; }\n" \
    "void main() {\n" \
    "    int first = int(gl_GlobalInvocationID.x) * (32 / shape.y);\n" \
    "    int end = min(first + 32 / shape.y, area.z * area.w * shape.x);\n" \
    "    uint word = 0u;\n" \
    "    for (int i = first; i < end; i++) {\n" \
    "        int texel = i / shape.x;\n" \
    "        uvec4 bits = bits_at(area.xy + ivec2(texel %% area.z, texel / area.z));\n" \
    "        word = bitfieldInsert(word, bits[i %% shape.x], (i - first) * shape.y, shape.y);\n" \
    "    }\n" \
    "    if (first < end) {\n" \
    "        words[gl_GlobalInvocationID.x] = word;\n" \
    "    }\n" \
    "}\n"

typedef enum reader {
    UNORM8,
    DEPTH,
    UNSIGNED,
    SIGNED,
    IMAGE_8X4,
    IMAGE_16X4,
    IMAGE_32X4,
    IMAGE_32,
    READERS
} reader;

#define IMAGE(format) "layout(" format ") readonly uniform highp uimage2D", "imageLoad(source, at)"

static const struct {
    const char *declaration, *bits;
    GLenum image_format; /* 0 for a sampler */
} readers[READERS] = {
    [UNORM8] = {"uniform highp sampler2D", "uvec4(texelFetch(source, at, 0) * 255.0 + 0.5)", 0},
    [DEPTH] = {"uniform highp sampler2D", "floatBitsToUint(texelFetch(source, at, 0))", 0},
    [UNSIGNED] = {"uniform highp usampler2D", "texelFetch(source, at, 0)", 0},
    [SIGNED] = {"uniform highp isampler2D", "uvec4(texelFetch(source, at, 0))", 0},
    [IMAGE_8X4] = {IMAGE("rgba8ui"), GL_RGBA8UI},
    [IMAGE_16X4] = {IMAGE("rgba16ui"), GL_RGBA16UI},
    [IMAGE_32X4] = {IMAGE("rgba32ui"), GL_RGBA32UI},
    [IMAGE_32] = {IMAGE("r32ui"), GL_R32UI},
};

static GLuint programs[READERS];

void gso_es_release_packers(void) {
    for (reader which = 0; which < READERS; which++) {
        gso_gl.DeleteProgram(programs[which]);
        programs[which] = 0;
    }
}

static reader reader_of(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    switch (info->type) {
    case GESSO_TYPE_UINT:
        return UNSIGNED;
    case GESSO_TYPE_SINT:
        return SIGNED;
    case GESSO_TYPE_SNORM:
        return IMAGE_8X4;
    case GESSO_TYPE_UNORM:
        return info->depth ? DEPTH : UNORM8;
    default:
        if (info->channels == GESSO_CHANNEL_R) {
            return info->depth ? DEPTH : IMAGE_32;
        }
        return format == GESSO_FORMAT_RGBA16F ? IMAGE_16X4 : IMAGE_32X4;
    }
}

static GLuint build_program(reader which) {
    char text[TEXT_BYTES];
    int binding = readers[which].image_format ? 0 : GSO_GL_EDITING_UNIT;
    int length = snprintf(text, sizeof text, PACKER_TEXT, GROUP_SIZE, binding,
                          readers[which].declaration, readers[which].bits);
    gso_program program = {.label = "gesso readback",
                           .language = GSO_LANGUAGE_ESSL,
                           .code[GSO_STAGE_COMPUTE] = {text, (size_t)length}};
    return gso_create_api_program(&program) ? program.api.name : 0;
}

static bool activate(const gso_texture *source, const gso_box *box) {
    reader which = reader_of(source->format);
    if (!programs[which]) {
        programs[which] = build_program(which);
    }
    if (!programs[which]) {
        return false;
    }
    const gesso_format_info *info = gesso_format_describe(source->format);
    GLint channels = info->channels == GESSO_CHANNEL_RGBA ? 4 : (GLint)(info->channels + 1) / 2;
    gso_gl_use_program(programs[which]);
    gso_gl.Uniform2i(SHAPE_LOCATION, channels, 8 * (GLint)info->block_bytes / channels);
    if (readers[which].image_format) {
        gso_gl.BindImageTexture(0, source->api.name, (GLint)box->level, GL_FALSE, (GLint)box->z,
                                GL_READ_ONLY, readers[which].image_format);
    } else {
        gso_gl_edit_texture(GL_TEXTURE_2D, source->api.name);
    }
    return true;
}

/* `offset` may be any byte, so the words are made in a buffer of their own and then copied. */
static bool pack_band(GLuint buffer, size_t offset, size_t size, gso_gl_box band) {
    size_t words = (size + sizeof(uint32_t) - 1) / sizeof(uint32_t);
    gso_buffer packed = {.api.name =
                             gso_gl_make_buffer(GL_SHADER_STORAGE_BUFFER, GSO_GL_MEMORY_DEVICE,
                                                words * sizeof(uint32_t), "readback")};
    if (!packed.api.name) {
        return false;
    }
    gso_gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, packed.api.name);
    gso_gl.Uniform4i(AREA_LOCATION, band.x, band.y, band.width, band.height);
    gso_gl.DispatchCompute((GLuint)((words + GROUP_SIZE - 1) / GROUP_SIZE), 1, 1);
    gso_gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gso_gl_copy_buffer(buffer, offset, (gso_buffer_span){&packed, 0, size});
    gso_destroy_api_buffer(&packed);
    return true;
}

bool gso_es_pack_by_shader(GLuint buffer, size_t offset, const gso_texture *source,
                           const gso_box *box) {
    size_t row_size = gesso_format_size(source->format, box->width, 1, 1);
    uint32_t band_rows = (uint32_t)(BAND_BYTES / row_size);
    bool packed = activate(source, box);
    for (uint32_t row = 0; packed && row < box->height; row += band_rows) {
        gso_box band = *box;
        band.y += row;
        band.height = GSO_MIN(band_rows, box->height - row);
        packed = pack_band(buffer, offset + row * row_size, band.height * row_size,
                           gso_gl_box_of(&band));
    }
    return packed;
}
