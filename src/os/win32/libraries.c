/* Finding and loading plug-ins. */
#include "os/os.h"
#include "wide.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

const char gso_library_suffix[] = ".dll";

enum { LONGEST_PATH = 32768 };

static const char *load_fault(DWORD error) {
    switch (error) {
    case ERROR_MOD_NOT_FOUND:
    case ERROR_PROC_NOT_FOUND:
        return "a library or a function that it needs is missing";
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return strerror(EACCES);
    case ERROR_DLL_INIT_FAILED:
        return "it failed to start";
    default:
        return "it is not a library for this kind of machine, or is damaged";
    }
}

void *gso_library_load(const char *path, char *reason, size_t reason_size) {
    wchar_t *whole = gso_widen_path(path);
    HMODULE library = NULL;
    if (!whole || _waccess(whole, 0) != 0) {
        snprintf(reason, reason_size, "%s", strerror(errno));
    } else {
        /* No message box for a bad file, and nothing that it needs from the working directory. */
        DWORD mode = 0;
        SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
        library = LoadLibraryExW(
            whole, NULL, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
        snprintf(reason, reason_size, "%s", library ? "" : load_fault(GetLastError()));
        SetThreadErrorMode(mode, NULL);
    }
    free(whole);
    return library;
}

char *gso_program_folder(void) {
    wchar_t path[LONGEST_PATH];
    wchar_t *slash = GetModuleFileNameW(NULL, path, LONGEST_PATH) ? wcsrchr(path, L'\\') : NULL;
    if (!slash) {
        return NULL;
    }
    *slash = L'\0';
    return gso_narrow(path);
}
