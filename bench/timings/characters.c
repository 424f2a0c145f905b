/*
 * A game's frame: skinned characters in four shadow cascades and a colour pass, while their
 * textures stream in. The bones move in pairs that cancel, so each character stays a square of
 * known size.
 */
#include "probe.h"

#include "caster.glsl.h"
#include "character.glsl.h"
#include "support.h"

#include <string.h>

enum {
    CHARACTERS = 500,
    CASCADES = 4,
    BONES = 32,
    GRID = 16,
    SIDE = 8,
    PITCH = 10,
    SKINS = 16,
    SKIN_SIZE = 512
};

static stage main_view;
static gesso_pipeline caster;
static gesso_texture cascades, skins[SKINS];
static gesso_sampler behind;
static gesso_mesh body;
static float palette[BONES][16];
static uint32_t frame_number;

static gesso_mesh create_body(void) {
    static const uint32_t corners[] = {0, 1, GRID, GRID, 1, GRID + 1};
    character_vertex vertices[GRID * GRID];
    uint16_t indices[COUNT_OF(corners) * (GRID - 1) * (GRID - 1)];
    size_t index_count = 0;
    for (uint32_t i = 0; i < GRID * GRID; i++) {
        const uint32_t column = i % GRID;
        const uint32_t row = i / GRID;
        const uint32_t joint = i * 4 % BONES;
        vertices[i] = (character_vertex){
            .position = {(float)(column * SIDE) / (GRID - 1), (float)(row * SIDE) / (GRID - 1),
                         0.5f},
            .weights = {0.25f, 0.25f, 0.25f, 0.25f},
            .joints = {joint, joint + 1, joint + 2, joint + 3},
        };
        for (size_t k = 0; column + 1 < GRID && row + 1 < GRID && k < COUNT_OF(corners); k++) {
            indices[index_count++] = (uint16_t)(i + corners[k]);
        }
    }
    return gesso_mesh_create(&(gesso_mesh_desc){.layout = character_layout,
                                                .vertices = GESSO_BYTES(vertices),
                                                .indices = GESSO_BYTES(indices)});
}

static void prepare(void) {
    main_view = stage_create(character_shader);
    caster =
        gesso_pipeline_create(&(gesso_pipeline_desc){.shader = gesso_shader_create(caster_shader),
                                                     .depth = {.test = GESSO_LESS, .write = true}});
    cascades = gesso_texture_create(&(gesso_texture_desc){.kind = GESSO_TEXTURE_ARRAY,
                                                          .format = GESSO_FORMAT_DEPTH32F,
                                                          .width = 2 * STAGE_SIZE,
                                                          .height = 2 * STAGE_SIZE,
                                                          .layers = CASCADES});
    behind = gesso_sampler_create(&(gesso_sampler_desc){.compare = GESSO_GREATER});
    for (uint32_t i = 0; i < SKINS; i++) {
        skins[i] = create_white_texture(GESSO_FORMAT_RGBA8, SKIN_SIZE, GESSO_MIPS_ALL);
    }
    body = create_body();
}

static void animate(void) {
    const float swing = (float)(frame_number % 16);
    for (uint32_t i = 0; i < BONES; i++) {
        float *bone = palette[i];
        bone[0] = bone[5] = bone[10] = bone[15] = 1;
        bone[12] = i % 2 ? swing : -swing;
    }
}

static void stream_skin(gesso_texture skin) {
    const size_t bytes = (size_t)SKIN_SIZE * SKIN_SIZE * 4;
    gesso_staging *staging = gesso_staging_create(bytes);
    memset(gesso_staging_data(staging), 0xff, bytes);
    gesso_texture_stream(skin, &(gesso_stream_desc){.staging = staging, .generate_mips = true});
}

static void draw_characters(gesso_pass pass) {
    const uint32_t across = STAGE_SIZE / PITCH;
    for (uint32_t i = 0; i < CHARACTERS; i++) {
        const uint32_t row = i / across;
        character_draw data = {.pixel = {(float)(i % across * PITCH), (float)(row * PITCH)}};
        gesso_storage_append(pass, CHARACTER_BONES, GESSO_BYTES(palette), sizeof palette[0],
                             &data.first_bone);
        gesso_texture_activate(pass, CHARACTER_ALBEDO, skins[i % SKINS], GESSO_DEFAULT_SAMPLER);
        gesso_draw(pass, body, GESSO_BYTES(data));
    }
}

static gesso_pass frame(uint32_t count) {
    (void)count;
    animate();
    stream_skin(skins[frame_number++ % SKINS]);
    for (uint32_t i = 0; i < CASCADES; i++) {
        const gesso_pass shadows =
            gesso_pass_begin(&(gesso_pass_desc){.depth = {.texture = cascades, .layer = i}});
        gesso_pipeline_activate(shadows, caster);
        draw_characters(shadows);
        gesso_pass_end(shadows);
    }
    const gesso_pass pass = stage_begin(&main_view, GESSO_LOAD_CLEAR);
    gesso_texture_activate(pass, CHARACTER_CASCADES, cascades, behind);
    draw_characters(pass);
    gesso_pass_end(pass);
    return (gesso_pass){0};
}

static bool has_characters(uint32_t count) {
    (void)count;
    return count_white_pixels(main_view.target, 0) == CHARACTERS * SIDE * SIDE;
}

const probe character_probes[] = {
    {"characters", "frame", {1}, prepare, frame, has_characters, NULL},
    {0},
};
