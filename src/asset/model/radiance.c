#include "asset/model/radiance.h"

#include <gesso/memory.h>
#include <math.h>

enum { MAX_WIDTH = 384, MAX_HEIGHT = MAX_WIDTH / 2 };

static const float PI = 3.14159265F;
static const float BRIGHTEST = 1e9F;

struct gso_panorama {
    uint32_t width, height;
    float texels[][4]; /* the sums of red, green and blue, and how many were summed */
};

static float from_srgb(int byte) {
    float value = (float)byte / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

gso_panorama *gso_reduce_panorama(const gesso_image *image) {
    uint32_t width = image->width < MAX_WIDTH ? image->width : MAX_WIDTH;
    uint32_t height = image->height < MAX_HEIGHT ? image->height : MAX_HEIGHT;
    gso_panorama *panorama =
        gesso_allocate(1, sizeof *panorama + (size_t)width * height * sizeof panorama->texels[0]);
    if (!panorama) {
        return NULL;
    }
    panorama->width = width;
    panorama->height = height;
    float linear[256];
    for (int byte = 0; byte < 256; byte++) {
        linear[byte] = from_srgb(byte);
    }
    const float *floats = image->format == GESSO_FORMAT_RGBA32F ? image->data : NULL;
    const uint8_t *bytes = image->data;
    for (uint64_t y = 0; y < image->height; y++) {
        for (uint64_t x = 0; x < image->width; x++) {
            float *sum =
                panorama->texels[y * height / image->height * width + x * width / image->width];
            size_t at = (size_t)(y * image->width + x) * 4;
            for (size_t channel = 0; channel < 3; channel++) {
                float value = floats ? floats[at + channel] : linear[bytes[at + channel]];
                sum[channel] += value > 0 ? fminf(value, BRIGHTEST) : 0;
            }
            sum[3]++;
        }
    }
    return panorama;
}

static void sample_panorama(const gso_panorama *panorama, const float direction[3],
                            float light[3]) {
    float width = (float)panorama->width;
    float height = (float)panorama->height;
    /* A whole turn is added, so that x is never negative. */
    float x = (atan2f(direction[0], -direction[2]) / (2 * PI) + 1.5F) * width - 0.5F;
    float y = fmaxf(acosf(fminf(fmaxf(direction[1], -1), 1)) / PI * height - 0.5F, 0);
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t column = (uint32_t)x + corner % 2;
        uint32_t row = (uint32_t)y + corner / 2;
        float share = (1 - fabsf(x - (float)column)) * (1 - fabsf(y - (float)row));
        row = row < panorama->height ? row : panorama->height - 1;
        const float *texel = panorama->texels[row * panorama->width + column % panorama->width];
        for (int channel = 0; channel < 3; channel++) {
            light[channel] += share * texel[channel] / texel[3];
        }
    }
}

static float ease(float from, float to, float value) {
    float share = (value - from) / (to - from);
    share = share < 0 ? 0 : share;
    return share > 1 ? 1 : share * share * (3 - 2 * share);
}

/* A pale room over a darker floor, with round, soft lamps. */
static void sample_studio(const float direction[3], float light[3]) {
    static const struct {
        float direction[3], edge; /* the cosine of its radius */
        float light[3];
    } LAMPS[] = {
        {{-0.46F, 0.66F, 0.594F}, 0.94F, {7.2F, 6.9F, 6.4F}},
        {{0.86F, 0.28F, 0.427F}, 0.955F, {2.6F, 2.8F, 3.1F}},
        {{0.25F, 0.55F, -0.797F}, 0.96F, {4.6F, 4.6F, 4.6F}},
        {{-0.9F, 0.2F, -0.387F}, 0.98F, {3.0F, 2.9F, 2.8F}},
    };
    static const float FLOOR[3] = {0.23F, 0.22F, 0.21F};
    static const float WALL[3] = {0.60F, 0.61F, 0.63F};
    float raised = ease(-0.12F, 0.06F, direction[1]);
    for (int channel = 0; channel < 3; channel++) {
        light[channel] = FLOOR[channel] + (WALL[channel] - FLOOR[channel]) * raised;
        light[channel] *= 1 - 0.3F * fabsf(direction[1]);
    }
    for (size_t i = 0; i < sizeof LAMPS / sizeof LAMPS[0]; i++) {
        const float *to = LAMPS[i].direction;
        float cosine = to[0] * direction[0] + to[1] * direction[1] + to[2] * direction[2];
        float lit = ease(LAMPS[i].edge - 0.008F, LAMPS[i].edge + 0.008F, cosine);
        for (int channel = 0; channel < 3; channel++) {
            light[channel] += lit * LAMPS[i].light[channel];
        }
    }
}

void gso_radiance(const gso_panorama *panorama, const float direction[3], float light[3]) {
    light[0] = light[1] = light[2] = 0;
    if (panorama) {
        sample_panorama(panorama, direction, light);
    } else {
        sample_studio(direction, light);
    }
}
