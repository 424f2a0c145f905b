/* A plug-in of another ABI version, whose link has only its first field in common with ours. */
#include <gesso/plugin.h>

const uint32_t *gesso_plugin_entry(void);

const uint32_t *gesso_plugin_entry(void) {
    static const uint32_t ABI = GESSO_PLUGIN_ABI + 1000;
    return &ABI;
}
