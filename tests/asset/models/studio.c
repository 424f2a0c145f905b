#include "asset/models/studio.h"

enum { FACE_SIZE = 8, FACE_TEXELS = FACE_SIZE * FACE_SIZE };
static const rgba FACES[GESSO_CUBE_FACES] = {RED, CYAN, GREEN, MAGENTA, BLUE, YELLOW};

studio open_studio(void) {
    uint8_t faces[GESSO_CUBE_FACES * FACE_TEXELS][4];
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        store_color(faces[i], FACES[i / FACE_TEXELS]);
    }
    studio room = {
        .renderer = gesso_model_renderer_create_with(
            &(gesso_model_renderer_desc){.color = GESSO_FORMAT_RGBA8, .own_environment = true}),
        .view = {.view_projection = {[0] = 1, [5] = 1, [10] = -0.125F, [14] = 0.5F, [15] = 1},
                 .keep_hdr = true},
        .color = usual_target(),
        .depth = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE),
        .file = begin_sketch(),
    };
    room.view.environment = gesso_texture_create(&(gesso_texture_desc){.kind = GESSO_TEXTURE_CUBE,
                                                                       .width = FACE_SIZE,
                                                                       .height = FACE_SIZE,
                                                                       .data = GESSO_BYTES(faces)});
    ADD_FLOATS(room.file, "VEC3", -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0);
    ADD_FLOATS(room.file, "VEC2", 0, 1, 1, 1, 1, 0, 0, 0);
    ADD_FLOATS(room.file, "VEC2", 1, 1, 0, 1, 0, 0, 1, 0);
    ADD_FLOATS(room.file, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    return room;
}

studio open_dark_studio(void) {
    studio room = open_studio();
    room.view.environment_intensity = (gesso_optional_float)GESSO_SET(0);
    return room;
}

picture draw(const studio *room, const gesso_model_instance *instances, size_t count) {
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0].texture = room->color,
        .depth = {.texture = room->depth,
                  .clear = GESSO_SET(room->view.reversed_depth ? 0.0F : 1.0F)},
    });
    EXPECT(gesso_model_renderer_draw(room->renderer, pass, &room->view, instances, count));
    return end_and_read(pass, room->color);
}

gesso_model *make_mesh_model(const studio *room, const char *primitive, const char *material,
                             const char *rest) {
    note("%s %s %s", primitive, material, rest);
    gesso_model_data *data = must_decode(glb_of(
        room->file, "'meshes':[{'primitives':[{'mode':6,'material':0,%s}]}],'materials':[{%s}],%s",
        primitive, material, rest));
    gesso_model *model = gesso_model_create(data);
    gesso_model_data_free(data);
    REQUIRE(model);
    return model;
}

picture show(const studio *room, const char *primitive, const char *material, const char *rest) {
    gesso_model *model = make_mesh_model(room, primitive, material, rest);
    picture image = draw(room, &(gesso_model_instance){.model = model}, 1);
    gesso_model_destroy(model);
    return image;
}

void expect_sides(picture image, rgba left, rgba right, int tolerance) {
    EXPECT_AREA_NEAR(image, LEFT_HALF, left, tolerance);
    EXPECT_AREA_NEAR(image, RIGHT_HALF, right, tolerance);
}

const char *with_image(studio *room, rgba left, rgba right) {
    return gltf_of("'nodes':[{'mesh':0}],'images':[{'bufferView':%d}],'textures':[{'source':0,"
                   "'sampler':0}],'samplers':[{'magFilter':9728}]",
                   add_image(room->file, (rgba[]){left, right}, 2))
        .data;
}
