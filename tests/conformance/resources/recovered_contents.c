/* Which contents come back by themselves after a lost device, and which the program is told of. */
#include "first_texel.glsl.h"
#include "support/buffers.h"
#include "support/model.h"
#include "support/show.h"

#include <stdio.h>
#include <string.h>

enum { LIST_BYTES = 256 };

static void add_to_list(const gesso_lost_contents *lost, void *list) {
    EXPECT_EQ(!!lost->texture.id + !!lost->mesh.id + !!lost->buffer.id, 1);
    size_t length = strlen(list);
    snprintf((char *)list + length, LIST_BYTES - length, "%s%s", length ? " " : "",
             lost->label ? lost->label : "?");
}

/* The labels that the handler was given. */
static const char *recover_and_list(void) {
    char *list = scratch(LIST_BYTES);
    gesso_lose_device();
    REQUIRE(gesso_recover(add_to_list, list));
    return list;
}

static gesso_texture make_square(const char *label, gesso_texel_policy texels, uint32_t usage) {
    return gesso_texture_create(&(gesso_texture_desc){
        .width = SIDE, .height = SIDE, .usage = usage, .texels = texels, .label = label});
}

static void clear_to_red(gesso_texture target) {
    EXPECT(gesso_pass_end(gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .clear = color_of(RED)}})));
}

CASE(recovered_contents, of_kept_textures_follow_every_write) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        gesso_texture_desc desc = small_texture(kind);
        desc.texels = GESSO_TEXELS_KEEP;
        model subject = filled_model(desc, kind);
        uint32_t last_layer = subject.info.layers - 1;
        model_write(&subject, (gesso_region){0, 1, 2, 2, 1, last_layer, 1, true}, 7);
        model_write(&subject, (gesso_region){.level = 1, .x = 1, .width = 1, .height = 1}, 8);
        desc.manual_mips = true;
        model copy = make_model(desc);
        model_copy(&copy, &subject,
                   (gesso_copy_desc){.region = {0, 1, 1, 2, 2, last_layer, 1, true}, .x = 2});
        EXPECT_TEXT(recover_and_list(), "");
        EXPECT_HOLDS(&subject);
        EXPECT_HOLDS(&copy);
    }
}

CASE(recovered_contents, of_kept_textures_are_exact_in_every_format) {
    model *subjects = scratch(GESSO_FORMAT_COUNT * sizeof *subjects);
    size_t count = 0;
    for (gesso_format format = 1; format < GESSO_FORMAT_COUNT; format++) {
        const gesso_format_info *info = gesso_format_describe(format);
        if (visit_format(format) && !info->depth) {
            uint32_t across = info->block_width;
            uint32_t down = info->block_height;
            subjects[count] = top_filled_model((gesso_texture_desc){.format = format,
                                                                    .width = 3 * across,
                                                                    .height = 2 * down,
                                                                    .texels = GESSO_TEXELS_KEEP},
                                               format);
            model_write(&subjects[count++],
                        (gesso_region){0, across, down, across, down, 0, 1, true}, 9);
        }
    }
    EXPECT_TEXT(recover_and_list(), "");
    for (size_t i = 0; i < count; i++) {
        visit_format(subjects[i].info.format);
        EXPECT_HOLDS(&subjects[i]);
    }
}

CASE(recovered_contents, of_a_kept_texture_have_fresh_mips_and_views) {
    gesso_texture_desc desc = small_texture(GESSO_TEXTURE_2D);
    desc.texels = GESSO_TEXELS_KEEP;
    model subject = top_filled_model(desc, 3);
    gesso_texture view =
        gesso_texture_view(&(gesso_view_desc){.texture = subject.texture, .first_level = 1});
    EXPECT(gesso_texture_generate_mips(subject.texture));
    EXPECT_TEXT(recover_and_list(), "");
    EXPECT_TEXT(recover_and_list(), "");
    EXPECT_FRESH_MIPS(&subject);
    EXPECT_VIEW(view, &subject, 1, 0);
}

CASE(recovered_contents, of_textures_with_no_current_copy_are_listed) {
    gesso_texture set_once = make_square("once", GESSO_TEXELS_SET_ONLY, 0);
    gesso_texture locked = make_square("locked", GESSO_TEXELS_DEFAULT, 0);
    gesso_texture drawn = make_square("drawn", GESSO_TEXELS_KEEP, GESSO_TEXTURE_TARGET);
    make_square("untouched", GESSO_TEXELS_DEFAULT, GESSO_TEXTURE_TARGET);
    memset(gesso_texture_lock(set_once).data, 0xFF, 4);
    memset(gesso_texture_lock(locked).data, 0xFF, 4);
    EXPECT(gesso_texture_finalize(set_once) && gesso_texture_finalize(locked));
    EXPECT(write_color(drawn, GREEN));
    clear_to_red(drawn);

    EXPECT_TEXT(recover_and_list(), "once drawn");
    EXPECT_FILLED(read_picture(set_once), NOTHING);
    EXPECT_FILLED(read_picture(drawn), NOTHING);
    EXPECT_ONLY(read_picture(locked), AREA(0, 0, 1, 1), WHITE, NOTHING);
    EXPECT(gesso_texture_lock(set_once).data && gesso_texture_finalize(set_once));
    EXPECT(write_color(drawn, BLUE));
    EXPECT_TEXT(recover_and_list(), "once");
    EXPECT_FILLED(read_picture(drawn), BLUE);
}

CASE(recovered_contents, of_a_kept_texture_outlast_work_on_blank_texels) {
    gesso_texture mipped = gesso_texture_create(&(gesso_texture_desc){
        .width = SIDE, .height = SIDE, .mips = 2, .texels = GESSO_TEXELS_KEEP, .label = "mipped"});
    gesso_texture copied = make_square("copied", GESSO_TEXELS_KEEP, 0);
    gesso_texture blank = make_square("blank", GESSO_TEXELS_KEEP, 0);
    EXPECT(gesso_texture_generate_mips(mipped));
    EXPECT(gesso_texture_copy(&(gesso_copy_desc){.source = blank, .target = copied}));
    const uint32_t white = UINT32_MAX;
    const gesso_write_desc corner = {.region = {.width = 1, .height = 1},
                                     .data = GESSO_BYTES(white)};
    EXPECT(gesso_texture_write(mipped, &corner) && gesso_texture_write(copied, &corner));

    EXPECT_TEXT(recover_and_list(), "");
    EXPECT_ONLY(read_picture(mipped), AREA(0, 0, 1, 1), WHITE, NOTHING);
    EXPECT_ONLY(read_picture(copied), AREA(0, 0, 1, 1), WHITE, NOTHING);
}

CASE_WITH(recovered_contents, supplied_by_a_lock_are_kept_from_then_on, .keep_copies = true) {
    gesso_texture texture = gesso_texture_create(&(gesso_texture_desc){
        .width = 1, .height = 1, .usage = GESSO_TEXTURE_TARGET, .data = {scratch(4), 4}});
    clear_to_red(texture);
    EXPECT_TEXT(recover_and_list(), "?");
    memset(gesso_texture_lock(texture).data, 0xFF, 4);
    EXPECT(gesso_texture_finalize(texture));
    EXPECT_TEXT(recover_and_list(), "");
    EXPECT_FILLED(read_picture(texture), WHITE);
}

static void load_first_texel(gesso_texture source, gesso_buffer found) {
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, kept_pipeline(first_texel_shader));
    gesso_storage_image_activate(pass, FIRST_TEXEL_SOURCE, source, 0);
    gesso_storage_activate(pass, FIRST_TEXEL_FOUND, all_of(found));
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    EXPECT(gesso_pass_end(pass));
}

CASE_WITH(recovered_contents, of_storage_are_lost_only_where_a_shader_wrote_last,
          .keep_copies = true) {
    if (!gesso_format_query(GESSO_FORMAT_RGBA8).storage_load) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "device",
                       gesso_shader_create(first_texel_shader).id);
        return;
    }
    static const uint32_t words[2] = {7, 9};
    gesso_texture source = make_square("source", GESSO_TEXELS_DEFAULT, GESSO_TEXTURE_STORAGE);
    EXPECT(write_color(source, GREEN));
    const char *const labels[] = {"patched", "rewritten", "copied"};
    gesso_buffer found[3];
    for (size_t i = 0; i < 3; i++) {
        found[i] = gesso_buffer_create(&(gesso_buffer_desc){
            .size = sizeof words, .usage = GESSO_BUFFER_STORAGE, .label = labels[i]});
        load_first_texel(source, found[i]);
    }
    EXPECT(gesso_buffer_write(found[0], 0, GESSO_BYTES(words[0])));
    EXPECT(gesso_buffer_write(found[1], 0, GESSO_BYTES(words)));
    EXPECT(gesso_buffer_copy(found[2], 0, all_of(found[1])));

    EXPECT_TEXT(recover_and_list(), "patched");
    EXPECT_FILLED(read_picture(source), GREEN);
    EXPECT_BUFFER(found[1], words, sizeof words);
    EXPECT_BUFFER(found[2], words, sizeof words);
}

CASE(recovered_contents, of_a_locked_texture_are_listed_and_wait_for_finalize) {
    gesso_texture texture = make_square("edited", GESSO_TEXELS_KEEP, 0);
    EXPECT(write_color(texture, GREEN));
    memset(gesso_texture_lock(texture).data, 0xFF, 4);
    EXPECT_TEXT(recover_and_list(), "edited");
    EXPECT_FILLED(read_picture(texture), NOTHING);
    EXPECT(gesso_texture_finalize(texture));
    EXPECT_TEXT(recover_and_list(), "");
    EXPECT_ONLY(read_picture(texture), AREA(0, 0, 1, 1), WHITE, GREEN);
}

CASE(recovered_contents, of_a_cube_come_from_its_faces) {
    gesso_texture_desc desc = {.label = "sky"};
    for (size_t face = 0; face < GESSO_CUBE_FACES; face++) {
        desc.faces[face] = make_square("face", face ? GESSO_TEXELS_KEEP : GESSO_TEXELS_DEFAULT, 0);
        EXPECT(write_color(desc.faces[face], GREEN));
    }
    gesso_texture cube = gesso_texture_create(&desc);
    EXPECT_FILLED(read_picture(cube), GREEN);
    EXPECT_TEXT(recover_and_list(), "face");
    EXPECT(write_color(desc.faces[0], BLUE));
    EXPECT_FILLED(read_picture(cube), BLUE);
    EXPECT_FILLED(read_region(cube, (gesso_region){.layer = 5}), GREEN);
    gesso_texture_destroy(desc.faces[0]);
    EXPECT_TEXT(recover_and_list(), "sky");
}

static const float corners[] = {0, 0, 0, 1, 1, 0, 1, 1};
static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};

static gesso_mesh make_quad(void) {
    return gesso_mesh_create(&(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_FLOAT2,
                                                .vertices = GESSO_BYTES(corners),
                                                .indices = GESSO_BYTES(indices),
                                                .label = "quad"});
}

static picture draw_quad(gesso_mesh quad, gesso_pipeline pipeline) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    solid shape = solid_at(WHOLE, RED, 0);
    gesso_pipeline_activate(pass, pipeline);
    gesso_draw(pass, quad, GESSO_BYTES(shape));
    picture drawn = end_and_read(pass, target);
    gesso_texture_destroy(target);
    return drawn;
}

static void supply_quad(const gesso_lost_contents *lost, void *user) {
    (void)user;
    EXPECT(gesso_mesh_write_vertices(lost->mesh, 0, 0, GESSO_BYTES(corners)));
    EXPECT(gesso_mesh_write_indices(lost->mesh, 0, GESSO_BYTES(indices)));
}

CASE(recovered_contents, of_meshes_and_buffers_are_listed_and_read_as_zero) {
    static const uint8_t zeros[sizeof corners] = {0};
    gesso_pipeline pipeline = solid_pipeline((gesso_pipeline_desc){0});
    gesso_mesh quad = make_quad();
    gesso_buffer buffer = make_buffer(0, corners, sizeof corners);
    gesso_buffer_create(&(gesso_buffer_desc){.size = 16, .label = "untouched"});
    gesso_mesh_create(&(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_FLOAT2});
    gesso_mesh_destroy(make_quad());
    EXPECT_TEXT(recover_and_list(), "store square quad");
    EXPECT_BUFFER(buffer, zeros, sizeof zeros);
    EXPECT_FILLED(draw_quad(quad, pipeline), NOTHING);

    supply_quad(&(gesso_lost_contents){.mesh = quad}, NULL);
    gesso_lose_device();
    REQUIRE(gesso_recover(supply_quad, NULL));
    EXPECT_FILLED(draw_quad(quad, pipeline), RED);
}

CASE_WITH(recovered_contents, with_keep_copies_lack_only_what_the_gpu_made, .keep_copies = true) {
    gesso_pipeline pipeline = solid_pipeline((gesso_pipeline_desc){0});
    gesso_mesh quad = make_quad();
    gesso_mesh_create(&(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_FLOAT2,
                                         .vertices = {scratch(1 << 20), 1 << 20}});
    gesso_buffer buffer = make_buffer(0, NULL, sizeof indices);
    EXPECT(gesso_buffer_copy(buffer, 0, all_of(make_buffer(0, indices, sizeof indices))));
    gesso_texture texture = solid_texture(CYAN);
    clear_to_red(make_square("drawn", GESSO_TEXELS_DEFAULT, GESSO_TEXTURE_TARGET));
    EXPECT(write_color(make_square("once", GESSO_TEXELS_SET_ONLY, 0), RED));

    EXPECT_TEXT(recover_and_list(), "drawn once");
    EXPECT_FILLED(draw_quad(quad, pipeline), RED);
    EXPECT_BUFFER(buffer, indices, sizeof indices);
    EXPECT_FILLED(read_picture(texture), CYAN);
}
