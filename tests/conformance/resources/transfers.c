/* Writing, reading and copying regions. Each buffer ends where its last row does. */
#include "support/buffers.h"
#include "support/model.h"

#include <string.h>

enum { PADDING = 0xEE };

/* Spreads tightly packed rows out to a pitch, with PADDING between them. */
static gesso_output spread(gesso_bytes tight, size_t row_bytes, uint32_t layers,
                           gesso_pitch pitch) {
    size_t rows = tight.size / row_bytes / layers;
    pitch.row = pitch.row ? pitch.row : row_bytes;
    pitch.layer = pitch.layer ? pitch.layer : rows * pitch.row;
    size_t size = (layers - 1) * pitch.layer + (rows - 1) * pitch.row + row_bytes;
    uint8_t *bytes = memset(scratch(size), PADDING, size);
    for (size_t i = 0; i < rows * layers; i++) {
        memcpy(bytes + i / rows * pitch.layer + i % rows * pitch.row,
               (const uint8_t *)tight.data + i * row_bytes, row_bytes);
    }
    return (gesso_output){bytes, size};
}

/* Writes a region with `padding` bytes after each row and layer, and reads it back the same way. */
static void expect_pitched_transfer(model *subject, gesso_region region, gesso_pitch padding) {
    gesso_format format = subject->info.format;
    gesso_bytes tight = make_image(format, (extent){region.width, region.height, region.layers},
                                   (uint32_t)(padding.row + padding.layer));
    size_t row_bytes = gesso_format_size(format, region.width, 1, 1);
    size_t rows = tight.size / row_bytes / region.layers;
    gesso_pitch pitch = {padding.row ? row_bytes + padding.row : 0,
                         padding.layer ? rows * (row_bytes + padding.row) + padding.layer : 0};
    gesso_output source = spread(tight, row_bytes, region.layers, pitch);
    EXPECT(gesso_texture_write(subject->texture,
                               &(gesso_write_desc){region, {source.data, source.size}, pitch}));
    model_set(subject, region, tight.data);
    EXPECT_HOLDS(subject);

    gesso_output found = {memset(scratch(source.size), PADDING, source.size), source.size};
    EXPECT(gesso_texture_read(subject->texture, &(gesso_read_desc){region, found, pitch}));
    EXPECT_BYTES(found.data, source.data, source.size);
}

static const gesso_pitch paddings[] = {{0, 0}, {1, 0}, {0, 5}, {259, 3}};

CASE(pitfalls, row_pitch) {
    static const uint32_t widths[] = {1, 3, 255, 257};
    for (size_t i = 0; i < COUNT_OF(widths) * 2; i++) {
        bool volume = i % 2 == 1;
        gesso_texture_desc desc = {.kind = volume ? GESSO_TEXTURE_3D : GESSO_TEXTURE_2D,
                                   .format = GESSO_FORMAT_R8,
                                   .width = widths[i / 2],
                                   .height = 3,
                                   .layers = volume ? 3 : 1};
        if (volume && desc.width > gesso_get_caps()->max_texture_size_3d) {
            desc.width = gesso_get_caps()->max_texture_size_3d;
        }
        note("%u wide, %u deep", desc.width, desc.layers);
        model subject = filled_model(desc, desc.width);
        EXPECT_HOLDS(&subject);
        for (size_t p = 0; p < COUNT_OF(paddings); p++) {
            expect_pitched_transfer(&subject, whole_level(&subject, 0), paddings[p]);
        }
        EXPECT_SAMPLES(&subject);

        /* The same again, with padded rows at creation. */
        desc.row_pitch = desc.width + 2;
        gesso_output padded = spread(model_get(&subject, whole_level(&subject, 0)), desc.width,
                                     desc.layers, (gesso_pitch){.row = desc.row_pitch});
        desc.data = (gesso_bytes){padded.data, padded.size};
        subject.texture = gesso_texture_create(&desc);
        EXPECT_HOLDS(&subject);
    }
}

static const gesso_format awkward_formats[] = {
    GESSO_FORMAT_RG8,    GESSO_FORMAT_BGRA8,  GESSO_FORMAT_RGBA32F, GESSO_FORMAT_R3G3B2,
    GESSO_FORMAT_R5G6B5, GESSO_FORMAT_R8G8B8, GESSO_FORMAT_BC1,     GESSO_FORMAT_BC5,
};

static bool describe_awkward(gesso_format format, gesso_texture_kind kind,
                             gesso_texture_desc *desc) {
    note("%s, kind %d", gesso_format_describe(format)->name, kind);
    *desc = small_texture(kind);
    desc->format = format;
    desc->width = 24;
    desc->height = 24;
    desc->mips = 2;
    gesso_format_features has = gesso_format_query(format);
    return kind == GESSO_TEXTURE_3D ? has.volume : has.sample;
}

/* Whole blocks in the middle of level 1, in its last two layers if it has two. */
static gesso_region middle_of(const model *subject) {
    uint32_t layers = level_extent(subject->info, 1).depth;
    gesso_region region = {.level = 1, .x = 4, .y = 4, .width = 4, .height = 8, .layers = 1};
    if (layers > 1) {
        region.layer = layers - 2;
        region.layers = 2;
    }
    return region;
}

CASE(transfers, regions_take_any_pitch) {
    for (size_t i = 0; i < COUNT_OF(awkward_formats); i++) {
        for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
             kind = next_kind(kind)) {
            gesso_texture_desc desc;
            if (describe_awkward(awkward_formats[i], kind, &desc)) {
                model subject = filled_model(desc, kind);
                expect_pitched_transfer(&subject, middle_of(&subject),
                                        paddings[(i + kind) % COUNT_OF(paddings)]);
            }
        }
    }
}

CASE(transfers, data_can_start_at_any_address) {
    model subject =
        make_model((gesso_texture_desc){.format = GESSO_FORMAT_RGBA32F, .width = 3, .height = 2});
    gesso_bytes image = make_image(GESSO_FORMAT_RGBA32F, (extent){3, 2, 1}, 1);
    uint8_t *odd = (uint8_t *)scratch(image.size + 1) + 1;
    memcpy(odd, image.data, image.size);
    EXPECT(gesso_texture_write(subject.texture, &(gesso_write_desc){.data = {odd, image.size}}));

    /* The write has taken its copy, so the memory is free for the read. */
    memset(odd, PADDING, image.size);
    EXPECT(gesso_texture_read(subject.texture, &(gesso_read_desc){.output = {odd, image.size}}));
    EXPECT_BYTES(odd, image.data, image.size);
}

static void expect_copy(gesso_format format, gesso_texture_kind from, gesso_texture_kind to) {
    gesso_texture_desc source_desc;
    gesso_texture_desc target_desc;
    if (!describe_awkward(format, from, &source_desc) ||
        !describe_awkward(format, to, &target_desc)) {
        return;
    }
    note("%s, from kind %d to kind %d", gesso_format_describe(format)->name, from, to);
    model source = filled_model(source_desc, 1);
    model target = filled_model(target_desc, 2);
    gesso_copy_desc copy = {.region = middle_of(&source), .x = 20, .y = 8};
    copy.region.layers = target.info.layers == 1 ? 1 : copy.region.layers;
    copy.layer = target.info.layers - copy.region.layers;
    model_copy(&target, &source, copy);
    EXPECT_HOLDS(&target);
    EXPECT_HOLDS(&source);
}

CASE(transfers, copies_go_between_any_two_kinds) {
    for (gesso_texture_kind from = GESSO_TEXTURE_2D; from < GESSO_TEXTURE_KIND_COUNT;
         from = next_kind(from)) {
        for (gesso_texture_kind to = GESSO_TEXTURE_2D; to < GESSO_TEXTURE_KIND_COUNT;
             to = next_kind(to)) {
            expect_copy(GESSO_FORMAT_RGBA8, from, to);
            expect_copy(awkward_formats[(from * 5 + to) % COUNT_OF(awkward_formats)], from, to);
        }
    }
}

CASE(transfers, copies_keep_the_bytes_of_twins_and_of_part_blocks) {
    static const gesso_format formats[] = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_BGRA8_SRGB,
                                           GESSO_FORMAT_BC1_SRGB, GESSO_FORMAT_BC7};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!visit_format(formats[i])) {
            continue;
        }
        gesso_texture_desc desc = {
            .format = formats[i], .width = 13, .height = 6, .mips = GESSO_MIPS_ALL};
        model source = filled_model(desc, 1);
        desc.format = gesso_format_describe(formats[i])->twin;
        model target = filled_model(desc, 2);
        gesso_region corner = {.x = 8, .y = 4, .width = 5, .height = 2};
        model_copy(&target, &source, (gesso_copy_desc){.region = corner, .x = 8, .y = 4});
        for (uint32_t level = 1; level < source.info.mips; level++) {
            model_copy(&target, &source, (gesso_copy_desc){.region.level = level, .level = level});
        }
        EXPECT_HOLDS(&target);
    }
}

CASE(transfers, copies_within_one_texture_keep_their_order) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        model subject = filled_model(small_texture(kind), kind);
        uint32_t last = subject.info.layers - 1;
        model_copy(&subject, &subject, (gesso_copy_desc){.region.level = 1, .x = 1, .layer = last});
        model_write(&subject, (gesso_region){.level = 1}, 7);
        if (last > 0 && kind != GESSO_TEXTURE_3D) {
            model_copy(&subject, &subject, (gesso_copy_desc){.region.layer = last});
        }
        model_copy(&subject, &subject,
                   (gesso_copy_desc){.region = {.x = 1, .width = 1, .height = 1}, .level = 2});
        model_write(&subject, (gesso_region){.width = 2, .height = 2}, 8);
        EXPECT_HOLDS(&subject);
    }
}

CASE(transfers, can_be_larger_than_any_staging_block) {
    gesso_texture_desc desc = {.format = GESSO_FORMAT_RG32_UINT, .width = 2047, .height = 1250};
    desc.data = noise_bytes(gesso_format_size(desc.format, desc.width, desc.height, 1), 1);
    model subject = make_model(desc);
    EXPECT_HOLDS(&subject);

    gesso_buffer buffer = gesso_buffer_create(&(gesso_buffer_desc){.data = desc.data});
    EXPECT_BUFFER(buffer, desc.data.data, desc.data.size);
}

/* Validation layers take a block that overhangs one level for a part of the next. */
CASE(transfers, edge_blocks_and_the_next_level_are_copied_with_no_false_hazard) {
    if (!visit_format(GESSO_FORMAT_BC1)) {
        SKIP("the device has no BC1");
    }
    const gesso_texture_desc desc = {
        .format = GESSO_FORMAT_BC1, .width = 10, .height = 21, .mips = GESSO_MIPS_ALL};
    model source = filled_model(desc, 1);
    gesso_texture target = filled_model(desc, 2).texture;
    const gesso_region parts[] = {{.y = 20, .width = 4, .height = 1},
                                  {.level = 1, .width = 5, .height = 4}};
    for (const gesso_region *part = parts; part < parts + COUNT_OF(parts); part++) {
        EXPECT(gesso_texture_copy(&(gesso_copy_desc){.source = source.texture,
                                                     .region = *part,
                                                     .target = target,
                                                     .level = part->level,
                                                     .y = part->y}));
    }
    EXPECT_BYTES(read_texels(target, parts[1]), read_texels(source.texture, parts[1]), 16);
    EXPECT_HOLDS(&source);
}
