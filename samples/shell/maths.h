/* cglm with Gesso's clip space, and the small things that several samples need. */
#ifndef SHELL_MATHS_H
#define SHELL_MATHS_H

#define CGLM_FORCE_DEPTH_ZERO_TO_ONE
#include <cglm/struct.h>

#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define TURN (2 * GLM_PIf)

static inline void store_matrix(float field[16], mat4s matrix) {
    memcpy(field, matrix.raw, sizeof matrix.raw);
}

/* The quaternion that turns about a unit axis. */
static inline void store_rotation(float field[4], vec3s axis, float angle) {
    float sine = sinf(angle / 2);
    field[0] = axis.x * sine;
    field[1] = axis.y * sine;
    field[2] = axis.z * sine;
    field[3] = cosf(angle / 2);
}

/* A colour written as 0xRRGGBB, in linear light. */
static inline void store_color(float field[3], uint32_t rgb) {
    for (int channel = 0; channel < 3; channel++) {
        field[channel] = powf((float)(rgb >> (16 - 8 * channel) & 255) / 255, 2.2F);
    }
}

static inline uint8_t to_byte(float value) {
    return (uint8_t)lroundf(glm_clamp_zo(value) * 255);
}

/* A random number from 0 up to 1 for one trait of one item, the same in every run. */
static inline float random_unit(uint32_t item, uint32_t trait) {
    uint32_t bits = (item + 1) * 0x9E3779B1U + trait * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 13) * 0x297A2D39U;
    return (float)((bits ^ bits >> 16) >> 8) / (1 << 24);
}

/* From -1 to 1, and likelier near 0. */
static inline float random_bell(uint32_t item, uint32_t trait) {
    float sum = 0;
    for (uint32_t i = 1; i <= 3; i++) {
        sum += random_unit(item, trait + (i << 16));
    }
    return sum / 1.5F - 1;
}

#endif
