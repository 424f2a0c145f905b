/* Lock and finalize. */
#include "support/buffers.h"
#include "support/model.h"

#include <string.h>

/* Locks the texture, and expects the model's top level there. */
static gesso_texels lock_as_modelled(const model *subject) {
    gesso_texels texels = gesso_texture_lock(subject->texture);
    gesso_bytes expected = model_get(subject, whole_level(subject, 0));
    REQUIRE(texels.data != NULL && texels.size == expected.size);
    EXPECT_EQ(texels.pitch.row, gesso_format_size(subject->info.format, subject->info.width, 1, 1));
    EXPECT_EQ(texels.pitch.layer, expected.size / subject->info.layers);
    EXPECT_BYTES(texels.data, expected.data, expected.size);
    return texels;
}

/* Replaces the first half of the bytes, in the model too, and finalizes. */
static void edit_and_finalize(model *subject, gesso_texels texels, uint32_t seed) {
    size_t block_bytes = gesso_format_describe(subject->info.format)->block_bytes;
    size_t size = texels.size / block_bytes / 2 * block_bytes;
    gesso_bytes image = make_image(subject->info.format, level_extent(subject->info, 0), seed);
    memcpy(texels.data, image.data, size);
    memcpy(subject->levels[0], image.data, size);
    EXPECT(gesso_texture_finalize(subject->texture));
}

CASE(locks, finalize_sends_texels_with_fresh_mips) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        model subject = make_model(small_texture(kind));
        for (uint32_t round = 0; round < 2; round++) {
            edit_and_finalize(&subject, lock_as_modelled(&subject), round);
            EXPECT_FRESH_MIPS(&subject);
        }
        EXPECT_SAMPLES(&subject);
    }
}

CASE(locks, give_the_formats_own_bytes_and_leave_manual_mips) {
    static const gesso_format formats[] = {GESSO_FORMAT_R3G3B2,  GESSO_FORMAT_A1R5G5B5,
                                           GESSO_FORMAT_R8G8B8,  GESSO_FORMAT_A8,
                                           GESSO_FORMAT_RGBA16F, GESSO_FORMAT_BC3};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!visit_format(formats[i])) {
            continue;
        }
        gesso_texture_desc desc = small_texture(GESSO_TEXTURE_2D);
        desc.format = formats[i];
        desc.texels = GESSO_TEXELS_KEEP;
        model subject = filled_model(desc, 1);
        edit_and_finalize(&subject, lock_as_modelled(&subject), 2);
        EXPECT_HOLDS(&subject);
        EXPECT_SAMPLES(&subject);
    }
}

CASE(locks, nest_and_hide_edits_until_the_last_finalize) {
    model subject = make_model((gesso_texture_desc){.width = 4, .height = 4, .label = "sketch"});
    model_write(&subject, (gesso_region){0}, 1);
    gesso_texels outer = lock_as_modelled(&subject);
    uint8_t *first = outer.data;
    *first ^= 0xFF;

    gesso_texels inner = gesso_texture_lock(subject.texture);
    EXPECT(inner.data == outer.data && inner.size == outer.size);
    EXPECT(gesso_texture_finalize(subject.texture));
    REQUIRE(gesso_frame_end());
    EXPECT_SAMPLES(&subject);
    EXPECT_HOLDS(&subject);

    EXPECT(gesso_texture_finalize(subject.texture));
    subject.levels[0][0] ^= 0xFF;
    EXPECT_SAMPLES(&subject);

    note("one finalize too many leaves the count at zero");
    EXPECT_REFUSED(GESSO_ERROR_STATE, "sketch", gesso_texture_finalize(subject.texture));
    edit_and_finalize(&subject, lock_as_modelled(&subject), 2);
    EXPECT_HOLDS(&subject);

    note("a texture can go while it is locked");
    lock_as_modelled(&subject);
    gesso_texture_destroy(subject.texture);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "", gesso_texture_finalize(subject.texture));
}

CASE(locks, set_only_textures_take_their_texels_once) {
    gesso_texture_desc desc = {.width = 4, .height = 4, .mips = 3, .label = "decal"};
    model with_data = top_filled_model(desc, 1);
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "decal", gesso_texture_lock(with_data.texture).data);
    EXPECT_REFUSED(GESSO_ERROR_STATE, "decal", gesso_texture_finalize(with_data.texture));
    EXPECT_FRESH_MIPS(&with_data);
    model_write(&with_data, (gesso_region){.width = 2, .height = 1}, 2);
    EXPECT_HOLDS(&with_data);

    desc.texels = GESSO_TEXELS_SET_ONLY;
    model by_lock = make_model(desc);
    gesso_texels texels = lock_as_modelled(&by_lock);
    lock_as_modelled(&by_lock);
    EXPECT(gesso_texture_finalize(by_lock.texture));
    edit_and_finalize(&by_lock, texels, 3);
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "decal", gesso_texture_lock(by_lock.texture).data);
    EXPECT_FRESH_MIPS(&by_lock);
}

/* The texture has been locked before, so that it holds a copy which could be stale. */
static void expect_lock_is_current(model *subject) {
    edit_and_finalize(subject, lock_as_modelled(subject), 9);
    EXPECT_HOLDS(subject);
}

CASE(locks, see_every_change_since_the_last) {
    gesso_texture_desc desc = {.width = 6, .height = 4, .usage = GESSO_TEXTURE_TARGET};
    model subject = make_model(desc);
    expect_lock_is_current(&subject);

    note("after a write");
    model_write(&subject, (gesso_region){.x = 1, .y = 1, .width = 3, .height = 3}, 1);
    expect_lock_is_current(&subject);

    note("after a copy");
    model source = filled_model(desc, 2);
    model_copy(&subject, &source, (gesso_copy_desc){.region = {.width = 2, .height = 4}, .x = 3});
    expect_lock_is_current(&subject);

    note("after a draw");
    model_draw(&subject, 0, 0, BLUE, YELLOW);
    expect_lock_is_current(&subject);

    note("after a clear through a view");
    gesso_texture view = gesso_texture_view(&(gesso_view_desc){.texture = subject.texture});
    REQUIRE(gesso_pass_end(begin_clearing(view)));
    model_paint(&subject, (gesso_region){0}, NOTHING);
    expect_lock_is_current(&subject);

    if (device_has(MULTISAMPLING)) {
        note("after a resolve");
        desc.samples = 4;
        gesso_color_attachment resolved = {.texture = gesso_texture_create(&desc),
                                           .clear = color_of(CYAN),
                                           .resolve.texture = subject.texture};
        REQUIRE(gesso_pass_end(gesso_pass_begin(&(gesso_pass_desc){.color[0] = resolved})));
        model_paint(&subject, (gesso_region){0}, CYAN);
        expect_lock_is_current(&subject);
    }

    note("after a stream that is still queued");
    gesso_bytes data = noise_bytes(sizeof(rgba[6][4]), 3);
    EXPECT(gesso_texture_stream(subject.texture, &(gesso_stream_desc){.staging = stage(data)}));
    model_set(&subject, (gesso_region){0}, data.data);
    expect_lock_is_current(&subject);
}

CASE(locks, a_copy_of_a_locked_texture_has_none_of_its_edits) {
    gesso_texture_desc desc = {.width = SIDE, .height = SIDE, .texels = GESSO_TEXELS_KEEP};
    gesso_texture source = gesso_texture_create(&desc);
    gesso_texture target = gesso_texture_create(&desc);
    REQUIRE(gesso_texture_lock(target).data && gesso_texture_finalize(target));
    gesso_texels edited = gesso_texture_lock(source);
    REQUIRE(edited.data != NULL);
    memset(edited.data, 0xFF, edited.size);
    EXPECT(gesso_texture_copy(&(gesso_copy_desc){.source = source, .target = target}));
    gesso_texels copied = gesso_texture_lock(target);
    REQUIRE(copied.data != NULL);
    EXPECT_BYTES(copied.data, scratch(copied.size), copied.size);
}
