/* Reflection, and the new layouts that it lets a program follow. */
#include "harness/harness.h"

#include "language_constant_sums.comp.h"
#include "language_constants.glsl.h"
#include "language_material.glsl.h"
#include "language_material_edited.glsl.h"
#include "language_reflected.glsl.h"

#include <string.h>

/* It must outlast its shader. */
static gesso_reflection *reflection_of(gesso_bytes compiled) {
    gesso_shader shader = gesso_shader_create(compiled);
    gesso_reflection *found = gesso_shader_reflect(shader);
    gesso_shader_destroy(shader);
    REQUIRE(found && gesso_finish());
    return found;
}

static void expect_member(const gesso_reflected_member *found, gesso_reflected_member wanted) {
    note("%s", wanted.name);
    EXPECT_TEXT(found->name, wanted.name);
    EXPECT(found->scalar == wanted.scalar && found->row_major == wanted.row_major);
    EXPECT(found->rows == wanted.rows && found->columns == wanted.columns);
    EXPECT_EQ(found->offset, wanted.offset);
    EXPECT(found->array_length == wanted.array_length &&
           found->array_stride == wanted.array_stride);
    EXPECT_EQ(found->matrix_stride, wanted.matrix_stride);
}

CASE(reflection, lists_the_members_of_blocks) {
    static const gesso_reflected_member by_std140[] = {
        {"gloss", GESSO_SCALAR_FLOAT, 1, 1, .offset = 0},
        {"turn", GESSO_SCALAR_FLOAT, 3, 2, .offset = 16, .matrix_stride = 16},
        {"by_rows", GESSO_SCALAR_FLOAT, 3, 2, .offset = 48, .matrix_stride = 16, .row_major = true},
        {"steps", GESSO_SCALAR_INT, 2, 1, .offset = 96, .array_length = 3, .array_stride = 16},
        {"lights[0].color", GESSO_SCALAR_FLOAT, 3, 1, .offset = 144},
        {"lights[0].flags", GESSO_SCALAR_UINT, 1, 1, .offset = 156},
        {"lights[1].color", GESSO_SCALAR_FLOAT, 3, 1, .offset = 160},
        {"lights[1].flags", GESSO_SCALAR_UINT, 1, 1, .offset = 172},
        {"lit", GESSO_SCALAR_UINT, 1, 1, .offset = 176},
    };
    gesso_reflection *found = reflection_of(language_reflected_shader);
    const gesso_reflected_block *material = &found->blocks[2];
    EXPECT_TEXT(material->name, "Material");
    EXPECT(material->used && material->size == 192);
    REQUIRE(material->member_count == COUNT_OF(by_std140));
    for (size_t i = 0; i < COUNT_OF(by_std140); i++) {
        expect_member(&material->members[i], by_std140[i]);
        EXPECT(gesso_reflection_member(material, by_std140[i].name) == &material->members[i]);
    }
    EXPECT(!gesso_reflection_member(material, "lights") && !gesso_reflection_member(NULL, "lit"));
    EXPECT_TEXT(found->blocks[0].name, "Unread");
    EXPECT(!found->blocks[0].used && !found->blocks[1].name);
    REQUIRE(found->draw_data.member_count == 1);
    EXPECT_EQ(found->draw_data.size, 16);
    expect_member(found->draw_data.members,
                  (gesso_reflected_member){"shift", GESSO_SCALAR_FLOAT, 3, 1, .offset = 0});
    gesso_reflection_free(found);
}

CASE(reflection, gives_slots_and_locations_by_name) {
    gesso_reflection *found = reflection_of(language_reflected_shader);
    EXPECT_EQ(gesso_reflection_slot(found, "Material"), 2);
    EXPECT_EQ(gesso_reflection_slot(found, "shadows"), 3);
    EXPECT_EQ(gesso_reflection_slot(found, "maps[1]"), 6);
    EXPECT_EQ(gesso_reflection_slot(found, "Tints"), 1);
    EXPECT_EQ(gesso_reflection_slot(found, "gloss"), -1);
    EXPECT(gesso_reflection_slot(found, NULL) == -1 && gesso_reflection_slot(NULL, "Tints") == -1);

    const gesso_reflected_texture *textures = found->textures;
    EXPECT(textures[3].kind == GESSO_TEXTURE_CUBE && textures[3].shadow && textures[3].used);
    EXPECT(textures[6].kind == GESSO_TEXTURE_3D && textures[6].scalar == GESSO_SCALAR_INT);
    EXPECT(!textures[6].shadow && !textures[5].used && !textures[0].name);
    EXPECT(found->storage[1].min_size == 32 && !found->storage[1].written);

    EXPECT_TEXT(found->inputs[1].name, "position");
    EXPECT_TEXT(found->inputs[4].name, "joints");
    EXPECT(found->inputs[4].scalar == GESSO_SCALAR_UINT && found->inputs[4].components == 2);
    EXPECT(!found->inputs[0].name && !found->inputs[5].name);
    EXPECT_TEXT(found->outputs[1].name, "id");
    EXPECT(found->outputs[1].scalar == GESSO_SCALAR_INT && found->outputs[1].components == 3);
    gesso_reflection_free(found);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "zero", gesso_shader_reflect((gesso_shader){0}));
}

CASE(reflection, lists_constants_with_their_defaults) {
    static const gesso_reflected_constant wanted[] = {{"BIAS", GESSO_SCALAR_INT, .value = -3},
                                                      {"FOG", GESSO_SCALAR_BOOL, .value = 1},
                                                      {"GAIN", GESSO_SCALAR_FLOAT, .value = 0.25}};
    gesso_reflection *found = reflection_of(language_reflected_shader);
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        EXPECT_TEXT(found->constants[i].name, wanted[i].name);
        EXPECT_EQ(found->constants[i].scalar, wanted[i].scalar);
        EXPECT_NEAR(found->constants[i].value, wanted[i].value, 0);
    }
    EXPECT(!found->constants[COUNT_OF(wanted)].name && found->group_size[0] == 0);
    gesso_reflection_free(found);
}

CASE_NEEDING(reflection, describes_a_compute_shader, COMPUTE) {
    gesso_reflection *found = reflection_of(language_constant_sums_shader);
    EXPECT(found->group_size[0] == 8 && found->group_size[1] == 1 && found->group_size[2] == 1);
    EXPECT(found->storage[0].written && found->storage[0].used);
    EXPECT_TEXT(found->constants[0].name, "WIDTH");
    EXPECT(found->constants[0].is_length && !found->constants[1].is_length);
    gesso_reflection_free(found);
}

static void set_to_one(uint8_t *data, const gesso_reflected_block *block, const char *name) {
    const gesso_reflected_member *member = gesso_reflection_member(block, name);
    const float one = 1;
    if (member) {
        memcpy(data + member->offset, &one, sizeof one);
    }
}

/* As an inspector would, which knows only names. The first component of the tint is red. */
static void draw_by_names(gesso_pass pass, gesso_shader shader, gesso_pipeline pipeline) {
    uint8_t uniforms[32] = {0};
    uint8_t data[32] = {0};
    gesso_reflection *layout = gesso_shader_reflect(shader);
    int32_t slot = gesso_reflection_slot(layout, "Material");
    REQUIRE(slot >= 0);
    set_to_one(uniforms, &layout->blocks[slot], "tint");
    set_to_one(uniforms, &layout->blocks[slot], "blue");
    set_to_one(data, &layout->draw_data, "alpha");
    gesso_pipeline_activate(pass, pipeline);
    gesso_uniforms_set(pass, (uint32_t)slot, (gesso_bytes){uniforms, layout->blocks[slot].size});
    draw_cover(pass, (gesso_bytes){data, layout->draw_data.size});
    gesso_reflection_free(layout);
}

static picture picture_by_names(gesso_shader shader, gesso_pipeline pipeline) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    draw_by_names(pass, shader, pipeline);
    return end_and_read(pass, target);
}

CASE(reflection, follows_a_layout_that_only_a_redefinition_can_change) {
    gesso_shader shader = gesso_shader_create(language_material_shader);
    gesso_pipeline pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader});
    EXPECT_FILLED(picture_by_names(shader, pipeline), RED);
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "Material slot",
                   gesso_shader_replace(shader, language_material_edited_shader));

    REQUIRE(gesso_shader_redefine(shader, language_material_edited_shader));
    EXPECT_FILLED(picture_by_names(shader, pipeline), MAGENTA);
    EXPECT(gesso_shader_replace(shader, language_material_edited_shader));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "Material slot",
                   gesso_shader_replace(shader, language_material_shader));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "gesso_shader_redefine output shown",
                   gesso_shader_redefine(shader, language_constants_shader));
    EXPECT_FILLED(picture_by_names(shader, pipeline), MAGENTA);

    REQUIRE(gesso_shader_redefine(shader, language_material_shader));
    gesso_lose_device();
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    EXPECT_FILLED(picture_by_names(shader, pipeline), RED);
}

CASE(reflection, a_bundle_keeps_the_layout_that_it_was_recorded_with) {
    gesso_shader shader = gesso_shader_create(language_material_shader);
    gesso_pipeline pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader});
    gesso_pass recording = gesso_bundle_begin("scenery");
    draw_by_names(recording, shader, pipeline);
    gesso_bundle bundle = gesso_bundle_end(recording);
    EXPECT(gesso_shader_redefine(shader, language_material_shader));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "language_material layout scenery",
                   gesso_shader_redefine(shader, language_material_edited_shader));
    gesso_bundle_destroy(bundle);
    EXPECT(gesso_shader_redefine(shader, language_material_edited_shader));
}
