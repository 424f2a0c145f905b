/*
 * A planet's ring of 20,000 objects, with one gesso_draw for each. Neighbours have different
 * meshes, and the program batches nothing: Gesso merges the draws.
 */
#include "shell/drawing.h"
#include "shell/maths.h"
#include "shell/shapes.h"

#include "crowd.glsl.h"
#include "crowd_backdrop.glsl.h"

enum { THINGS = 20000, PATTERNS = 4, PATTERN_SIZE = 64 };

typedef struct thing {
    gesso_mesh mesh;
    gesso_texture texture;
    float radius, height, angle, speed; /* of its orbit */
    vec3s axis;
    float spin;
    crowd_draw draw;
} thing;

/* The lanes of the ring, from the inside out. crowd_light.glsl lays dust along them. */
static const struct lane {
    float radius, width;
    uint32_t colors[2];
} LANES[] = {
    {13.5F, 1.6F, {0xFFE9C4, 0xFFC98A}}, {17.0F, 2.2F, {0xFFB52E, 0xFF8A2B}},
    {21.0F, 2.4F, {0xFF5A47, 0xF2386E}}, {21.0F, 2.4F, {0xFF7A52, 0xE0407F}},
    {26.5F, 2.6F, {0x1FD1BE, 0x9BF0DC}}, {26.5F, 2.6F, {0x14B0C4, 0xF4F1E4}},
    {31.3F, 2.8F, {0x3F8CFF, 0x8C6BFF}},
};

static thing things[THINGS];
static gesso_mesh globe;
static gesso_pipeline lit, planet, sky;

/* Stripes, checks, spots and rings, as a distance from the nearest edge between light and dark. */
static float pattern(int kind, float u, float v) {
    switch (kind) {
    case 0:
        return sinf((u + v) * 3 * TURN);
    case 1:
        return 2 * sinf(u * 2 * TURN) * sinf(v * 2 * TURN);
    case 2:
        return cosf(u * 3 * TURN) + cosf(v * 3 * TURN) + 0.7F;
    default:
        return cosf(hypotf(u - 0.5F, v - 0.5F) * 5 * TURN);
    }
}

static gesso_texture create_pattern(int kind) {
    uint8_t texels[PATTERN_SIZE][PATTERN_SIZE];
    for (int y = 0; y < PATTERN_SIZE; y++) {
        for (int x = 0; x < PATTERN_SIZE; x++) {
            float u = ((float)x + 0.5F) / PATTERN_SIZE;
            float v = ((float)y + 0.5F) / PATTERN_SIZE;
            texels[y][x] = to_byte(0.5F + 1.5F * pattern(kind, u, v));
        }
    }
    return gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_R8,
        .width = PATTERN_SIZE,
        .height = PATTERN_SIZE,
        .mips = GESSO_MIPS_ALL,
        .data = GESSO_BYTES(texels),
        .label = "pattern",
    });
}

static thing create_thing(uint32_t i, shape kind) {
    const struct lane *lane = &LANES[i % COUNT_OF(LANES)];
    float radius = lane->radius + lane->width * random_bell(i, 0);
    float size = 0.075F + 0.003F * radius * (random_unit(i, 1) + 3 * powf(random_unit(i, 2), 24));
    thing made = {
        .radius = radius,
        .height = 0.025F * radius * random_bell(i, 3),
        .angle = TURN * random_unit(i, 4),
        .speed = 4 / (radius * sqrtf(radius)),
        .axis = glms_normalize((vec3s){{random_bell(i, 5), random_bell(i, 6), random_bell(i, 7)}}),
        .spin = 0.3F + random_unit(i, 8),
        .draw.size = kind == SHAPE_CUBE || kind == SHAPE_HEXAGON ? 0.62F * size : size,
    };
    store_color(made.draw.tint, lane->colors[random_unit(i, 9) < 0.4F]);
    return made;
}

static void start(sample_context *context) {
    (void)context;
    gesso_mesh meshes[SHAPE_FACETED_COUNT];
    for (shape kind = 0; kind < SHAPE_FACETED_COUNT; kind++) {
        meshes[kind] = shape_create(kind);
    }
    gesso_texture textures[PATTERNS];
    for (int kind = 0; kind < PATTERNS; kind++) {
        textures[kind] = create_pattern(kind);
    }
    for (uint32_t i = 0; i < THINGS; i++) {
        things[i] = create_thing(i, i % SHAPE_FACETED_COUNT);
        things[i].mesh = meshes[i % SHAPE_FACETED_COUNT];
        things[i].texture = textures[i * PATTERNS / THINGS];
    }
    globe = shape_create(SHAPE_SPHERE);

    gesso_pipeline_desc desc = {
        .shader = gesso_shader_create(crowd_shader),
        .cull = GESSO_CULL_BACK,
        .depth = {.test = GESSO_LESS_EQUAL, .write = true},
    };
    lit = gesso_pipeline_create(&desc);
    desc.shader = gesso_shader_create(crowd_backdrop_shader_planet);
    planet = gesso_pipeline_create(&desc);
    desc.shader = gesso_shader_create(crowd_backdrop_shader);
    sky = gesso_pipeline_create(&desc);
}

static void update(sample_context *context) {
    for (thing *each = things; each < things + THINGS; each++) {
        float angle = each->angle + each->speed * context->time;
        each->draw.position[0] = each->radius * sinf(angle);
        each->draw.position[1] = each->height;
        each->draw.position[2] = each->radius * cosf(angle);
        store_rotation(each->draw.rotation, each->axis, each->spin * (context->time + 20));
    }
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    gesso_pass pass = begin_multisampled(view, (gesso_color){0, 0, 0, 1});
    gesso_uniforms_set(pass, CROWD_CAMERA, GESSO_BYTES(view->camera));

    gesso_pipeline_activate(pass, lit);
    for (const thing *each = things; each < things + THINGS; each++) {
        gesso_texture_activate(pass, CROWD_PATTERN, each->texture, GESSO_DEFAULT_SAMPLER);
        gesso_draw(pass, each->mesh, GESSO_BYTES(each->draw));
    }

    gesso_pipeline_activate(pass, planet);
    gesso_draw(pass, globe, GESSO_NO_BYTES);
    gesso_pipeline_activate(pass, sky);
    draw_screen(pass, GESSO_NO_BYTES);
    gesso_pass_end(pass);
}

REGISTER_SAMPLE(crowd, .summary = "20,000 lit, textured, moving objects, with one gesso_draw each",
                .camera = {.distance = 40,
                           .pitch = 0.125F,
                           .roll = 0.2F,
                           .field_of_view = 0.72F,
                           .shift = {0.26F, 0.24F},
                           .drift = -0.01F},
                .start = start, .update = update, .draw = draw);
