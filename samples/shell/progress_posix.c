#include "shell/progress.h"

#include <unistd.h>

bool stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}
