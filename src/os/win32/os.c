#include "os/os.h"

#include <errno.h>
#include <process.h>
#include <stdlib.h>
#include <windows.h>

enum { NANOSECONDS = 1000000000 };

_Static_assert(sizeof(gso_mutex) == sizeof(SRWLOCK), "a gso_mutex is used as an SRWLOCK");

void gso_mutex_lock(gso_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void gso_mutex_unlock(gso_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

static unsigned __stdcall run_thread(void *argument) {
    gso_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool gso_thread_start(gso_thread *thread) {
    thread->native = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    return thread->native != NULL;
}

void gso_thread_join(gso_thread *thread) {
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}

void gso_thread_yield(void) {
    SwitchToThread();
}

uint64_t gso_clock_ns(void) {
    LARGE_INTEGER counter;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&frequency);
    uint64_t ticks = (uint64_t)counter.QuadPart;
    uint64_t rate = (uint64_t)frequency.QuadPart;
    /* Whole seconds apart from the rest, or the product would overflow within the hour. */
    return ticks / rate * NANOSECONDS + ticks % rate * NANOSECONDS / rate;
}

/* UTF-16 for the caller to free, or NULL with errno set. */
static wchar_t *widen(const char *text) {
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    if (length == 0) {
        errno = EILSEQ;
        return NULL;
    }
    wchar_t *wide = calloc((size_t)length, sizeof *wide);
    if (wide) {
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    }
    return wide;
}

void *gso_library_open(const char *path) {
    wchar_t *wide = widen(path);
    HMODULE library = wide ? LoadLibraryW(wide) : NULL;
    free(wide);
    return library;
}

gso_function *gso_library_function(void *library, const char *name) {
    return (gso_function *)GetProcAddress(library, name);
}

void gso_library_close(void *library) {
    FreeLibrary(library);
}

FILE *gso_file_open(const char *path, const char *mode) {
    wchar_t *wide_path = widen(path);
    wchar_t *wide_mode = widen(mode);
    FILE *file = wide_path && wide_mode ? _wfopen(wide_path, wide_mode) : NULL;
    free(wide_path);
    free(wide_mode);
    return file;
}

bool gso_file_remove(const char *path) {
    wchar_t *wide = widen(path);
    bool removed = wide && _wremove(wide) == 0;
    free(wide);
    return removed;
}

static int errno_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return EACCES;
    case ERROR_NOT_SAME_DEVICE:
        return EXDEV;
    default:
        return EIO;
    }
}

/* _wrename will not replace a file. */
static bool move_file(const wchar_t *from, const wchar_t *to) {
    if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING)) {
        return true;
    }
    errno = errno_of(GetLastError());
    return false;
}

bool gso_file_rename(const char *from, const char *to) {
    wchar_t *wide_from = widen(from);
    wchar_t *wide_to = widen(to);
    bool renamed = wide_from && wide_to && move_file(wide_from, wide_to);
    free(wide_from);
    free(wide_to);
    return renamed;
}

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
