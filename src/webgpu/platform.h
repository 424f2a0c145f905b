/* What differs between a native program and a browser. CMake picks the folder that defines these.
 */
#ifndef GSO_WEBGPU_PLATFORM_H
#define GSO_WEBGPU_PLATFORM_H

#include "common/seam/backend.h"

/* Finds the functions of functions.def, or reports why it cannot. They are never unloaded. */
bool gso_load_webgpu(void);

/* Waits until the future's callback has run. It may return sooner, so callers keep a flag. */
void gso_wait_for_future(WGPUInstance instance, WGPUFuture future);
/* Runs the callbacks that are due, and does not wait for the GPU. A program may spin on it. */
void gso_run_due_callbacks(WGPUInstance instance);

/* NULL, with an error, if it cannot be made. */
WGPUSurface gso_create_window_surface(WGPUInstance instance, const gso_pane *pane);
/* After the submission that drew to the current texture of each surface that has not `missed`. */
void gso_show_surfaces(gso_surface *const *surfaces, size_t count);

#endif
