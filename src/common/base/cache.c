#include "common/base/cache.h"

#include "common/base/error.h"
#include "os/files.h"
#include "os/os.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { NAME_BYTES = 80, LARGEST_ENTRY = 1 << 30, READ_BYTES = 1 << 16 };

/* Drivers trust what they are given, so all of it is checked first. */
typedef struct entry_header {
    uint64_t key;
    uint64_t size;
    uint64_t checksum;
} entry_header;

static struct {
    char *path; /* the folder, with room for a file's name after it */
    size_t folder_length;
    const char *backend;
} cache;

static const char *name_entry(uint64_t key) {
    snprintf(cache.path + cache.folder_length, NAME_BYTES, "/gesso-%s-%016" PRIx64 ".cache",
             cache.backend, key);
    return cache.path;
}

static bool check_writable(const char *folder) {
    gso_new_file trial;
    errno = ENOENT;
    if (!*folder || !gso_new_file_open(&trial, name_entry(0))) {
        return gso_fail(GESSO_ERROR_FILE, "cannot write to the cache folder \"%s\": %s", folder,
                        strerror(errno));
    }
    gso_new_file_abandon(&trial);
    return true;
}

bool gso_cache_open(const char *folder, const char *backend) {
    if (!folder) {
        return true;
    }
    cache.backend = backend;
    cache.folder_length = strlen(folder);
    cache.path = gso_allocate(cache.folder_length + NAME_BYTES);
    if (!cache.path) {
        return false;
    }
    memcpy(cache.path, folder, cache.folder_length);
    if (!check_writable(folder)) {
        gso_cache_close();
        return false;
    }
    return true;
}

void gso_cache_close(void) {
    gesso_free(cache.path);
    cache.path = NULL;
}

bool gso_cache_is_open(void) {
    return cache.path != NULL;
}

/* Memory grows with what the file really holds, whatever size its header claims. */
static bool read_contents(FILE *file, uint64_t key, gso_array *contents) {
    entry_header header;
    if (fread(&header, sizeof header, 1, file) != 1 || header.key != key ||
        header.size > LARGEST_ENTRY) {
        return false;
    }
    while (contents->size < header.size) {
        size_t size = GSO_MIN((size_t)header.size - contents->size, READ_BYTES);
        void *piece = gso_array_push(contents, size);
        if (!piece || fread(piece, size, 1, file) != 1) {
            return false;
        }
    }
    return header.checksum == gso_hash(key, (gesso_bytes){contents->data, contents->size});
}

bool gso_cache_load(uint64_t key, gso_array *contents) {
    FILE *file = gso_cache_is_open() ? gso_file_open(name_entry(key), "rb") : NULL;
    if (!file) {
        return false;
    }
    bool hit = read_contents(file, key, contents);
    fclose(file);
    if (!hit) {
        gso_array_free(contents);
    }
    return hit;
}

void gso_cache_store(uint64_t key, gesso_bytes contents) {
    gso_new_file file;
    if (!gso_cache_is_open() || contents.size == 0 || !gso_new_file_open(&file, name_entry(key))) {
        return;
    }
    entry_header header = {key, contents.size, gso_hash(key, contents)};
    fwrite(&header, sizeof header, 1, file.stream);
    fwrite(contents.data, contents.size, 1, file.stream);
    /* Waiting for the disk would stall a frame, and the checksum finds what a power cut spoils. */
    file.unsynced = true;
    gso_new_file_commit(&file);
}
