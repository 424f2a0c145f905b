/* The controller of textures and views. */
#ifndef GSO_TEXTURE_H
#define GSO_TEXTURE_H

#include "common/device/holds.h"
#include "common/shader/shader.h"

/* One layer of one level. */
typedef struct gso_image {
    struct gso_cached_view *views; /* those that start here */
    gso_access access;
    bool filled;         /* otherwise it is made zero before anything reads it */
    bool expects_upload; /* nothing has used it since gso_images_expect_upload */
} gso_image;

/* The host's copy: see host_copy.h. */
typedef struct gso_host_copy {
    uint8_t *data;
    uint64_t version;  /* of the texture, when the copy last equalled it */
    atomic_uint locks; /* any thread that writes asks for this */
    bool set_only;
    bool given; /* a set-only texture has had its texels */
    bool eager; /* it is made at the first upload, and not only at a lock */
} gso_host_copy;

/* Where a texture's copy is: see sheets.h. */
typedef struct gso_sheet_place {
    struct gso_sheet *sheet;
    uint32_t layer;
    bool copied;
    uint64_t version; /* of the texture, when it was copied */
} gso_sheet_place;

struct gso_shape;
struct gso_texture_object;

/* Gives a stand-in the texels of its owner. */
typedef bool gso_stand_in_filler(struct gso_texture_object *stand_in,
                                 struct gso_texture_object *owner, const struct gso_shape *shape);

/* A table's `sampled` view has its members. Passes reach table.c only through this. */
typedef struct gso_table_members {
    gso_holder holder; /* of the textures, their owners and those owners' faces */
    struct gso_texture_object **textures; /* one for each texel of the table */
    uint64_t refreshed_at, sampled_at;    /* gso_member_changes, when these two last ran */
    /* Brings stand-ins and cubes of faces up to date, before any barrier of the pass. */
    bool (*refresh)(const struct gso_texture_object *table);
    bool (*sample)(struct gso_texture_object *table); /* as gso_images_sample */
} gso_table_members;

typedef struct gso_texture_object {
    gso_object object;
    struct gso_texture_object *owner; /* of the texels: itself, unless it is a view */
    gesso_texture_info info;
    gso_view *sampled;        /* its range is what this texture or view covers */
    uint32_t offers;          /* to a shader: gso_texture_trait bits */
    atomic_bool indexed;      /* it counts among the device's `most_indexed_textures` */
    gso_table_members *table; /* NULL unless it is a table */

    /* The rest is the owner's. */
    gso_texture base;
    gso_image *images;      /* level after level; NULL in a view */
    bool made;              /* the API has `base` */
    size_t readable_images; /* how many are ready to be sampled */
    uint64_t version;       /* counts the changes to its texels */
    bool manual_mips;
    bool of_surface;
    bool no_copy;
    atomic_bool in_table; /* some table shows its texels, or once did */
    gso_sheet_place place;
    struct gso_stand_in *stand_ins;
    gso_host_copy host_copy;
    struct gso_texture_object *faces[GESSO_CUBE_FACES];
    uint64_t face_versions[GESSO_CUBE_FACES];

    /* A view's. Its shaders are reached only through this, so that other programs link none. */
    gso_stand_in_filler *draw_swizzled;
} gso_texture_object;

extern const gso_class gso_texture_class;

/* Whether it can go in a texture table. Once that is true, it stays so. Any thread. */
bool gso_admit_to_tables(gso_texture_object *texture);

static inline gso_texture_object *gso_texture_of(gesso_texture texture) {
    return gso_resolve(GSO_TEXTURE, sizeof(gso_texture_object), texture.id);
}

/*
 * Under gso_lock: holds the texture and all that writes to it go to, which are the owner of its
 * texels, the faces that a cube follows, and the members of a table.
 */
bool gso_hold_texture(gso_holder *holder, gso_texture_object *texture);

static inline const gso_hold *gso_table_holds(const gso_texture_object *texture) {
    return texture->table ? texture->table->holder.holds : NULL;
}

/* Whether it could show what some pass draws to. */
static inline bool gso_may_be_attached(const gso_texture_object *texture) {
    return texture->info.usage & GESSO_TEXTURE_TARGET || texture->owner->faces[0] || texture->table;
}

static inline gso_texture_object *gso_owner_of(const gso_view *view) {
    return (gso_texture_object *)((uint8_t *)view->texture - offsetof(gso_texture_object, base));
}

static inline gesso_texture gso_texture_handle(const gso_texture_object *texture) {
    return (gesso_texture){texture ? gso_id(&texture->object) : 0};
}

static inline const char *gso_texture_label(const gso_texture_object *texture) {
    return gso_label(&texture->object);
}

static inline bool gso_check_level(const gso_texture_object *texture, uint32_t level) {
    return level < texture->info.mips ||
           gso_fail(GESSO_ERROR_RANGE, "texture \"%s\" has no level %u; its last is %u",
                    gso_texture_label(texture), level, texture->info.mips - 1);
}

static inline uint32_t gso_level_size(uint32_t size, uint32_t level) {
    return GSO_MAX(size >> level, 1);
}

/* Layers, or the slices that a 3D texture has at this level. */
static inline uint32_t gso_level_layers(const gesso_texture_info *info, uint32_t level) {
    return info->kind == GESSO_TEXTURE_3D ? gso_level_size(info->layers, level) : info->layers;
}

/* A cube's faces are the layers of an image array. */
static inline gesso_texture_kind gso_image_kind(gesso_texture_kind kind) {
    return kind == GESSO_TEXTURE_CUBE || kind == GESSO_TEXTURE_CUBE_ARRAY ? GESSO_TEXTURE_ARRAY
                                                                          : kind;
}

static inline gso_image *gso_image_at(const gso_texture_object *owner, uint32_t level,
                                      uint32_t layer) {
    return &owner->images[(size_t)level * owner->base.layers + layer];
}

/* texture.c */
gso_texture_object *gso_texture_create(const gesso_texture_desc *desc);
void gso_texture_destroy(gso_texture_object *texture);
/* One of Gesso's own: it has no handle, is never viewed in its sRGB twin, and ends by gso_release.
 */
gso_texture_object *gso_own_texture_create(const gesso_texture_desc *desc);
/* Asks the program's allocator. */
bool gso_allow_texture(const gso_texture_object *owner);
/* Does nothing if it is made already. */
bool gso_make_base(gso_texture_object *owner);
/* With its API views. Does nothing unless it is made. */
void gso_release_base(gso_texture_object *owner);
bool gso_check_texture_kind(const char *label, gesso_texture_kind kind, uint32_t width,
                            uint32_t height, uint32_t layers);
const char *gso_texture_kind_name(gesso_texture_kind kind);

/* view.c: the API's views are made when first asked for, and last as long as their texture. */
bool gso_add_sampled_view(gso_texture_object *texture, gso_subresources range, gesso_aspect aspect,
                          gso_swizzles swizzles); /* only the host's part */
bool gso_make_view(gso_view *view);
gso_view *gso_find_view(gso_texture_object *owner, const gso_view *wanted);
/* `format` is the user's. */
gso_view *gso_attachment_view(gso_texture_object *owner, gesso_format format, uint32_t level,
                              uint32_t layer);
void gso_release_views(gso_image *image);
bool gso_restore_views(gso_image *image);
/* Once they are released. */
void gso_free_views(gso_image *image);

/* For a job that makes a texture from `source`: refuses it if that could not be made. */
bool gso_check_was_made(const gso_texture_object *source);

/* cube_faces.c */
bool gso_plan_cube_of_faces(gesso_texture_desc *desc, gso_texture_object *faces[GESSO_CUBE_FACES]);
/* Copies in the faces that have changed. Does nothing for any other texture. */
bool gso_follow_faces(gso_texture_object *cube);

#endif
