/* Draws, which desktop OpenGL takes as they come. */
#include "internal.h"

void gso_draw_direct(const gso_draw *draws, uint32_t count, bool indexed) {
    for (const gso_draw *draw = draws; draw < draws + count; draw++) {
        gso_gl_draw_with_bases(draw, indexed);
    }
}

void gso_draw_indirect(gso_buffer *commands, size_t offset, uint32_t count, uint32_t stride,
                       bool indexed) {
    gso_gl_draw_commands((gso_buffer_span){commands, offset, (size_t)count * stride}, count, stride,
                         indexed);
}
