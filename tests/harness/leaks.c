/*
 * For sanitised builds. A driver keeps memory in its globals, so once it is unloaded that memory
 * looks leaked, from code that no longer has a name. Keeping every library loaded leaves
 * LeakSanitizer with true leaks only, Gesso's and those of API objects that it did not destroy.
 */
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
