/* What the renderer draws under an environment alone. */
#include "asset/models/studio.h"
#include "os/os.h"

#include <string.h>

enum { LIT = 12 };

CASE(model_drawing, sides_mirrors_and_normals) {
    static const struct {
        const char *transform, *material;
        rgba color;
    } PLACES[] = {
        {"'scale':[1,1,1]", MATT, BLUE},
        {"'scale':[-1,1,1]", MATT, BLUE},
        {"'scale':[1,1,-1]", MATT, NOTHING},
        {"'rotation':[0,1,0,0]", MATT, NOTHING},
        {"'rotation':[0,1,0,0]", MATT ",'doubleSided':true", BLUE},
        {"'scale':[1,1,-1]", MATT ",'doubleSided':true", BLUE},
        {"'matrix':[1,0,-2,0,0,1,0,0,0,0,1,0,0,0,0,1]", MATT, RED},
        {"'matrix':[-1,0,0,0,0,1,2,0,0,0,1,0,0,0,0,1]", MATT, MAGENTA},
    };
    studio room = open_studio();
    for (size_t i = 0; i < 2 * COUNT_OF(PLACES); i++) {
        const char *nodes = gltf_of("'nodes':[{'mesh':0,%s}]", PLACES[i / 2].transform).data;
        picture image =
            show(&room, i % 2 ? "'attributes':{" SQUARE "}" : "'attributes':{" SQUARE FACING "}",
                 PLACES[i / 2].material, nodes);
        EXPECT_FILLED_NEAR(image, PLACES[i / 2].color, LIT);
    }
    gesso_model_renderer_destroy(room.renderer);
}

/* As a reflection in water does, or a left-handed camera. The square's front faces the eye. */
CASE(model_drawing, a_view_can_mirror) {
    static const gesso_model_view VIEWS[] = {
        {.view_projection = {-1, [5] = 1, [10] = -0.125F, [14] = 0.5F, 1}},
        {.view_projection = {1, [5] = -1, [10] = 0.125F, [14] = 0.5F, 1}, .reversed_depth = true},
        {.view_projection = {-4, [5] = 4, [10] = -1, -1, [14] = 3, 4}},
        {.view_projection = {4, [5] = -4, [11] = -1, [14] = 1, 4}, .reversed_depth = true},
    };
    studio room = open_studio();
    const char *turned = "'nodes':[{'mesh':0,'rotation':[0,1,0,0]}]";
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
        memcpy(room.view.view_projection, VIEWS[i].view_projection, sizeof(float[16]));
        room.view.reversed_depth = VIEWS[i].reversed_depth;
        EXPECT_FILLED_NEAR(show(&room, FLAT_SQUARE, CHALK, ONE_NODE), BLUE, LIT);
        EXPECT_FILLED_NEAR(show(&room, FLAT_SQUARE, CHALK, "'nodes':[{'mesh':0,'scale':[-1,1,1]}]"),
                           BLUE, LIT);
        EXPECT_FILLED(show(&room, FLAT_SQUARE, CHALK, turned), NOTHING);
        EXPECT_FILLED_NEAR(show(&room, FLAT_SQUARE, CHALK ",'doubleSided':true", turned), BLUE,
                           LIT);
    }
    gesso_model_renderer_destroy(room.renderer);
}

CASE(model_drawing, maps) {
    studio room = open_studio();
    const char *square = "'attributes':{" SQUARE FACING "}";
    const char *rest = with_image(&room, RED, RGBA(0, 188, 0, 64));
    rgba green = RGBA(0, 128, 0, 255);
#define MAPPED(fields) UNLIT ",'pbrMetallicRoughness':{'baseColorTexture':{'index':0" fields "}}"
#define MOVED(fields) MAPPED(",'extensions':{'KHR_texture_transform':{" fields "}}")
    expect_sides(show(&room, square, MAPPED(""), rest), RED, green, 1);
    expect_sides(show(&room, square, MAPPED(",'texCoord':1"), rest), green, RED, 1);
    expect_sides(show(&room, square, MOVED("'texCoord':1"), rest), green, RED, 1);
    expect_sides(show(&room, square, MOVED("'offset':[0.5,0],'scale':[0.5,1]"), rest), green, green,
                 1);
    EXPECT_AREA(show(&room, square, MOVED("'rotation':1.570796"), rest), AREA(0, 0, SIDE, SIDE / 2),
                RED);
    expect_sides(show(&room, square, MAPPED("") ",'alphaMode':'MASK'", rest), RED, NOTHING, 0);
    expect_sides(show(&room, square, MAPPED("") ",'alphaMode':'MASK','alphaCutoff':0.2", rest), RED,
                 green, 1);

    /* The same 188 is half as sRGB light, and three quarters as linear occlusion. */
    rest = with_image(&room, RGBA(188, 0, 0, 255), BLACK);
    picture both = show(&room, square,
                        MATT ",'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0},"
                             "'occlusionTexture':{'index':0}",
                        rest);
    expect_sides(both, RGBA(128, 0, 188, 255), BLACK, 2);

    /* These lean to the right and upward. */
    rest = with_image(&room, RGBA(250, 128, 160, 255), RGBA(128, 250, 160, 255));
    expect_sides(show(&room, square, MATT ",'normalTexture':{'index':0}", rest), RED, GREEN, LIT);
    expect_sides(show(&room, square, MATT ",'normalTexture':{'index':0,'texCoord':1}", rest), GREEN,
                 CYAN, LIT);
    expect_sides(show(&room, square, MATT ",'normalTexture':{'index':0,'scale':0}", rest), BLUE,
                 BLUE, LIT);
    ADD_FLOATS(room.file, "VEC4", 1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1);
    expect_sides(show(&room, "'attributes':{" SQUARE FACING ",'TANGENT':4}",
                      MATT ",'normalTexture':{'index':0}", rest),
                 RED, MAGENTA, LIT);
    gesso_model_renderer_destroy(room.renderer);
}

/* BC5, EAC_RG11 and the two channels of Basis Universal all read as a blue of 0. */
CASE(model_drawing, a_normal_map_can_have_two_channels) {
    studio room = open_studio();
    const char *rest = with_image(&room, RGBA(128, 128, 0, 255), RGBA(250, 128, 0, 255));
    picture image =
        show(&room, "'attributes':{" SQUARE FACING "}", MATT ",'normalTexture':{'index':0}", rest);
    expect_sides(image, BLUE, RED, LIT);
    gesso_model_renderer_destroy(room.renderer);
}

CASE_NEEDING(model_drawing, skins_and_morph_targets, STORAGE_IN_DRAWS) {
    studio room = open_studio();
    sketch *file = room.file;
    add_numbers(file, "VEC4", UBYTE, false, ARRAY(uint8_t, 9, [15] = 0));
    add_numbers(file, "VEC4", UBYTE, true,
                ARRAY(uint8_t, [1] = 64, [5] = 64, [9] = 64, [13] = 64, 0, 0));
    add_numbers(file, "VEC4", USHORT, false,
                ARRAY(uint16_t, [1] = 1, [5] = 1, [9] = 1, [13] = 1, 0, 0));
    ADD_FLOATS(file,
               "VEC4", [1] = 64 / 255.0F, [5] = 64 / 255.0F, [9] = 64 / 255.0F, [13] = 64 / 255.0F,
               0, 0);
    ADD_FLOATS(file, "VEC3", 0, 2, 0, 0, 2, 0, [11] = 0);
    ADD_FLOATS(file, "VEC3", 4, 0, -2, 4, 0, -2, 4, 0, -2, 4, 0, -2);
    ADD_FLOATS(file, "MAT4", 1, [5] = 1, [10] = 1, [15] = 1,
               1, [21] = 1, [26] = 1, [28] = -1, [31] = 1);

    /* Half of each vertex follows a joint of the second set. The mesh's own node must not count. */
    gesso_model *model = make_mesh_model(
        &room,
        "'attributes':{" SQUARE FACING ",'JOINTS_0':4,'WEIGHTS_0':5,'JOINTS_1':6,'WEIGHTS_1':7},"
        "'targets':[{'POSITION':0},{},{},{},{},{},{},{},{},{'POSITION':8,'NORMAL':9}]",
        MATT,
        "'nodes':[{'mesh':0,'skin':1,'translation':[5,5,0]},{},{'translation':[1,0,0]}],"
        "'skins':[{'joints':[0]},{'joints':[1,2],'inverseBindMatrices':10}]");
    gesso_model_pose *pose = gesso_model_pose_create(gesso_model_describe(model));
    EXPECT_FILLED_NEAR(draw(&room, &(gesso_model_instance){.model = model}, 1), BLUE, LIT);

    pose->transforms[2].translation[0] = 3;
    pose->weights[9] = 0.5F;
    gesso_model_pose_update(pose);
    gesso_model_instance two[] = {
        {.model = model, .pose = pose},
        {.model = model, .transform = {[0] = 1, [5] = 1, [10] = 1, [12] = -1, [15] = 1}}};
    end_frame();
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    paint(expected, LEFT_HALF, BLUE);
    paint(expected, AREA(SIDE / 2, 0, SIDE / 2, SIDE / 2), RED);
    EXPECT_PICTURE_NEAR(draw(&room, two, 2), expected, LIT);
    EXPECT_EQ(end_frame().api_draws, 1);
    gesso_model_destroy(model);
    gesso_model_pose_destroy(pose);
    gesso_model_renderer_destroy(room.renderer);
}

CASE(model_drawing, opaque_parts_merge_and_blended_ones_sort) {
    enum { COUNT = SIDE * SIDE };
    studio room = open_studio();
    const char *square = "'attributes':{" SQUARE "}";
    gesso_model *solid_model = make_mesh_model(&room, square, UNLIT, "'nodes':[{'mesh':0}]");
    gesso_model *glass = make_mesh_model(
        &room, square, UNLIT ",'alphaMode':'BLEND'," COLOR("1,0,0,0.5"), "'nodes':[{'mesh':0}]");
    gesso_model_instance *all = scratch((COUNT + 2) * sizeof *all);
    all[0] =
        (gesso_model_instance){.model = glass, .transform = {1, [5] = 1, [10] = 1, [14] = 2, 1}};
    for (int i = 0; i < COUNT; i++) {
        int row = i / SIDE;
        all[1 + i] = (gesso_model_instance){
            .model = solid_model,
            .transform = {1.0F / SIDE, [5] = 1.0F / SIDE, [10] = 1,
                          [12] = (float)(i % SIDE * 2 + 1) / SIDE - 1,
                          (float)(row * 2 + 1) / SIDE - 1, -1, 1},
            .color.value = color_of(i % SIDE < SIDE / 2 ? BLUE : BLACK),
        };
    }
    all[COUNT + 1] =
        (gesso_model_instance){.model = solid_model, .color = GESSO_SET_COLOR(0, 1, 0, 0.5F)};
    for (int reversed = 0; reversed < 2; reversed++) {
        room.view.reversed_depth = reversed;
        room.view.view_projection[10] = reversed ? 0.125F : -0.125F;
        expect_sides(draw(&room, all, COUNT + 2), RGBA(128, 64, 64, 255), RGBA(128, 64, 0, 255), 1);
        gesso_stats stats = end_frame();
        EXPECT_EQ(stats.draws, COUNT + 2);
        EXPECT_EQ(stats.api_draws, gesso_get_caps()->multi_draw ? 2 : 3);
    }

    gesso_pass pass = begin_clearing(room.color);
    all[1].pose = gesso_model_pose_create(gesso_model_describe(glass));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "instance 1 pose",
                   gesso_model_renderer_draw(room.renderer, pass, &room.view, all, 2));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "inverse",
                   gesso_model_renderer_draw(room.renderer, pass, &(gesso_model_view){0}, all, 1));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "freed", gesso_model_create(gesso_model_describe(glass)));
    gesso_pass_end(pass);
    gesso_model_pose_destroy((gesso_model_pose *)all[1].pose);
    gesso_model_destroy(solid_model);
    gesso_model_destroy(glass);
    gesso_model_renderer_destroy(room.renderer);
}

CASE(model_drawing, a_colour_fades_to_nothing) {
    studio room = open_studio();
    gesso_model *model =
        make_mesh_model(&room, "'attributes':{" SQUARE "}", UNLIT, "'nodes':[{'mesh':0}]");
    static const rgba FADED[] = {NOTHING, RGBA(64, 64, 64, 128), WHITE};
    for (size_t i = 0; i < COUNT_OF(FADED); i++) {
        float fade = (float)i / 2;
        gesso_model_instance instance = {model, .color = GESSO_SET_COLOR(fade, fade, fade, fade)};
        EXPECT_FILLED_NEAR(draw(&room, &instance, 1), FADED[i], 1);
    }
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}

/* Red is even, green fills the half where x > 0, and blue is a small sun at +z. */
CASE(model_drawing, a_panorama_lights_as_its_integral_says) {
    enum { WIDTH = 256, HEIGHT = 128 };
    float(*texels)[4] = scratch(sizeof *texels * WIDTH * HEIGHT);
    double cell = 2 * 3.14159265 / WIDTH;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        bool sun = (i % WIDTH + 1) % WIDTH < 2 && (i / WIDTH + 1) / 2 == HEIGHT / 4;
        texels[i][0] = 0.25F;
        texels[i][1] = i % WIDTH >= WIDTH / 2 ? 0.8F : 0;
        texels[i][2] = sun ? (float)(0.6 * 3.14159265 / (4 * cell * cell)) : 0;
    }
    gesso_image panorama = {.format = GESSO_FORMAT_RGBA32F,
                            .width = WIDTH,
                            .height = HEIGHT,
                            .data = texels,
                            .size = sizeof *texels * WIDTH * HEIGHT};
    studio room = open_studio();
    room.view.environment = gesso_environment_create(&panorama);
    const char *square = "'attributes':{" SQUARE "}";
    EXPECT_FILLED_NEAR(show(&room, square, MATT, "'nodes':[{'mesh':0}]"), RGBA(64, 102, 153, 255),
                       5);
    /* Turned by 60 degrees, it sees the sun at a half and (1 + sin 60) / 2 of the green. */
    EXPECT_FILLED_NEAR(show(&room, square, MATT,
                            "'nodes':[{'mesh':0,'rotation':[0,0.5,0,0.866],'scale':[2,1,1]}]"),
                       RGBA(64, 190, 77, 255), 5);
    panorama.size--;
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "256x128", gesso_environment_create(&panorama).id);
    gesso_model_renderer_destroy(room.renderer);
}

/* The eye is at z = 2, so a mirror of the view's width shows +z, and past it is -z. */
CASE(model_drawing, perspective_background_and_tone) {
    studio room = open_studio();
    room.view = (gesso_model_view){
        .view_projection = {2, [5] = 2, [10] = -1, [11] = -1, [14] = 1, [15] = 2},
        .environment = room.view.environment,
        .exposure = GESSO_SET(0.5F),
        .background = true,
    };
    const char *square = "'attributes':{" SQUARE "}";
    const char *mirror = "'pbrMetallicRoughness':{'roughnessFactor':0}";
    const char *nodes = "'nodes':[{'mesh':0,'translation':[1,0,0]}]";
    expect_sides(show(&room, square, mirror, nodes), RGBA(128, 128, 0, 255), RGBA(0, 0, 128, 255),
                 3);

    /* Light of 2 nears white without clipping, and an unlit colour is left alone. */
    room.view.exposure.value = 2;
    rgba bright = RGBA(245, 245, 33, 255);
    expect_sides(show(&room, square, UNLIT "," COLOR("1,0.2,0,1"), nodes), bright,
                 RGBA(255, 51, 0, 255), 1);
    gesso_model_renderer_destroy(room.renderer);
}

CASE(model_drawing, separate_calls_merge) {
    studio room = open_studio();
    gesso_model *model = make_mesh_model(&room, "'attributes':{" SQUARE "}", MAPPED(""),
                                         with_image(&room, RED, BLUE));
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0].texture = room.color, .depth.texture = room.depth});
    for (int i = 0; i < 10; i++) {
        gesso_model_renderer_draw(room.renderer, pass, &room.view,
                                  &(gesso_model_instance){.model = model}, 1);
    }
    expect_sides(end_and_read(pass, room.color), RED, BLUE, 0);
    EXPECT_EQ(end_frame().api_draws, 1);
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}

enum { PAINTERS = 4, ROWS_EACH = SIDE / PAINTERS };

typedef struct painter {
    gso_thread thread;
    const studio *room;
    gesso_pass part;
    const gesso_model_instance *pixels;
} painter;

/* Each call is longer than the last, so each needs more room than the one before. */
static void paint_rows(void *argument) {
    const painter *self = argument;
    for (size_t count = 1; count <= (size_t)SIDE * ROWS_EACH; count++) {
        EXPECT(gesso_model_renderer_draw(self->room->renderer, self->part, &self->room->view,
                                         self->pixels, count));
        gso_thread_sleep(GSO_NAP_NS);
    }
    EXPECT(gesso_pass_end(self->part));
}

/* The renderer has not drawn yet, and was not warmed for lights or for mirrored instances. */
CASE(races, threads_share_a_model_renderer) {
    skip_without_threads();
    studio room = open_studio();
    room.view.lights = &(gesso_light){.direction = {0, 0, -1}};
    room.view.light_count = 1;
    gesso_model *model =
        make_mesh_model(&room, "'attributes':{" SQUARE "}", UNLIT, "'nodes':[{'mesh':0}]");
    gesso_model_instance *pixels = scratch(sizeof *pixels * SIDE * SIDE);
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        int y = i / SIDE;
        pixels[i] = (gesso_model_instance){
            .model = model,
            .transform = {(i % 2 ? 1.0F : -1.0F) / SIDE, [5] = 1.0F / SIDE, [10] = 1,
                          [12] = (float)(x * 2 + 1) / SIDE - 1, 1 - (float)(y * 2 + 1) / SIDE, 0,
                          1},
            .color.value = color_of(RGBA(x * 16, y * 16, 0, 255)),
        };
        paint(expected, AREA(x, y, 1, 1), RGBA(x * 16, y * 16, 0, 255));
    }

    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0].texture = room.color, .depth.texture = room.depth});
    painter painters[PAINTERS];
    for (size_t i = 0; i < PAINTERS; i++) {
        painters[i] = (painter){{.run = paint_rows, .argument = &painters[i]},
                                &room,
                                gesso_pass_fork(pass),
                                pixels + i * SIDE * ROWS_EACH};
        start_thread(&painters[i].thread);
    }
    for (size_t i = 0; i < PAINTERS; i++) {
        gso_thread_join(&painters[i].thread);
    }
    EXPECT_PICTURE(end_and_read(pass, room.color), expected);
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}
