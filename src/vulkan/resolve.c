#include "resolve.h"

#include "resources.h"

typedef struct gso_vk_stand_in {
    gso_texture texture;
    gso_view view;
} stand_in;

static const gso_subresources first_image = {.levels = 1, .layers = 1};

/* Where the stand-in for `target` is kept, or NULL if it needs none. */
static stand_in **place_for(const gso_color_target *target) {
    gso_view *resolve = target->resolve;
    gesso_format stored = target->view->texture->format;
    bool plain = resolve->range.first_level == 0 && resolve->range.first_layer == 0 &&
                 resolve->texture->format == stored;
    if (plain || !gso_vk.resolves_ignore_views) {
        return NULL;
    }
    return &resolve->api.stand_ins[gesso_format_describe(stored)->srgb];
}

static stand_in *create_stand_in(const gso_view *source) {
    stand_in *created = gso_allocate(sizeof *created);
    if (!created) {
        return NULL;
    }
    created->texture = gso_vk_scratch_texture(source->texture, "gesso resolve");
    created->texture.usage = GESSO_TEXTURE_TARGET;
    created->view = (gso_view){
        .texture = &created->texture,
        .purpose = GSO_VIEW_ATTACHMENT,
        .kind = GESSO_TEXTURE_2D,
        .format = source->format,
        .range = first_image,
    };
    if (!gso_create_api_texture(&created->texture) || !gso_create_api_view(&created->view)) {
        gso_destroy_api_texture(&created->texture);
        gesso_free(created);
        return NULL;
    }
    gso_texture_barrier(&created->texture, first_image, GSO_ACCESS_NONE, GSO_ACCESS_ATTACHMENT);
    return created;
}

const gso_view *gso_vk_begin_resolve(const gso_color_target *target) {
    stand_in **place = place_for(target);
    if (place && !*place) {
        *place = create_stand_in(target->view);
    }
    return place && *place ? &(*place)->view : target->resolve;
}

void gso_vk_end_resolve(const gso_color_target *target) {
    stand_in **place = place_for(target);
    if (!place || !*place) {
        return;
    }
    gso_texture *source = &(*place)->texture;
    gso_texture *texture = target->resolve->texture;
    gso_subresources range = target->resolve->range;
    const gso_box from = {.width = source->width, .height = source->height, .depth = 1};
    gso_box to = from;
    to.level = range.first_level;
    to.z = range.first_layer;
    range.first_layer = texture->kind == GESSO_TEXTURE_3D ? 0 : range.first_layer;

    gso_texture_barrier(source, first_image, GSO_ACCESS_ATTACHMENT, GSO_ACCESS_COPY_SOURCE);
    gso_texture_barrier(texture, range, GSO_ACCESS_ATTACHMENT, GSO_ACCESS_COPY_TARGET);
    gso_copy_api_texture(texture, &to, source, &from);
    gso_texture_barrier(source, first_image, GSO_ACCESS_COPY_SOURCE, GSO_ACCESS_ATTACHMENT);
    gso_texture_barrier(texture, range, GSO_ACCESS_COPY_TARGET, GSO_ACCESS_ATTACHMENT);
}

void gso_vk_destroy_stand_ins(gso_view *view) {
    for (size_t i = 0; i < GSO_COUNT_OF(view->api.stand_ins); i++) {
        stand_in *destroyed = view->api.stand_ins[i];
        if (destroyed) {
            gso_destroy_api_view(&destroyed->view);
            gso_destroy_api_texture(&destroyed->texture);
            gesso_free(destroyed);
        }
    }
}
