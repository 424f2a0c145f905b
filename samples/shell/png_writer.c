#include "shell/png_writer.h"

#include "shell/destination.h"

#include <gesso/error.h>

#include <errno.h>
#include <inttypes.h>
#include <spng.h>

/* The width is libpng's default limit, so that common programs can open the file. */
enum { MAX_SIDE = 1000000, POSTER_PIXELS = 1 << 24, POSTER_COMPRESSION = 2, BAR_WIDTH = 40 };

typedef struct writer {
    uint32_t width, height;
    png_source *source;
    const void *user;

    spng_ctx *encoder;
    FILE *file;
    int error;
    int percent_shown; /* -1 while there is no bar */
} writer;

static int put_bytes(spng_ctx *encoder, void *user, void *bytes, size_t size) {
    (void)encoder;
    writer *job = user;
    if (fwrite(bytes, 1, size, job->file) != size) {
        job->error = errno ? errno : EIO;
    }
    return job->error ? SPNG_IO_ERROR : SPNG_OK;
}

static void show_progress(writer *job, uint32_t rows_done) {
    static const char FULL[BAR_WIDTH + 1] = "########################################";
    int percent = (int)(100 * (uint64_t)rows_done / job->height);
    if (percent != job->percent_shown) {
        fprintf(stderr, "\r[%-*.*s] %3d%%", BAR_WIDTH, BAR_WIDTH * percent / 100, FULL, percent);
        job->percent_shown = percent;
    }
}

/* With sound arguments, libspng fails only in writing or for want of memory. */
static bool succeeded(writer *job, int result) {
    if (result != SPNG_OK && result != SPNG_EOI && !job->error) {
        job->error = ENOMEM;
    }
    return !job->error;
}

static bool put_rows(const gesso_rows *rows, void *user) {
    writer *job = user;
    for (uint32_t i = 0; i < rows->count; i++) {
        const uint8_t *row = (const uint8_t *)rows->pixels + i * rows->pitch;
        if (!succeeded(job, spng_encode_row(job->encoder, row, rows->pitch))) {
            return false;
        }
    }
    if (rows->count < job->height && destination_is_terminal(stderr)) {
        show_progress(job, rows->y + rows->count);
    }
    return true;
}

static bool begin(writer *job) {
    struct spng_ihdr header = {.width = job->width,
                               .height = job->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    /* Trying every filter at the usual level would take most of a poster's time. */
    if ((uint64_t)job->width * job->height > POSTER_PIXELS) {
        spng_set_option(job->encoder, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
        spng_set_option(job->encoder, SPNG_IMG_COMPRESSION_LEVEL, POSTER_COMPRESSION);
    }
    return succeeded(job, spng_set_png_stream(job->encoder, put_bytes, job)) &&
           succeeded(job, spng_set_ihdr(job->encoder, &header)) &&
           succeeded(job, spng_encode_image(job->encoder, NULL, 0, SPNG_FMT_PNG,
                                            SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
}

static int encode(FILE *file, void *user) {
    writer *job = user;
    job->file = file;
    job->encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    if (!job->encoder) {
        return ENOMEM;
    }
    if (begin(job) && !job->source(put_rows, job, job->user) && !job->error) {
        job->error = ECANCELED;
    }
    spng_ctx_free(job->encoder);
    if (job->percent_shown >= 0) {
        fputc('\n', stderr);
    }
    return job->error;
}

bool png_write(const char *path, uint32_t width, uint32_t height, png_source *source,
               const void *user) {
    if (width > MAX_SIDE || height > MAX_SIDE) {
        return gesso_report(GESSO_ERROR_LIMIT, "",
                            "cannot write '%s': %" PRIu32 "x%" PRIu32
                            " is too large; the limit is %d pixels each way",
                            path, width, height, MAX_SIDE);
    }
    writer job = {width, height, source, user, .percent_shown = -1};
    return destination_write(path, encode, &job);
}
