#include "reference.h"

#include "stopwatch.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

/* Like a GPU, it snaps vertices to a grid, so that coverage is decided by exact arithmetic. */
enum { SUBPIXELS = 256 };

/* Of 255, in any channel of any pixel: drivers round differently as they filter and blend. */
enum { TOLERANCE = 3 };

typedef struct point {
    int64_t x, y;
    float depth, u, v;
} point;

typedef struct canvas {
    int32_t width, height;
    void *targets[SCENE_MAX_TARGETS];
    /* Of the pass in hand. Either may be NULL. */
    uint8_t *colors;
    float *depths;
    scene_texture input;
    /* Of the draw in hand. */
    const scene_material *material;
    const scene_pipeline *pipeline;
    const scene_texture *texture;
    scene_rect scissor;
    float color[4];
} canvas;

static uint8_t to_byte(float value) {
    return (uint8_t)lroundf(value * 255);
}

static void add_bilinear(const scene_texture *texture, uint32_t level, const float uv[2],
                         float weight, float sum[4]) {
    const uint32_t size = texture->size >> level;
    const uint8_t *texels = texture->texels + texture->offsets[level];
    const float x = uv[0] * (float)size - 0.5f;
    const float y = uv[1] * (float)size - 0.5f;
    const int32_t left = (int32_t)floorf(x);
    const int32_t top = (int32_t)floorf(y);
    for (int32_t row = top; row <= top + 1; row++) {
        for (int32_t column = left; column <= left + 1; column++) {
            const float share = (1 - fabsf(x - (float)column)) * (1 - fabsf(y - (float)row));
            const size_t texel = (uint32_t)row % size * size + (uint32_t)column % size;
            for (size_t channel = 0; channel < 4; channel++) {
                sum[channel] += weight * share * (float)texels[texel * 4 + channel] / 255;
            }
        }
    }
}

static void add_trilinear(const scene_texture *texture, float level, const float uv[2],
                          float weight, float sum[4]) {
    const float clamped = fminf(fmaxf(level, 0), (float)(texture->levels - 1));
    const uint32_t finer = (uint32_t)clamped;
    const float coarser_share = clamped - (float)finer;
    add_bilinear(texture, finer, uv, weight * (1 - coarser_share), sum);
    if (coarser_share > 0) {
        add_bilinear(texture, finer + 1, uv, weight * coarser_share, sum);
    }
}

static int channel_for(scene_shading shading, int channel) {
    static const int swapped[] = {2, 1, 0, 3};
    static const int rotated[] = {1, 2, 3, 0};
    if (shading == SHADING_SWAPPED || shading == SHADING_LIT_SWAPPED) {
        return swapped[channel];
    }
    if (shading == SHADING_ROTATED || shading == SHADING_LIT_ROTATED) {
        return rotated[channel];
    }
    return shading == SHADING_REVERSED ? 3 - channel : channel;
}

static int64_t pixel_at(const canvas *target, const point *at) {
    return at->y / SUBPIXELS * target->width + at->x / SUBPIXELS;
}

static void light(const canvas *target, const point *at, float level, float sum[4]) {
    for (int i = 0; i < MATERIAL_TEXTURES; i++) {
        float texel[4] = {0};
        add_trilinear(target->texture + i, level, (float[]){at->u, at->v}, 1, texel);
        for (int channel = 0; channel < 4; channel++) {
            sum[channel] += texel[channel] * target->material->tints[i][channel] / 3;
        }
    }
    for (int i = 0; i < SHADOW_MAPS; i++) {
        const float *map = target->targets[TARGET_SHADOWS + i];
        sum[i] *= map[pixel_at(target, at)] < 1 ? 0.5f : 1;
    }
}

static void shade(const canvas *target, const point *at, float level, float color[4]) {
    const scene_shading shading = target->pipeline->shading;
    const int samples = shading == SHADING_DETAILED ? 3 : 1;
    float texel[4] = {0};
    if (scene_is_lit(shading)) {
        light(target, at, level, texel);
    } else {
        for (int i = 0; i < samples; i++) {
            const float uv[2] = {ldexpf(at->u, i), ldexpf(at->v, i)};
            add_trilinear(target->texture, level + (float)i, uv, 1 / (float)samples, texel);
        }
    }
    for (int channel = 0; channel < 4; channel++) {
        color[channel] = texel[channel_for(shading, channel)] * target->color[channel];
    }
}

static void draw_fragment(canvas *target, const point *at, float level) {
    const int64_t index = pixel_at(target, at);
    if (target->pipeline->depth) {
        if (at->depth >= target->depths[index]) {
            return;
        }
        target->depths[index] = at->depth;
    }
    if (!target->colors) {
        return;
    }
    float color[4];
    shade(target, at, level, color);
    const float opacity = target->pipeline->blend ? color[3] : 1;
    uint8_t *pixel = &target->colors[index * 4];
    for (int channel = 0; channel < 4; channel++) {
        const float source = channel < 3 ? color[channel] * opacity : color[channel];
        pixel[channel] = to_byte(source + (float)pixel[channel] / 255 * (1 - opacity));
    }
}

/* Twice the area; positive if the corners run counter-clockwise on screen. */
static int64_t area_of(const point *a, const point *b, const point *c) {
    return (b->y - a->y) * (c->x - a->x) - (b->x - a->x) * (c->y - a->y);
}

/* A point on an edge belongs to the triangle whose left or top edge that is. */
static bool is_inside(const point *from, const point *to, const point *at) {
    const int64_t area = area_of(from, to, at);
    return area > 0 || (area == 0 && (to->y > from->y || (to->y == from->y && to->x < from->x)));
}

static point interpolate(const point corners[3], int64_t x, int64_t y) {
    const float whole = (float)area_of(&corners[0], &corners[1], &corners[2]);
    point at = {.x = x, .y = y};
    for (int i = 0; i < 3; i++) {
        const float share =
            (float)area_of(&corners[(i + 1) % 3], &corners[(i + 2) % 3], &at) / whole;
        at.depth += share * corners[i].depth;
        at.u += share * corners[i].u;
        at.v += share * corners[i].v;
    }
    return at;
}

static float mip_level(const scene_texture *texture, const point corners[3]) {
    const point *origin = &corners[0];
    const point right = interpolate(corners, origin->x + SUBPIXELS, origin->y);
    const point below = interpolate(corners, origin->x, origin->y + SUBPIXELS);
    const float across = hypotf(right.u - origin->u, right.v - origin->v);
    const float down = hypotf(below.u - origin->u, below.v - origin->v);
    return log2f(fmaxf(across, down) * (float)texture->size);
}

typedef struct span {
    int64_t first, last;
} span;

/* Along one axis: the pixel centres between the corners, within the scissor. */
static span centres_between(const int64_t corners[3], int64_t start, int64_t length) {
    int64_t low = corners[0];
    int64_t high = corners[0];
    for (int i = 1; i < 3; i++) {
        low = corners[i] < low ? corners[i] : low;
        high = corners[i] > high ? corners[i] : high;
    }
    const int64_t first = (low + SUBPIXELS / 2 - 1) / SUBPIXELS;
    const int64_t end = (start + length) * SUBPIXELS;
    return (span){(first > start ? first : start) * SUBPIXELS + SUBPIXELS / 2,
                  high < end ? high : end};
}

static void draw_triangle(canvas *target, point a, point b, point c) {
    const bool front = area_of(&a, &b, &c) > 0;
    const point corners[3] = {a, front ? b : c, front ? c : b};
    const scene_rect scissor = target->scissor;
    const span xs = centres_between((int64_t[]){a.x, b.x, c.x}, scissor.x, scissor.width);
    const span ys = centres_between((int64_t[]){a.y, b.y, c.y}, scissor.y, scissor.height);
    if ((!front && target->pipeline->cull) || xs.first > xs.last || ys.first > ys.last ||
        area_of(&a, &b, &c) == 0) {
        return;
    }
    const float level = mip_level(target->texture, corners);
    for (int64_t y = ys.first; y <= ys.last; y += SUBPIXELS) {
        for (int64_t x = xs.first; x <= xs.last; x += SUBPIXELS) {
            const point at = interpolate(corners, x, y);
            if (is_inside(&corners[0], &corners[1], &at) &&
                is_inside(&corners[1], &corners[2], &at) &&
                is_inside(&corners[2], &corners[0], &at)) {
                draw_fragment(target, &at, level);
            }
        }
    }
}

static void transform(const float matrix[16], const float from[4], float to[4]) {
    for (int row = 0; row < 4; row++) {
        to[row] = matrix[row] * from[0] + matrix[4 + row] * from[1] + matrix[8 + row] * from[2] +
                  matrix[12 + row] * from[3];
    }
}

static point project(const canvas *target, const scene_vertex *vertex, const scene_constants *data,
                     const scene_constants *uniforms) {
    const float local[4] = {vertex->position[0], vertex->position[1], vertex->position[2], 1};
    float world[4];
    float clip[4];
    transform(data->matrix, local, world);
    transform(uniforms->matrix, world, clip);
    return (point){
        .x = llroundf((1 + clip[0] / clip[3]) * (float)target->width * SUBPIXELS / 2),
        .y = llroundf((1 - clip[1] / clip[3]) * (float)target->height * SUBPIXELS / 2),
        .depth = clip[2] / clip[3],
        .u = vertex->uv[0],
        .v = vertex->uv[1],
    };
}

static uint32_t index_at(const scene_mesh *mesh, uint32_t i) {
    return mesh->index_size == sizeof(uint16_t) ? ((const uint16_t *)mesh->indices)[i]
                                                : ((const uint32_t *)mesh->indices)[i];
}

static void draw_part(canvas *target, const scene_mesh *mesh, scene_constants data,
                      const scene_constants *uniforms, scene_command part) {
    const uint32_t row = part.first_instance / (uint32_t)target->width;
    data.matrix[12] += (float)(part.first_instance % (uint32_t)target->width);
    data.matrix[13] += (float)row;
    point *points = allocate(mesh->vertex_count, sizeof *points);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        points[i] = project(target, &mesh->vertices[i], &data, uniforms);
    }
    for (uint32_t i = part.first; part.instances && i < part.first + part.count; i += 3) {
        draw_triangle(target, points[index_at(mesh, i)], points[index_at(mesh, i + 1)],
                      points[index_at(mesh, i + 2)]);
    }
    free(points);
}

static void draw_object(canvas *target, const scene *work, const scene_pass *pass, uint32_t index) {
    const scene_draw *draw = &pass->draws[index];
    const scene_mesh *mesh = &work->meshes[draw->mesh];
    const bool own_uniforms = pass->states && pass->kind != PASS_STREAMED;
    const scene_constants *uniforms =
        own_uniforms ? &pass->states[index].uniforms : &pass->uniforms;
    target->pipeline = &work->pipelines[draw->pipeline];
    target->scissor = pass->states ? pass->states[index].scissor
                                   : (scene_rect){0, 0, target->width, target->height};
    if (draw->texture != SCENE_NONE) {
        target->texture = &work->textures[draw->texture];
    }
    if (pass->kind == PASS_LIT) {
        target->material = &work->materials[draw->texture / MATERIAL_TEXTURES];
    }
    for (int channel = 0; channel < 4; channel++) {
        target->color[channel] = draw->data.color[channel] * uniforms->color[channel];
    }
    if (pass->kind != PASS_INDIRECT) {
        draw_part(target, mesh, draw->data, uniforms,
                  (scene_command){.count = mesh->index_count, .instances = 1});
    }
    for (uint32_t i = 0; i < pass->command_count; i++) {
        draw_part(target, mesh, draw->data, uniforms, pass->commands[i]);
    }
}

static void draw_pass(canvas *target, const scene *work, const scene_pass *pass) {
    const size_t pixels = (size_t)work->width * work->height;
    target->colors = pass->color == SCENE_NONE ? NULL : target->targets[pass->color];
    target->depths = pass->depth == SCENE_NONE ? NULL : target->targets[pass->depth];
    for (size_t i = 0; target->depths && i < pixels; i++) {
        target->depths[i] = 1;
    }
    for (size_t i = 0; target->colors && pass->load == LOAD_CLEAR && i < pixels * 4; i++) {
        target->colors[i] = to_byte(scene_background[i % 4]);
    }
    target->input = (scene_texture){.size = work->width, .levels = 1};
    target->input.texels = pass->input == SCENE_NONE ? NULL : target->targets[pass->input];
    target->texture = &target->input;
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        draw_object(target, work, pass, i);
    }
}

static uint8_t *reference_picture(const scene *work) {
    canvas target = {.width = (int32_t)work->width, .height = (int32_t)work->height};
    for (uint32_t i = 0; i < work->target_count; i++) {
        target.targets[i] = allocate(scene_picture_bytes(work), 1);
    }
    for (uint32_t i = 0; i < work->pass_count; i++) {
        draw_pass(&target, work, &work->passes[i]);
    }
    for (uint32_t i = TARGET_PICTURE + 1; i < work->target_count; i++) {
        free(target.targets[i]);
    }
    return target.targets[TARGET_PICTURE];
}

void reference_require(const scene *work, const uint8_t *picture, const char *subject,
                       const char *drawer) {
    if (gpu_is_idle()) {
        return;
    }
    uint8_t *expected = reference_picture(work);
    for (size_t i = 0; i < scene_picture_bytes(work); i++) {
        if (abs(picture[i] - expected[i]) > TOLERANCE) {
            const size_t pixel = i / SCENE_TEXEL_BYTES;
            fail("%s: %s drew the wrong picture: channel %zu of pixel (%zu, %zu) is %d, not %d",
                 subject, drawer, i % SCENE_TEXEL_BYTES, pixel % work->width, pixel / work->width,
                 picture[i], expected[i]);
        }
    }
    free(expected);
}
