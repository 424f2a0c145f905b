#include "shaderc/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct gso_allocation {
    struct gso_allocation *older;
    max_align_t data[];
} gso_allocation;

bool gso_job_try(gso_job *job, void (*work)(gso_job *job, void *argument), void *argument) {
    jmp_buf *outer = job->escape;
    jmp_buf escape;
    job->escape = &escape;
    if (setjmp(escape) != 0) {
        job->escape = outer;
        return false;
    }
    work(job, argument);
    job->escape = outer;
    return true;
}

static bool has_error_at(const gso_job *job, gso_place place) {
    for (size_t i = 0; i < job->error_count; i++) {
        if (job->errors[i].line == place.line && strcmp(job->errors[i].file, place.file) == 0) {
            return true;
        }
    }
    return false;
}

static GESSO_PRINTF(3, 0) void note(gso_job *job, gso_place place, const char *format,
                                    va_list arguments) {
    place.line = GSO_MAX(place.line, 1);
    if (job->error_count == GSO_MAX_ERRORS || has_error_at(job, place)) {
        return;
    }
    gso_diagnostic *error = &job->errors[job->error_count++];
    error->file = place.file;
    error->line = place.line;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    if (job->variant && *job->variant) {
        size_t used = strlen(error->message);
        snprintf(error->message + used, sizeof error->message - used, " (in the variant '%s')",
                 job->variant);
    }
}

void gso_job_note(gso_job *job, gso_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note(job, place, format, arguments);
    va_end(arguments);
}

void gso_job_fail(gso_job *job, gso_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note(job, place, format, arguments);
    va_end(arguments);
    gso_job_fail_again(job);
}

void gso_job_fail_again(gso_job *job) {
    longjmp(*job->escape, 1);
}

void gso_job_out_of_memory(gso_job *job) {
    job->error_count = 0; /* since the list would not be whole */
    gso_job_fail(job, (gso_place){job->desc->path, 1}, "out of memory");
}

void *gso_job_allocate(gso_job *job, size_t size) {
    gso_allocation *allocation = calloc(1, sizeof *allocation + size);
    if (!allocation) {
        gso_job_out_of_memory(job);
    }
    allocation->older = job->memory;
    job->memory = allocation;
    return allocation->data;
}

void *gso_job_copy(gso_job *job, const void *data, size_t size) {
    void *copy = gso_job_allocate(job, size + 1);
    return size ? memcpy(copy, data, size) : copy;
}

void gso_job_rewind(gso_job *job, gso_allocation *mark, const void *kept) {
    gso_allocation *allocation = job->memory;
    job->memory = mark;
    while (allocation != mark) {
        gso_allocation *older = allocation->older;
        if (allocation->data == kept) {
            allocation->older = mark;
            job->memory = allocation;
        } else {
            free(allocation);
        }
        allocation = older;
    }
}

void gso_job_keep(gso_job *job, gso_allocation *mark) {
    while (job->memory != mark) {
        gso_allocation *allocation = job->memory;
        job->memory = allocation->older;
        allocation->older = job->kept;
        job->kept = allocation;
    }
}

void *gso_job_extend(gso_job *job, void *items, size_t count, size_t item_size) {
    /* The capacity is the next power of two, so it need not be stored. */
    if (count & (count - 1)) {
        return items;
    }
    void *larger = gso_job_allocate(job, GSO_MAX(2 * count, 1) * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}

gso_text gso_text_new(gso_job *job) {
    return (gso_text){.job = job, .data = gso_job_allocate(job, 1)};
}

static char *push(gso_text *text, size_t size) {
    if (size > text->capacity - text->size) {
        text->capacity = GSO_MAX(text->size + size, 2 * text->capacity);
        text->data =
            memcpy(gso_job_allocate(text->job, text->capacity + 1), text->data, text->size);
    }
    text->size += size;
    return text->data + text->size - size;
}

void gso_text_add(gso_text *text, const void *data, size_t size) {
    if (size) {
        memcpy(push(text, size), data, size);
    }
}

static GESSO_PRINTF(2, 0) void print(gso_text *text, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    vsnprintf(push(text, size), size + 1, format, arguments);
}

void gso_text_print(gso_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(text, format, arguments);
    va_end(arguments);
}

char *gso_job_format(gso_job *job, const char *format, ...) {
    gso_text text = gso_text_new(job);
    va_list arguments;
    va_start(arguments, format);
    print(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

char *gso_replace_all(gso_job *job, const char *text, const char *old, const char *replacement) {
    gso_text result = gso_text_new(job);
    for (const char *found = strstr(text, old); found; found = strstr(text, old)) {
        gso_text_add(&result, text, (size_t)(found - text));
        gso_text_add(&result, replacement, strlen(replacement));
        text = found + strlen(old);
    }
    gso_text_print(&result, "%s", text);
    return result.data;
}

bool gso_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool gso_is_listed(const char *list, const char *word) {
    size_t size = strlen(word);
    for (const char *at = size ? strstr(list, word) : NULL; at; at = strstr(at + 1, word)) {
        if ((at == list || at[-1] == ' ') && (at[size] == ' ' || at[size] == '\0')) {
            return true;
        }
    }
    return false;
}

bool gso_is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

size_t gso_word_length(const char *text) {
    size_t size = 0;
    while (gso_is_word_character(text[size])) {
        size++;
    }
    return size;
}
