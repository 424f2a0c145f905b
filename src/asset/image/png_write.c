/* Writing PNG files, row by row, through libspng. */
#include "asset/image/coding.h"
#include "os/files.h"

#include <errno.h>
#include <gesso/error.h>
#include <gesso/image.h>
#include <gesso/memory.h>
#include <gesso/readback.h>
#include <inttypes.h>
#include <spng.h>
#include <string.h>

enum { LARGE_PIXELS = 1 << 24, LARGE_COMPRESSION = 2 };

struct gesso_png_writer {
    spng_ctx *encoder;
    gso_new_file file;
    gso_coding coding;
    size_t row_bytes, stored_bytes; /* of a row as it is given, and as PNG has it */
    void *converted;                /* a row, if PNG does not have the format */
    uint32_t rows_left;
    int error; /* an errno */
    char path[];
};

static int last_errno(void) {
    return errno ? errno : EIO;
}

static bool cannot_write(const char *call, const char *path, int error) {
    return gesso_report(error == ENOMEM ? GESSO_ERROR_MEMORY : GESSO_ERROR_FILE, call,
                        "cannot write '%s': %s", path, gso_file_fault(error));
}

static int put_bytes(spng_ctx *encoder, void *user, void *bytes, size_t size) {
    (void)encoder;
    gesso_png_writer *writer = user;
    if (fwrite(bytes, 1, size, writer->file.stream) != size) {
        writer->error = last_errno();
    }
    return writer->error ? SPNG_IO_ERROR : SPNG_OK;
}

/* With sound arguments, libspng fails only in writing or for want of memory. */
static bool succeeded(gesso_png_writer *writer, int result) {
    if (result != SPNG_OK && result != SPNG_EOI && !writer->error) {
        writer->error = ENOMEM;
    }
    return !writer->error;
}

static bool end(const char *call, gesso_png_writer *writer) {
    if (!writer) {
        return false;
    }
    spng_ctx_free(writer->encoder);
    bool whole = writer->rows_left == 0 && !writer->error;
    if (!whole && writer->file.stream) {
        gso_new_file_abandon(&writer->file);
    }
    bool written = whole && (gso_new_file_commit(&writer->file) ||
                             cannot_write(call, writer->path, last_errno()));
    gesso_free(writer->converted);
    gesso_free(writer);
    return written;
}

static void *allocate_unzeroed(size_t size) {
    return gesso_reallocate(NULL, size);
}

static bool start_encoder(gesso_png_writer *writer, struct spng_ihdr header) {
    struct spng_alloc allocator = {allocate_unzeroed, gesso_reallocate, gesso_allocate, gesso_free};
    writer->encoder = spng_ctx_new2(&allocator, SPNG_CTX_ENCODER);
    if (!writer->encoder) {
        return succeeded(writer, SPNG_EMEM);
    }
    /* Trying every filter at the usual level would take minutes for a poster. */
    if ((uint64_t)header.width * header.height > LARGE_PIXELS) {
        spng_set_option(writer->encoder, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
        spng_set_option(writer->encoder, SPNG_IMG_COMPRESSION_LEVEL, LARGE_COMPRESSION);
    }
    return succeeded(writer, spng_set_png_stream(writer->encoder, put_bytes, writer)) &&
           succeeded(writer, spng_set_ihdr(writer->encoder, &header)) &&
           succeeded(writer, spng_encode_image(writer->encoder, NULL, 0, SPNG_FMT_PNG,
                                               SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
}

static gesso_format format_of(const gesso_png_desc *desc) {
    return desc->format ? desc->format : GESSO_FORMAT_RGBA8;
}

static bool check_desc(const char *call, const char *path, const gesso_png_desc *desc) {
    if (!path || !desc) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "%s is NULL", path ? "desc" : "path");
        return false;
    }
    gesso_format format = format_of(desc);
    if (!gso_coding_of_format(&(gso_coding){0}, format)) {
        return gesso_report(GESSO_ERROR_UNSUPPORTED, call, "cannot write '%s': PNG cannot hold %s",
                            path, gesso_format_describe(format)->name);
    }
    bool empty = desc->width == 0 || desc->height == 0;
    if (empty || desc->width > GESSO_MAX_PNG_SIZE || desc->height > GESSO_MAX_PNG_SIZE) {
        return gesso_report(GESSO_ERROR_LIMIT, call,
                            "cannot write '%s': %" PRIu32 "x%" PRIu32
                            " is %s; the limit is 1 to %d pixels each way",
                            path, desc->width, desc->height, empty ? "empty" : "too large",
                            GESSO_MAX_PNG_SIZE);
    }
    return true;
}

static gesso_png_writer *begin(const char *call, const char *path, const gesso_png_desc *desc) {
    size_t path_bytes = strlen(path) + 1;
    gesso_png_writer *writer = gesso_allocate(1, sizeof *writer + path_bytes);
    if (!writer) {
        cannot_write(call, path, ENOMEM);
        return NULL;
    }
    memcpy(writer->path, path, path_bytes);
    gesso_format format = format_of(desc);
    gso_coding_of_format(&writer->coding, format);
    gesso_format stored = gso_png_format(&writer->coding);
    const gesso_format_info *info = gesso_format_describe(stored);
    bool grey = info->channels == GESSO_CHANNEL_R;
    writer->row_bytes = (size_t)desc->width * writer->coding.unit_bytes;
    writer->stored_bytes = (size_t)desc->width * info->block_bytes;
    writer->rows_left = desc->height;
    if (format != stored && format != info->twin) {
        writer->converted = gesso_reallocate(NULL, writer->stored_bytes);
        writer->error = writer->converted ? 0 : ENOMEM;
    }
    if (!writer->error && !gso_new_file_open(&writer->file, path)) {
        writer->error = last_errno();
    }
    struct spng_ihdr header = {
        .width = desc->width,
        .height = desc->height,
        .bit_depth = (uint8_t)(8 * info->block_bytes / (grey ? 1 : 4)),
        .color_type = grey ? SPNG_COLOR_TYPE_GRAYSCALE : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
    };
    if (writer->error || !start_encoder(writer, header)) {
        cannot_write(call, path, writer->error);
        end(call, writer);
        return NULL;
    }
    return writer;
}

static bool add_rows(const char *call, gesso_png_writer *writer, gesso_bytes rows) {
    if (!writer || writer->error) {
        return false;
    }
    size_t count = rows.size / writer->row_bytes;
    if (!rows.data || rows.size % writer->row_bytes || count > writer->rows_left) {
        writer->error = EINVAL;
        return gesso_report(GESSO_ERROR_SIZE, call,
                            "cannot write '%s': %" PRIu64 " bytes are not up to %" PRIu32
                            " whole rows of %" PRIu64,
                            writer->path, rows.data ? (uint64_t)rows.size : 0, writer->rows_left,
                            (uint64_t)writer->row_bytes);
    }
    for (size_t i = 0; i < count; i++, writer->rows_left--) {
        const uint8_t *row = (const uint8_t *)rows.data + i * writer->row_bytes;
        if (writer->converted) {
            gso_convert_for_png(&writer->coding, row, writer->row_bytes / writer->coding.unit_bytes,
                                writer->converted);
            row = writer->converted;
        }
        if (!succeeded(writer, spng_encode_row(writer->encoder, row, writer->stored_bytes))) {
            return cannot_write(call, writer->path, writer->error);
        }
    }
    return true;
}

gesso_png_writer *gesso_png_begin(const char *path, const gesso_png_desc *desc) {
    return check_desc(__func__, path, desc) ? begin(__func__, path, desc) : NULL;
}

bool gesso_png_add_rows(gesso_png_writer *writer, gesso_bytes rows) {
    return add_rows(__func__, writer, rows);
}

bool gesso_png_end(gesso_png_writer *writer) {
    return end(__func__, writer);
}

bool gesso_png_write(const char *path, const gesso_png_desc *desc, gesso_bytes pixels) {
    if (!check_desc(__func__, path, desc)) {
        return false;
    }
    size_t needed = gesso_format_size(format_of(desc), desc->width, desc->height, 1);
    if (needed == 0 || pixels.size < needed) {
        return gesso_report(GESSO_ERROR_SIZE, __func__,
                            "cannot write '%s': there are %" PRIu64
                            " bytes of pixels, not %" PRIu64,
                            path, (uint64_t)pixels.size, (uint64_t)needed);
    }
    gesso_png_writer *writer = begin(__func__, path, desc);
    add_rows(__func__, writer, (gesso_bytes){pixels.data, needed});
    return end(__func__, writer);
}

bool gesso_texture_save(gesso_texture texture, const char *path) {
    gesso_texture_info info = gesso_texture_describe(texture);
    gesso_png_desc desc = {.format = info.format, .width = info.width, .height = info.height};
    if (info.width == 0 || !check_desc(__func__, path, &desc)) {
        return false;
    }
    size_t size = gesso_format_size(info.format, info.width, info.height, 1);
    void *pixels = gesso_allocate(size, 1);
    if (!pixels) {
        return cannot_write(__func__, path, ENOMEM);
    }
    gesso_png_writer *writer = NULL;
    if (gesso_texture_read(texture, &(gesso_read_desc){.output = {pixels, size}})) {
        writer = begin(__func__, path, &desc);
    }
    add_rows(__func__, writer, (gesso_bytes){pixels, size});
    gesso_free(pixels);
    return end(__func__, writer);
}
