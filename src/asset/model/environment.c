/*
 * Environments, filtered on the host so that every backend gets the same texels. Each texel sums
 * the whole sphere through a pyramid, finely where its lobe is steep and coarsely elsewhere, so a
 * small, bright sun leaves no speckles.
 */
#include "asset/model/radiance.h"

#include <gesso/gesso.h>
#include <gesso/model_renderer.h>

#include <gesso/memory.h>
#include <math.h>
#include <string.h>

enum { SIZE = 128, LEVELS = 5, PYRAMID_LEVELS = 7 };

/* A patch is split while it is wider than this share of its distance from the lobe's middle. */
static const float OPENNESS = 0.5F;

typedef struct patch {
    float direction[3];
    float area;     /* on the unit sphere */
    float light[3]; /* times the area */
} patch;

typedef struct lobe {
    patch *const *pyramid;
    const float *middle;
    float alpha_squared;
    int finest; /* level of the pyramid */
    float light[3], weight;
} lobe;

static size_t texel_count(int level) {
    return (size_t)GESSO_CUBE_FACES * (SIZE >> level) * (SIZE >> level);
}

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* The faces lie one below another, so a row also tells the face. */
static void aim(patch *own, int size, int column, int row) {
    float u = (2 * (float)column + 1) / (float)size - 1;
    float v = (2 * (float)(row % size) + 1) / (float)size - 1;
    const float faces[GESSO_CUBE_FACES][3] = {{1, -v, -u}, {-1, -v, u}, {u, 1, v},
                                              {u, -1, -v}, {u, -v, 1},  {-u, -v, -1}};
    float inverse = 1 / sqrtf(1 + u * u + v * v);
    for (int axis = 0; axis < 3; axis++) {
        own->direction[axis] = faces[row / size][axis] * inverse;
    }
    own->area = 4 * inverse * inverse * inverse / (float)(size * size);
}

/* Four samples keep the strength of a sun that is about as small as the patch. */
static void gather(patch *own, int column, int row, const gso_panorama *panorama) {
    int fineness = panorama ? 2 : 1;
    for (int i = 0; i < fineness * fineness; i++) {
        patch part = {0};
        aim(&part, SIZE * fineness, column * fineness + i % 2, row * fineness + i / 2);
        gso_radiance(panorama, part.direction, part.light);
        own->area += part.area;
        for (int channel = 0; channel < 3; channel++) {
            own->light[channel] += part.light[channel] * part.area;
        }
    }
}

static void fill_level(patch *const *pyramid, int level, const gso_panorama *panorama) {
    int size = SIZE >> level;
    for (int i = 0; i < GESSO_CUBE_FACES * size * size; i++) {
        patch *own = &pyramid[level][i];
        aim(own, size, i % size, i / size);
        own->area = 0;
        if (level == 0) {
            gather(own, i % size, i / size, panorama);
            continue;
        }
        for (int corner = 0; corner < 4; corner++) {
            const patch *child = &pyramid[level - 1][(i / size * 2 + corner / 2) * size * 2 +
                                                     i % size * 2 + corner % 2];
            own->area += child->area;
            for (int channel = 0; channel < 3; channel++) {
                own->light[channel] += child->light[channel];
            }
        }
    }
}

/* GGX as seen along the normal. At full roughness that is the cosine alone, as diffuse light is. */
static void add_patch(lobe *sum, int level, int column, int row) {
    const patch *own = &sum->pyramid[level][row * (SIZE >> level) + column];
    float cosine = dot(own->direction, sum->middle);
    float spread = 1 + (1 + cosine) / 2 * (sum->alpha_squared - 1);
    if (level > sum->finest && own->area > OPENNESS * OPENNESS * 4 * spread) {
        for (int corner = 0; corner < 4; corner++) {
            add_patch(sum, level - 1, column * 2 + corner % 2, row * 2 + corner / 2);
        }
    } else if (cosine > 0) {
        float weight = cosine / (spread * spread);
        sum->weight += weight * own->area;
        for (int channel = 0; channel < 3; channel++) {
            sum->light[channel] += weight * own->light[channel];
        }
    }
}

/* For a value from 0 up; one too small for a normal half becomes 0. */
static uint16_t to_half(float value) {
    if (!(value >= 0x1p-14F)) {
        return 0;
    }
    value = fminf(value, 65504);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint16_t)((bits + 0x1000 - (112U << 23)) >> 13);
}

static void filter_texel(patch *const *pyramid, int level, size_t index, uint16_t texel[4]) {
    const patch *own = &pyramid[level][index];
    lobe sum = {
        .pyramid = pyramid,
        .middle = own->direction,
        .alpha_squared = powf((float)level / (LEVELS - 1), 6),
        .finest = level,
    };
    if (level == 0) {
        memcpy(sum.light, own->light, sizeof sum.light);
        sum.weight = own->area;
    }
    /* Rough lobes start lower in the pyramid, since they reach far but have no peak to split. */
    int top = level < LEVELS - 2 ? PYRAMID_LEVELS - 1 : LEVELS - 1 - (level == LEVELS - 1);
    int size = SIZE >> top;
    for (int i = 0; level > 0 && i < GESSO_CUBE_FACES * size * size; i++) {
        add_patch(&sum, top, i % size, i / size);
    }
    for (int channel = 0; channel < 3; channel++) {
        texel[channel] = to_half(sum.light[channel] / sum.weight);
    }
    texel[3] = to_half(1);
}

static gesso_texture filter(const gso_panorama *panorama, patch *patches, uint16_t (*texels)[4]) {
    patch *pyramid[PYRAMID_LEVELS];
    for (int level = 0; level < PYRAMID_LEVELS; level++) {
        pyramid[level] = patches;
        patches += texel_count(level);
        fill_level(pyramid, level, panorama);
    }
    size_t count = 0;
    for (int level = 0; level < LEVELS; level++) {
        for (size_t i = 0; i < texel_count(level); i++) {
            filter_texel(pyramid, level, i, texels[count++]);
        }
    }
    return gesso_texture_create(&(gesso_texture_desc){
        .kind = GESSO_TEXTURE_CUBE,
        .format = GESSO_FORMAT_RGBA16F,
        .width = SIZE,
        .height = SIZE,
        .mips = LEVELS,
        .manual_mips = true,
        .data = {texels, count * sizeof *texels},
        .label = "environment",
    });
}

static bool check_panorama(const gesso_image *image, const char *call) {
    if (image->format != GESSO_FORMAT_RGBA32F && image->format != GESSO_FORMAT_RGBA8 &&
        image->format != GESSO_FORMAT_RGBA8_SRGB) {
        return gesso_report(GESSO_ERROR_UNSUPPORTED, call,
                            "the panorama is %s; it must be RGBA32F or RGBA8",
                            gesso_format_describe(image->format)->name);
    }
    if (image->layers > 1) {
        return gesso_report(GESSO_ERROR_UNSUPPORTED, call,
                            "the panorama has %u layers or faces; it must be one picture",
                            image->layers);
    }
    size_t size = gesso_format_size(image->format, image->width, image->height, 1);
    return (image->data && size > 0 && image->size >= size) ||
           gesso_report(GESSO_ERROR_SIZE, call, "the panorama lacks the texels of %ux%u",
                        image->width, image->height);
}

gesso_texture gesso_environment_create(const gesso_image *panorama) {
    gesso_texture texture = {0};
    if (panorama && !check_panorama(panorama, __func__)) {
        return texture;
    }
    size_t most = texel_count(0) * 4 / 3;
    gso_panorama *reduced = panorama ? gso_reduce_panorama(panorama) : NULL;
    patch *patches = gesso_allocate(most, sizeof *patches);
    uint16_t(*texels)[4] = gesso_allocate(most, sizeof *texels);
    if (patches && texels && (reduced || !panorama)) {
        texture = filter(reduced, patches, texels);
    } else {
        gesso_report(GESSO_ERROR_MEMORY, __func__, "out of memory");
    }
    gesso_free(texels);
    gesso_free(patches);
    gesso_free(reduced);
    return texture;
}
