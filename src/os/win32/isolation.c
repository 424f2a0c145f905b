#include "os/isolation.h"

#include <locale.h>
#include <process.h>
#include <windows.h>

typedef struct call {
    void (*run)(void *argument);
    void *argument;
} call;

static unsigned __stdcall run_in_locale(void *argument) {
    const call *wanted = argument;
    /* The old msvcrt.dll has no locale for a thread, and there setlocale would change the host's.
     */
    if (_configthreadlocale(_ENABLE_PER_THREAD_LOCALE) != -1 &&
        _configthreadlocale(0) == _ENABLE_PER_THREAD_LOCALE) {
        setlocale(LC_ALL, "C");
    }
    wanted->run(wanted->argument);
    return 0;
}

bool gso_run_isolated(void (*run)(void *argument), void *argument, size_t stack_bytes) {
    call wanted = {run, argument};
    HANDLE thread = (HANDLE)_beginthreadex(NULL, (unsigned)stack_bytes, run_in_locale, &wanted,
                                           STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!thread) {
        return false;
    }
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
    return true;
}
