#include "shell/destination.h"

#include "os/os.h"

#include <io.h>
#include <string.h>
#include <windows.h>

char *destination_to_replace(const char *path) {
    bool plain = true;
    FILE *file = gso_file_open(path, "r+b");
    if (file) {
        plain = GetFileType((HANDLE)_get_osfhandle(_fileno(file))) == FILE_TYPE_DISK;
        fclose(file);
    }
    return plain ? _strdup(path) : NULL;
}

/* _isatty is true of NUL too. */
bool destination_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}
