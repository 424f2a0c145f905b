/* Frames that do little but bind tables of textures, for counting what that asks of a driver. */
#ifndef NATIVE_PICKING_H
#define NATIVE_PICKING_H

#include "harness/harness.h"
#include "picking.glsl.h"

enum { PICKED_AMONG = 3 };

/* Its second texture has that colour. */
static inline gesso_texture make_table(rgba color) {
    if (gesso_get_caps()->max_table_textures == 0) {
        SKIP("the device has no texture tables");
    }
    const gesso_texture members[PICKED_AMONG] = {solid_texture(BLACK), solid_texture(color),
                                                 solid_texture(WHITE)};
    return gesso_texture_table(&(gesso_table_desc){members, PICKED_AMONG, NULL});
}

/* In each frame, the tables take turns twice. */
static inline void pick_in_turn(gesso_texture target, const gesso_texture tables[2], int frames) {
    for (int frame = 0; frame < frames; frame++) {
        gesso_pass pass = begin_clearing(target);
        gesso_pipeline_activate(pass, kept_pipeline(picking_shader));
        for (size_t turn = 0; turn < 4; turn++) {
            gesso_texture_activate(pass, PICKING_MEMBERS, tables[turn % 2], GESSO_DEFAULT_SAMPLER);
            draw_cover(pass, GESSO_NO_BYTES);
        }
        EXPECT(gesso_pass_end(pass) && gesso_frame_end());
    }
}

#endif
