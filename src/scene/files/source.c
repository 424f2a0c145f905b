#include "scene/files/source.h"

#include "os/os.h"
#include "scene/files/names.h"

#include <gesso/memory.h>
#include <gesso/prototypes.h>

#include <errno.h>
#include <math.h>
#include <stdarg.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char *const TOP_KEYS[] = {"version", "prototypes", "objects"};

static void *json_allocate(void *unused, size_t size) {
    (void)unused;
    return gesso_reallocate(NULL, size);
}

static void *json_reallocate(void *unused, void *memory, size_t old_size, size_t size) {
    (void)unused;
    (void)old_size;
    return gesso_reallocate(memory, size);
}

static void json_free(void *unused, void *memory) {
    (void)unused;
    gesso_free(memory);
}

const yyjson_alc gso_json_allocator = {json_allocate, json_reallocate, json_free, NULL};

static size_t mark_length(const char *text) {
    return strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK)
                                                                        : 0;
}

/* The whole file, with the zeros that yyjson wants after it. NULL, with errno, if it cannot. */
static char *read_text(const gso_source *source) {
    char *text = gesso_reallocate(NULL, source->size + YYJSON_PADDING_SIZE);
    errno = text ? EIO : ENOMEM;
    if (!text || fseek(source->file, 0, SEEK_SET) != 0 ||
        fread(text, 1, source->size, source->file) != source->size) {
        gesso_free(text);
        return NULL;
    }
    memset(text + source->size, 0, YYJSON_PADDING_SIZE);
    return text;
}

/* Returns NULL, or else the cause of the failure. */
static const char *read_file(gso_source *source) {
    source->file = gso_file_open(source->path, "rb");
    /* A folder opens, and fails only when it is read. */
    if (!source->file || (fgetc(source->file) == EOF && ferror(source->file))) {
        return strerror(errno);
    }
    if (fseek(source->file, 0, SEEK_END) != 0) {
        return "it is not a plain file";
    }
    long size = ftell(source->file);
    if (size < 0 || size > GESSO_MAX_SCENE_FILE_BYTES) {
        return "it is too large; the limit is 1 GiB";
    }
    source->size = (size_t)size;
    source->text = read_text(source);
    return source->text ? NULL : strerror(errno);
}

/* Writes "file:line:column: ", and returns its length. */
static size_t write_place(gso_source *source, const char *at, char message[GSO_MESSAGE_BYTES]) {
    if (at && !source->original) {
        source->original = read_text(source);
    }
    size_t mark = source->original ? mark_length(source->original) : 0;
    size_t line = 0;
    size_t column = 0;
    size_t character = 0;
    if (at && source->original &&
        yyjson_locate_pos(source->original + mark, source->size - mark,
                          (size_t)(at - source->text) - mark, &line, &column, &character)) {
        snprintf(message, GSO_MESSAGE_BYTES, "%.400s:%zu:%zu: ", source->path, line, column);
    } else {
        snprintf(message, GSO_MESSAGE_BYTES, "%.400s: ", source->path);
    }
    return strlen(message);
}

GESSO_PRINTF(4, 0)
static void describe(gso_source *source, yyjson_val *at, char message[GSO_MESSAGE_BYTES],
                     const char *format, va_list arguments) {
    at = yyjson_is_str(at) ? at : source->list;
    size_t length = write_place(source, at ? gso_json_text(at) - 1 : NULL, message);
    if (source->list) {
        length += (size_t)snprintf(message + length, GSO_MESSAGE_BYTES - length,
                                   "%s[%zu]: ", gso_json_text(source->list), source->index);
    }
    vsnprintf(message + length, GSO_MESSAGE_BYTES - length, format, arguments);
}

void gso_source_describe(gso_source *source, yyjson_val *at, char message[GSO_MESSAGE_BYTES],
                         const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(source, at, message, format, arguments);
    va_end(arguments);
}

bool gso_source_fail(gso_source *source, yyjson_val *at, const char *format, ...) {
    char message[GSO_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    describe(source, at, message, format, arguments);
    va_end(arguments);
    return gesso_report(GESSO_ERROR_FILE, source->call, "%s", message);
}

bool gso_source_out_of_memory(const gso_source *source) {
    return gesso_report(GESSO_ERROR_MEMORY, source->call, "%s: out of memory", source->path);
}

const char *gso_json_kind(yyjson_val *value) {
    switch (yyjson_get_type(value)) {
    case YYJSON_TYPE_NULL:
        return "null";
    case YYJSON_TYPE_BOOL:
        return yyjson_is_true(value) ? "true" : "false";
    case YYJSON_TYPE_STR:
        return gso_json_is_text(value) ? "a string" : "a string with \\u0000 in it";
    case YYJSON_TYPE_ARR:
        return "a list";
    case YYJSON_TYPE_OBJ:
        return "an object";
    default:
        return "a number";
    }
}

yyjson_val *gso_json_key(yyjson_val *object, const char *name) {
    yyjson_obj_iter keys = yyjson_obj_iter_with(object);
    yyjson_val *key = yyjson_obj_iter_next(&keys);
    while (key && !yyjson_equals_str(key, name)) {
        key = yyjson_obj_iter_next(&keys);
    }
    return key;
}

static bool report_missing(gso_source *source, yyjson_val *object, const char *name) {
    yyjson_obj_iter keys = yyjson_obj_iter_with(object);
    yyjson_val *first = yyjson_obj_iter_next(&keys);
    for (yyjson_val *key = first; key; key = yyjson_obj_iter_next(&keys)) {
        gso_nearest nearest = {.wanted = gso_json_text(key)};
        gso_nearest_consider(&nearest, name);
        if (gso_nearest_is_slip(&nearest)) {
            return gso_source_fail(source, key, "unknown key \"%.80s\"%s", nearest.wanted,
                                   gso_nearest_hint(&nearest));
        }
    }
    return gso_source_fail(source, first, "\"%s\" is missing", name);
}

yyjson_val *gso_source_name_key(gso_source *source, yyjson_val *element, const char *name) {
    yyjson_val *key = gso_json_key(element, name);
    yyjson_val *value = gso_json_value(key);
    if (gso_json_is_text(value) && yyjson_get_len(value) > 0) {
        return key;
    }
    if (!yyjson_is_obj(element)) {
        gso_source_fail(source, element, "expected an object, not %s", gso_json_kind(element));
    } else if (!key) {
        report_missing(source, element, name);
    } else {
        gso_source_fail(source, key, "\"%s\" must be a name in quotes, not %s", name,
                        yyjson_equals_str(value, "") ? "empty" : gso_json_kind(value));
    }
    return NULL;
}

static bool parse(gso_source *source) {
    size_t mark = mark_length(source->text);
    yyjson_read_flag flags = YYJSON_READ_INSITU | YYJSON_READ_ALLOW_COMMENTS |
                             YYJSON_READ_ALLOW_TRAILING_COMMAS | YYJSON_READ_BIGNUM_AS_RAW;
    yyjson_read_err error;
    source->document = yyjson_read_opts(source->text + mark, source->size - mark, flags,
                                        &gso_json_allocator, &error);
    if (source->document) {
        return true;
    }
    if (error.code == YYJSON_READ_ERROR_MEMORY_ALLOCATION) {
        return gso_source_out_of_memory(source);
    }
    char place[GSO_MESSAGE_BYTES];
    write_place(source, source->text + mark + error.pos, place);
    return gesso_report(GESSO_ERROR_FILE, source->call, "%s%s", place,
                        source->size == mark ? "the file is empty" : error.msg);
}

/* It comes before any other check, since a newer file can have keys that this one does not know. */
static bool check_version(gso_source *source, yyjson_val *root) {
    yyjson_val *key = gso_json_key(root, "version");
    if (!key) {
        return report_missing(source, root, "version");
    }
    double version = yyjson_get_num(gso_json_value(key));
    if (version < 1 || version != floor(version)) {
        return gso_source_fail(source, key, "\"version\" must be a whole number from 1");
    }
    return version <= GESSO_SCENE_FILE_VERSION ||
           gso_source_fail(source, key, "version %.0f is newer than this program's, which is %d",
                           version, GESSO_SCENE_FILE_VERSION);
}

static bool check_top_key(gso_source *source, yyjson_val *root, yyjson_val *key, size_t valid) {
    gso_nearest nearest = {.wanted = gso_json_text(key)};
    for (size_t i = 0; i < valid; i++) {
        if (yyjson_equals_str(key, TOP_KEYS[i])) {
            return gso_json_key(root, TOP_KEYS[i]) == key ||
                   gso_source_fail(source, key, "\"%s\" is given twice", TOP_KEYS[i]);
        }
        gso_nearest_consider(&nearest, TOP_KEYS[i]);
    }
    if (yyjson_equals_str(key, "objects")) {
        return gso_source_fail(source, key, "this is a level or a save, not a prototype file");
    }
    return gso_source_fail(source, key, "unknown key \"%.80s\"%s", nearest.wanted,
                           gso_nearest_hint(&nearest));
}

static bool find_list(gso_source *source, yyjson_val *root, const char *name, yyjson_val **key) {
    *key = gso_json_key(root, name);
    if (!*key) {
        return report_missing(source, root, name);
    }
    return yyjson_is_arr(gso_json_value(*key)) ||
           gso_source_fail(source, *key, "\"%s\" must be a list, not %s", name,
                           gso_json_kind(gso_json_value(*key)));
}

static bool check_top(gso_source *source, bool is_level) {
    yyjson_val *root = yyjson_doc_get_root(source->document);
    if (!yyjson_is_obj(root)) {
        return gso_source_fail(source, NULL, "expected an object with a \"version\", not %s",
                               gso_json_kind(root));
    }
    bool sound = check_version(source, root);
    yyjson_obj_iter keys = yyjson_obj_iter_with(root);
    while (sound && yyjson_obj_iter_has_next(&keys)) {
        sound = check_top_key(source, root, yyjson_obj_iter_next(&keys), is_level ? 3 : 2);
    }
    if (!sound || !find_list(source, root, "prototypes", &source->prototypes)) {
        return false;
    }
    if (is_level && yyjson_is_obj(yyjson_arr_get_first(gso_json_value(source->prototypes)))) {
        return gso_source_fail(source, source->prototypes,
                               "this is a prototype file; a level lists the paths of such files");
    }
    return !is_level || find_list(source, root, "objects", &source->objects);
}

bool gso_source_open(gso_source *source, bool is_level, gso_source *named_by, yyjson_val *name) {
    const char *cause = read_file(source);
    if (!cause) {
        return parse(source) && check_top(source, is_level);
    }
    if (named_by) {
        return gso_source_fail(named_by, name, "cannot read '%s': %s", source->path, cause);
    }
    return gesso_report(GESSO_ERROR_FILE, source->call, "cannot read '%s': %s", source->path,
                        cause);
}

void gso_source_close(gso_source *source) {
    if (source->file) {
        fclose(source->file);
    }
    yyjson_doc_free(source->document);
    gesso_free(source->text);
    gesso_free(source->original);
}
