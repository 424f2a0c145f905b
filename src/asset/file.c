#include "asset/file.h"

#include "os/os.h"

#include <errno.h>
#include <gesso/image.h>
#include <gesso/memory.h>
#include <string.h>

enum { FIRST_READ_BYTES = 1 << 16 };

/* How much is left to read, or 0 if the file cannot tell, as a pipe cannot. */
static size_t bytes_left(FILE *file) {
    long here = ftell(file);
    if (here < 0 || fseek(file, 0, SEEK_END) != 0) {
        return 0;
    }
    long end = ftell(file);
    fseek(file, here, SEEK_SET);
    return end > here ? (size_t)(end - here) : 0;
}

static const char *read_to_end(FILE *file, gesso_output *content) {
    for (size_t capacity = FIRST_READ_BYTES;;) {
        uint8_t *grown = gesso_reallocate(content->data, capacity);
        if (!grown) {
            return GSO_FILE_NO_MEMORY;
        }
        content->data = grown;
        content->size += fread(grown + content->size, 1, capacity - content->size, file);
        if (content->size < capacity) {
            return ferror(file) ? strerror(errno) : NULL;
        }
        size_t left = bytes_left(file);
        if (capacity > GESSO_MAX_FILE_BYTES || left > GESSO_MAX_FILE_BYTES - capacity) {
            return GSO_FILE_TOO_LARGE;
        }
        /* With one byte to spare, the next read meets the end. */
        size_t room = GESSO_MAX_FILE_BYTES - capacity;
        size_t guess = capacity < room ? capacity : room;
        capacity += (left ? left : guess) + 1;
    }
}

const char *gso_read_file(const char *path, gesso_output *content) {
    *content = (gesso_output){0};
    FILE *file = gso_file_open(path, "rb");
    if (!file) {
        return strerror(errno);
    }
    const char *fault = read_to_end(file, content);
    fclose(file);
    if (fault) {
        gesso_free(content->data);
        *content = (gesso_output){0};
    }
    return fault;
}
