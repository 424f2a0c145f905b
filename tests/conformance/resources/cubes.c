/* Cubes: their orientation, and those that are made of six textures. */
#include "support/buffers.h"
#include "support/model.h"
#include "support/show.h"

#include <string.h>

typedef struct assembled_cube {
    model faces[GESSO_CUBE_FACES];
    gesso_texture texture;
} assembled_cube;

static assembled_cube assemble(gesso_texture_desc face) {
    assembled_cube cube;
    gesso_texture_desc whole = {.mips = face.mips, .manual_mips = face.manual_mips};
    face.texels = GESSO_TEXELS_KEEP;
    for (uint32_t i = 0; i < GESSO_CUBE_FACES; i++) {
        cube.faces[i] = face.manual_mips ? filled_model(face, i) : top_filled_model(face, i);
        whole.faces[i] = cube.faces[i].texture;
    }
    cube.texture = gesso_texture_create(&whole);
    REQUIRE(cube.texture.id != 0);
    return cube;
}

/* A model of the cube that holds what the models of its faces hold. */
static model joined(const assembled_cube *cube) {
    model whole = {.texture = cube->texture, .info = gesso_texture_describe(cube->texture)};
    REQUIRE(whole.info.kind == GESSO_TEXTURE_CUBE && whole.info.layers == GESSO_CUBE_FACES);
    REQUIRE(whole.info.mips == cube->faces[0].info.mips);
    for (uint32_t level = 0; level < whole.info.mips; level++) {
        size_t size = model_get(&cube->faces[0], (gesso_region){.level = level}).size;
        whole.levels[level] = scratch(GESSO_CUBE_FACES * size);
        for (uint32_t i = 0; i < GESSO_CUBE_FACES; i++) {
            memcpy(whole.levels[level] + i * size, cube->faces[i].levels[level], size);
        }
    }
    return whole;
}

static void expect_cube_follows(const assembled_cube *cube) {
    model whole = joined(cube);
    EXPECT_SAMPLES(&whole);
    EXPECT_HOLDS(&whole);
}

CASE(cubes, follow_each_change_to_a_face) {
    gesso_texture_desc face = {.width = 4, .height = 4, .usage = GESSO_TEXTURE_TARGET};
    assembled_cube cube = assemble(face);
    expect_cube_follows(&cube);

    note("an edit");
    gesso_texels texels = gesso_texture_lock(cube.faces[0].texture);
    REQUIRE(texels.data != NULL);
    memset(texels.data, 0x80, texels.pitch.row);
    expect_cube_follows(&cube);
    EXPECT(gesso_texture_finalize(cube.faces[0].texture));
    memset(cube.faces[0].levels[0], 0x80, texels.pitch.row);
    expect_cube_follows(&cube);

    note("a write");
    model_write(&cube.faces[1], (gesso_region){.x = 2, .y = 1, .width = 2, .height = 2}, 7);
    expect_cube_follows(&cube);

    note("a draw");
    model_draw(&cube.faces[2], 0, 0, MAGENTA, GREEN);
    expect_cube_follows(&cube);

    note("a copy");
    model_copy(&cube.faces[3], &cube.faces[1], (gesso_copy_desc){0});
    expect_cube_follows(&cube);

    note("a stream");
    gesso_bytes data = noise_bytes(sizeof(rgba[4][4]), 8);
    gesso_texture_stream(cube.faces[4].texture, &(gesso_stream_desc){.staging = stage(data)});
    REQUIRE(gesso_frame_end());
    model_set(&cube.faces[4], (gesso_region){0}, data.data);
    expect_cube_follows(&cube);

    note("the faces are still textures of their own");
    for (uint32_t i = 0; i < GESSO_CUBE_FACES; i++) {
        EXPECT_SAMPLES(&cube.faces[i]);
    }
}

CASE(cubes, take_format_and_levels_from_their_faces) {
    static const gesso_format formats[] = {GESSO_FORMAT_RGBA8_SRGB, GESSO_FORMAT_R3G3B2,
                                           GESSO_FORMAT_BC1};
    gesso_texture_desc face = {.width = 6, .height = 6, .mips = 3, .manual_mips = true};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!visit_format(formats[i])) {
            continue;
        }
        face.format = formats[i];
        assembled_cube cube = assemble(face);
        EXPECT_EQ(gesso_texture_describe(cube.texture).format, formats[i]);
        model_write(&cube.faces[5], (gesso_region){.level = 1}, 7);
        expect_cube_follows(&cube);
    }

    note("generated mips");
    assembled_cube cube = assemble((gesso_texture_desc){.width = 6, .height = 6, .mips = 3});
    model_write(&cube.faces[2], (gesso_region){0}, 8);
    model whole = joined(&cube);
    EXPECT_FRESH_MIPS(&whole);
}

CASE(cubes, share_and_outlive_their_faces) {
    gesso_texture_desc face = {.width = 2, .height = 2};
    assembled_cube cube = assemble(face);

    /* A second cube uses one of the same textures for all six of its faces. */
    assembled_cube plain;
    gesso_texture_desc desc = {0};
    for (uint32_t i = 0; i < GESSO_CUBE_FACES; i++) {
        plain.faces[i] = cube.faces[3];
        desc.faces[i] = cube.faces[3].texture;
    }
    plain.texture = gesso_texture_create(&desc);
    expect_cube_follows(&plain);
    gesso_texture view = gesso_texture_view(
        &(gesso_view_desc){.texture = cube.texture, .kind = GESSO_TEXTURE_ARRAY});

    /* The last change comes just before the handles go. */
    model_write(&cube.faces[3], (gesso_region){0}, 7);
    for (uint32_t i = 0; i < GESSO_CUBE_FACES; i++) {
        gesso_texture_destroy(cube.faces[i].texture);
    }
    REQUIRE(gesso_finish());
    filled_model(face, 8);
    model whole = joined(&cube);
    EXPECT_VIEW(view, &whole, 0, 0);
    expect_cube_follows(&cube);
    gesso_texture_destroy(cube.texture);
    expect_cube_follows(&plain);
}

CASE(cubes, follow_a_write_inside_a_pass) {
    gesso_texture_desc desc = {0};
    for (uint32_t i = 0; i < GESSO_CUBE_FACES; i++) {
        desc.faces[i] = solid_texture(RED);
    }
    gesso_texture cube = gesso_texture_create(&desc);
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    show_face(pass, LEFT_HALF, cube, 4);
    EXPECT(write_color(desc.faces[4], GREEN));
    show_face(pass, RIGHT_HALF, cube, 4);
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, GREEN);
}

static const rgba face_colors[GESSO_CUBE_FACES] = {RED, CYAN, GREEN, MAGENTA, BLUE, YELLOW};

/* Each face has its own colour, and a white top left corner. */
static void expect_marked_faces(gesso_texture cube) {
    static const point corners[GESSO_CUBE_FACES] = {
        {2, 1, 1, 0}, {-2, 1, -1, 0}, {-1, 2, -1, 0}, {-1, -2, 1, 0}, {-1, 1, 2, 0}, {1, 1, -2, 0},
    };
    probe source = {.texture = cube, .sampler = {NEAREST_FILTERS}};
    for (uint32_t face = 0; face < GESSO_CUBE_FACES; face++) {
        /* The marked corner, and then its reflections in each of the other two axes. */
        point points[3] = {corners[face], corners[face], corners[face]};
        *(face / 2 == 0 ? &points[1].y : &points[1].x) *= -1;
        *(face / 2 == 2 ? &points[2].y : &points[2].z) *= -1;
        const texel *found = sample_points(source, points, COUNT_OF(points));
        EXPECT_COLOR(found[0], WHITE, 0);
        EXPECT_COLOR(found[1], face_colors[face], 0);
        EXPECT_COLOR(found[2], face_colors[face], 0);
    }
}

CASE(pitfalls, cube_faces) {
    gesso_texture_desc desc = {
        .kind = GESSO_TEXTURE_CUBE, .width = 2, .height = 2, .usage = GESSO_TEXTURE_TARGET};
    note("drawn");
    model drawn = make_model(desc);
    for (uint32_t face = 0; face < GESSO_CUBE_FACES; face++) {
        model_draw(&drawn, 0, face, face_colors[face], WHITE);
    }
    expect_marked_faces(drawn.texture);
    EXPECT_HOLDS(&drawn);

    note("uploaded");
    desc.data = model_get(&drawn, whole_level(&drawn, 0));
    expect_marked_faces(gesso_texture_create(&desc));

    note("made of six textures, half of them drawn and half uploaded");
    gesso_texture_desc whole = {0};
    desc.kind = GESSO_TEXTURE_2D;
    for (uint32_t face = 0; face < GESSO_CUBE_FACES; face++) {
        desc.data = face % 2 ? model_get(&drawn, (gesso_region){.layer = face}) : GESSO_NO_BYTES;
        model side = make_model(desc);
        if (face % 2 == 0) {
            model_draw(&side, 0, 0, face_colors[face], WHITE);
        }
        whole.faces[face] = side.texture;
    }
    expect_marked_faces(gesso_texture_create(&whole));

    note("filtered across the edge between +X and -Y");
    probe linear = {.texture = drawn.texture};
    EXPECT_COLOR(sample_point(linear, (point){1, -0.9999F, -0.5F, 0}), RGBA(255, 0, 128, 255), 2);
}
