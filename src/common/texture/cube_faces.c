/* Cubes made of six 2D textures. The device needs one image, so the cube mirrors its faces. */
#include "common/texture/texture.h"

#include "common/base/checks.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/texture/mips.h"
#include "common/texture/region.h"
#include "common/texture/transfer.h"

static bool check_face(const char *label, const gso_texture_object *face,
                       const gesso_texture_info *first) {
    const gesso_texture_info *info = &face->info;
    if (info->kind != GESSO_TEXTURE_2D || info->samples != 1 || info->width != info->height) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "face \"%s\" of cube \"%s\" is not a square 2D texture with one sample",
                        gso_texture_label(face), label);
    }
    return (info->width == first->width && info->format == first->format) ||
           gso_fail(GESSO_ERROR_MISMATCH,
                    "face \"%s\" of cube \"%s\" is %s of size %u, but the first is %s of size %u",
                    gso_texture_label(face), label, gso_format_name(info->format), info->width,
                    gso_format_name(first->format), first->width);
}

static bool take_shape_from(const gesso_texture_info *face, gesso_texture_desc *desc) {
    const char *label = gso_or_unlabelled(desc->label);
    if (desc->data.data || desc->usage || (desc->kind && desc->kind != GESSO_TEXTURE_CUBE)) {
        return gso_fail(GESSO_ERROR_ARGUMENT,
                        "cube \"%s\" is made of faces, so it has no data, usage or other kind",
                        label);
    }
    if ((desc->format && desc->format != face->format) ||
        (desc->width && desc->width != face->width) ||
        (desc->height && desc->height != face->height)) {
        return gso_fail(GESSO_ERROR_MISMATCH, "cube \"%s\" differs from its faces, %s of size %u",
                        label, gso_format_name(face->format), face->width);
    }
    desc->kind = GESSO_TEXTURE_CUBE;
    desc->format = face->format;
    desc->width = face->width;
    desc->height = face->height;
    return true;
}

bool gso_plan_cube_of_faces(gesso_texture_desc *desc, gso_texture_object *faces[GESSO_CUBE_FACES]) {
    uint64_t any_face = 0;
    for (size_t face = 0; face < GESSO_CUBE_FACES; face++) {
        any_face |= desc->faces[face].id;
    }
    if (!any_face) {
        return true;
    }
    for (size_t face = 0; face < GESSO_CUBE_FACES; face++) {
        faces[face] = gso_whole_texture(desc->faces[face]);
        if (!faces[face] ||
            !check_face(gso_or_unlabelled(desc->label), faces[face], &faces[0]->info)) {
            return false;
        }
    }
    bool depth = gesso_format_describe(faces[0]->info.format)->depth;
    return gso_check_support("copies of depth", !depth || gso_device.caps.depth_copies) &&
           take_shape_from(&faces[0]->info, desc);
}

/* With manual mips, the lower levels come from the face too, as far as it has them. */
static bool copy_face(gso_texture_object *cube, uint32_t layer) {
    gso_texture_object *face = cube->faces[layer];
    uint32_t levels = cube->manual_mips ? GSO_MIN(cube->info.mips, face->info.mips) : 1;
    for (uint32_t level = 0; level < levels; level++) {
        gso_box from = gso_whole_level(&face->info, level);
        gso_box to = from;
        to.z = layer;
        if (!gso_copy(cube, &to, face, &from)) {
            return false;
        }
    }
    cube->face_versions[layer] = face->version;
    return gso_refresh_layer_mips(cube, layer, 1);
}

bool gso_follow_faces(gso_texture_object *cube) {
    for (uint32_t layer = 0; layer < GESSO_CUBE_FACES && cube->faces[layer]; layer++) {
        if (cube->faces[layer]->version != cube->face_versions[layer] && !copy_face(cube, layer)) {
            return false;
        }
    }
    return true;
}
