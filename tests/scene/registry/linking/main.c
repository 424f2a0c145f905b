/* Prints each type that can be found, and each error. */
#include <gesso/scene.h>

#include <stdarg.h>
#include <stdio.h>

enum { MOST = 8 };

bool gesso_report(gesso_error_code code, const char *call, const char *format, ...) {
    va_list values;
    va_start(values, format);
    printf("%s (%d): ", call, (int)code);
    vprintf(format, values);
    putchar('\n');
    va_end(values);
    return false;
}

int main(void) {
    const gesso_type *types[MOST];
    size_t count = gesso_types(NULL, types, MOST);
    for (size_t i = 0; i < count && i < MOST; i++) {
        if (gesso_type_named(types[i]->name)) {
            printf("%s;", types[i]->name);
        }
    }
    static const gesso_type NAMELESS = {.class_name = "ghost"};
    static gesso_registration by_hand = {&NAMELESS, "by hand", 1, NULL};
    bool sound = gesso_types_check();
    gesso_register(&by_hand);
    gesso_register(&by_hand);
    return sound && !gesso_types_check() ? 0 : 1;
}

GESSO_REGISTER_TYPE(.class_name = "host", .name = "host");
