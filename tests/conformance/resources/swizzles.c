/* Views whose channels are in another order. */
#include "support/model.h"
#include "support/show.h"

#define SWIZZLE(r, g, b, a) \
    { GESSO_SWIZZLE_##r, GESSO_SWIZZLE_##g, GESSO_SWIZZLE_##b, GESSO_SWIZZLE_##a }

/* A channel keeps the margin that it has in the texture, so each is put back to be compared. */
static void expect_swizzled(gesso_texture view, const model *subject, const gesso_view_desc *desc) {
    gesso_texture_info info = gesso_texture_describe(view);
    for (uint32_t level = 0; level < info.mips; level++) {
        extent size = level_extent(info, level);
        gesso_region region = {
            .level = desc->first_level + level, .layer = desc->first_layer, .layers = size.depth};
        const texel *held = decode_image(info.format, model_get(subject, region).data, size);
        texel *found = sample_level(view, level);
        for (size_t i = 0; i < volume_of(size); i++) {
            texel seen = found[i];
            found[i] = held[i];
            for (int channel = 0; channel < 4; channel++) {
                gesso_swizzle swizzle = desc->swizzle[channel];
                if (swizzle >= GESSO_SWIZZLE_ZERO) {
                    EXPECT_NEAR(seen.channel[channel], swizzle == GESSO_SWIZZLE_ONE, 0);
                } else {
                    found[i].channel[swizzle ? (int)swizzle - GESSO_SWIZZLE_R : channel] =
                        seen.channel[channel];
                }
            }
        }
        EXPECT_TEXELS(info.format, found, held, volume_of(size), sampling_margin(info.format));
    }
}

CASE(swizzles, pick_the_channels_of_every_format) {
    gesso_view_desc descs[] = {{.swizzle = SWIZZLE(A, R, ONE, G)},
                               {.swizzle = SWIZZLE(ZERO, B, R, SAME)}};
    for (gesso_format format = 1; format < GESSO_FORMAT_COUNT; format++) {
        const gesso_format_info *info = gesso_format_describe(format);
        if (visit_format(format) && !info->depth) {
            model subject = top_filled_model((gesso_texture_desc){.format = format,
                                                                  .width = 2 * info->block_width,
                                                                  .height = info->block_height},
                                             format);
            gesso_view_desc *desc = &descs[format % 2];
            desc->texture = subject.texture;
            expect_swizzled(gesso_texture_view(desc), &subject, desc);
        }
    }
}

CASE(swizzles, follow_each_kind_of_texture_as_it_changes) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        model subject = filled_model(small_texture(kind), kind);
        const gesso_view_desc desc = {.texture = subject.texture,
                                      .format = GESSO_FORMAT_RGBA8_SRGB,
                                      .first_level = 1,
                                      .first_layer = kind == GESSO_TEXTURE_ARRAY,
                                      .swizzle = SWIZZLE(G, B, A, R)};
        gesso_texture view = gesso_texture_view(&desc);
        expect_swizzled(view, &subject, &desc);
        model_write(&subject, whole_level(&subject, 1), 50);
        expect_swizzled(view, &subject, &desc);
        EXPECT_SAMPLES(&subject);
    }
}

CASE_WITH(swizzles, compose_and_outlast_the_device, .keep_copies = true) {
    gesso_texture texture = solid_texture(RGBA(10, 20, 30, 40));
    gesso_texture first = gesso_texture_view(
        &(gesso_view_desc){.texture = texture, .swizzle = SWIZZLE(B, ONE, R, G)});
    gesso_texture second =
        gesso_texture_view(&(gesso_view_desc){.texture = first, .swizzle = SWIZZLE(G, A, SAME, R)});
    for (int device = 0; device < 2; device++) {
        gesso_texture target = usual_target();
        gesso_pass pass = begin_clearing(target);
        show_texture(pass, LEFT_HALF, first);
        show_texture(pass, RIGHT_HALF, second);
        EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RGBA(30, 255, 10, 20),
                    RGBA(255, 20, 10, 30));
        gesso_lose_device();
        REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    }
}

CASE(swizzles, leave_what_is_drawn_as_it_is) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(gesso_texture_view(
        &(gesso_view_desc){.texture = target, .swizzle = SWIZZLE(B, R, G, ZERO)}));
    show_texture(pass, WHOLE, solid_texture(RED));
    EXPECT_FILLED(end_and_read(pass, target), RED);
}

CASE(swizzles, are_only_for_colour_with_one_sample) {
    gesso_view_desc desc = {.texture = make_target(GESSO_FORMAT_DEPTH16, 1, 1),
                            .swizzle = SWIZZLE(R, R, R, ONE)};
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "depth swizzle", gesso_texture_view(&desc).id);
    desc.texture = gesso_texture_create(&(gesso_texture_desc){.width = 1, .height = 1});
    desc.swizzle[3] = GESSO_SWIZZLE_COUNT;
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "swizzle 7", gesso_texture_view(&desc).id);
    if (device_has(MULTISAMPLING)) {
        desc.texture =
            gesso_texture_create(&(gesso_texture_desc){.width = 1, .height = 1, .samples = 4});
        desc.swizzle[3] = GESSO_SWIZZLE_A;
        EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "samples swizzle", gesso_texture_view(&desc).id);
    }
}
