#include "os/os.h"

#include "os/files.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>
#include <windows.h>

enum { NANOSECONDS = 1000000000, LONGEST_PATH = 32768 };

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

/* UTF-8 for the caller to free, or NULL. */
static char *narrow(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = size > 0 ? malloc((size_t)size) : NULL;
    if (text) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    }
    return text;
}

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
    wchar_t *wide = widen(path);
    wchar_t *whole = wide ? _wfullpath(NULL, wide, 0) : NULL;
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
    free(wide);
    free(whole);
    return library;
}

bool gso_libraries_in(const char *folder, bool (*visit)(const char *name, void *user), void *user) {
    size_t size = strlen(folder) + sizeof "/*";
    char *pattern = malloc(size);
    if (!pattern) {
        return false;
    }
    snprintf(pattern, size, "%s/*", folder);
    wchar_t *wide = widen(pattern);
    free(pattern);
    if (!wide) {
        return false;
    }
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide, &entry);
    int error = errno_of(GetLastError());
    free(wide);
    if (listing == INVALID_HANDLE_VALUE) {
        errno = error;
        return false;
    }
    bool going = true;
    do {
        const wchar_t *suffix = wcsrchr(entry.cFileName, L'.');
        if (suffix && _wcsicmp(suffix, L".dll") == 0) {
            char *name = narrow(entry.cFileName);
            going = name && visit(name, user);
            free(name);
        }
    } while (going && FindNextFileW(listing, &entry));
    FindClose(listing);
    return going;
}

char *gso_program_folder(void) {
    wchar_t path[LONGEST_PATH];
    wchar_t *slash = GetModuleFileNameW(NULL, path, LONGEST_PATH) ? wcsrchr(path, L'\\') : NULL;
    if (!slash) {
        return NULL;
    }
    *slash = L'\0';
    return narrow(path);
}

/* By its text alone. */
static char *absolute_path(const char *path) {
    wchar_t *wide = widen(path);
    wchar_t *whole = wide ? _wfullpath(NULL, wide, 0) : NULL;
    char *text = whole ? narrow(whole) : NULL;
    free(wide);
    free(whole);
    for (char *each = text; each && *each; each++) {
        if (*each == '\\') {
            *each = '/';
        }
    }
    if (text && text[1] == ':') {
        text[0] = (char)toupper((unsigned char)text[0]);
    }
    return text;
}

/* The real name settles links and case, so that one file has one path. */
char *gso_path_resolve(const char *path) {
    char *whole = gso_real_path(path);
    if (whole) {
        return whole;
    }
    char *folder = absolute_path(path);
    char *slash = folder ? strrchr(folder, '/') : NULL;
    char *name = slash ? _strdup(slash + 1) : NULL;
    if (name) {
        slash[1] = '\0';
    }
    char *real = name ? gso_real_path(folder) : NULL;
    size_t size = real ? strlen(real) + strlen(name) + 2 : 0;
    whole = real ? malloc(size) : NULL;
    if (whole) {
        snprintf(whole, size, "%s%s%s", real, real[strlen(real) - 1] == '/' ? "" : "/", name);
    }
    free(real);
    free(name);
    free(folder);
    /* Some drives cannot give a real name. */
    return whole ? whole : absolute_path(path);
}

size_t gso_path_root(const char *path) {
    if (path[0] == '/' && path[1] == '/') {
        const char *share = strchr(path + 2, '/');
        const char *end = share ? strchr(share + 1, '/') : NULL;
        return end ? (size_t)(end - path) + 1 : strlen(path);
    }
    return path[0] && path[1] == ':' && path[2] == '/' ? sizeof "C:" : path[0] == '/';
}

bool gso_file_is_special(const char *path) {
    FILE *file = gso_file_open(path, "r+b");
    if (!file) {
        return false;
    }
    DWORD type = GetFileType((HANDLE)_get_osfhandle(_fileno(file)));
    fclose(file);
    return type != FILE_TYPE_DISK;
}

/* Here a file takes its permissions from its folder. */
FILE *gso_file_create(const char *path, const char *like) {
    (void)like;
    wchar_t *wide = widen(path);
    int flags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT;
    int descriptor = wide ? _wopen(wide, flags, _S_IREAD | _S_IWRITE) : -1;
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
    if (!file && descriptor >= 0) {
        _close(descriptor);
        _wremove(wide);
    }
    free(wide);
    return file;
}

bool gso_file_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

bool gso_file_replace(const char *from, const char *to) {
    wchar_t *wide_from = widen(from);
    wchar_t *wide_to = widen(to);
    bool moved = wide_from && wide_to;
    if (moved &&
        !MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        errno = errno_of(GetLastError());
        moved = false;
    }
    free(wide_from);
    free(wide_to);
    return moved;
}

/* Opens a file or a folder only to ask about it. It sets errno. */
static HANDLE open_to_ask(const char *path) {
    wchar_t *wide = widen(path);
    if (!wide) {
        return INVALID_HANDLE_VALUE;
    }
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    errno = errno_of(GetLastError());
    free(wide);
    return file;
}

char *gso_real_path(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    wchar_t whole[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(file, whole, LONGEST_PATH, 0);
    CloseHandle(file);
    if (length < 4 || length >= LONGEST_PATH) {
        errno = EIO;
        return NULL;
    }
    for (DWORD i = 0; i < length; i++) {
        whole[i] = whole[i] == L'\\' ? L'/' : whole[i];
    }
    /* It is //?/C:/folder or //?/UNC/server/folder. */
    if (wcsncmp(whole, L"//?/UNC/", 8) == 0) {
        whole[6] = L'/';
        return narrow(whole + 6);
    }
    return narrow(whole + 4);
}

bool gso_is_plain_file(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    bool plain = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts) &&
                 !(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    CloseHandle(file);
    return plain;
}

size_t gso_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !strchr("/\\:", path[length - 1])) {
        length--;
    }
    return length;
}

uint32_t gso_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}
