#include "system.h"

#include "support.h"

#include <windows.h>

#include <shellapi.h>
#include <stdlib.h>
#include <wchar.h>

/* SHFileOperation takes a list, which a second null ends. */
static wchar_t scratch[MAX_PATH + 1];
static wchar_t home[MAX_PATH];
static uint64_t children_ns;

static uint64_t nanoseconds_in(FILETIME time) {
    return ((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * 100;
}

static uint64_t time_of_process(HANDLE process) {
    FILETIME times[4] = {0};
    GetProcessTimes(process, &times[0], &times[1], &times[2], &times[3]);
    return nanoseconds_in(times[2]) + nanoseconds_in(times[3]);
}

uint64_t system_process_ns(void) {
    return time_of_process(GetCurrentProcess()) + children_ns;
}

uint64_t system_thread_ns(void) {
    FILETIME times[4] = {0};
    GetThreadTimes(GetCurrentThread(), &times[0], &times[1], &times[2], &times[3]);
    return nanoseconds_in(times[2]) + nanoseconds_in(times[3]);
}

bool system_run_self(const char *const *arguments) {
    wchar_t program[MAX_PATH];
    wchar_t command[512] = L"";
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    DWORD status = EXIT_FAILURE;
    for (const char *const *next = arguments; *next; next++) {
        const size_t used = wcslen(command);
        swprintf(command + used, COUNT_OF(command) - used, L"\"%hs\" ", *next);
    }
    if (!GetModuleFileNameW(NULL, program, MAX_PATH) ||
        !CreateProcessW(program, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) {
        return false;
    }
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    children_ns += time_of_process(child.hProcess);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return status == EXIT_SUCCESS;
}

void system_set_variable(const char *name, const char *value) {
    _putenv_s(name, value);
}

void system_enter_scratch(void) {
    wchar_t parent[MAX_PATH];
    wmemset(scratch, 0, COUNT_OF(scratch));
    if (!GetCurrentDirectoryW(MAX_PATH, home) || !GetTempPathW(MAX_PATH, parent) ||
        !GetTempFileNameW(parent, L"gso", 0, scratch) || !DeleteFileW(scratch) ||
        !CreateDirectoryW(scratch, NULL) || !SetCurrentDirectoryW(scratch)) {
        fail("cannot work in a temporary folder: error %lu", GetLastError());
    }
}

void system_leave_scratch(void) {
    SHFILEOPSTRUCTW removal = {.wFunc = FO_DELETE, .pFrom = scratch, .fFlags = FOF_NO_UI};
    if (!SetCurrentDirectoryW(home) || SHFileOperationW(&removal) != 0) {
        fail("cannot remove a temporary folder");
    }
}
