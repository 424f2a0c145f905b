#include "common/base/cache.h"

#include "common/seam/backend.h"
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

/* Each is the folder, with room for a file's name after it. */
static char *entry_path;
static char *draft_path;
static size_t folder_length;

static const char *name_entry(uint64_t key) {
    snprintf(entry_path + folder_length, NAME_BYTES, "/gesso-%s-%016" PRIx64 ".cache",
             gso_backend_name, key);
    return entry_path;
}

/* The clock keeps apart programs that share the folder. */
static FILE *open_draft(void) {
    snprintf(draft_path + folder_length, NAME_BYTES, "/gesso-%016" PRIx64 ".draft", gso_clock_ns());
    return gso_file_open(draft_path, "wb");
}

static char *path_in(const char *folder) {
    char *path = gso_allocate(folder_length + NAME_BYTES);
    return path ? memcpy(path, folder, folder_length) : NULL;
}

static bool check_writable(const char *folder) {
    errno = ENOENT;
    FILE *draft = *folder ? open_draft() : NULL;
    if (!draft) {
        return gso_fail(GESSO_ERROR_FILE, "cannot write to the cache folder \"%s\": %s", folder,
                        strerror(errno));
    }
    fclose(draft);
    gso_file_remove(draft_path);
    return true;
}

bool gso_cache_open(const char *folder) {
    if (!folder) {
        return true;
    }
    folder_length = strlen(folder);
    entry_path = path_in(folder);
    draft_path = entry_path ? path_in(folder) : NULL;
    if (!draft_path || !check_writable(folder)) {
        gso_cache_close();
        return false;
    }
    return true;
}

void gso_cache_close(void) {
    gesso_free(entry_path);
    gesso_free(draft_path);
    entry_path = NULL;
    draft_path = NULL;
}

bool gso_cache_is_open(void) {
    return entry_path != NULL;
}

uint64_t gso_cache_key(uint64_t key, gesso_bytes bytes) {
    const uint8_t *data = bytes.data;
    key = (key + bytes.size + 1) * 0x9E3779B97F4A7C15U;
    for (size_t done = 0; done < bytes.size; done += sizeof key) {
        uint64_t word = 0;
        memcpy(&word, data + done, GSO_MIN(bytes.size - done, sizeof word));
        key = (key ^ word) * 0x9E3779B97F4A7C15U;
        key ^= key >> 29;
    }
    return key;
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
    return header.checksum == gso_cache_key(key, (gesso_bytes){contents->data, contents->size});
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
    FILE *draft = gso_cache_is_open() && contents.size > 0 ? open_draft() : NULL;
    if (!draft) {
        return;
    }
    entry_header header = {key, contents.size, gso_cache_key(key, contents)};
    bool written = fwrite(&header, sizeof header, 1, draft) == 1 &&
                   fwrite(contents.data, contents.size, 1, draft) == 1;
    written &= fclose(draft) == 0;
    if (!written || !gso_file_rename(draft_path, name_entry(key))) {
        gso_file_remove(draft_path);
    }
}
