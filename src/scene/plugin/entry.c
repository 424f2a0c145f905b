/* Linked into every plug-in: its entry, and the two functions that are not plain stubs. */
#include "link.h"

#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_BYTES = 2048 };

static gso_plugin_link self = {.abi = GESSO_PLUGIN_ABI, .imports = gso_imports};

const gso_plugin_link *gesso_plugin_entry(void) {
    return &self;
}

/* This runs while the library loads, before the program has accepted it. */
void gesso_register(gesso_registration *registration) {
    registration->next = self.registrations;
    self.registrations = registration;
}

/* C cannot pass variable arguments on. This function is the first of the imports. */
bool gesso_report(gesso_error_code code, const char *call, const char *format, ...) {
    typedef bool reporter(gesso_error_code, const char *, const char *, ...);
    char message[MESSAGE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format ? format : "an error with no message", values);
    va_end(values);
    return ((reporter *)gso_imports[0].function)(code, call, "%s", message);
}
