#include "context.h"
#include "internal.h"

#include <stdlib.h>
#include <string.h>

gso_gl_quirk_set gso_gl_quirks;

void gso_gl_find_quirks(void) {
    const char *renderer = (const char *)gso_gl.GetString(GL_RENDERER);
    const char *mesa = strstr((const char *)gso_gl.GetString(GL_VERSION), "Mesa ");
    /* NVIDIA's faults were seen in driver 580. */
    bool nvidia = strstr((const char *)gso_gl.GetString(GL_VERSION), "NVIDIA") != NULL;
    bool nouveau = mesa && strncmp(renderer, "NV", strlen("NV")) == 0;
    /* Tests that keep to few handles can ask for them by name. */
    bool wants_handles = gso_gl_list_has(getenv("GESSO_GL_ENABLE"), "GL_ARB_bindless_texture");
    gso_gl_quirks = (gso_gl_quirk_set){
        .overlooks_draws = strstr(renderer, "llvmpipe") != NULL,
        /* Mesa 22 has the fault, and Mesa 25 does not. */
        .multiplies_wrongly = mesa && strtol(mesa + strlen("Mesa "), NULL, 10) < 25,
        .packs_first_slice = mesa != NULL,
        .decodes_for_handles_once = nvidia,
        .uploads_all_handles = strstr(renderer, "radeonsi") != NULL, /* seen in Mesa 25 */
        .has_few_handles = (nouveau || strstr(renderer, "zink")) && !wants_handles,
        .forces_tables = gso_gl_list_has(getenv("GESSO_GL_ENABLE"), "texture_tables"),
    };
}
