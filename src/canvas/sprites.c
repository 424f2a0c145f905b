/*
 * Sprites. Most have the tint of the one before, so a batch holds a tint for each corner only from
 * the moment that two differ.
 */
#include "canvas/canvas.h"

static gso_batch *start_sprites(const char *call, gesso_canvas *canvas, const gesso_sprite *sprite,
                                gesso_color tint) {
    if ((unsigned)sprite->blend >= GESSO_SPRITE_BLEND_COUNT) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "blend %d is not a gesso_sprite_blend",
                     (int)sprite->blend);
        return NULL;
    }
    gesso_texture_info info = gesso_texture_describe(sprite->texture);
    if (info.width == 0) {
        return NULL;
    }
    if (info.kind != GESSO_TEXTURE_2D || info.samples > 1) {
        gesso_report(GESSO_ERROR_MISMATCH, call, "a sprite's texture must be 2D, with one sample");
        return NULL;
    }
    gso_batch batch = {
        .shading = GSO_SHADING_PLAIN,
        .texture = sprite->texture,
        .sampler = sprite->sampler,
        .blend = sprite->blend,
        .size = {(float)info.width, (float)info.height},
        .tint = tint,
    };
    return gso_canvas_finite(call, gso_sum_of_color(tint)) &&
                   gso_canvas_start_batch(call, canvas, batch)
               ? &canvas->batches[canvas->batch_count - 1]
               : NULL;
}

static gso_frame turned_area_in(const gso_frame *transform, gesso_area area, float angle) {
    float cosine = cosf(angle);
    float sine = sinf(angle);
    gso_frame turned = {
        gso_point_in(transform, area.x + area.width / 2, area.y + area.height / 2),
        gso_vector_in(transform, cosine, sine),
        gso_vector_in(transform, -sine, cosine),
    };
    return gso_area_in(&turned,
                       (gesso_area){-area.width / 2, -area.height / 2, area.width, area.height});
}

static bool suits(const gso_batch *batch, const gesso_sprite *sprite) {
    return batch && batch->shading <= GSO_SHADING_SPRITE &&
           batch->texture.id == sprite->texture.id && batch->sampler.id == sprite->sampler.id &&
           batch->blend == sprite->blend;
}

static bool same_tint(gesso_color one, gesso_color other) {
    uint64_t bits[2][2];
    memcpy(bits[0], &one, sizeof one);
    memcpy(bits[1], &other, sizeof other);
    return bits[0][0] == bits[1][0] && bits[0][1] == bits[1][1];
}

/* Widens the last batch's quads where they lie, so from the last to the first. */
static bool tint_each(const char *call, gesso_canvas *canvas, gso_batch *batch) {
    size_t count = (canvas->quad_bytes - batch->start) / sizeof(gso_quad);
    if (!gso_canvas_room(call, canvas, count * (sizeof(gso_tinted_quad) - sizeof(gso_quad)))) {
        return false;
    }
    uint8_t *quads = canvas->quads + batch->start;
    uint64_t tint = gso_halves_of(batch->tint);
    for (size_t i = count; i-- > 0;) {
        gso_quad quad;
        gso_tinted_quad tinted;
        memcpy(&quad, quads + i * sizeof quad, sizeof quad);
        for (int corner = 0; corner < 4; corner++) {
            tinted.corners[corner].corner = quad.corners[corner];
            tinted.corners[corner].tint = tint;
        }
        memcpy(quads + i * sizeof tinted, &tinted, sizeof tinted);
    }
    canvas->quad_bytes = batch->start + count * sizeof(gso_tinted_quad);
    batch->shading = GSO_SHADING_SPRITE;
    return true;
}

void gesso_canvas_sprite(gesso_canvas *canvas, const gesso_sprite *sprite, gesso_area area,
                         float angle, gesso_color tint) {
    if (!gso_canvas_given(__func__, "canvas", canvas) ||
        !gso_canvas_given(__func__, "sprite", sprite)) {
        return;
    }
    gso_batch *batch = gso_canvas_open_batch(canvas);
    if (!suits(batch, sprite)) {
        batch = start_sprites(__func__, canvas, sprite, tint);
        if (!batch) {
            return;
        }
    }
    const gso_frame *transform = &canvas->state.transform;
    gesso_area source = {sprite->x, sprite->y,
                         gso_canvas_value_or(sprite->width, batch->size.x - sprite->x),
                         gso_canvas_value_or(sprite->height, batch->size.y - sprite->y)};
    gso_frame frame =
        angle == 0 ? gso_area_in(transform, area) : turned_area_in(transform, area, angle);
    if (batch->shading == GSO_SHADING_PLAIN && same_tint(tint, batch->tint)) {
        gso_quad *quad = gso_canvas_room(__func__, canvas, sizeof *quad);
        if (quad &&
            gso_canvas_finite(__func__, gso_place_corners(quad, sizeof *quad / 4, frame, source))) {
            canvas->quad_bytes += sizeof *quad;
        }
    } else if (batch->shading == GSO_SHADING_SPRITE || tint_each(__func__, canvas, batch)) {
        gso_canvas_push(__func__, canvas, frame, source, tint);
    }
}
