/**
 * @file
 * How failures are reported.
 *
 * A call that fails reports a gesso_error. It goes to the program's handler, or to stderr if there
 * is none, and is kept for gesso_last_error. The calls here work on any thread, with or without a
 * device, and cannot fail.
 */
#ifndef GESSO_ERROR_H
#define GESSO_ERROR_H

#include <gesso/base.h>

/** The kind of a failure. The same mistake gives the same code on every backend. */
typedef enum gesso_error_code {
    /** There is no error. */
    GESSO_OK = 0,
    /** A null pointer, a value outside its enum, or fields that conflict. */
    GESSO_ERROR_ARGUMENT = 1,
    /** A handle that is zero, stale or made up. */
    GESSO_ERROR_HANDLE = 2,
    /** Data that is too short, or of the wrong size. */
    GESSO_ERROR_SIZE = 3,
    /** A region, slot, level or index that lies outside its object. */
    GESSO_ERROR_RANGE = 4,
    /** A size of zero, or one past a limit of Gesso or of the device. */
    GESSO_ERROR_LIMIT = 5,
    /** A resource used in a way that it was not made for. */
    GESSO_ERROR_USAGE = 6,
    /** The draw or dispatch needs something that is not bound. */
    GESSO_ERROR_BINDING = 7,
    /** A shader, pipeline, mesh, binding or target does not fit another. */
    GESSO_ERROR_MISMATCH = 8,
    /** One draw, dispatch or copy would read what it writes. */
    GESSO_ERROR_FEEDBACK = 9,
    /** A call out of order, such as one before gesso_init. */
    GESSO_ERROR_STATE = 10,
    /** A call on the wrong thread, or while other threads record. */
    GESSO_ERROR_THREAD = 11,
    /** A damaged shader, or one with no code for this backend. */
    GESSO_ERROR_SHADER = 12,
    /** A feature or format that the device, or Gesso, does not have. */
    GESSO_ERROR_UNSUPPORTED = 13,
    /** There is too little host or device memory. */
    GESSO_ERROR_MEMORY = 14,
    /** There is no driver, or no adapter that is good enough. */
    GESSO_ERROR_NO_DEVICE = 15,
    /** There is no display, or a window cannot be drawn to. */
    GESSO_ERROR_DISPLAY = 16,
    /** A file cannot be read, understood or written. */
    GESSO_ERROR_FILE = 17,
    /** The API failed, or gesso_desc.debug brought a message from it. */
    GESSO_ERROR_DRIVER = 18,
    /** The GPU was reset or removed. See recovery.h. */
    GESSO_ERROR_DEVICE_LOST = 19,
    /** An object had not been destroyed by gesso_shutdown. */
    GESSO_ERROR_LEAK = 20,
    /** gesso_recover, with no handler, left a resource reading as zero. It has not failed. */
    GESSO_ERROR_CONTENTS_LOST = 21,
    /** The number of values above. */
    GESSO_ERROR_COUNT = 22
} gesso_error_code;

/** One failure. Neither string is ever NULL. */
typedef struct gesso_error {
    /** GESSO_OK if there has been no error. */
    gesso_error_code code;
    /** The function that failed, such as `"gesso_draw"`. */
    const char *call;
    /** One line of UTF-8, with the object's label, the bad value and the limit. */
    const char *message;
} gesso_error;

/**
 * Receives an error, on the thread that met it.
 *
 * It can run on several threads at once, and may call only the Gesso functions of this header, and
 * gesso_lose_device. It must not wait for a thread that is in a call of Gesso's. Copy any text that
 * you keep.
 */
typedef void gesso_error_handler(const gesso_error *error, void *user);

/**
 * Sends the errors of every thread to `handler`, with `user` as its second argument.
 *
 * With NULL, which is the default, errors go to stderr. A repeated one is then printed only the 1st
 * time, the 100th, the 10,000th and so on. After 1,024 different messages, new ones that differ
 * only in their labels and numbers count as repeats of each other.
 */
GESSO_API void gesso_set_error_handler(gesso_error_handler *handler, void *user);

/**
 * Returns this thread's latest error, or one with GESSO_OK and empty strings if it has had none.
 *
 * A call that succeeds does not clear it. Its text lasts until the thread's next error.
 */
GESSO_API gesso_error gesso_last_error(void);

/** Forgets this thread's latest error, so that gesso_last_error gives GESSO_OK. */
GESSO_API void gesso_clear_error(void);

/** Returns a code's name, such as `"GESSO_ERROR_HANDLE"`, or "unknown error" outside the enum. */
GESSO_API const char *gesso_error_name(gesso_error_code code);

/**
 * Reports an error as Gesso reports its own, for libraries that are built on it.
 *
 * `call` names the function that failed, and `format` is as for printf. The message is cut to 1,023
 * bytes. It always returns false, so that a failing function can end with
 * `return gesso_report(...)`.
 */
GESSO_API bool gesso_report(gesso_error_code code, const char *call, const char *format, ...)
    GESSO_PRINTF(3, 4);

#endif
