#include "os/os.h"

#include <stdlib.h>
#include <windows.h>

/* One block: the list with its closing NULL, and then the text. */
static char **narrow_all(wchar_t *const *wide, int count) {
    size_t list_size = ((size_t)count + 1) * sizeof(char *);
    int text_size = 0;
    for (int i = 0; i < count; i++) {
        text_size += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
    }
    void *block = calloc(1, list_size + (size_t)text_size);
    if (!block) {
        return NULL;
    }
    char **list = block;
    int used = 0;
    for (int i = 0; i < count; i++) {
        list[i] = (char *)block + list_size + used;
        used += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, list[i], text_size - used, NULL, NULL);
    }
    return list;
}

/* main's arguments have been through the ANSI code page, which loses most characters. */
char **gso_arguments(int *count, char **arguments) {
    int wide_count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &wide_count);
    char **list = wide ? narrow_all(wide, wide_count) : NULL;
    LocalFree(wide);
    if (!list) {
        return arguments;
    }
    *count = wide_count;
    return list;
}
