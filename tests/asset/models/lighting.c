/* Lights and materials, against the formulas of glTF and its extensions. */
#include "asset/models/studio.h"

#include <math.h>

static rgba to_rgba(const double light[3]) {
    long bytes[3];
    for (int i = 0; i < 3; i++) {
        bytes[i] = lround(fmin(light[i], 1) * 255);
    }
    return RGBA(bytes[0], bytes[1], bytes[2], 255);
}

/* On the plane z = 0, as KHR_lights_punctual has it. Each direction has a length of 1. */
static double illuminance(const gesso_light *light, double x, double y) {
    const float *axis = light->direction;
    if (light->kind == GESSO_LIGHT_DIRECTIONAL) {
        return light->intensity * fmax(-axis[2], 0);
    }
    const double way[3] = {x - light->position[0], y - light->position[1], -light->position[2]};
    double distance = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    double lux = light->intensity * fmax(-way[2], 0) / pow(distance, 3);
    if (light->range.set) {
        lux *= fmax(1 - pow(distance / light->range.value, 4), 0);
    }
    if (light->kind == GESSO_LIGHT_SPOT) {
        double cosine = (way[0] * axis[0] + way[1] * axis[1] + way[2] * axis[2]) / distance;
        double outer = light->outer_angle.set ? cosf(light->outer_angle.value) : sqrt(0.5);
        lux *= pow(fmin(fmax((cosine - outer) / (cosf(light->inner_angle) - outer), 0), 1), 2);
    }
    return lux;
}

static picture chalk_under(const gesso_light *lights, size_t count) {
    picture expected = blank_picture(SIDE, SIDE, BLACK);
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        int row = pixel / SIDE;
        double sum[3] = {0};
        for (size_t i = 0; i < count; i++) {
            gesso_color color = lights[i].color.set ? lights[i].color.value : color_of(WHITE);
            double lux = illuminance(&lights[i], (pixel % SIDE + 0.5) * 2 / SIDE - 1,
                                     1 - (row + 0.5) * 2 / SIDE);
            sum[0] += lux * color.r / PI;
            sum[1] += lux * color.g / PI;
            sum[2] += lux * color.b / PI;
        }
        expected.pixels[pixel] = to_rgba(sum);
    }
    return expected;
}

static void expect_chalk(studio *room, const gesso_light *lights, size_t count) {
    room->view.lights = lights;
    room->view.light_count = count;
    EXPECT_PICTURE_NEAR(show(room, FLAT_SQUARE, CHALK, ONE_NODE), chalk_under(lights, count), 1);
}

CASE(model_lights, each_kind_alone_and_together) {
    static const gesso_light LIGHTS[] = {
        {GESSO_LIGHT_POINT, 0.8F, .position = {0.5F, 0.25F, 0.6F}},
        {GESSO_LIGHT_POINT,
         1,
         GESSO_SET_COLOR(0, 1, 0.5F, 0),
         {-1.25F, 0, 0.5F},
         .range = GESSO_SET(1.25F)},
        {GESSO_LIGHT_DIRECTIONAL, 1, GESSO_SET_COLOR(1, 0.5F, 0, 0), .direction = {0.6F, 0, -0.8F}},
        {GESSO_LIGHT_DIRECTIONAL, 0.5F, .direction = {0, 0.8F, -0.6F}},
        {GESSO_LIGHT_DIRECTIONAL, 9, .direction = {0, 0, 1}},
        {GESSO_LIGHT_SPOT, 2, .position = {0, 0.5F, 1}, .direction = {0, -0.6F, -0.8F},
         .inner_angle = 0.2F, .outer_angle = GESSO_SET(0.5F)},
        {GESSO_LIGHT_SPOT, 1, .position = {-0.5F, -0.5F, 0.75F}, .direction = {0, 0, -1}},
        {GESSO_LIGHT_POINT, 9, .position = {0, 0, 0.5F}, .range = GESSO_SET(0)},
    };
    studio room = open_dark_studio();
    for (size_t i = 0; i < COUNT_OF(LIGHTS); i++) {
        expect_chalk(&room, &LIGHTS[i], 1);
    }
    expect_chalk(&room, LIGHTS, COUNT_OF(LIGHTS));
    gesso_model_renderer_destroy(room.renderer);
}

CASE(model_lights, as_many_as_the_limit_and_bad_ones) {
    studio room = open_dark_studio();
    gesso_light *lights = scratch((GESSO_MAX_LIGHTS + 1) * sizeof *lights);
    for (int i = 0; i < GESSO_MAX_LIGHTS; i++) {
        lights[i] = (gesso_light){
            .kind = GESSO_LIGHT_POINT,
            .intensity = 0.03F,
            .color = GESSO_SET_COLOR((float)(i % 2), (float)(i % 3) / 2, (float)(i % 5) / 4, 1),
            .position = {(float)(i * 37 % 64) / 32 - 1, (float)i / 64 - 1, 0.125F},
            .range = GESSO_SET(0.2F + (float)(i % 7) / 20),
        };
    }
    expect_chalk(&room, lights, GESSO_MAX_LIGHTS);

    const struct {
        gesso_light light;
        const char *words;
    } BAD[] = {
        {{.intensity = 1}, "light 1 no direction"},
        {{.kind = (gesso_light_kind)3}, "kind"},
        {{GESSO_LIGHT_POINT, .intensity = -1}, "intensity"},
        {{GESSO_LIGHT_POINT, .range = GESSO_SET(-1)}, "range"},
        {{GESSO_LIGHT_POINT, .position = {0, NAN, 0}}, "position"},
    };
    gesso_pass pass = begin_clearing(room.color);
    room.view.light_count++;
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "129 128",
                   gesso_model_renderer_draw(room.renderer, pass, &room.view, NULL, 0));
    room.view.light_count = 2;
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        lights[1] = BAD[i].light;
        EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, BAD[i].words,
                       gesso_model_renderer_draw(room.renderer, pass, &room.view, NULL, 0));
    }
    gesso_pass_end(pass);
    gesso_model_renderer_destroy(room.renderer);
}

CASE(model_lights, from_the_file) {
    studio room = open_dark_studio();
#define LAMP(number) "'extensions':{'KHR_lights_punctual':{'light':" #number "}}"
    gesso_model *model = make_mesh_model(
        &room, FLAT_SQUARE, CHALK,
        "'nodes':[{'mesh':0,'scale':[2,2,2]},{'translation':[1,0,1]," LAMP(
            0) "},"
               "{'rotation':[0.3162278,0,0,0.9486833]," LAMP(
                   1) "}],"
                      "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point','"
                      "intensity':2,'range':3,"
                      "'color':[1,0,0]},{'type':'directional'}]}}");
    gesso_model_pose *pose = gesso_model_pose_create(gesso_model_describe(model));
    gesso_model_instance half = {
        .model = model, .pose = pose, .transform = {0.5F, [5] = 0.5F, [10] = 0.5F, [15] = 1}};
    static const gesso_light EXPECTED[] = {
        {GESSO_LIGHT_POINT,
         0.5F,
         GESSO_SET_COLOR(1, 0, 0, 1),
         {0.5F, 0, 0.5F},
         .range = GESSO_SET(1.5F)},
        {GESSO_LIGHT_DIRECTIONAL, 1, .direction = {0, 0.6F, -0.8F}},
    };
    gesso_light lights[3];
    room.view.lights = lights;
    EXPECT(gesso_model_add_lights(&half, lights, 3, &room.view.light_count));
    EXPECT_PICTURE_NEAR(draw(&room, &half, 1), chalk_under(EXPECTED, 2), 1);
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "lights 3",
                   gesso_model_add_lights(&half, lights, 3, &room.view.light_count));
    EXPECT_EQ(room.view.light_count, 2);

    pose->hidden[1] = true;
    gesso_model_pose_update(pose);
    room.view.light_count = 0;
    EXPECT(gesso_model_add_lights(&half, lights, 3, &room.view.light_count));
    EXPECT_PICTURE_NEAR(draw(&room, &half, 1), chalk_under(EXPECTED + 1, 1), 1);
    gesso_model_pose_destroy(pose);
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}

/* A grey surface, which faces the viewer. */
typedef struct paint_job {
    double metallic, roughness, ior, specular, tint[3], coat, coat_roughness;
} paint_job;

static const double GREY = 0.25, SUN_ANGLE = 0.3, SUN_LUX = 2;

static double microfacets(double roughness) {
    double alpha2 = pow(roughness, 4);
    double lit = cos(SUN_ANGLE);
    double spread = alpha2 / (PI * pow(pow(cos(SUN_ANGLE / 2), 2) * (alpha2 - 1) + 1, 2));
    return spread / (2 * (lit + sqrt(alpha2 + (1 - alpha2) * lit * lit)));
}

/* The angles are so small that the Fresnel term is its value head on. */
static rgba under_the_sun(paint_job job) {
    double f0[3];
    for (int i = 0; i < 3; i++) {
        f0[i] = fmin(pow((job.ior - 1) / (job.ior + 1), 2) * job.tint[i], 1) * job.specular;
    }
    double light[3];
    for (int i = 0; i < 3; i++) {
        double gloss = microfacets(job.roughness);
        double plastic = (1 - fmax(fmax(f0[0], f0[1]), f0[2])) * GREY / PI + f0[i] * gloss;
        double base = plastic * (1 - job.metallic) + GREY * gloss * job.metallic;
        double coat = job.coat > 0 ? microfacets(job.coat_roughness) : 0;
        light[i] = (base + (coat - base) * job.coat * 0.04) * SUN_LUX * cos(SUN_ANGLE);
    }
    return to_rgba(light);
}

#define GREY_PAINT(metallic, extensions) \
    "'pbrMetallicRoughness':{'baseColorFactor':[0.25,0.25,0.25,1],'roughnessFactor':0.5," \
    "'metallicFactor':" #metallic "},'extensions':{" extensions "}"
#define IOR(number) "'KHR_materials_ior':{'ior':" #number "}"
#define SPECULAR(fields) IOR(2) ",'KHR_materials_specular':{" fields "}"
#define COAT(fields) "'KHR_materials_clearcoat':{'clearcoatFactor':1," fields "}"

CASE(model_lights, specular_ior_and_clearcoat) {
    /* The texture's left half is white. Its right is (0.5, 0.5, 1, 0.5), or in sRGB 0.216. */
    static const struct {
        const char *material;
        paint_job left, right;
    } JOBS[] = {
        {GREY_PAINT(0, ""), .left = {0, 0.5, 1.5, 1, {1, 1, 1}, 0, 0}},
        {GREY_PAINT(1, ""), .left = {1, 0.5, 1.5, 1, {1, 1, 1}, 0, 0}},
        {GREY_PAINT(0, IOR(2.5)), .left = {0, 0.5, 2.5, 1, {1, 1, 1}, 0, 0}},
        {GREY_PAINT(0, SPECULAR("'specularFactor':0.5,'specularColorFactor':[20,1,0]")),
         .left = {0, 0.5, 2, 0.5, {20, 1, 0}, 0, 0}},
        {GREY_PAINT(0, SPECULAR("'specularTexture':{'index':0}")),
         {0, 0.5, 2, 1, {1, 1, 1}, 0, 0},
         {0, 0.5, 2, 0.5, {1, 1, 1}, 0, 0}},
        {GREY_PAINT(0, SPECULAR("'specularColorTexture':{'index':0,'texCoord':1}")),
         {0, 0.5, 2, 1, {0.216, 0.216, 1}, 0, 0},
         {0, 0.5, 2, 1, {1, 1, 1}, 0, 0}},
        {GREY_PAINT(0, COAT("'clearcoatRoughnessFactor':0.35,'clearcoatTexture':{'index':0}")),
         {0, 0.5, 1.5, 1, {1, 1, 1}, 1, 0.35},
         {0, 0.5, 1.5, 1, {1, 1, 1}, 0.5, 0.35}},
        {GREY_PAINT(1,
                    COAT("'clearcoatRoughnessFactor':0.8,'clearcoatRoughnessTexture':{'index':0}")),
         {1, 0.5, 1.5, 1, {1, 1, 1}, 1, 0.8},
         {1, 0.5, 1.5, 1, {1, 1, 1}, 1, 0.4}},
        {"'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0.25,0.25,0.25,1],"
         "'specularFactor':[0.2,0.2,0.2],'glossinessFactor':0.5,"
         "'specularGlossinessTexture':{'index':0}}}",
         {0, 0.5, 0, 1, {0.2, 0.2, 0.2}, 0, 0},
         {0, 0.75, 0, 1, {0.0432, 0.0432, 0.2}, 0, 0}},
    };
    studio room = open_dark_studio();
    const gesso_light sun = {.intensity = (float)SUN_LUX,
                             .direction = {(float)tan(SUN_ANGLE), 0, -1}};
    room.view.lights = &sun;
    room.view.light_count = 1;
    const char *rest = with_image(&room, WHITE, RGBA(128, 128, 255, 128));
    for (size_t i = 0; i < COUNT_OF(JOBS); i++) {
        paint_job right = JOBS[i].right.roughness > 0 ? JOBS[i].right : JOBS[i].left;
        expect_sides(show(&room, FLAT_SQUARE, JOBS[i].material, rest), under_the_sun(JOBS[i].left),
                     under_the_sun(right), 1);
    }
    gesso_model_renderer_destroy(room.renderer);
}

/* A black mirror has a smooth coat, whose map leans 35 degrees to the right, and then upward. */
CASE(model_lights, a_coat_mirrors_the_environment_by_its_own_normals) {
    studio room = open_studio();
    room.view.exposure = (gesso_optional_float)GESSO_SET(10);
    const char *rest = with_image(&room, RGBA(201, 128, 232, 255), RGBA(128, 201, 232, 255));
#define BLACK_CHALK \
    "'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1],'metallicFactor':0}," \
    "'extensions':{'KHR_materials_specular':{'specularFactor':0},"
    expect_sides(show(&room, FLAT_SQUARE,
                      BLACK_CHALK COAT("'clearcoatNormalTexture':{'index':0}") "}", rest),
                 RGBA(102, 0, 0, 255), RGBA(0, 102, 0, 255), 2);
    EXPECT_FILLED_NEAR(show(&room, FLAT_SQUARE,
                            BLACK_CHALK COAT("'clearcoatNormalTexture':{'index':0,'scale':0}") "}",
                            rest),
                       RGBA(0, 0, 102, 255), 2);
    gesso_model_renderer_destroy(room.renderer);
}
