/*
 * Buffers and textures of Gesso's own that data passes through on the GPU. Each is kept while it is
 * in use, so that a program which needs the same ones in every frame allocates nothing.
 */
#ifndef GSO_SCRATCH_H
#define GSO_SCRATCH_H

#include "common/device/objects.h"

typedef enum gso_scratch_use {
    GSO_SCRATCH_COPY,
    GSO_SCRATCH_COMMANDS,
    GSO_SCRATCH_COUNTER,
    GSO_SCRATCH_TEXTURES /* the first of them */
} gso_scratch_use;

enum { GSO_SCRATCH_TEXTURE_COUNT = 4 };

typedef struct gso_scratch {
    gso_object *object; /* or NULL */
    uint64_t used_in;   /* a submission */
} gso_scratch;

extern gso_scratch gso_kept_scratch[GSO_SCRATCH_TEXTURES + GSO_SCRATCH_TEXTURE_COUNT];

void gso_scratch_release(gso_scratch *unwanted);

/* See modules.h. */
void gso_scratch_collect(uint64_t finished);
void gso_scratch_close(void);
void gso_scratch_stop(void);

#endif
