/* The calls of native_gl.h. */
#include "context.h"
#include "internal.h"

#include <gesso/native_gl.h>

gesso_gl_device gesso_gl_get_device(void) {
    if (!gso_enter(__func__)) {
        return (gesso_gl_device){0};
    }
    return (gesso_gl_device){
        .display = gso_gl_native_display(),
        .context = gso_gl_native_context(),
        .get_function = gso_gl_function,
    };
}

bool gesso_gl_reset_state(void) {
    if (!gso_enter(__func__) || !gso_gl_resume_context()) {
        return false;
    }
    gso_gl_reset_state();
    return true;
}

gesso_gl_texture gesso_gl_export_texture(gesso_texture texture) {
    const gso_texture *found = gso_export_texture(__func__, texture);
    if (!found) {
        return (gesso_gl_texture){0};
    }
    return (gesso_gl_texture){
        .name = found->api.name,
        .target = found->api.target,
        .internal_format = gso_gl_formats[found->format].internal,
    };
}

uint32_t gesso_gl_export_buffer(gesso_buffer buffer) {
    gso_buffer *found = gso_export_buffer(__func__, buffer);
    if (!found) {
        return 0;
    }
    found->api.exported = true;
    return found->api.name;
}

gesso_texture gesso_gl_import_texture(const gesso_texture_desc *desc, uint32_t name) {
    return gso_import_texture(__func__, desc, &(api_texture){.name = name});
}
