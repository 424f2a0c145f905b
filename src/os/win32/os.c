#include "os/os.h"

#include "wide.h"

#include <errno.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>
#include <wchar.h>

enum { NANOSECONDS = 1000000000 };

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

/* Sleep lasts to the scheduler's next tick, 16 ms. Windows 10 has timers that do not. */
void gso_thread_sleep(uint64_t nanoseconds) {
    enum { HIGH_RESOLUTION = 2, TIMER_UNIT_NS = 100, NS_IN_MS = 1000000 };
    const LARGE_INTEGER due = {.QuadPart = -(LONGLONG)(nanoseconds / TIMER_UNIT_NS)};
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    } else {
        Sleep((DWORD)((nanoseconds + NS_IN_MS - 1) / NS_IN_MS));
    }
    if (timer) {
        CloseHandle(timer);
    }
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

void *gso_library_open(const char *path) {
    wchar_t *wide = gso_widen(path);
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
    wchar_t *wide_path = gso_widen_path(path);
    wchar_t *wide_mode = gso_widen(mode);
    FILE *file = wide_path && wide_mode ? _wfopen(wide_path, wide_mode) : NULL;
    free(wide_path);
    free(wide_mode);
    return file;
}

bool gso_file_remove(const char *path) {
    wchar_t *wide = gso_widen_path(path);
    bool removed = wide && _wremove(wide) == 0;
    free(wide);
    return removed;
}

/* _wrename will not replace a file. */
static bool move_file(const wchar_t *from, const wchar_t *to) {
    if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING)) {
        return true;
    }
    errno = gso_errno_of(GetLastError());
    return false;
}

bool gso_file_rename(const char *from, const char *to) {
    wchar_t *wide_from = gso_widen_path(from);
    wchar_t *wide_to = gso_widen_path(to);
    bool renamed = wide_from && wide_to && move_file(wide_from, wide_to);
    free(wide_from);
    free(wide_to);
    return renamed;
}

uint32_t gso_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}
