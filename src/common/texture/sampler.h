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

/* What the zero handle stands for. */
gso_sampler_object *gso_default_sampler(bool filters);

/* See modules.h. */
bool gso_samplers_open(void);
void gso_samplers_close(void);
void gso_samplers_stop(void);

#endif
