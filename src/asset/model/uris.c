/* Data URIs, and files that stay inside the permitted folder. Nothing else is ever opened. */
#include "asset/file.h"
#include "asset/model/loader.h"
#include "os/os.h"

#include <errno.h>
#include <gesso/memory.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

bool gso_is_data_uri(const char *uri) {
    for (size_t i = 0; i < 5; i++) {
        if (uri[i] != "data:"[i] && uri[i] != "DATA:"[i]) {
            return false;
        }
    }
    return true;
}

static void *allocate_decoded(void *loader, cgltf_size size) {
    return gso_scratch_array(loader, size, 1);
}

static bool read_data(gso_loader *loader, char *uri, gesso_bytes *bytes) {
    static const char BASE64[] = ";base64";
    char *text = strchr(uri, ',');
    if (!text) {
        return GSO_REFUSE(loader, "its data URI has no comma");
    }
    *text++ = '\0';
    size_t length = cgltf_decode_uri(text);
    const char *last_field = strrchr(uri, ';');
    if (!last_field || strcmp(last_field, BASE64) != 0) {
        *bytes = (gesso_bytes){text, length};
        return true;
    }
    size_t digits = strspn(text, LETTERS DIGITS "+/");
    if (digits + strspn(text + digits, "=") != length) {
        return GSO_REFUSE(loader, "its data URI is not base64 from character %u of the data",
                          (unsigned)digits + 1);
    }
    void *data = NULL;
    size_t size = digits / 4 * 3 + digits % 4 * 3 / 4;
    cgltf_options options = {.memory = {.alloc_func = allocate_decoded, .user_data = loader}};
    cgltf_load_buffer_base64(&options, size, text, &data);
    *bytes = (gesso_bytes){data, size};
    return data != NULL;
}

/* One letter before a colon is a drive. */
static size_t scheme_length(const char *uri) {
    size_t length = strspn(uri, LETTERS DIGITS "+-.");
    return strspn(uri, LETTERS) > 0 && uri[length] == ':' ? length : 0;
}

static bool is_inside(const char *root, const char *path) {
    size_t length = strlen(root);
    length -= length > 0 && root[length - 1] == '/';
    return strncmp(root, path, length) == 0 && path[length] == '/';
}

/* Follows `relative` from `path`, which has room for it, by its spelling alone. */
static void follow_names(char *path, const char *relative) {
    size_t end = strlen(path);
    end -= end > 0 && path[end - 1] == '/';
    while (*relative) {
        size_t length = strcspn(relative, "/");
        if (length == 2 && strncmp(relative, "..", 2) == 0) {
            while (end > 0 && path[--end] != '/') {
            }
        } else if (length > 1 || (length == 1 && *relative != '.')) {
            path[end++] = '/';
            memcpy(path + end, relative, length);
            end += length;
        }
        relative += length + (relative[length] == '/');
    }
    path[end] = '\0';
}

static char *join(gso_loader *loader, const char *folder, const char *name) {
    char *path = gso_scratch_array(loader, strlen(folder) + strlen(name) + 2, 1);
    if (!path) {
        return NULL;
    }
    size_t drive = scheme_length(name) == 1 ? 2 : 0;
    if (drive) {
        memcpy(path, name, drive);
    } else if (name[0] != '/') {
        memcpy(path, folder, strlen(folder) + 1);
    }
    follow_names(path, name + drive);
    return path;
}

static bool keep_file(gso_loader *loader, const char *path, const char *name, gesso_bytes *bytes) {
    if (!gso_is_plain_file(path)) {
        return GSO_REFUSE(loader, "\"%.200s\" is not a plain file", name);
    }
    gesso_output content;
    const char *fault = gso_read_file(path, &content);
    if (fault) {
        return GSO_REFUSE_AS(loader, gso_file_error_code(fault), "\"%.200s\": %s", name, fault);
    }
    void *kept = gso_scratch_array(loader, content.size, 1);
    if (kept) {
        *bytes = (gesso_bytes){memcpy(kept, content.data, content.size), content.size};
    }
    gesso_free(content.data);
    return kept != NULL;
}

/* The spelling is judged first, so that the disk is asked nothing about a place outside. */
static bool read_inside(gso_loader *loader, const char *root, const char *folder, const char *name,
                        gesso_bytes *bytes) {
    const char *spelt = join(loader, folder, name);
    if (!spelt) {
        return false;
    }
    if (!is_inside(root, spelt)) {
        return GSO_REFUSE(loader, "\"%.200s\" is outside the folder %s", name, root);
    }
    char *path = gso_real_path(spelt);
    if (!path) {
        return GSO_REFUSE(loader, "\"%.200s\": %s", name, strerror(errno));
    }
    bool read = is_inside(root, path)
                    ? keep_file(loader, path, name, bytes)
                    : GSO_REFUSE(loader, "\"%.200s\" links outside the folder %s", name, root);
    free(path);
    return read;
}

static bool read_named(gso_loader *loader, const char *name, gesso_bytes *bytes) {
    if (!loader->folder) {
        return GSO_REFUSE(loader, "it names the file \"%.200s\", but no root folder was given",
                          name);
    }
    char *root = gso_real_path(loader->options.root);
    char *folder = root ? gso_real_path(loader->folder) : NULL;
    bool read = folder ? read_inside(loader, root, folder, name, bytes)
                       : GSO_REFUSE(loader, "the folder %s: %s",
                                    root ? loader->folder : loader->options.root, strerror(errno));
    free(root);
    free(folder);
    return read;
}

bool gso_read_uri(gso_loader *loader, char *uri, gesso_bytes *bytes) {
    size_t length = cgltf_decode_string(uri);
    if (gso_is_data_uri(uri)) {
        return read_data(loader, uri, bytes);
    }
    bool has_scheme = scheme_length(uri) > 1;
    if (length != strlen(uri) || cgltf_decode_uri(uri) != strlen(uri) || !uri[0]) {
        return GSO_REFUSE(loader, "its URI is empty or holds a zero byte");
    }
    /* A backslash means the same on every system. */
    for (char *slash = strchr(uri, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    if (has_scheme || strncmp(uri, "//", 2) == 0) {
        return GSO_REFUSE(loader, "\"%.200s\" has a scheme or a host; only paths and data are read",
                          uri);
    }
    return read_named(loader, uri, bytes);
}
