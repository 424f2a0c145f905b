/*
 * The model's GPU. It knows nothing of batches, barriers or splits: the first open pass acts at
 * once, and each other when those before it have ended.
 */
#ifndef RANDOM_PAINT_H
#define RANDOM_PAINT_H

#include "model.h"

#include "random_tabled.glsl.h"

/* Where the two words of a vertex are. */
typedef struct layout_shape {
    const char *name;
    uint32_t strides[STREAMS];
    uint32_t second_stream, second_offset;
} layout_shape;

extern const layout_shape layout_shapes[LAYOUTS];

/* The memory that it points to is read when it runs. */
struct work {
    void (*run)(const work *self);
    const attachments *attached;
    bindings bound;
    object *query;
    random_tabled_draw data; /* the other shaders take its first row */
    layout layout;
    const uint8_t *streams[STREAMS];
    const uint8_t *indices;
    uint32_t index_size;
    const uint8_t *commands; /* as an indirect buffer holds them */
    uint32_t command_count;
    uint8_t *target;
    image *canvas;
    work *next;
};

void run_nothing(const work *self);
void run_loads(const work *self);
void run_stores(const work *self);
void run_draws(const work *self);
void run_buffer_dispatch(const work *self);
void run_image_dispatch(const work *self);

/* Adds work, with the pass's present state, at its present point. */
work *record(object *pass, void (*run)(const work *self));

/* Brings the model's contents up to date, as must be done before each transfer. */
void catch_up(void);

#endif
