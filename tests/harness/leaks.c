/*
 * For sanitised builds. A driver keeps memory in its globals, so once it is unloaded that memory
 * looks leaked, from code that no longer has a name. Keeping every library loaded leaves
 * LeakSanitizer with true leaks only, Gesso's and those of API objects that it did not destroy.
 */
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}

/*
 * Synchronisation validation leaves cycles of its own behind, and lavapipe 22.3 a part of some long
 * fragment shaders. Nothing of Gesso's hides there: the layer reports, as an error, any Vulkan
 * object that outlives its device.
 */
const char *__lsan_default_suppressions(void) {
    return "leak:libVkLayer_khronos_validation.so\nleak:libvulkan_lvp.so\n";
}
