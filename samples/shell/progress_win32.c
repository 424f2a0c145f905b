#include "shell/progress.h"

#include <windows.h>

/* _isatty is true of NUL too. */
bool stderr_is_terminal(void) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}
