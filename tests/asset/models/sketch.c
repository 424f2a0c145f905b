#include "asset/models/sketch.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { BINARY_BYTES = 1 << 15, TEXT_BYTES = 1 << 14, TGA_HEADER = 18 };

struct sketch {
    uint8_t binary[BINARY_BYTES];
    size_t size;
    char views[TEXT_BYTES], accessors[TEXT_BYTES];
    int view_count, accessor_count;
};

static void append_list(char *text, const char *format, va_list arguments) {
    size_t used = strlen(text);
    int length = vsnprintf(text + used, TEXT_BYTES - used, format, arguments);
    REQUIRE(length >= 0 && (size_t)length < TEXT_BYTES - used);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
}

GESSO_PRINTF(2, 3) static void append(char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_list(text, format, arguments);
    va_end(arguments);
}

sketch *begin_sketch(void) {
    return scratch(sizeof(sketch));
}

int add_view(sketch *file, gesso_bytes bytes, int stride) {
    REQUIRE(bytes.size <= BINARY_BYTES - file->size);
    append(file->views, "%s{'buffer':0,'byteOffset':%d,'byteLength':%d",
           file->view_count ? "," : "", (int)file->size, (int)bytes.size);
    if (stride) {
        append(file->views, ",'byteStride':%d", stride);
    }
    append(file->views, "}");
    /* Views are not aligned, as some exporters leave them. */
    memcpy(file->binary + file->size, bytes.data, bytes.size);
    file->size += bytes.size;
    return file->view_count++;
}

int add_accessor(sketch *file, const char *fields, ...) {
    append(file->accessors, "%s{", file->accessor_count ? "," : "");
    va_list arguments;
    va_start(arguments, fields);
    append_list(file->accessors, fields, arguments);
    va_end(arguments);
    append(file->accessors, "}");
    return file->accessor_count++;
}

int add_numbers(sketch *file, const char *type, int component, bool normalized, gesso_bytes bytes) {
    static const int SIZES[] = {1, 1, 2, 2, 0, 4, 4};
    int components = type[0] == 'S' ? 1 : type[3] - '0';
    components *= type[0] == 'M' ? components : 1;
    return add_accessor(file,
                        "'bufferView':%d,'type':'%s','componentType':%d,'normalized':%s,'count':%d",
                        add_view(file, bytes, 0), type, component, normalized ? "true" : "false",
                        (int)bytes.size / components / SIZES[component - BYTE]);
}

int add_image(sketch *file, const rgba *texels, size_t count) {
    const uint8_t header[TGA_HEADER] = {[2] = 2, [12] = (uint8_t)count, [14] = 1, [16] = 32, 0x28};
    uint8_t *tga = memcpy(scratch(TGA_HEADER + count * 4), header, TGA_HEADER);
    for (size_t i = 0; i < count; i++) {
        rgba texel = texels[i];
        store_color(tga + TGA_HEADER + i * 4,
                    RGBA(texel >> 8 & 255, texel >> 16 & 255, texel >> 24, texel & 255));
    }
    return add_view(file, (gesso_bytes){tga, TGA_HEADER + count * 4}, 0);
}

static uint8_t *put_words(uint8_t *at, size_t first, uint32_t second) {
    const uint32_t words[2] = {(uint32_t)first, second};
    return (uint8_t *)memcpy(at, words, sizeof words) + sizeof words;
}

gesso_bytes glb_of(const sketch *file, const char *members, ...) {
    char *json = scratch(TEXT_BYTES);
    append(json, "{" ASSET ",'buffers':[{'byteLength':%d}],'bufferViews':[%s],'accessors':[%s],",
           (int)file->size, file->views, file->accessors);
    va_list arguments;
    va_start(arguments, members);
    append_list(json, members, arguments);
    va_end(arguments);
    append(json, "}");

    size_t length = (size_t)(strrchr(json, '}') + 1 - json);
    size_t padded = (length + 3) / 4 * 4;
    size_t size = 12 + 8 + padded + 8 + file->size;
    uint8_t *glb = scratch(size);
    put_words(glb, 0x46546C67, 2);
    put_words(glb + 8, size, 0);
    uint8_t *text = memset(put_words(glb + 12, padded, 0x4E4F534A), ' ', padded);
    memcpy(text, json, length);
    memcpy(put_words(text + padded, file->size, 0x004E4942), file->binary, file->size);
    return (gesso_bytes){glb, size};
}

gesso_bytes gltf_of(const char *json, ...) {
    char *text = scratch(TEXT_BYTES);
    va_list arguments;
    va_start(arguments, json);
    append_list(text, json, arguments);
    va_end(arguments);
    return (gesso_bytes){text, strlen(text)};
}

gesso_model_data *must_decode(gesso_bytes file) {
    gesso_model_data *data = gesso_model_data_decode(file, NULL);
    REQUIRE(data);
    return data;
}

void expect_floats(source_line line, const float *actual, gesso_bytes expected) {
    for (size_t i = 0; i < expected.size / sizeof(float); i++) {
        expect_near(line, "a number", actual[i], ((const float *)expected.data)[i], 1e-6);
    }
}

gesso_warning expect_warning(source_line line, const gesso_model_data *data,
                             gesso_warning_kind kind, const char *words) {
    gesso_warning found = {.message = "", .extension = ""};
    int matches = 0;
    for (uint32_t i = 0; i < data->warning_count; i++) {
        if (data->warnings[i].kind == kind && strstr(data->warnings[i].message, words)) {
            found = data->warnings[i];
            matches++;
        }
    }
    count_check();
    if (matches != 1) {
        fail_at(line, "%d of %u warnings are of kind %d and hold \"%s\"; the first is \"%s\"",
                matches, data->warning_count, (int)kind, words,
                data->warning_count ? data->warnings->message : "");
    }
    return found;
}
