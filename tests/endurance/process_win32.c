#include "process.h"

#include "harness/expect.h"

#include <windows.h>

#include <psapi.h>

size_t resident_bytes(void) {
    PROCESS_MEMORY_COUNTERS counters = {0};
    REQUIRE(GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters));
    return counters.WorkingSetSize;
}

/* Handles are given out lowest first, so a new one tells how many are taken. Wine has no count. */
size_t system_handles(void) {
    enum { PROBES = 32, HANDLE_STEP = 4 };
    HANDLE probes[PROBES];
    for (size_t i = 0; i < PROBES; i++) {
        probes[i] = CreateEventW(NULL, FALSE, FALSE, NULL);
    }
    for (size_t i = 0; i < PROBES; i++) {
        CloseHandle(probes[i]);
    }
    return (uintptr_t)probes[PROBES - 1] / HANDLE_STEP - PROBES;
}
