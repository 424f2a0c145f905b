#include "os/files.h"

#include "os/os.h"
#include "wide.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utime.h>
#include <wchar.h>

enum { LONGEST_PATH = 32768, PATIENCE_MS = 2000, PAUSE_MS = 20 };
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* As C:/folder or //server/folder, with no prefix for long paths. It changes `path`. */
static char *narrow_path(wchar_t *path) {
    for (wchar_t *each = wcschr(path, L'\\'); each; each = wcschr(each, L'\\')) {
        *each = L'/';
    }
    if (wcsncmp(path, L"//?/UNC/", 8) == 0) {
        path[6] = L'/';
        return gso_narrow(path + 6);
    }
    return gso_narrow(wcsncmp(path, L"//?/", 4) == 0 ? path + 4 : path);
}

/* By its text alone. */
static char *absolute_path(const char *path) {
    wchar_t *whole = gso_widen_path(path);
    char *text = whole ? narrow_path(whole) : NULL;
    free(whole);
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

/* A file that another program holds may soon be free. A dangling link is refused, and so kept. */
bool gso_file_may_replace(const char *path) {
    wchar_t *wide = gso_widen_path(path);
    if (!wide) {
        return false;
    }
    HANDLE file = CreateFileW(wide, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    int cause = file == INVALID_HANDLE_VALUE ? gso_errno_of(GetLastError()) : 0;
    if (!cause) {
        CloseHandle(file);
    }
    bool absent = cause == ENOENT && GetFileAttributesW(wide) == INVALID_FILE_ATTRIBUTES;
    free(wide);
    errno = cause;
    return !cause || cause == EBUSY || absent;
}

/* Here a file takes its permissions from its folder, and later from the file that it replaces. */
FILE *gso_file_create(const char *path, const char *like) {
    (void)like;
    wchar_t *wide = gso_widen_path(path);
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

typedef struct replacement {
    wchar_t *from, *to;
    /* ReplaceFileW takes two steps. Given no backup, it deletes the old file in the first. */
    wchar_t *backup;
} replacement;

/* ReplaceFileW keeps the old file's access list, attributes and time of creation. */
static bool swap_in(const replacement *names) {
    DWORD flags = REPLACEFILE_IGNORE_MERGE_ERRORS | REPLACEFILE_IGNORE_ACL_ERRORS;
    if (ReplaceFileW(names->to, names->from, names->backup, flags, NULL, NULL)) {
        return true;
    }
    /* Unless it is in use, there is no old file, or the drive can only rename. */
    return gso_errno_of(GetLastError()) != EBUSY &&
           MoveFileExW(names->from, names->to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static bool restore_backup(const replacement *names) {
    return MoveFileExW(names->backup, names->to, MOVEFILE_WRITE_THROUGH);
}

static bool remove_backup(const replacement *names) {
    return DeleteFileW(names->backup);
}

/* Virus scanners, indexers and programs that sync files hold one briefly after it changes. */
static bool persist(bool (*attempt)(const replacement *), const replacement *names) {
    ULONGLONG deadline = GetTickCount64() + PATIENCE_MS;
    while (!attempt(names)) {
        errno = gso_errno_of(GetLastError());
        if ((errno != EBUSY && errno != EACCES) || GetTickCount64() >= deadline) {
            return false;
        }
        Sleep(PAUSE_MS);
    }
    return true;
}

static bool replace(const replacement *names) {
    if (!persist(swap_in, names)) {
        int cause = errno;
        persist(restore_backup, names);
        errno = cause;
        return false;
    }
    /* ReplaceFileW cannot write through. If this cannot either, a power cut leaves one or other. */
    HANDLE file = CreateFileW(names->to, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (file != INVALID_HANDLE_VALUE) {
        FlushFileBuffers(file);
        CloseHandle(file);
    }
    persist(remove_backup, names);
    return true;
}

bool gso_file_replace(const char *from, const char *to) {
    size_t size = strlen(from) + sizeof ".old";
    char *backup = malloc(size);
    if (!backup) {
        return false;
    }
    snprintf(backup, size, "%s.old", from);
    replacement names = {gso_widen_path(from), gso_widen_path(to), gso_widen_path(backup)};
    bool replaced = names.from && names.to && names.backup && replace(&names);
    free(names.from);
    free(names.to);
    free(names.backup);
    free(backup);
    return replaced;
}

/* Opens a file or a folder only to ask about it. If it cannot, it sets errno. */
static HANDLE open_to_ask(const char *path) {
    wchar_t *wide = gso_widen_path(path);
    if (!wide) {
        return INVALID_HANDLE_VALUE;
    }
    HANDLE file =
        CreateFileW(wide, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        errno = gso_errno_of(GetLastError());
    }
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
    return narrow_path(whole);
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

bool gso_names_in(const char *folder, const char *suffix, gso_name_visitor *visit, void *user) {
    size_t size = strlen(folder) + sizeof "/*";
    char *pattern = malloc(size);
    if (!pattern) {
        return false;
    }
    snprintf(pattern, size, "%s/*", folder);
    wchar_t *wide = gso_widen_path(pattern);
    free(pattern);
    if (!wide) {
        return false;
    }
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide, &entry);
    int error = gso_errno_of(GetLastError());
    free(wide);
    if (listing == INVALID_HANDLE_VALUE) {
        errno = error;
        return false;
    }
    bool going = true;
    do {
        /* A name that is not valid UTF-16 still converts, so only a lack of memory fails. */
        char *name = gso_narrow(entry.cFileName);
        const char *end = name ? strrchr(name, '.') : NULL;
        going = name && (!end || _stricmp(end, suffix) != 0 || visit(name, user));
        free(name);
    } while (going && FindNextFileW(listing, &entry));
    FindClose(listing);
    return going;
}

bool gso_file_describe(const char *path, gso_file_facts *facts) {
    wchar_t *wide = gso_widen_path(path);
    WIN32_FILE_ATTRIBUTE_DATA data;
    bool found = wide && GetFileAttributesExW(wide, GetFileExInfoStandard, &data);
    bool denied = !found && GetLastError() == ERROR_ACCESS_DENIED;
    free(wide);
    if (!found) {
        errno = denied ? EACCES : ENOENT;
        return false;
    }
    const FILETIME time = data.ftLastWriteTime;
    *facts = (gso_file_facts){(uint64_t)data.nFileSizeHigh << 32 | data.nFileSizeLow,
                              (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime};
    return !(data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

void gso_file_touch(const char *path) {
    wchar_t *wide = gso_widen_path(path);
    if (wide) {
        _wutime(wide, NULL);
    }
    free(wide);
}
