/* What Microsoft's start-up library gives to each program and DLL, and Wine's does not. */
#include <process.h>
#include <stdlib.h>
#include <windows.h>

#pragma comment(lib, "ucrtbase")
#pragma comment(lib, "ntdll") /* for __chkstk */

typedef void initializer(void);
void _initterm(initializer **first, initializer **last);

/* The linker sorts sections by what follows the dollar sign, so these pairs enclose the rest. */
__attribute__((section(".CRT$XCA"))) static initializer *const first_initializer = NULL;
__attribute__((section(".CRT$XCZ"))) static initializer *const last_initializer = NULL;
__attribute__((section(".tls"))) static char first_local;
__attribute__((section(".tls$ZZZ"))) static char last_local;

int _fltused;
ULONG _tls_index;
const IMAGE_TLS_DIRECTORY _tls_used = {(ULONG_PTR)&first_local, (ULONG_PTR)&last_local,
                                       (ULONG_PTR)&_tls_index};

void initialize(void) {
    _initterm((initializer **)&first_initializer, (initializer **)&last_initializer);
}

BOOL WINAPI _DllMainCRTStartup(HINSTANCE library, DWORD reason, void *reserved) {
    if (reason == DLL_PROCESS_ATTACH) {
        initialize();
    }
    return TRUE;
}

int atexit(void (*function)(void)) {
    return _crt_atexit(function);
}
