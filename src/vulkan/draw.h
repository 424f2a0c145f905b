/* What is active for draws and dispatches. */
#ifndef GSO_VK_DRAW_H
#define GSO_VK_DRAW_H

/* After this, the next pipeline binds every set again. */
void gso_vk_forget_bindings(void);

#endif
