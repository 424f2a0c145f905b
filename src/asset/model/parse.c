/*
 * From bytes to cgltf's objects. yyjson reads the text first, since cgltf cannot say what is wrong
 * with a file. Writing it out again also resolves the escapes that cgltf leaves as they are.
 */
#include "asset/hooks.h"
#include "asset/model/loader.h"

#include <gesso/memory.h>
#include <setjmp.h>
#include <string.h>

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

/* No property of glTF lies half as deep. */
enum { DEEPEST_KEPT = 32 };

static const yyjson_alc ALLOCATOR = {gso_allocate_hook, gso_reallocate_hook, gso_free_hook, NULL};

static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static bool starts_with(gesso_bytes bytes, const char *text) {
    return bytes.size >= strlen(text) && memcmp(bytes.data, text, strlen(text)) == 0;
}

/* The chunks that are whole end at `end`. */
static bool check_glb_length(gso_loader *loader, uint32_t length, size_t end, size_t size) {
    if (length > size && (end < size || !loader->binary.data)) {
        return GSO_REFUSE(loader, "the file is truncated: it has %u of its %u bytes",
                          (uint32_t)size, length);
    }
    if (length <= size && end + CHUNK_HEADER <= length) {
        return GSO_REFUSE(loader, "the chunk at byte %u runs past the end of the file",
                          (uint32_t)end);
    }
    return (length <= size && end <= length) ||
           GSO_REPAIR(loader, "its header gives a length of %u bytes, but its chunks take %u",
                      length, (uint32_t)end);
}

static bool split_glb(gso_loader *loader, gesso_bytes file, gesso_bytes *json) {
    const uint8_t *bytes = file.data;
    if (file.size < GLB_HEADER) {
        return GSO_REFUSE(loader, "the file is truncated inside its header");
    }
    if (word_at(bytes + 4) != 2) {
        return GSO_REFUSE_AS(loader, GESSO_ERROR_UNSUPPORTED,
                             "it is binary glTF version %u, and only 2 is read",
                             word_at(bytes + 4));
    }
    uint32_t length = word_at(bytes + 8);
    *json = GESSO_NO_BYTES;
    size_t at = GLB_HEADER;
    while (at + CHUNK_HEADER <= length && at + CHUNK_HEADER <= file.size) {
        gesso_bytes chunk = {bytes + at + CHUNK_HEADER, word_at(bytes + at)};
        if (chunk.size > file.size - at - CHUNK_HEADER) {
            break;
        }
        if (!json->data && memcmp(bytes + at + 4, "JSON", 4) == 0) {
            *json = chunk;
        } else if (!loader->binary.data && memcmp(bytes + at + 4, "BIN", 4) == 0) {
            loader->binary = chunk;
        }
        at += CHUNK_HEADER + chunk.size;
    }
    return check_glb_length(loader, length, at, file.size) &&
           (json->data || GSO_REFUSE(loader, "it has no JSON chunk"));
}

/* Some exporters write names in their system's code page, which browsers forgive. */
static yyjson_doc *read_any_text(gesso_bytes text, yyjson_read_flag flags, yyjson_read_err *error,
                                 bool *is_utf8) {
    yyjson_doc *document = yyjson_read_opts((char *)text.data, text.size, flags, &ALLOCATOR, error);
    *is_utf8 = document || error->code != YYJSON_READ_ERROR_INVALID_STRING;
    return *is_utf8
               ? document
               : yyjson_read_opts((char *)text.data, text.size,
                                  flags | YYJSON_READ_ALLOW_INVALID_UNICODE, &ALLOCATOR, error);
}

/* The copy is one that can be repaired. */
static bool keep_document(gso_loader *loader, yyjson_doc *document, size_t *value_count) {
    *value_count = yyjson_doc_get_val_count(document);
    loader->document = yyjson_doc_mut_copy(document, &ALLOCATOR);
    loader->json = yyjson_mut_doc_get_root(loader->document);
    yyjson_doc_free(document);
    return loader->json || GSO_REFUSE_AS(loader, GESSO_ERROR_MEMORY, "out of memory");
}

static bool read_json(gso_loader *loader, gesso_bytes text, bool padded, size_t *value_count) {
    if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF")) {
        return GSO_REFUSE(loader, "it is UTF-16 text, but glTF must be UTF-8");
    }
    if (starts_with(text, "\xEF\xBB\xBF")) {
        text = (gesso_bytes){(const char *)text.data + 3, text.size - 3};
    }
    /* Some exporters pad the chunk with zeros in place of spaces. */
    yyjson_read_flag flags = padded ? YYJSON_READ_STOP_WHEN_DONE : 0;
    yyjson_read_err error;
    bool is_utf8;
    yyjson_doc *document = read_any_text(text, flags, &error, &is_utf8);
    if (document) {
        return keep_document(loader, document, value_count) &&
               (is_utf8 || GSO_REPAIR(loader, "its text has bytes that are not UTF-8, or control "
                                              "characters; a name shows ? for the former"));
    }
    size_t line = 1;
    size_t column = 1;
    if (text.size == 0) {
        gso_loader_report(loader, GESSO_ERROR_FILE, "it is empty");
    } else if (error.code == YYJSON_READ_ERROR_MEMORY_ALLOCATION) {
        gso_loader_report(loader, GESSO_ERROR_MEMORY, "out of memory");
    } else {
        yyjson_locate_pos(text.data, text.size, error.pos, &line, &column, NULL);
        gso_loader_report(loader, GESSO_ERROR_FILE, "%s: %s at line %u, column %u",
                          error.pos == 0 ? "it is not a glTF file" : "bad JSON", error.msg,
                          (unsigned)line, (unsigned)column);
    }
    return false;
}

static bool check_version(gso_loader *loader) {
    const char *version = yyjson_mut_get_str(gso_json_at(loader->json, "asset/version"));
    const char *least = yyjson_mut_get_str(gso_json_at(loader->json, "asset/minVersion"));
    if (!version) {
        return GSO_REFUSE(loader, "it is not a glTF file: it has no asset.version text");
    }
    bool too_new = least && strcmp(least, "2.0") != 0;
    if (too_new || (strncmp(version, "2.", 2) != 0 && strcmp(version, "2") != 0)) {
        return GSO_REFUSE_AS(loader, GESSO_ERROR_UNSUPPORTED,
                             "it is glTF %.16s, and only 2.0 is read", too_new ? least : version);
    }
    return true;
}

typedef struct parsing {
    gso_loader *loader;
    jmp_buf out_of_memory;
} parsing;

/* cgltf can crash as it tidies up after a failed allocation, and all that it holds is scratch. */
static void *allocate_for_cgltf(void *user, cgltf_size size) {
    parsing *state = user;
    void *memory = gso_scratch_array(state->loader, size, 1);
    if (!memory) {
        longjmp(state->out_of_memory, 1);
    }
    return memory;
}

static void leave_to_scratch(void *user, void *memory) {
    (void)user;
    (void)memory;
}

static bool parse_text(parsing *state, gesso_bytes text, size_t token_count) {
    if (setjmp(state->out_of_memory)) {
        return false;
    }
    cgltf_options options = {
        .type = cgltf_file_type_gltf,
        .json_token_count = token_count,
        .memory = {allocate_for_cgltf, leave_to_scratch, state},
    };
    gso_loader *loader = state->loader;
    /* cgltf can lose its place in a value that no rule covers, and indices would then not hold. */
    bool parsed =
        cgltf_parse(&options, text.data, text.size, &loader->gltf) == cgltf_result_success &&
        loader->gltf->nodes_count == yyjson_mut_arr_size(gso_json_at(loader->json, "nodes"));
    return parsed ||
           GSO_REFUSE(loader, "a property is repeated, or has the wrong type or length for glTF");
}

/*
 * Each closing bracket costs cgltf a step for every level that it closes over, so deeply nested
 * extras would take quadratic time. This empties what lies that deep, and returns the new size.
 */
static size_t drop_deep_values(char *json, size_t size) {
    size_t kept = 0;
    size_t depth = 0;
    bool quoted = false;
    bool escaped = false;
    for (size_t at = 0; at < size; at++) {
        char each = json[at];
        depth -= !quoted && (each == ']' || each == '}');
        json[kept] = each;
        kept += depth <= DEEPEST_KEPT;
        depth += !quoted && (each == '[' || each == '{');
        quoted ^= each == '"' && !escaped;
        escaped = each == '\\' && !escaped;
    }
    return kept;
}

static bool run_cgltf(gso_loader *loader, size_t value_count) {
    /* cgltf would refuse a scene that can be repaired. */
    loader->json_scenes = gso_json_at(loader->json, "scenes");
    loader->json_scene = gso_json_at(loader->json, "scene");
    yyjson_mut_obj_remove_key(loader->json, "scenes");
    yyjson_mut_obj_remove_key(loader->json, "scene");
    size_t size = 0;
    char *text = yyjson_mut_write_opts(loader->document, YYJSON_WRITE_ALLOW_INVALID_UNICODE,
                                       &ALLOCATOR, &size, NULL);
    if (!text) {
        return GSO_REFUSE_AS(loader, GESSO_ERROR_MEMORY, "out of memory");
    }
    size = drop_deep_values(text, size);
    loader->place[0] = '\0';
    bool parsed = parse_text(&(parsing){.loader = loader}, (gesso_bytes){text, size}, value_count);
    gesso_free(text);
    return parsed;
}

bool gso_parse_gltf(gso_loader *loader, gesso_bytes file) {
    bool binary = starts_with(file, "glTF");
    gesso_bytes json = file;
    size_t value_count = 0;
    return (!binary || split_glb(loader, file, &json)) &&
           read_json(loader, json, binary, &value_count) && check_version(loader) &&
           gso_check_extensions(loader) && gso_check_references(loader) &&
           run_cgltf(loader, value_count);
}
