#include "common/texture/scratch.h"

#include "common/device/submissions.h"

#include <string.h>

enum { MOST_KEPT = 4 };

typedef struct scratch {
    gso_texture_object *texture;
    uint64_t used_in; /* a submission */
} scratch;

static scratch kept[MOST_KEPT]; /* the most recently used first */

static void release(scratch *unwanted) {
    if (unwanted->texture) {
        gso_release(&unwanted->texture->object);
        unwanted->texture = NULL;
    }
}

static bool serves(const gso_texture_object *texture, const gesso_texture_desc *desc) {
    const gesso_texture_info *has = texture ? &texture->info : NULL;
    return has && has->kind == desc->kind && has->format == desc->format &&
           has->width == desc->width && has->height == desc->height &&
           has->layers == desc->layers && !(desc->usage & ~has->usage);
}

gso_texture_object *gso_scratch_texture(gesso_texture_kind kind, gesso_format format,
                                        uint32_t usage, const gso_box *box) {
    const gesso_texture_desc desc = {.kind = kind,
                                     .format = format,
                                     .width = box->width,
                                     .height = box->height,
                                     .layers = box->depth,
                                     .usage = usage,
                                     .texels = GESSO_TEXELS_SET_ONLY,
                                     .label = "gesso scratch"};
    size_t place = 0;
    while (place < MOST_KEPT - 1 && !serves(kept[place].texture, &desc)) {
        place++;
    }
    if (!serves(kept[place].texture, &desc)) {
        release(&kept[place]);
        kept[place].texture = gso_own_texture_create(&desc);
        gso_count_unsent(gesso_format_size(format, box->width, box->height, box->depth));
    }
    gso_texture_object *texture = kept[place].texture;
    memmove(kept + 1, kept, place * sizeof *kept);
    kept[0] = (scratch){texture, gso_current_submission()};
    return texture;
}

void gso_scratch_textures_collect(uint64_t finished) {
    for (scratch *each = kept; each < kept + MOST_KEPT; each++) {
        if (finished > each->used_in + GSO_IDLE_SUBMISSIONS) {
            release(each);
        }
    }
}

void gso_scratch_textures_close(void) {
    for (scratch *each = kept; each < kept + MOST_KEPT; each++) {
        each->used_in = 0;
    }
}

void gso_scratch_textures_stop(void) {
    memset(kept, 0, sizeof kept);
}
