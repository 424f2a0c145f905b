#include "wide.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <wchar.h>

/* Windows keeps room in a folder's path for a name of 12 characters. */
enum { LONG_PATH = MAX_PATH - 12 };

wchar_t *gso_widen(const char *text) {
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

/* This settles "/", "." and "..", which Windows takes literally after the prefix of a long path. */
static wchar_t *make_absolute(const wchar_t *path) {
    DWORD size = GetFullPathNameW(path, 0, NULL, NULL);
    wchar_t *whole = size ? calloc(size, sizeof *whole) : NULL;
    DWORD length = whole ? GetFullPathNameW(path, size, whole, NULL) : 0;
    if (length > 0 && length < size) {
        return whole;
    }
    free(whole);
    errno = size && !whole ? ENOMEM : ENOENT;
    return NULL;
}

wchar_t *gso_widen_path(const char *path) {
    wchar_t *wide = gso_widen(path);
    wchar_t *whole = wide ? make_absolute(wide) : NULL;
    free(wide);
    if (!whole || wcslen(whole) < LONG_PATH || wcsncmp(whole, L"\\\\?\\", 4) == 0 ||
        wcsncmp(whole, L"\\\\.\\", 4) == 0) {
        return whole;
    }
    bool on_share = whole[0] == L'\\';
    const wchar_t *prefix = on_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    const wchar_t *rest = on_share ? whole + 1 : whole;
    wchar_t *prefixed = calloc(wcslen(prefix) + wcslen(rest) + 1, sizeof *prefixed);
    if (prefixed) {
        wmemcpy(prefixed, prefix, wcslen(prefix) + 1);
        wmemcpy(prefixed + wcslen(prefix), rest, wcslen(rest) + 1);
    }
    free(whole);
    return prefixed;
}

int gso_errno_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
    case ERROR_UNABLE_TO_REMOVE_REPLACED:
    case ERROR_UNABLE_TO_MOVE_REPLACEMENT:
    case ERROR_UNABLE_TO_MOVE_REPLACEMENT_2:
        return EBUSY;
    case ERROR_NOT_SAME_DEVICE:
        return EXDEV;
    default:
        return EIO;
    }
}

char *gso_narrow(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = size > 0 ? malloc((size_t)size) : NULL;
    if (text) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    }
    return text;
}
