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
#include <wchar.h>

enum { LONGEST_PATH = 32768 };

/* By its text alone. */
static char *absolute_path(const char *path) {
    wchar_t *wide = gso_widen(path);
    wchar_t *whole = wide ? _wfullpath(NULL, wide, 0) : NULL;
    char *text = whole ? gso_narrow(whole) : NULL;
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
    wchar_t *wide = gso_widen(path);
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
    wchar_t *wide_from = gso_widen(from);
    wchar_t *wide_to = gso_widen(to);
    bool moved = wide_from && wide_to;
    if (moved &&
        !MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        errno = gso_errno_of(GetLastError());
        moved = false;
    }
    free(wide_from);
    free(wide_to);
    return moved;
}

/* Opens a file or a folder only to ask about it. It sets errno. */
static HANDLE open_to_ask(const char *path) {
    wchar_t *wide = gso_widen(path);
    if (!wide) {
        return INVALID_HANDLE_VALUE;
    }
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    errno = gso_errno_of(GetLastError());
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
        return gso_narrow(whole + 6);
    }
    return gso_narrow(whole + 4);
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
