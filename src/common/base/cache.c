#include "common/base/cache.h"

#include "common/base/error.h"
#include "os/files.h"
#include "os/os.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_BYTES = 80, LARGEST_ENTRY = 1 << 30, READ_BYTES = 1 << 16 };

/* A folder is pruned to the first of these, before the first store and after each of the second. */
enum { KEPT_BYTES = 256 << 20, BYTES_BETWEEN_PRUNINGS = 32 << 20 };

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
    size_t room; /* for stores, until the next pruning */
} cache;

/* For loads and stores, which tasks make too, and which share the path. */
static gso_mutex mutex = GSO_MUTEX_INIT;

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
    cache.room = 0;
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

static bool load(uint64_t key, gso_array *contents) {
    FILE *file = gso_cache_is_open() ? gso_file_open(name_entry(key), "rb") : NULL;
    if (!file) {
        return false;
    }
    bool hit = read_contents(file, key, contents);
    fclose(file);
    if (hit) {
        gso_file_touch(cache.path);
    } else {
        gso_array_free(contents);
    }
    return hit;
}

bool gso_cache_load(uint64_t key, gso_array *contents) {
    gso_mutex_lock(&mutex);
    bool hit = load(key, contents);
    gso_mutex_unlock(&mutex);
    return hit;
}

/* ---- Pruning. Each new driver and each edit of a shader leaves entries that are never read. ----
 */

typedef struct listed_entry {
    gso_file_facts facts;
    char name[NAME_BYTES - 1];
} listed_entry;

typedef struct listing {
    listed_entry *entries;
    size_t count, capacity;
} listing;

static const char *path_of(const char *name) {
    snprintf(cache.path + cache.folder_length, NAME_BYTES, "/%s", name);
    return cache.path;
}

/* The folder may be shared, so only a name that name_entry could have made is taken for ours. */
static bool is_entry(const char *name) {
    enum { MOST_LETTERS = 16, DIGITS = 16 };
    static const char start[] = "gesso-";
    if (strncmp(name, start, strlen(start)) != 0) {
        return false;
    }
    /* sscanf would add 30 KB to a program that is built with mingw-w64. */
    size_t letters = strspn(name + strlen(start), "abcdefghijklmnopqrstuvwxyz0123456789");
    const char *key = name + strlen(start) + letters;
    return letters > 0 && letters <= MOST_LETTERS && *key == '-' &&
           strspn(key + 1, "0123456789abcdef") == DIGITS && strcmp(key + 1 + DIGITS, ".cache") == 0;
}

static bool list_entry(const char *name, void *user) {
    listing *list = user;
    listed_entry entry;
    if (!is_entry(name) || !gso_file_describe(path_of(name), &entry.facts)) {
        return true;
    }
    if (list->count == list->capacity) {
        list->capacity = 2 * list->count + 64;
        listed_entry *grown = gesso_reallocate(list->entries, list->capacity * sizeof entry);
        if (!grown) {
            return false;
        }
        list->entries = grown;
    }
    snprintf(entry.name, sizeof entry.name, "%s", name);
    list->entries[list->count++] = entry;
    return true;
}

static int compare_newest_first(const void *one, const void *other) {
    int64_t first = ((const listed_entry *)one)->facts.modified;
    int64_t second = ((const listed_entry *)other)->facts.modified;
    return (first < second) - (first > second);
}

/* Removes the entries, of any backend, that have gone longest without a load. */
static void prune(void) {
    listing list = {0};
    cache.path[cache.folder_length] = '\0';
    if (gso_names_in(cache.path, ".cache", list_entry, &list) && list.count > 0) {
        qsort(list.entries, list.count, sizeof *list.entries, compare_newest_first);
        uint64_t total = 0;
        for (size_t i = 0; i < list.count; i++) {
            total += list.entries[i].facts.size;
            if (total > KEPT_BYTES) {
                gso_file_remove(path_of(list.entries[i].name));
            }
        }
    }
    gesso_free(list.entries);
}

static void store(uint64_t key, gesso_bytes contents) {
    if (contents.size > cache.room) {
        prune();
        cache.room = BYTES_BETWEEN_PRUNINGS;
    }
    cache.room -= GSO_MIN(contents.size, cache.room);
    gso_new_file file;
    if (!gso_new_file_open(&file, name_entry(key))) {
        return;
    }
    entry_header header = {key, contents.size, gso_hash(key, contents)};
    fwrite(&header, sizeof header, 1, file.stream);
    fwrite(contents.data, contents.size, 1, file.stream);
    /* Waiting for the disk would stall a frame, and the checksum finds what a power cut spoils. */
    file.unsynced = true;
    gso_new_file_commit(&file);
}

void gso_cache_store(uint64_t key, gesso_bytes contents) {
    if (gso_cache_is_open() && contents.size > 0) {
        gso_mutex_lock(&mutex);
        store(key, contents);
        gso_mutex_unlock(&mutex);
    }
}
