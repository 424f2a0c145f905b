/* Sampling one part of a texture while a pass draws to another. */
#include "support/model.h"
#include "support/show.h"

static gesso_pass begin_keeping(gesso_texture texture, uint32_t level, uint32_t layer) {
    return gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = texture, .level = level, .layer = layer, .load = GESSO_LOAD_KEEP}});
}

static gesso_texture part_of(const model *subject, gesso_view_desc desc) {
    desc.texture = subject->texture;
    return gesso_texture_view(&desc);
}

static void expect_feedback_is_refused(const model *subject) {
    const gesso_texture readers[] = {
        subject->texture,
        part_of(subject, (gesso_view_desc){.first_level = 1, .levels = 1}),
        part_of(subject, (gesso_view_desc){.levels = 2}),
    };
    gesso_pass pass = begin_keeping(subject->texture, 1, 0);
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "", show_texture(pass, WHOLE, readers[i]));
    }
    REQUIRE(gesso_pass_end(pass));
    EXPECT_HOLDS(subject);
}

CASE(pitfalls, feedback) {
    gesso_texture_desc desc = {
        .width = 8, .height = 8, .mips = GESSO_MIPS_ALL, .usage = GESSO_TEXTURE_TARGET};
    model subject = filled_model(desc, 1);
    note("the level that is drawn to");
    expect_feedback_is_refused(&subject);

    note("each level from the one above");
    for (uint32_t level = 1; level < subject.info.mips; level++) {
        gesso_pass pass = begin_keeping(subject.texture, level, 0);
        show_texture(pass, AREA(0, 0, 8 >> level, 8 >> level),
                     part_of(&subject, (gesso_view_desc){.first_level = level - 1, .levels = 1}));
        REQUIRE(gesso_pass_end(pass));
    }
    for (uint32_t level = 1; level < subject.info.mips; level++) {
        extent upper = level_extent(subject.info, level - 1);
        extent lower = level_extent(subject.info, level);
        const texel *above = sample_level(subject.texture, level - 1);
        const texel *found = sample_level(subject.texture, level);
        for (size_t i = 0; i < volume_of(lower); i++) {
            texel mean = area_mean(above, upper, lower, i);
            EXPECT_TEXELS(GESSO_FORMAT_RGBA8, &found[i], &mean, 1, (margin){.steps = 2});
        }
    }

    note("the top level from all those below it");
    model_draw(&subject, 1, 0, GREEN, GREEN);
    gesso_pass pass = begin_keeping(subject.texture, 0, 0);
    show_texture(pass, WHOLE, part_of(&subject, (gesso_view_desc){.first_level = 1}));
    EXPECT_FILLED(end_and_read(pass, subject.texture), GREEN);
}

CASE(feedback, is_judged_layer_by_layer) {
    gesso_texture_desc desc = {.kind = GESSO_TEXTURE_ARRAY,
                               .width = 4,
                               .height = 4,
                               .layers = 3,
                               .usage = GESSO_TEXTURE_TARGET,
                               .label = "stack"};
    model subject = filled_model(desc, 1);
    gesso_pass pass = begin_keeping(subject.texture, 0, 1);
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "stack", show_texture(pass, WHOLE, subject.texture));
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "",
                 show_texture(pass, WHOLE, part_of(&subject, (gesso_view_desc){.first_layer = 1})));
    show_texture(pass, AREA(0, 0, 4, 4), part_of(&subject, (gesso_view_desc){.first_layer = 2}));
    REQUIRE(gesso_pass_end(pass));
    model_set(&subject, (gesso_region){.layer = 1},
              model_get(&subject, (gesso_region){.layer = 2}).data);
    EXPECT_HOLDS(&subject);

    note("depth that the pass may write");
    gesso_texture depth = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE);
    gesso_texture target = usual_target();
    pass = gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target, .depth.texture = depth});
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "canvas", show_texture(pass, WHOLE, depth));
    EXPECT_FILLED(end_and_read(pass, target), NOTHING);
}

CASE(feedback, a_cube_cannot_be_sampled_while_its_face_is_drawn) {
    gesso_texture_desc desc = {0};
    for (size_t face = 0; face < GESSO_CUBE_FACES; face++) {
        desc.faces[face] = usual_target();
    }
    gesso_texture cube = gesso_texture_create(&desc);
    REQUIRE(write_color(desc.faces[2], GREEN));
    gesso_pass pass = begin_keeping(desc.faces[2], 0, 0);
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "", show_face(pass, WHOLE, cube, 0));
    EXPECT_FILLED(end_and_read(pass, desc.faces[2]), GREEN);
}

CASE(feedback, other_layers_are_sampled_in_turn) {
    model subject = {
        .texture = gesso_texture_create(&(gesso_texture_desc){.kind = GESSO_TEXTURE_ARRAY,
                                                              .width = SIDE,
                                                              .height = SIDE,
                                                              .layers = 6,
                                                              .usage = GESSO_TEXTURE_TARGET})};
    gesso_texture empty = part_of(&subject, (gesso_view_desc){.first_layer = 1, .layers = 1});
    gesso_texture red = part_of(&subject, (gesso_view_desc){.first_layer = 5, .layers = 1});
    gesso_pass_desc clear = {.color[0] = {.texture = red, .clear = color_of(RED)}};
    REQUIRE(gesso_pass_end(gesso_pass_begin(&clear)));
    gesso_pass pass = begin_keeping(subject.texture, 0, 0);
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (int32_t column = 0; column < 4; column++) {
        show_texture(pass, AREA(column, 0, 1, SIDE), column % 2 ? empty : red);
        paint(expected, AREA(column, 0, 1, SIDE), column % 2 ? NOTHING : RED);
    }
    EXPECT_PICTURE(end_and_read(pass, subject.texture), expected);
}
