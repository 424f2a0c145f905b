/*
 * Sprites from transient geometry. Each kind is painted into an atlas when it is first drawn, as a
 * glyph cache would, so the atlas is written, copied and replaced in the middle of a pass.
 */
#include "shell/maths.h"
#include "shell/sample.h"

#include "sprites.glsl.h"

enum { FLOWERS = 420, KINDS = 32, CELL = 128, ATLAS_COLUMNS = 4, CORNERS = 6 };

static const uint32_t PETALS[] = {0xFF6B81, 0xFFB84D, 0xFFF3E0, 0xF2508B,
                                  0xB892FF, 0xFF8E5E, 0x6FD6E8};

static gesso_mesh layout;
static gesso_pipeline pipeline;
static gesso_texture atlas;
static uint32_t atlas_rows, painted;
static sprites_vertex batch[FLOWERS * CORNERS];
static size_t batch_size;

static void start(sample_context *context) {
    (void)context;
    layout = gesso_mesh_create(&(gesso_mesh_desc){.layout = sprites_layout});
    pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(sprites_shader),
        .color[0].blend = GESSO_BLEND_ALPHA,
    });
}

/* Two rows of petals round a heart, with a soft shadow. `x` and `y` run from -1 to 1. */
static vec4s paint_flower(uint32_t kind, float x, float y) {
    float radius = hypotf(x, y);
    float turn = atan2f(y, x) * (float)(5 + kind % 5) / 2;
    float point = 0.2F + 0.35F * random_unit(kind, 0);
    vec3s petal;
    store_color(petal.raw, PETALS[kind % COUNT_OF(PETALS)]);

    float outer = 0.86F * (1 - point + point * sqrtf(fabsf(cosf(turn)))) - radius;
    float inner = 0.58F * (1 - point + point * sqrtf(fabsf(sinf(turn)))) - radius;
    float crease = 0.75F + 0.25F * fabsf(cosf(turn));
    vec3s color = glms_vec3_scale(petal, crease * glm_clamp(0.45F - 2.5F * inner, 0.45F, 1));
    vec3s pale = glms_vec3_lerpc(petal, GLMS_VEC3_ONE, 1.1F * radius - 0.25F);
    color = glms_vec3_lerpc(color, pale, inner * CELL / 3);
    color = glms_vec3_lerpc(color, (vec3s){{1, 0.75F - 2.8F * radius, 0.04F}},
                            (0.17F - radius) * CELL / 3);

    float cover = glm_clamp_zo(outer * CELL / 3);
    float shadow = 0.55F * glm_smoothstep(-0.13F, 0.05F, outer);
    return glms_vec4(glms_vec3_scale(color, cover), fmaxf(cover, shadow));
}

static void flush(gesso_pass pass) {
    if (batch_size > 0) {
        gesso_buffer_range vertices =
            gesso_transient((gesso_bytes){batch, batch_size * sizeof batch[0]});
        gesso_texture_activate(pass, SPRITES_ATLAS, atlas, GESSO_DEFAULT_SAMPLER);
        gesso_draw_with(pass,
                        &(gesso_draw_desc){.geometry = {.mesh = layout, .streams[0] = vertices}});
        batch_size = 0;
    }
}

static void grow_atlas(void) {
    atlas_rows = atlas_rows ? 2 * atlas_rows : 1;
    gesso_texture larger = gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_RGBA8_SRGB,
        .width = ATLAS_COLUMNS * CELL,
        .height = atlas_rows * CELL,
        .label = "atlas",
    });
    if (atlas.id) {
        gesso_texture_copy(&(gesso_copy_desc){.source = atlas, .target = larger});
    }
    gesso_texture_destroy(atlas); /* the draws that use it are not harmed */
    atlas = larger;
}

static void paint_next_kind(void) {
    static uint8_t texels[CELL * CELL][4];
    for (int i = 0; i < CELL * CELL; i++) {
        div_t at = div(i, CELL);
        vec4s color = paint_flower(painted, (2 * (float)at.rem + 1) / CELL - 1,
                                   (2 * (float)at.quot + 1) / CELL - 1);
        for (int channel = 0; channel < 4; channel++) {
            texels[i][channel] = to_byte(powf(color.raw[channel], channel < 3 ? 1 / 2.2F : 1));
        }
    }
    if (painted == atlas_rows * ATLAS_COLUMNS) {
        grow_atlas();
    }
    gesso_texture_write(atlas, &(gesso_write_desc){
                                   .region = {.x = painted % ATLAS_COLUMNS * CELL,
                                              .y = painted / ATLAS_COLUMNS * CELL,
                                              .width = CELL,
                                              .height = CELL},
                                   .data = GESSO_BYTES(texels),
                               });
    painted++;
}

/* Flowers lie on a sunflower's spiral, the outermost first. */
static void add_flower(uint32_t i, uint32_t kind, float time, float aspect) {
    static const float CORNER[CORNERS][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    float rank = (float)(FLOWERS - i);
    float radius = 0.103F * sqrtf(rank) + 0.02F * sinf(time - rank / 30);
    float angle = 2.39996F * rank + time / 20;
    float size = (0.085F + 0.045F * radius) * (0.75F + 0.5F * random_unit(i, 1));
    float spin = TURN * random_unit(i, 2) + time * random_bell(i, 3);
    uint32_t row = kind / ATLAS_COLUMNS;
    for (int k = 0; k < CORNERS; k++) {
        float x = CORNER[k][0];
        float y = CORNER[k][1];
        batch[batch_size++] = (sprites_vertex){
            .position = {(radius * cosf(angle) + size * (x * cosf(spin) - y * sinf(spin))) / aspect,
                         radius * sinf(angle) + size * (x * sinf(spin) + y * cosf(spin))},
            .texel = {CELL * ((float)(kind % ATLAS_COLUMNS) + (x + 1) / 2),
                      CELL * ((float)row + (y + 1) / 2)},
            .shade = powf(glm_clamp_zo(1.25F - rank / FLOWERS * 1.2F), 3),
        };
    }
}

static void draw(const sample_context *context, const sample_view *view) {
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = view->color, .clear = {0.004F, 0.022F, 0.036F, 1}},
    });
    gesso_pipeline_activate(pass, pipeline);
    for (uint32_t i = 0; i < FLOWERS; i++) {
        uint32_t kind = i % KINDS;
        if (kind == painted) {
            flush(pass);
            paint_next_kind();
        }
        add_flower(i, kind, context->time, (float)view->width / (float)view->height);
    }
    flush(pass);
    gesso_pass_end(pass);
}

REGISTER_SAMPLE(sprites,
                .summary = "transient geometry, with an atlas that grows in the middle of a pass",
                .start = start, .draw = draw);
