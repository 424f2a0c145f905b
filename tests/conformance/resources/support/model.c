#include "model.h"

#include <stdio.h>
#include <string.h>

gesso_texture_desc small_texture(gesso_texture_kind kind) {
    static const extent sizes[GESSO_TEXTURE_KIND_COUNT] = {
        [GESSO_TEXTURE_2D] = {9, 5, 1},   [GESSO_TEXTURE_ARRAY] = {9, 5, 3},
        [GESSO_TEXTURE_CUBE] = {5, 5, 6}, [GESSO_TEXTURE_CUBE_ARRAY] = {5, 5, 12},
        [GESSO_TEXTURE_3D] = {9, 5, 6},
    };
    return (gesso_texture_desc){.kind = kind,
                                .width = sizes[kind].width,
                                .height = sizes[kind].height,
                                .layers = sizes[kind].depth,
                                .mips = GESSO_MIPS_ALL,
                                .label = "subject"};
}

void note_kind(gesso_texture_kind kind) {
    static const char *const names[] = {"default", "2D", "array", "cube", "cube array", "3D"};
    note("%s", names[kind]);
}

static uint32_t or_else(uint32_t value, uint32_t fallback) {
    return value != 0 ? value : fallback;
}

static gesso_texture_info info_for(const gesso_texture_desc *desc) {
    bool cube = desc->kind == GESSO_TEXTURE_CUBE || desc->kind == GESSO_TEXTURE_CUBE_ARRAY;
    gesso_texture_info info = {.kind = or_else(desc->kind, GESSO_TEXTURE_2D),
                               .format = or_else(desc->format, GESSO_FORMAT_RGBA8),
                               .width = desc->width,
                               .height = desc->height,
                               .layers = or_else(desc->layers, cube ? GESSO_CUBE_FACES : 1),
                               .mips = or_else(desc->mips, 1),
                               .samples = 1,
                               .usage = desc->usage};
    if (desc->mips == GESSO_MIPS_ALL) {
        uint32_t sizes = info.width | info.height;
        sizes |= info.kind == GESSO_TEXTURE_3D ? info.layers : 0;
        for (info.mips = 0; sizes > 0; sizes /= 2) {
            info.mips++;
        }
    }
    REQUIRE(info.mips <= MODEL_LEVELS);
    return info;
}

static size_t level_bytes(gesso_texture_info info, uint32_t level) {
    extent size = level_extent(info, level);
    return gesso_format_size(info.format, size.width, size.height, size.depth);
}

model make_model(gesso_texture_desc desc) {
    model subject = {.texture = gesso_texture_create(&desc), .info = info_for(&desc)};
    REQUIRE(subject.texture.id != 0);
    gesso_texture_info described = gesso_texture_describe(subject.texture);
    EXPECT_BYTES(&described, &subject.info, sizeof described);

    size_t taken = 0;
    for (uint32_t level = 0; level < subject.info.mips; level++) {
        size_t size = level_bytes(subject.info, level);
        subject.levels[level] = scratch(size);
        if (taken < desc.data.size) {
            memcpy(subject.levels[level], (const uint8_t *)desc.data.data + taken, size);
            taken += size;
        }
    }
    return subject;
}

model filled_model(gesso_texture_desc desc, uint32_t seed) {
    gesso_texture_info info = info_for(&desc);
    size_t total = 0;
    for (uint32_t level = 0; level < info.mips; level++) {
        total += level_bytes(info, level);
    }
    uint8_t *bytes = scratch(total);
    desc.data = (gesso_bytes){bytes, total};
    desc.manual_mips = info.mips > 1;
    for (uint32_t level = 0; level < info.mips; level++) {
        gesso_bytes image = make_image(info.format, level_extent(info, level), seed * 16 + level);
        memcpy(bytes, image.data, image.size);
        bytes += image.size;
    }
    return make_model(desc);
}

model top_filled_model(gesso_texture_desc desc, uint32_t seed) {
    gesso_texture_info info = info_for(&desc);
    desc.data = make_image(info.format, level_extent(info, 0), seed);
    return make_model(desc);
}

gesso_region whole_level(const model *subject, uint32_t level) {
    extent size = level_extent(subject->info, level);
    return (gesso_region){
        .level = level, .width = size.width, .height = size.height, .layers = size.depth};
}

static gesso_region with_defaults(const model *subject, gesso_region region) {
    extent size = level_extent(subject->info, region.level);
    region.width = or_else(region.width, size.width);
    region.height = or_else(region.height, size.height);
    region.layers = or_else(region.layers, 1);
    return region;
}

/* A region as rows of texels or blocks, through all of its layers. */
typedef struct row_set {
    uint8_t *first;
    size_t row_bytes, rows_in_layer, count;
    gesso_pitch pitch;
} row_set;

static row_set rows_of(const model *subject, gesso_region region) {
    region = with_defaults(subject, region);
    gesso_format format = subject->info.format;
    const gesso_format_info *info = gesso_format_describe(format);
    extent size = level_extent(subject->info, region.level);
    row_set rows = {.row_bytes = gesso_format_size(format, region.width, 1, 1),
                    .rows_in_layer = (region.height + info->block_height - 1) / info->block_height,
                    .pitch = {gesso_format_size(format, size.width, 1, 1),
                              gesso_format_size(format, size.width, size.height, 1)}};
    rows.count = rows.rows_in_layer * region.layers;
    rows.first = subject->levels[region.level] + region.layer * rows.pitch.layer +
                 region.y / info->block_height * rows.pitch.row +
                 (size_t)region.x / info->block_width * info->block_bytes;
    return rows;
}

static uint8_t *row_at(const row_set *rows, size_t index) {
    return rows->first + index / rows->rows_in_layer * rows->pitch.layer +
           index % rows->rows_in_layer * rows->pitch.row;
}

gesso_bytes model_get(const model *subject, gesso_region region) {
    row_set rows = rows_of(subject, region);
    uint8_t *bytes = scratch(rows.count * rows.row_bytes);
    for (size_t i = 0; i < rows.count; i++) {
        memcpy(bytes + i * rows.row_bytes, row_at(&rows, i), rows.row_bytes);
    }
    return (gesso_bytes){bytes, rows.count * rows.row_bytes};
}

void model_set(model *subject, gesso_region region, const void *bytes) {
    row_set rows = rows_of(subject, region);
    for (size_t i = 0; i < rows.count; i++) {
        memcpy(row_at(&rows, i), (const uint8_t *)bytes + i * rows.row_bytes, rows.row_bytes);
    }
}

void model_paint(model *subject, gesso_region region, rgba color) {
    row_set rows = rows_of(subject, region);
    for (size_t i = 0; i < rows.count; i++) {
        for (size_t byte = 0; byte < rows.row_bytes; byte++) {
            row_at(&rows, i)[byte] = (uint8_t)(color >> (24 - 8 * (byte % 4)));
        }
    }
}

void model_write(model *subject, gesso_region region, uint32_t seed) {
    gesso_region box = with_defaults(subject, region);
    gesso_bytes data =
        make_image(subject->info.format, (extent){box.width, box.height, box.layers}, seed);
    gesso_write_desc write = {.region = region, .data = data};
    EXPECT(gesso_texture_write(subject->texture, &write));
    model_set(subject, region, data.data);
}

void model_copy(model *target, const model *source, gesso_copy_desc copy) {
    copy.source = source->texture;
    copy.target = target->texture;
    EXPECT(gesso_texture_copy(&copy));
    gesso_region from = with_defaults(source, copy.region);
    gesso_region to = {copy.level,  copy.x,     copy.y,      from.width,
                       from.height, copy.layer, from.layers, false};
    model_set(target, to, model_get(source, from).data);
}

void model_draw(model *subject, uint32_t level, uint32_t layer, rgba ground, rgba mark) {
    extent size = level_extent(subject->info, level);
    gesso_region corner = {level, 0, 0,   (size.width + 1) / 2, (size.height + 1) / 2,
                           layer, 1, true};
    gesso_color_attachment attachment = {
        .texture = subject->texture, .level = level, .layer = layer, .clear = color_of(ground)};
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){.color[0] = attachment});
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    gesso_viewport_set(
        pass, (gesso_viewport){.width = (int32_t)corner.width, .height = (int32_t)corner.height});
    draw_area(pass, WHOLE, mark);
    REQUIRE(gesso_pass_end(pass));
    model_paint(subject, (gesso_region){.level = level, .layer = layer}, ground);
    model_paint(subject, corner, mark);
}

static bool expect_level(source_line line, const model *subject, uint32_t level) {
    char name[sizeof "level 4294967295"];
    snprintf(name, sizeof name, "level %u", level);
    return expect_bytes(line, name, read_texels(subject->texture, whole_level(subject, level)),
                        subject->levels[level], level_bytes(subject->info, level));
}

bool expect_holds(source_line line, const model *subject) {
    for (uint32_t level = 0; level < subject->info.mips; level++) {
        if (!expect_level(line, subject, level)) {
            return false;
        }
    }
    return true;
}

bool expect_view(source_line line, gesso_texture view, const model *subject, uint32_t first_level,
                 uint32_t first_layer) {
    gesso_texture_info info = gesso_texture_describe(view);
    REQUIRE(info.mips > 0);
    for (uint32_t level = 0; level < info.mips; level++) {
        extent size = level_extent(info, level);
        gesso_region region = {
            .level = first_level + level, .layer = first_layer, .layers = size.depth};
        const texel *expected = decode_image(info.format, model_get(subject, region).data, size);
        if (!expect_texels(line, info.format, sample_level(view, level), expected, volume_of(size),
                           sampling_margin(info.format))) {
            return fail_at(line, "that was a sample of level %u", level);
        }
    }
    return true;
}

bool expect_fresh_mips(source_line line, model *subject) {
    gesso_format format = subject->info.format;
    REQUIRE(subject->info.mips > 1);
    bool fresh = expect_level(line, subject, 0);
    for (uint32_t level = 1; fresh && level < subject->info.mips; level++) {
        extent upper = level_extent(subject->info, level - 1);
        extent lower = level_extent(subject->info, level);
        const texel *above = decode_image(format, subject->levels[level - 1], upper);
        texel *expected = scratch(volume_of(lower) * sizeof *expected);
        for (size_t i = 0; i < volume_of(lower); i++) {
            expected[i] = area_mean(above, upper, lower, i);
        }
        subject->levels[level] = read_texels(subject->texture, whole_level(subject, level));
        const texel *found = decode_image(format, subject->levels[level], lower);
        fresh = expect_texels(line, format, found, expected, volume_of(lower),
                              arithmetic_margin(format, 1)) ||
                fail_at(line, "that was level %u", level);
    }
    return fresh;
}
