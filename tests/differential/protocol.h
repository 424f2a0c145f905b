/*
 * What gesso-differential and a runner say to each other. It is lines of text, which pass through
 * Wine unchanged. The runner starts with READY, its features as a number, and its backend. A
 * request is a `way` as one digit, then the shader, then each block of each run, a line each and in
 * hexadecimal. The answer is RESULTS and the two lines of each run_results, or FAILED and the
 * reason.
 */
#ifndef DIFFERENTIAL_PROTOCOL_H
#define DIFFERENTIAL_PROTOCOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define READY "ready: "
#define RESULTS "results:"
#define FAILED "failed: "

enum {
    RUNS = 4, /* draws or dispatches, each with per-draw data of its own */
    /* The results of a draw are a texel of each target, and begin a dispatch's work buffer. */
    FLOAT_TARGETS = 3,
    UINT_TARGETS = 2,
    CLEAR_VALUE = 77,
    ATTRIBUTE_COUNT = 4,
    MAX_BLOCK_BYTES = 8192,
    MAX_SHADER_BYTES = 16 << 20
};

/* What only some programs have. A device has textures, and the others as gesso_caps says. */
typedef enum feature {
    TEXTURES = 1 << 0,
    TABLES = 1 << 1,
    FRAGMENT_WRITES = 1 << 2,
    FINE_DERIVATIVES = 1 << 3,
    SUBGROUPS = 1 << 4,
    HALF_FLOATS = 1 << 5,
    CLIP_DISTANCES = 1 << 6,
    ALL_FEATURES = (1 << 7) - 1
} feature;

/* In the last two, each run has a work buffer of its own. */
typedef enum way { DIRECT_DRAWS, MERGED_DRAWS, WRITING_DRAWS, DISPATCHES } way;

/*
 * The uniform block and the source buffer are in slot 0, and the work buffer in slot 1. The
 * attributes are a vec4 each, from location 1.
 */
typedef enum block { DRAW, UNIFORMS, ATTRIBUTES, SOURCE, WORK, BLOCK_COUNT } block;

typedef struct block_data {
    unsigned char bytes[MAX_BLOCK_BYTES];
    size_t size;
} block_data;

typedef struct run_results {
    block_data targets, work;
} run_results;

void write_hex_line(FILE *stream, const void *bytes, size_t size);
/* False if the stream ends, or the line is too long or is not hexadecimal. */
bool read_hex_line(FILE *stream, void *bytes, size_t capacity, size_t *size);

#endif
