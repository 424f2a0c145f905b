/* How failures are reported. These calls work on any thread, with or without a device. */
#ifndef GESSO_ERROR_H
#define GESSO_ERROR_H

#include <gesso/base.h>

typedef enum gesso_error_code {
    GESSO_OK,
    GESSO_ERROR_ARGUMENT,    /* a null pointer, a value outside its enum, fields that conflict */
    GESSO_ERROR_HANDLE,      /* a zero, stale or forged handle */
    GESSO_ERROR_SIZE,        /* data that is too short, or of the wrong size */
    GESSO_ERROR_RANGE,       /* a region, slot, level or index outside what it addresses */
    GESSO_ERROR_LIMIT,       /* a zero dimension, or one past a GESSO_MAX_ value or gesso_caps */
    GESSO_ERROR_USAGE,       /* a resource used in a way that it was not made for */
    GESSO_ERROR_BINDING,     /* the shader reads something that is not bound */
    GESSO_ERROR_MISMATCH,    /* shader, pipeline, mesh, binding and target do not fit together */
    GESSO_ERROR_FEEDBACK,    /* one draw, dispatch or copy would read what it writes */
    GESSO_ERROR_STATE,       /* a call out of order */
    GESSO_ERROR_THREAD,      /* a call on the wrong thread, or while other threads record */
    GESSO_ERROR_SHADER,      /* a damaged shader, or one with no code for this backend */
    GESSO_ERROR_UNSUPPORTED, /* something that gesso_caps or gesso_format_features rules out */
    GESSO_ERROR_MEMORY,      /* out of host or device memory */
    GESSO_ERROR_NO_DEVICE,   /* no driver, or no adapter that is good enough */
    GESSO_ERROR_DISPLAY,     /* no display, or a window that cannot be drawn to */
    GESSO_ERROR_FILE,        /* a file that cannot be read, understood or written */
    GESSO_ERROR_DRIVER,      /* the API failed, or its validation spoke (gesso_desc.debug) */
    GESSO_ERROR_DEVICE_LOST, /* see recovery.h */
    GESSO_ERROR_LEAK,        /* an object that was still there at gesso_shutdown */
    GESSO_ERROR_COUNT
} gesso_error_code;

typedef struct gesso_error {
    gesso_error_code code;
    const char *call;    /* "gesso_draw" */
    const char *message; /* one line of UTF-8, with the label, the bad value and the limit */
} gesso_error;

/* Runs on the thread that met the error, and must call nothing outside this header. */
typedef void gesso_error_handler(const gesso_error *error, void *user);

/* Sends errors to `handler`. With NULL, the default, they go to stderr with repeats folded. */
GESSO_API void gesso_set_error_handler(gesso_error_handler *handler, void *user);

/* This thread's latest error, or one with GESSO_OK. Its text lasts until the thread's next. */
GESSO_API gesso_error gesso_last_error(void);

/* Forgets this thread's latest error. Calls that succeed leave it as it is. */
GESSO_API void gesso_clear_error(void);

/* "GESSO_ERROR_HANDLE" and so on. */
GESSO_API const char *gesso_error_name(gesso_error_code code);

/* Reports an error as Gesso reports its own, for libraries built on it. Returns false. */
GESSO_API bool gesso_report(gesso_error_code code, const char *call, const char *format, ...)
    GESSO_PRINTF(3, 4);

#endif
