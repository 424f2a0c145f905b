/* A cube map that is drawn face by face, given mips, and then mirrored by metal. */
#include "shell/drawing.h"
#include "shell/maths.h"
#include "shell/shapes.h"

#include "cubemap.glsl.h"
#include "cubemap_paint.glsl.h"

enum { FACE_SIZE = 512 };

/* Each face as it is seen in the texture, the same on every backend. */
static const cubemap_paint_draw FACES[GESSO_CUBE_FACES] = {
    {.forward = {1, 0, 0}, .right = {0, 0, -1}, .up = {0, 1, 0}},
    {.forward = {-1, 0, 0}, .right = {0, 0, 1}, .up = {0, 1, 0}},
    {.forward = {0, 1, 0}, .right = {1, 0, 0}, .up = {0, 0, -1}},
    {.forward = {0, -1, 0}, .right = {1, 0, 0}, .up = {0, 0, 1}},
    {.forward = {0, 0, 1}, .right = {1, 0, 0}, .up = {0, 1, 0}},
    {.forward = {0, 0, -1}, .right = {-1, 0, 0}, .up = {0, 1, 0}},
};

static const uint32_t METALS[] = {0xFFD98A, 0xFAB49A, 0xE8ECF2, 0x9FE3DC, 0xFFC2D6, 0xB9C4FF};

static gesso_texture surroundings;
static gesso_mesh cube, sphere, torus;
static gesso_pipeline metal, sky;

static void paint_surroundings(void) {
    gesso_pipeline paint = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(cubemap_paint_shader),
    });
    for (uint32_t face = 0; face < GESSO_CUBE_FACES; face++) {
        gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
            .color[0] = {.texture = surroundings, .layer = face, .load = GESSO_LOAD_DISCARD},
        });
        gesso_pipeline_activate(pass, paint);
        draw_screen(pass, GESSO_BYTES(FACES[face]));
        gesso_pass_end(pass);
    }
    gesso_texture_generate_mips(surroundings);
    gesso_pipeline_destroy(paint);
}

static void resupply(const gesso_lost_contents *lost, void *user) {
    (void)user;
    if (lost->texture.id == surroundings.id) {
        paint_surroundings();
    }
}

static void start(sample_context *context) {
    (void)context;
    surroundings = gesso_texture_create(&(gesso_texture_desc){
        .kind = GESSO_TEXTURE_CUBE,
        .format = GESSO_FORMAT_RGBA16F,
        .width = FACE_SIZE,
        .height = FACE_SIZE,
        .mips = GESSO_MIPS_ALL,
        .usage = GESSO_TEXTURE_TARGET,
        .label = "surroundings",
    });
    paint_surroundings();
    cube = shape_create(SHAPE_CUBE);
    sphere = shape_create(SHAPE_SPHERE);
    torus = shape_create(SHAPE_TORUS);
    metal = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(cubemap_shader),
        .cull = GESSO_CULL_BACK,
        .depth = {.test = GESSO_LESS, .write = true},
    });
    sky = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(cubemap_shader_sky),
    });
}

static void draw(const sample_context *context, const sample_view *view) {
    gesso_pass pass = begin_multisampled(view, (gesso_color){0, 0, 0, 1});
    gesso_uniforms_set(pass, CUBEMAP_CAMERA, GESSO_BYTES(view->camera));
    gesso_texture_activate(pass, CUBEMAP_SURROUNDINGS, surroundings, GESSO_DEFAULT_SAMPLER);

    cubemap_draw object = {.rotation = {0, 0, 0, 1}, .size = 1.25F, .tint = {1, 1, 1}, .blur = 1};
    gesso_pipeline_activate(pass, sky);
    gesso_draw(pass, cube, GESSO_BYTES(object));
    gesso_pipeline_activate(pass, metal);
    gesso_draw(pass, sphere, GESSO_BYTES(object));

    /* Smaller ones circle it, each rougher than the last. */
    size_t count = COUNT_OF(METALS);
    for (size_t i = 0; i < count; i++) {
        float angle = TURN * (float)i / (float)count + 0.2F * context->time + 0.62F;
        object = (cubemap_draw){
            .position = {2.7F * sinf(angle), 0.5F * sinf(angle) - 0.6F * cosf(angle),
                         2.7F * cosf(angle)},
            .size = i % 2 ? 0.6F : 0.45F,
            .blur = 2 + 0.8F * (float)i,
        };
        store_rotation(object.rotation, (vec3s){{0.8F, 0, 0.6F}}, angle + context->time / 2);
        store_color(object.tint, METALS[i]);
        gesso_draw(pass, i % 2 ? torus : sphere, GESSO_BYTES(object));
    }
    gesso_pass_end(pass);
}

REGISTER_SAMPLE(
    cubemap, .summary = "a cube map drawn face by face, with mips for rough reflections",
    .camera = {.distance = 7, .yaw = -0.1F, .pitch = 0.1F, .field_of_view = 0.75F, .drift = 0.05F},
    .start = start, .draw = draw, .resupply = resupply);
