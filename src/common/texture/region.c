#include "common/texture/region.h"

#include "common/base/checks.h"
#include "common/device/format_support.h"

gso_box gso_whole_level(const gesso_texture_info *info, uint32_t level) {
    return (gso_box){
        .level = level,
        .width = gso_level_size(info->width, level),
        .height = gso_level_size(info->height, level),
        .depth = gso_level_layers(info, level),
    };
}

static bool on_block_edges(uint32_t start, uint32_t size, uint32_t total, uint32_t block) {
    return start % block == 0 && (size % block == 0 || start + size == total);
}

bool gso_check_not_empty(const gso_texture_object *texture, const gso_box *box) {
    return !gso_is_empty_box(box) ||
           gso_fail(GESSO_ERROR_RANGE, "a region of texture \"%s\" is %ux%u, which is empty",
                    gso_texture_label(texture), box->width, box->height);
}

static bool check_box(const gso_texture_object *texture, const gso_box *box, const gso_box *whole) {
    const char *label = gso_texture_label(texture);
    if (!gso_fits(box->x, box->width, whole->width) ||
        !gso_fits(box->y, box->height, whole->height) ||
        !gso_fits(box->z, box->depth, whole->depth)) {
        return gso_fail(GESSO_ERROR_RANGE,
                        "the region %ux%ux%u at %u,%u,%u lies outside level %u of texture \"%s\", "
                        "which is %ux%ux%u",
                        box->width, box->height, box->depth, box->x, box->y, box->z, box->level,
                        label, whole->width, whole->height, whole->depth);
    }
    const gesso_format_info *format = gesso_format_describe(texture->info.format);
    return (on_block_edges(box->x, box->width, whole->width, format->block_width) &&
            on_block_edges(box->y, box->height, whole->height, format->block_height)) ||
           gso_fail(GESSO_ERROR_RANGE,
                    "the region %ux%u at %u,%u of texture \"%s\" is not whole %ux%u blocks of %s",
                    box->width, box->height, box->x, box->y, label, format->block_width,
                    format->block_height, format->name);
}

bool gso_resolve_region(const gso_texture_object *texture, gesso_region region, gso_box *box) {
    if (!gso_check_level(texture, region.level)) {
        return false;
    }
    gso_box whole = gso_whole_level(&texture->info, region.level);
    bool whole_area = !region.exact && (region.x | region.y | region.width | region.height) == 0;
    *box = (gso_box){
        .level = region.level,
        .x = region.x,
        .y = region.y,
        .z = region.layer,
        .width = whole_area ? whole.width : region.width,
        .height = whole_area ? whole.height : region.height,
        .depth = region.exact ? region.layers : gso_or_default(region.layers, 1),
    };
    return (region.exact || gso_check_not_empty(texture, box)) && check_box(texture, box, &whole);
}

gso_host_image gso_tight_image(gesso_format format, const gso_box *box, const void *data) {
    const gesso_format_info *info = gesso_format_describe(format);
    uint32_t columns = gso_blocks(box->width, info->block_width);
    uint32_t rows = gso_blocks(box->height, info->block_height);
    size_t row = (size_t)columns * info->block_bytes;
    return (gso_host_image){data, row * rows * box->depth, {row, row * rows}, columns, rows};
}

/* `count` things, `pitch` apart, the last of which has `size` bytes. SIZE_MAX if that overflows. */
static size_t span_of(uint32_t count, size_t pitch, size_t size) {
    bool overflows = count > 1 && pitch > (SIZE_MAX - size) / (count - 1);
    return overflows ? SIZE_MAX : (count - 1) * pitch + size;
}

static bool check_pitch(const char *label, const char *what, size_t pitch, size_t least) {
    return pitch >= least ||
           gso_fail(GESSO_ERROR_SIZE, "the %s pitch for texture \"%s\" is %zu, but a %s takes %zu",
                    what, label, pitch, what, least);
}

bool gso_resolve_host_image(const char *label, gesso_format format, const gso_box *box,
                            gesso_bytes data, gesso_pitch pitch, gso_host_image *image) {
    *image = gso_tight_image(format, box, data.data);
    if (gso_is_empty_box(box)) {
        return true;
    }
    size_t row_size = image->pitch.row;
    image->pitch.row = pitch.row ? pitch.row : row_size;
    size_t layer_size = span_of(image->rows, image->pitch.row, row_size);
    image->pitch.layer = pitch.layer ? pitch.layer : span_of(image->rows + 1, image->pitch.row, 0);
    if (!gso_check_bytes("the texels' memory", data) ||
        !check_pitch(label, "row", image->pitch.row, row_size) ||
        !check_pitch(label, "layer", image->pitch.layer, layer_size)) {
        return false;
    }
    image->size = span_of(box->depth, image->pitch.layer, layer_size);
    return (image->size <= data.size && image->size != SIZE_MAX) ||
           gso_fail(GESSO_ERROR_SIZE,
                    "%ux%ux%u texels of %s in level %u of texture \"%s\" take %zu bytes, but there "
                    "are %zu",
                    box->width, box->height, box->depth, gso_format_name(format), box->level, label,
                    image->size, data.size);
}

gso_box gso_band_of(gesso_format format, const gso_box *box, uint32_t layer, uint32_t first_row,
                    uint32_t rows) {
    uint32_t block_height = gesso_format_describe(format)->block_height;
    gso_box band = *box;
    band.y += first_row * block_height;
    band.z += layer;
    band.height = GSO_MIN(rows * block_height, box->height - first_row * block_height);
    band.depth = 1;
    return band;
}
