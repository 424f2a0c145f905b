/*
 * Hot reload. Files are compared by what they hold, so it does not matter how an editor saves them
 * or how coarse their times are, and a file that is being written is left until it has settled.
 */
#include "shaderc/library/compilation.h"

#include "os/os.h"

#include <errno.h>
#include <gesso/gesso.h>
#include <gesso/reload.h>
#include <string.h>

enum { NANOSECONDS_BETWEEN_LOOKS = 100 * 1000 * 1000 };

static const char update_call[] = "gesso_reloader_update";

typedef struct watch {
    struct watch *next;
    gesso_shader shader;
    gesso_compile_desc desc;      /* with copies of its strings */
    gesso_compilation *latest;    /* NULL before the first */
    uint64_t last_seen;           /* gso_files_now */
    uint32_t saves;               /* in messages, so that a mistake made twice is printed twice */
    gesso_layout_handler handler; /* NULL if the layout must stay */
    void *user;
    bool untold; /* it has been reloaded since the handler was called */
} watch;

struct gesso_reloader {
    watch *watches;
    uint64_t next_look;
};

static bool out_of_memory(const char *call) {
    gesso_report(GESSO_ERROR_MEMORY, call, "out of memory");
    return false;
}

static bool check_reloader(const char *call, const gesso_reloader *reloader) {
    if (!reloader) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "reloader is NULL");
    }
    return reloader != NULL;
}

static void free_list(const char *const *list) {
    for (size_t i = 0; list && list[i]; i++) {
        gesso_free((void *)list[i]);
    }
    gesso_free((void *)list);
}

static void free_watch(watch *entry) {
    const gesso_compile_desc *desc = &entry->desc;
    free_list(desc->defines);
    free_list(desc->include_folders);
    gesso_free((void *)desc->vertex_path);
    gesso_free((void *)desc->path);
    gesso_free((void *)desc->variant);
    gesso_free((void *)desc->backend);
    gesso_free((void *)desc->d3dcompiler);
    gesso_free((void *)desc->tint);
    gesso_compilation_free(entry->latest);
    gesso_free(entry);
}

static bool copy_text(const char **copy, const char *text) {
    *copy = text ? gso_duplicate_text(text) : NULL;
    return *copy || !text;
}

static bool copy_list(const char *const **copy, const char *const *list) {
    size_t count = 0;
    while (list && list[count]) {
        count++;
    }
    const char **items = gesso_allocate(count + 1, sizeof *items);
    *copy = items;
    bool copied = items != NULL;
    for (size_t i = 0; i < count && copied; i++) {
        copied = copy_text(&items[i], list[i]);
    }
    return copied;
}

static bool copy_desc(gesso_compile_desc *copy, const gesso_compile_desc *desc) {
    return copy_list(&copy->defines, desc->defines) &&
           copy_list(&copy->include_folders, desc->include_folders) &&
           copy_text(&copy->path, desc->path) && copy_text(&copy->vertex_path, desc->vertex_path) &&
           copy_text(&copy->variant, desc->variant) && copy_text(&copy->backend, desc->backend) &&
           copy_text(&copy->d3dcompiler, desc->d3dcompiler) && copy_text(&copy->tint, desc->tint);
}

gesso_reloader *gesso_reloader_create(void) {
    gesso_reloader *reloader = gesso_allocate(1, sizeof *reloader);
    if (!reloader) {
        out_of_memory(__func__);
    }
    return reloader;
}

void gesso_reloader_destroy(gesso_reloader *reloader) {
    while (reloader && reloader->watches) {
        gesso_reloader_forget(reloader, reloader->watches->shader);
    }
    gesso_free(reloader);
}

static bool check_file(const char *call, const char *path) {
    FILE *file = gso_file_open(path, "rb");
    if (!file) {
        return gesso_report(GESSO_ERROR_FILE, call, "cannot read %s: %s", path, strerror(errno));
    }
    fclose(file);
    return gso_is_plain_file(path) ||
           gesso_report(GESSO_ERROR_FILE, call, "%s is no plain file", path);
}

static bool check_watch(const char *call, gesso_shader shader, const gesso_compile_desc *desc) {
    if (desc->source) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call, "a source cannot be watched; give a path");
    }
    if (!shader.id) {
        return gesso_report(GESSO_ERROR_HANDLE, call, "the shader handle for %s is zero",
                            desc->path);
    }
    return check_file(call, desc->path) &&
           (!desc->vertex_path || check_file(call, desc->vertex_path));
}

bool gesso_reloader_watch(gesso_reloader *reloader, gesso_shader shader,
                          const gesso_compile_desc *desc) {
    if (!check_reloader(__func__, reloader) || !gso_check_compile_desc(__func__, desc) ||
        !check_watch(__func__, shader, desc)) {
        return false;
    }
    watch *entry = gesso_allocate(1, sizeof *entry);
    if (!entry) {
        return out_of_memory(__func__);
    }
    if (!copy_desc(&entry->desc, desc)) {
        free_watch(entry);
        return out_of_memory(__func__);
    }
    gesso_reloader_forget(reloader, shader);
    entry->shader = shader;
    entry->next = reloader->watches;
    reloader->watches = entry;
    reloader->next_look = 0;
    return true;
}

bool gesso_reloader_follow_layout(gesso_reloader *reloader, gesso_shader shader,
                                  gesso_layout_handler handler, void *user) {
    if (!check_reloader(__func__, reloader)) {
        return false;
    }
    for (watch *entry = reloader->watches; entry; entry = entry->next) {
        if (entry->shader.id == shader.id) {
            entry->handler = handler;
            entry->user = user;
            return true;
        }
    }
    return gesso_report(GESSO_ERROR_STATE, __func__,
                        "the shader is not watched; call gesso_reloader_watch first");
}

void gesso_reloader_forget(gesso_reloader *reloader, gesso_shader shader) {
    for (watch **link = reloader ? &reloader->watches : NULL; link && *link;
         link = &(*link)->next) {
        watch *entry = *link;
        if (entry->shader.id == shader.id) {
            *link = entry->next;
            free_watch(entry);
            return;
        }
    }
}

static bool has_settled_on_a_change(watch *entry) {
    uint64_t before = entry->last_seen;
    entry->last_seen = gso_files_now(entry->latest);
    return entry->last_seen == before && before != gso_files_then(entry->latest);
}

/* Returns why the shader stays as it was, or GESSO_OK. */
static gesso_error_code load(watch *entry) {
    gesso_compilation *result = gso_compile_as(update_call, &entry->desc);
    if (!result) {
        return GESSO_ERROR_MEMORY;
    }
    gesso_compilation_free(entry->latest);
    entry->latest = result;
    entry->last_seen = gso_files_then(result);

    char note[64];
    snprintf(note, sizeof note, " (save %u; the old shader stays)", entry->saves++);
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        gso_report_diagnostic(update_call, &result->diagnostics[i], note);
    }
    if (result->diagnostic_count) {
        return GESSO_ERROR_SHADER;
    }
    if ((entry->handler ? gesso_shader_redefine : gesso_shader_replace)(entry->shader,
                                                                        result->blob)) {
        entry->untold = true;
        return GESSO_OK;
    }
    gesso_error_code code = gesso_last_error().code;
    if (code == GESSO_ERROR_STATE || code == GESSO_ERROR_DEVICE_LOST) {
        /* The file is not at fault, so it is tried again. */
        gesso_compilation_free(entry->latest);
        entry->latest = NULL;
    } else if (code != GESSO_ERROR_HANDLE) {
        gesso_report(code, update_call, "%s was not loaded%s", entry->desc.path, note);
    }
    return code;
}

/* A handler can change the list, so the search starts again after each. */
static void tell_handlers(const gesso_reloader *reloader) {
    watch *entry = reloader->watches;
    while (entry) {
        bool tells = entry->untold && entry->handler;
        entry->untold = false;
        if (tells) {
            entry->handler(entry->shader, entry->user);
        }
        entry = tells ? reloader->watches : entry->next;
    }
}

uint32_t gesso_reloader_update(gesso_reloader *reloader) {
    if (!check_reloader(__func__, reloader) || gso_clock_ns() < reloader->next_look) {
        return 0;
    }
    uint32_t replaced = 0;
    watch *next = NULL;
    for (watch *entry = reloader->watches; entry; entry = next) {
        next = entry->next;
        if (entry->latest && !has_settled_on_a_change(entry)) {
            continue;
        }
        gesso_error_code code = load(entry);
        replaced += code == GESSO_OK;
        if (code == GESSO_ERROR_HANDLE) {
            gesso_reloader_forget(reloader, entry->shader);
        }
    }
    reloader->next_look = gso_clock_ns() + NANOSECONDS_BETWEEN_LOOKS;
    tell_handlers(reloader);
    return replaced;
}
