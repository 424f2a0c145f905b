#include "../programs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum { LONGEST_LINE = 32768, PIPE_BYTES = 1 << 20 };

/* Statuses from here up are exceptions, such as 0xC0000005 for a bad address. */
static const DWORD FIRST_EXCEPTION = 0x80000000;

static bool find_program(const char *name, wchar_t path[LONGEST_LINE]) {
    DWORD length = GetModuleFileNameW(NULL, path, LONGEST_LINE);
    wchar_t *slash = length > 0 ? wcsrchr(path, L'\\') : NULL;
    wchar_t wide_name[MAX_PATH];
    return slash && MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, MAX_PATH) &&
           swprintf(slash, (size_t)(path + LONGEST_LINE - slash), L"\\%ls.exe", wide_name) > 0 &&
           GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES;
}

/* `tail` is the rest of the command line. A path holds no quote, so it needs no escapes. */
static HANDLE start(const wchar_t *path, const wchar_t *tail, STARTUPINFOW *streams) {
    static wchar_t line[LONGEST_LINE];
    PROCESS_INFORMATION child;
    streams->cb = sizeof *streams;
    streams->dwFlags = STARTF_USESTDHANDLES;
    if (wcslen(path) + wcslen(tail) + 2 >= LONGEST_LINE) {
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
        return NULL;
    }
    swprintf(line, LONGEST_LINE, L"\"%ls\"%ls", path, tail);
    if (!CreateProcessW(path, line, NULL, NULL, TRUE, 0, NULL, NULL, streams, &child)) {
        return NULL;
    }
    CloseHandle(child.hThread);
    return child.hProcess;
}

static void judge(HANDLE child, probe *result) {
    DWORD status = EXIT_FAILURE;
    if (WaitForSingleObject(child, PROBE_SECONDS * 1000) == WAIT_TIMEOUT) {
        TerminateProcess(child, EXIT_FAILURE);
        result->verdict = PROBE_HUNG;
    } else if (GetExitCodeProcess(child, &status) && status >= FIRST_EXCEPTION) {
        result->verdict = PROBE_CRASHED;
        snprintf(result->cause, sizeof result->cause, "exception 0x%08lX", status);
    } else {
        result->verdict = status == 0 ? PROBE_WORKS : PROBE_REFUSED;
    }
}

/* Keeps the last of what is in the pipe, if it does not all fit, and never waits for more. */
static void read_remarks(HANDLE pipe, probe *result) {
    DWORD left = 0;
    DWORD size = 0;
    PeekNamedPipe(pipe, NULL, 0, NULL, &left, NULL);
    /* The odd part goes first, so that the last read is a whole one. */
    while (left > 0 &&
           ReadFile(pipe, result->remarks, (left - 1) % (REMARK_BYTES - 1) + 1, &size, NULL)) {
        result->remarks[size] = '\0';
        left -= size;
    }
}

static const char *describe_last_error(void) {
    static char text[32];
    snprintf(text, sizeof text, "Windows error %lu", GetLastError());
    return text;
}

void program_probe(const char *name, bool hardware_only, probe *result) {
    static wchar_t path[LONGEST_LINE];
    if (!find_program(name, path)) {
        result->verdict = PROBE_ABSENT;
        return;
    }
    HANDLE reader = NULL;
    HANDLE writer = NULL;
    CreatePipe(&reader, &writer, NULL, PIPE_BYTES);
    SetHandleInformation(writer, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    /* The child inherits this, and so shows no dialogue box for a crash or a missing DLL. */
    UINT mode = SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    HANDLE child = start(path, hardware_only ? L" --probe --hardware-only" : L" --probe",
                         &(STARTUPINFOW){.hStdOutput = writer, .hStdError = writer});
    if (child) {
        judge(child, result);
        read_remarks(reader, result);
        CloseHandle(child);
    } else {
        result->verdict = PROBE_REFUSED;
        snprintf(result->remarks, REMARK_BYTES, "cannot be started: %s", describe_last_error());
    }
    SetErrorMode(mode);
    CloseHandle(writer);
    CloseHandle(reader);
}

/*
 * The command line after the launcher's name. Passing it on as it is keeps every quote and
 * character, which main's arguments have lost. In a program's name a backslash is no escape.
 */
static const wchar_t *own_arguments(void) {
    const wchar_t *rest = GetCommandLineW();
    for (bool quoted = false; *rest && (quoted || (*rest != L' ' && *rest != L'\t')); rest++) {
        quoted = quoted != (*rest == L'"');
    }
    return rest;
}

/* Ctrl+C reaches the child too, and it is the child's to answer. */
static BOOL WINAPI leave_to_child(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

const char *program_take_over(const char *name, char **arguments) {
    (void)arguments;
    static wchar_t path[LONGEST_LINE];
    STARTUPINFOW streams = {.hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    HANDLE child = find_program(name, path) ? start(path, own_arguments(), &streams) : NULL;
    if (!child) {
        return describe_last_error();
    }
    SetConsoleCtrlHandler(leave_to_child, TRUE);
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(child, INFINITE);
    GetExitCodeProcess(child, &status);
    ExitProcess(status);
}
