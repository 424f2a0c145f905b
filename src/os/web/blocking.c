/*
 * The linker puts these in the place of the C library's functions, for Gesso and the program alike.
 * So a sleep leaves the page alive, and a file beside the page reads as if it were on a disk.
 */
#include "browser.h"

#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names. */
FILE *__real_fopen(const char *path, const char *mode);
FILE *__wrap_fopen(const char *path, const char *mode);
int __real_stat(const char *path, struct stat *status);
int __wrap_stat(const char *path, struct stat *status);
char *__real_realpath(const char *path, char *resolved);
char *__wrap_realpath(const char *path, char *resolved);
int __wrap_nanosleep(const struct timespec *time, struct timespec *left);

FILE *__wrap_fopen(const char *path, const char *mode) {
    if (mode[0] == 'r') {
        gso_browser_fetch(path);
    }
    return __real_fopen(path, mode);
}

int __wrap_stat(const char *path, struct stat *status) {
    gso_browser_fetch(path);
    return __real_stat(path, status);
}

char *__wrap_realpath(const char *path, char *resolved) {
    gso_browser_fetch(path);
    return __real_realpath(path, resolved);
}

int __wrap_nanosleep(const struct timespec *time, struct timespec *left) {
    (void)left;
    gso_browser_sleep((double)time->tv_sec * 1e3 + (double)time->tv_nsec / 1e6);
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
