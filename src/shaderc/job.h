/*
 * One run of the compiler. The job owns all memory, so an error can leave by longjmp from
 * any depth and nothing has to be undone on the way.
 */
#ifndef GSO_SHADERC_JOB_H
#define GSO_SHADERC_JOB_H

#include "shaderc/compiler.h"

#include "common/base/memory.h"

#include <setjmp.h>

/* A line of the user's source. */
typedef struct gso_place {
    const char *file;
    uint32_t line;
} gso_place;

typedef struct gso_job {
    const gso_compile_desc *desc;
    struct gso_allocation *memory; /* newest first */
    struct gso_allocation *kept;   /* which no rewind frees */
    jmp_buf *escape;
    gso_diagnostic *errors; /* with room for GSO_MAX_ERRORS */
    size_t error_count;
    uint32_t languages;  /* the description's, less those that the variant is not for */
    const char *variant; /* the one in hand, for errors; NULL or empty if none */
} gso_job;

/* Returns false if `work` fails. A callback from C++ needs its own, so that no jump crosses it. */
bool gso_job_try(gso_job *job, void (*work)(gso_job *job, void *argument), void *argument);
_Noreturn void gso_job_fail(gso_job *job, gso_place place, const char *format, ...)
    GESSO_PRINTF(3, 4);
/* Records an error and returns, so that others can be found. A line keeps only its first. */
void gso_job_note(gso_job *job, gso_place place, const char *format, ...) GESSO_PRINTF(3, 4);
/* Leaves with the errors that were noted, or that of an inner gso_job_try. */
_Noreturn void gso_job_fail_again(gso_job *job);
_Noreturn void gso_job_out_of_memory(gso_job *job);

/* Zeroed. */
void *gso_job_allocate(gso_job *job, size_t size);
#define GSO_NEW(job, type, count) ((type *)gso_job_allocate(job, sizeof(type) * (count)))
/* The copy is followed by a zero byte. */
void *gso_job_copy(gso_job *job, const void *data, size_t size);
char *gso_job_format(gso_job *job, const char *format, ...) GESSO_PRINTF(2, 3);
/* Frees all that was allocated since `job->memory` was `mark`, except the allocation `kept`. */
void gso_job_rewind(gso_job *job, struct gso_allocation *mark, const void *kept);
/* Saves all that was allocated since `mark` from later rewinds. */
void gso_job_keep(gso_job *job, struct gso_allocation *mark);

/* Returns `items`, or a larger copy, with a zeroed element at index `count`. */
void *gso_job_extend(gso_job *job, void *items, size_t count, size_t item_size);
/* Adds an element to an array that started as NULL, and points to it. */
#define GSO_APPEND(job, items, count) \
    ((items) = gso_job_extend(job, items, count, sizeof *(items)), &(items)[(count)++])

/* Text or bytes that grow at the end, and are always followed by a zero byte. */
typedef struct gso_text {
    gso_job *job;
    char *data;
    size_t size;
    size_t capacity;
} gso_text;

gso_text gso_text_new(gso_job *job);
void gso_text_add(gso_text *text, const void *data, size_t size);
void gso_text_print(gso_text *text, const char *format, ...) GESSO_PRINTF(2, 3);

/* `text` with each `old` changed to `replacement`. */
char *gso_replace_all(gso_job *job, const char *text, const char *old, const char *replacement);
bool gso_starts_with(const char *text, const char *start);
/* Whether `word` is in `list`, whose words have single spaces between them. */
bool gso_is_listed(const char *list, const char *word);
/* An ASCII letter, a digit or an underscore. */
bool gso_is_word_character(char c);
/* The number of those that `text` starts with. */
size_t gso_word_length(const char *text);

#endif
