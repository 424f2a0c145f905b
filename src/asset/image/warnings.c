/* An image's warnings: noted while it is read, and then kept with it in one allocation. */
#include "asset/image/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool gso_repaired(const gso_reader *reader, const char *format, ...) {
    gso_repairs *repairs = reader->repairs;
    for (gso_repair *known = repairs->list; known < repairs->list + repairs->count; known++) {
        if (known->format == format) {
            known->count++;
            return true;
        }
    }
    if (repairs->count < COUNT_OF(repairs->list)) {
        gso_repair *added = &repairs->list[repairs->count++];
        *added = (gso_repair){.format = format, .count = 1};
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(added->message, sizeof added->message, format, arguments);
        va_end(arguments);
    }
    return true;
}

bool gso_keep_warnings(const gso_reader *reader) {
    const gso_repairs *repairs = reader->repairs;
    if (repairs->count == 0) {
        return true;
    }
    const size_t message_bytes = sizeof repairs->list->message;
    gesso_warning *warnings =
        gso_reader_allocate_raw(reader, repairs->count * (sizeof *warnings + message_bytes));
    if (!warnings) {
        return false;
    }
    char *messages = (char *)(warnings + repairs->count);
    for (size_t i = 0; i < repairs->count; i++) {
        warnings[i] = (gesso_warning){
            .kind = GESSO_WARNING_REPAIRED,
            .message =
                memcpy(messages + i * message_bytes, repairs->list[i].message, message_bytes),
            .extension = "",
            .count = repairs->list[i].count,
        };
    }
    reader->image->warnings = warnings;
    reader->image->warning_count = repairs->count;
    return true;
}
