#include "shell/picture.h"

#include "os/os.h"
#include "shell/destination.h"
#include "shell/picture_scan.h"

#include <errno.h>
#include <inttypes.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_READ_BYTES = 1 << 16, MAX_FILE_BYTES = 1 << 29 };

static bool fail(const char *verb, const char *path, const char *cause) {
    return gesso_report(GESSO_ERROR_FILE, "", "cannot %s '%s': %s", verb, path, cause);
}

bool picture_check_size(const char *verb, const char *path, uint32_t width, uint32_t height) {
    uint32_t limit = gesso_get_caps()->max_texture_size;
    if (width <= limit && height <= limit && (uint64_t)width * height <= PICTURE_MAX_PIXELS) {
        return true;
    }
    return gesso_report(GESSO_ERROR_LIMIT, "",
                        "cannot %s '%s': %" PRIu32 "x%" PRIu32
                        " is too large; the limit is %" PRIu32 " pixels each way and %d in all",
                        verb, path, width, height, limit, PICTURE_MAX_PIXELS);
}

/* Reads to the end, since a pipe cannot tell its size. Returns the cause of a failure, or NULL. */
static const char *read_all(FILE *file, uint8_t **bytes, size_t *size) {
    for (size_t capacity = FIRST_READ_BYTES; capacity <= MAX_FILE_BYTES; capacity *= 2) {
        uint8_t *grown = realloc(*bytes, capacity);
        if (!grown) {
            return "out of memory";
        }
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, file);
        if (*size < capacity) {
            return ferror(file) ? strerror(errno) : NULL;
        }
    }
    return "the file is too large; the limit is 512 MiB";
}

static bool decode(picture *result, const char *path, const uint8_t *bytes, size_t size) {
    const char *fault = picture_scan(result, bytes, size);
    if (fault) {
        return fail("read", path, fault);
    }
    if (!picture_check_size("read", path, result->width, result->height)) {
        return false;
    }
    int width = 0;
    int height = 0;
    result->pixels =
        stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, PICTURE_PIXEL_BYTES);
    if (!result->pixels) {
        const char *reason = stbi_failure_reason();
        return gesso_report(GESSO_ERROR_FILE, "",
                            "cannot read '%s': the file is damaged or of an unsupported kind (%s)",
                            path, reason ? reason : "bad data");
    }
    result->width = (uint32_t)width;
    result->height = (uint32_t)height;
    return true;
}

bool picture_read(picture *result, const char *path) {
    FILE *file = gso_file_open(path, "rb");
    if (!file) {
        return fail("read", path, strerror(errno));
    }
    uint8_t *bytes = NULL;
    size_t size = 0;
    const char *fault = read_all(file, &bytes, &size);
    fclose(file);
    bool decoded = fault ? fail("read", path, fault) : decode(result, path, bytes, size);
    free(bytes);
    return decoded;
}

typedef struct sink {
    FILE *file;
    int error;
} sink;

static void write_bytes(void *context, void *bytes, int size) {
    sink *target = context;
    if (fwrite(bytes, 1, (size_t)size, target->file) != (size_t)size) {
        target->error = errno ? errno : EIO;
    }
}

/* Returns 0 or an errno. */
static int write_in_place(const picture *source, const char *path) {
    sink target = {.file = gso_file_open(path, "wb")};
    if (!target.file) {
        return errno;
    }
    if (!stbi_write_png_to_func(write_bytes, &target, (int)source->width, (int)source->height,
                                PICTURE_PIXEL_BYTES, source->pixels, 0)) {
        target.error = ENOMEM;
    }
    /* A full disk may show only at the last bytes, and not every fclose tells of its own flush. */
    if (fflush(target.file) != 0 && !target.error) {
        target.error = errno ? errno : EIO;
    }
    if (fclose(target.file) != 0 && !target.error) {
        target.error = errno;
    }
    return target.error;
}

/* Writes a file beside `path`, and moves it there once it is whole. Returns 0 or an errno. */
static int write_and_replace(const picture *source, const char *path) {
    /* A rename would replace even a file that is read-only. */
    FILE *existing = gso_file_open(path, "r+b");
    if (existing) {
        fclose(existing);
    } else if (errno != ENOENT) {
        return errno;
    }

    size_t size = strlen(path) + sizeof ".12345678.part";
    char *partial = malloc(size);
    if (!partial) {
        return ENOMEM;
    }
    snprintf(partial, size, "%s.%08" PRIx32 ".part", path, (uint32_t)gso_clock_ns());
    int error = write_in_place(source, partial);
    if (!error && !gso_file_rename(partial, path)) {
        error = errno;
    }
    if (error) {
        gso_file_remove(partial);
    }
    free(partial);
    return error;
}

bool picture_write(const picture *source, const char *path) {
    char *plain_file = destination_to_replace(path);
    int error = plain_file ? write_and_replace(source, plain_file) : write_in_place(source, path);
    free(plain_file);
    return !error || fail("write", path, strerror(error));
}
