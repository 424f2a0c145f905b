#include "common/base/error.h"

#include "common/base/hash.h"
#include "os/os.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_BYTES = 1024, CALL_BYTES = 128 };

/* So many different messages are counted one by one, in a table that is never over half full. */
enum { REMEMBERED_ERRORS = 1024, REPEAT_SLOTS = 2 * REMEMBERED_ERRORS };

typedef struct repeat {
    uint64_t hash;
    uint64_t count;
} repeat;

_Thread_local gso_activity gso_running;

static _Thread_local unsigned shortages;
static _Thread_local gesso_error last_error;
static _Thread_local char last_call[CALL_BYTES];
static _Thread_local char last_message[MESSAGE_BYTES];

static _Atomic gso_loss loss;

static gso_mutex mutex = GSO_MUTEX_INIT;
static gesso_error_handler *user_handler;
static void *user_data;
static repeat repeats[REPEAT_SLOTS];
static size_t remembered;
static uint64_t repeats_of_kinds[REPEAT_SLOTS]; /* kinds with one index share a count */

/* The count of this very message, or NULL if it is new and there is no room for it. */
static uint64_t *find_count(uint64_t hash) {
    size_t slot = hash % REPEAT_SLOTS;
    while (repeats[slot].count && repeats[slot].hash != hash) {
        slot = (slot + 1) % REPEAT_SLOTS;
    }
    if (!repeats[slot].count && remembered == REMEMBERED_ERRORS) {
        return NULL;
    }
    remembered += !repeats[slot].count;
    repeats[slot].hash = hash;
    return &repeats[slot].count;
}

/*
 * A mistake in a draw loop comes thousands of times a second, so only 1, 100, 10,000... show. Once
 * the table is full, new messages are counted by their kind, which is their call and their format.
 */
static void print_folded(const gesso_error *error, const char *format) {
    uint64_t call = gso_hash_text(error->code, error->call);
    uint64_t *of_kind = &repeats_of_kinds[gso_hash_text(call, format) % REPEAT_SLOTS];
    gso_mutex_lock(&mutex);
    uint64_t *own = find_count(gso_hash_text(call, error->message));
    uint64_t count = own ? ++*own : ++*of_kind;
    gso_mutex_unlock(&mutex);

    uint64_t shown = 1;
    while (shown < count) {
        shown *= 100;
    }
    if (count == 1) {
        fprintf(stderr, "%s: %s\n", error->call, error->message);
    } else if (count == shown) {
        fprintf(stderr, "%s: %s (%.0f %s)\n", error->call, error->message, (double)count,
                own ? "times" : "errors like this");
    }
}

/* Labels and file names are the user's, and may hold line breaks or be cut mid-character. */
static void tidy_message(char *message, bool cut) {
    size_t length = strlen(message);
    while (cut && length > 0 && (uint8_t)message[length - 1] >= 0x80) {
        length--;
        cut = (uint8_t)message[length] < 0xC0;
    }
    message[length] = '\0';
    for (size_t i = 0; i < length; i++) {
        if ((uint8_t)message[i] < ' ') {
            message[i] = ' ';
        }
    }
}

GESSO_PRINTF(3, 0)
static void report(gesso_error_code code, const char *call, const char *format, va_list values) {
    /* Neither is written in place, as either may quote the last error. The call's name is copied
     * because it may belong to a plug-in that is about to be unloaded. */
    char name[CALL_BYTES] = "";
    snprintf(name, sizeof name, "%s", call ? call : "gesso");
    char message[MESSAGE_BYTES] = "";
    int length = vsnprintf(message, sizeof message, format, values);
    tidy_message(message, length >= MESSAGE_BYTES);
    memcpy(last_call, name, sizeof name);
    memcpy(last_message, message, sizeof message);
    last_error = (gesso_error){code, last_call, last_message};
    if (gso_running.muted) {
        return;
    }

    gso_mutex_lock(&mutex);
    gesso_error_handler *handler = user_handler;
    void *user = user_data;
    gso_mutex_unlock(&mutex);

    gesso_error error = last_error;
    if (handler) {
        handler(&error, user);
    } else {
        print_folded(&error, format);
    }
}

unsigned gso_shortages(void) {
    return shortages;
}

const char *gso_running_call(void) {
    return gso_running.call;
}

void gso_mute_errors(bool muted) {
    gso_running.muted = muted;
}

void gso_name_subject(const char *kind, const char *label) {
    gso_running.subject_kind = kind;
    gso_running.subject_label = label;
}

void gso_report_field(gesso_error_code code, const char *format, ...) {
    char fault[MESSAGE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(fault, sizeof fault, format, values);
    va_end(values);
    if (gso_running.subject_label) {
        gso_report(code, "%s \"%s\": %s", gso_running.subject_kind, gso_running.subject_label,
                   fault);
    } else {
        gso_report(code, "%s", fault);
    }
}

void gso_report(gesso_error_code code, const char *format, ...) {
    if (code == GESSO_ERROR_DEVICE_LOST) {
        gso_set_loss(GSO_LOSS_REAL);
    }
    shortages += code == GESSO_ERROR_MEMORY;
    va_list values;
    va_start(values, format);
    report(code, gso_running.call, format, values);
    va_end(values);
}

bool gesso_report(gesso_error_code code, const char *call, const char *format, ...) {
    va_list values;
    va_start(values, format);
    report(code, call, format ? format : "an error with no message", values);
    va_end(values);
    return false;
}

void gesso_set_error_handler(gesso_error_handler *handler, void *user) {
    gso_mutex_lock(&mutex);
    user_handler = handler;
    user_data = user;
    gso_mutex_unlock(&mutex);
}

gesso_error gesso_last_error(void) {
    return last_error.code == GESSO_OK ? (gesso_error){GESSO_OK, "", ""} : last_error;
}

void gesso_clear_error(void) {
    last_error.code = GESSO_OK;
}

const char *gesso_error_name(gesso_error_code code) {
#define NAME(code) [code] = #code
    static const char *const names[GESSO_ERROR_COUNT] = {
        NAME(GESSO_OK),
        NAME(GESSO_ERROR_ARGUMENT),
        NAME(GESSO_ERROR_HANDLE),
        NAME(GESSO_ERROR_SIZE),
        NAME(GESSO_ERROR_RANGE),
        NAME(GESSO_ERROR_LIMIT),
        NAME(GESSO_ERROR_USAGE),
        NAME(GESSO_ERROR_BINDING),
        NAME(GESSO_ERROR_MISMATCH),
        NAME(GESSO_ERROR_FEEDBACK),
        NAME(GESSO_ERROR_STATE),
        NAME(GESSO_ERROR_THREAD),
        NAME(GESSO_ERROR_SHADER),
        NAME(GESSO_ERROR_UNSUPPORTED),
        NAME(GESSO_ERROR_MEMORY),
        NAME(GESSO_ERROR_NO_DEVICE),
        NAME(GESSO_ERROR_DISPLAY),
        NAME(GESSO_ERROR_FILE),
        NAME(GESSO_ERROR_DRIVER),
        NAME(GESSO_ERROR_DEVICE_LOST),
        NAME(GESSO_ERROR_LEAK),
        NAME(GESSO_ERROR_CONTENTS_LOST),
    };
#undef NAME
    return (unsigned)code < GESSO_ERROR_COUNT ? names[code] : "unknown error";
}

gso_loss gso_get_loss(void) {
    return atomic_load_explicit(&loss, memory_order_relaxed);
}

void gso_set_loss(gso_loss now) {
    loss = now;
}

bool gso_fail_for_loss(const char *message) {
    return gesso_report(GESSO_ERROR_DEVICE_LOST, gso_running_call(), "%s", message);
}

bool gso_check_not_lost(void) {
    return !gso_get_loss() || gso_fail_for_loss("the device was lost: call gesso_recover");
}

void gso_pretend_loss(void) {
    gso_loss expected = GSO_NOT_LOST;
    atomic_compare_exchange_strong(&loss, &expected, GSO_LOSS_PRETENDED);
}
