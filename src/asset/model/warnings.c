/* The warnings of a model, of which each cause has one. */
#include "asset/model/loader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct gso_noted_warning {
    gesso_warning warning;
    const char *format; /* which tells causes apart */
    struct gso_noted_warning *previous;
} noted_warning;

/* The length of the character that `text` starts with, or 0 if that is not UTF-8. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t LEAST[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (text[0] < 0xC0 || text[0] > 0xF4) {
        return text[0] < 0x80;
    }
    size_t length = 2 + (size_t)(text[0] >= 0xE0) + (text[0] >= 0xF0);
    uint32_t code = text[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if (text[i] >> 6 != 2) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3F);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= LEAST[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

char *gso_kept_text(gso_loader *loader, const char *text) {
    size_t size = strlen(text) + 1;
    char *kept = gso_kept_array(loader, size, 1);
    if (!kept) {
        return NULL;
    }
    for (char *at = memcpy(kept, text, size); *at;) {
        size_t length = character_length((unsigned char *)at);
        if (length == 0) {
            *at = '?';
        }
        at += length;
    }
    return kept;
}

static bool add(gso_loader *loader, gesso_warning warning, const char *format) {
    char line[sizeof loader->place + 512];
    snprintf(line, sizeof line, "%s%s%s", loader->place, loader->place[0] ? ": " : "",
             warning.message);
    for (char *at = line; *at; at++) {
        if ((unsigned char)*at < ' ') {
            *at = '?';
        }
    }
    warning.message = gso_kept_text(loader, line);
    warning.extension = warning.message ? gso_kept_text(loader, warning.extension) : NULL;
    noted_warning *noted = warning.extension ? gso_scratch_array(loader, 1, sizeof *noted) : NULL;
    if (!noted) {
        return false;
    }
    *noted = (noted_warning){warning, format, loader->last_warning};
    loader->last_warning = noted;
    loader->data->warning_count++;
    return true;
}

bool gso_warn(gso_loader *loader, gesso_warning_kind kind, const char *extension,
              const char *format, ...) {
    for (noted_warning *each = loader->last_warning; each; each = each->previous) {
        if (each->format == format && strcmp(each->warning.extension, extension) == 0) {
            each->warning.count++;
            return true;
        }
    }
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return add(loader, (gesso_warning){kind, cause, extension, 1}, format);
}

bool gso_pass_on_warning(gso_loader *loader, const gesso_warning *warning) {
    return add(loader, *warning, NULL);
}

bool gso_list_warnings(gso_loader *loader) {
    uint32_t count = loader->data->warning_count;
    gesso_warning *list = gso_kept_array(loader, count, sizeof *list);
    for (const noted_warning *each = loader->last_warning; list && each; each = each->previous) {
        list[--count] = each->warning;
    }
    loader->data->warnings = list;
    return list != NULL;
}
