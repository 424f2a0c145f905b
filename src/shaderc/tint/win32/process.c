#include "shaderc/tint/process.h"

#include "wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The C library's tmpfile tries the root of the drive, where most users cannot write. */
FILE *gso_scratch_file(void) {
    wchar_t folder[MAX_PATH];
    wchar_t path[MAX_PATH];
    if (!GetTempPathW(MAX_PATH, folder) || !GetTempFileNameW(folder, L"gso", 0, path)) {
        errno = gso_errno_of(GetLastError());
        return NULL;
    }
    return _wfopen(path, L"w+bTD");
}

/* NULL, with errno set, if it is too long. */
static wchar_t *command_line(const char *program, const char *const *options) {
    char line[4096];
    size_t length = (size_t)snprintf(line, sizeof line, "\"%s\"", program);
    for (; *options && length < sizeof line; options++) {
        length += (size_t)snprintf(line + length, sizeof line - length, " %s", *options);
    }
    errno = ENAMETOOLONG;
    return length < sizeof line ? gso_widen(line) : NULL;
}

static HANDLE handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file));
}

int gso_run_program(const char *program, const char *const *options,
                    FILE *const streams[GSO_STREAM_COUNT]) {
    wchar_t *line = command_line(program, options);
    if (!line) {
        return GSO_NOT_STARTED;
    }
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = handle_of(streams[GSO_INPUT]),
                          .hStdOutput = handle_of(streams[GSO_OUTPUT]),
                          .hStdError = handle_of(streams[GSO_ERRORS])};
    PROCESS_INFORMATION started;
    bool runs = CreateProcessW(NULL, line, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start,
                               &started);
    int error = gso_errno_of(GetLastError());
    free(line);
    if (!runs) {
        errno = error;
        return GSO_NOT_STARTED;
    }
    DWORD status = 1;
    WaitForSingleObject(started.hProcess, INFINITE);
    GetExitCodeProcess(started.hProcess, &status);
    CloseHandle(started.hThread);
    CloseHandle(started.hProcess);
    return status != 0;
}
