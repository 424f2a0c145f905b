#include "../process.h"

#include <io.h>
#include <windows.h>

enum { LINE_LENGTH = 4096 };

/* The arguments are a path and plain words, so none holds a quote or ends in a backslash. */
static bool join(const char *const *arguments, WCHAR wide[LINE_LENGTH]) {
    char line[LINE_LENGTH];
    size_t used = 0;
    for (; *arguments && used < sizeof line; arguments++) {
        used += (size_t)snprintf(line + used, sizeof line - used, "\"%s\" ", *arguments);
    }
    return used < sizeof line && MultiByteToWideChar(CP_UTF8, 0, line, -1, wide, LINE_LENGTH) > 0;
}

static HANDLE handle_of(FILE *stream) {
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

const char *gso_run_process(const char *const *arguments, FILE *const streams[3]) {
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = handle_of(streams[0]),
                          .hStdOutput = handle_of(streams[1]),
                          .hStdError = handle_of(streams[2])};
    WCHAR line[LINE_LENGTH];
    PROCESS_INFORMATION child;
    if (!join(arguments, line) ||
        !CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        return "it could not be started";
    }
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return status == 0 ? NULL : "it failed";
}
