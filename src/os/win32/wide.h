/* Between Windows' text and errors, and C's. */
#ifndef GSO_OS_WIDE_H
#define GSO_OS_WIDE_H

#include <windows.h>

/* UTF-16 for the caller to free, or NULL with errno set. */
wchar_t *gso_widen(const char *text);

/* The same for a path, made absolute and put in a form that Windows takes at any length. */
wchar_t *gso_widen_path(const char *path);

/* UTF-8 for the caller to free, or NULL. */
char *gso_narrow(const wchar_t *wide);

int gso_errno_of(DWORD error);

#endif
