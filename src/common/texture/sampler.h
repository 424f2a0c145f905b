/* The controller of samplers. */
#ifndef GSO_SAMPLER_H
#define GSO_SAMPLER_H

#include "common/device/objects.h"
#include "common/seam/backend.h"

typedef struct gso_sampler_object {
    gso_object object;
    gso_sampler *base; /* shared by equal samplers, since APIs hold only a few thousand */
    bool filters;
} gso_sampler_object;

bool gso_samplers_init(void);

/* What the zero handle stands for. */
gso_sampler_object *gso_default_sampler(bool filters);

/* See recovery.c. */
void gso_samplers_release(void);
bool gso_samplers_restore(void);

#endif
