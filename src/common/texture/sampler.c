#include "common/texture/sampler.h"

#include "common/base/map.h"
#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/jobs.h"

#include <math.h>
#include <string.h>

enum { MAX_ANISOTROPY = 16, NO_LOD_LIMIT = 1000 };

/* A resolved description has no padding up to `max_lod.set`, and after it only the bias matters. */
typedef struct sampler_key {
    uint8_t state[offsetof(gesso_sampler_desc, max_lod.set)];
    float lod_bias;
} sampler_key;

typedef struct shared_sampler {
    gso_sampler base;
    sampler_key key;
    size_t users;
    bool made;
    gso_map_link link;
} shared_sampler;

static gso_map shared_samplers; /* under gso_lock, as their users are */
static gso_sampler_object *defaults[2];

static gso_sampler *share_sampler(const gesso_sampler_desc *desc) {
    sampler_key key = {.lod_bias = desc->lod_bias};
    memcpy(key.state, desc, sizeof key.state);
    shared_sampler *shared = gso_map_find(&shared_samplers, GESSO_BYTES(key));
    if (!shared) {
        shared = gso_allocate(sizeof *shared);
        if (!shared) {
            return NULL;
        }
        shared->base.desc = *desc;
        shared->base.desc.label = NULL;
        shared->key = key;
        gso_map_add(&shared_samplers, &shared->link, shared, GESSO_BYTES(shared->key));
    }
    shared->users++;
    return &shared->base;
}

static bool make_shared(const gso_sampler_object *sampler) {
    shared_sampler *shared = (shared_sampler *)sampler->base;
    if (!shared->made) {
        shared->base.desc.label = sampler->object.label;
        shared->made = gso_create_api_sampler(&shared->base);
        shared->base.desc.label = NULL;
    }
    return shared->made;
}

static bool make_sampler(const gso_job *job, size_t from, size_t to) {
    (void)from;
    (void)to;
    return make_shared((const gso_sampler_object *)job->object);
}

static void release_shared(shared_sampler *shared) {
    if (shared->made) {
        gso_destroy_api_sampler(&shared->base);
        memset(&shared->base.api, 0, sizeof shared->base.api);
        shared->made = false;
    }
}

static void free_sampler(gso_object *object) {
    shared_sampler *shared = (shared_sampler *)((gso_sampler_object *)object)->base;
    if (!shared || --shared->users > 0) {
        return;
    }
    gso_map_remove(&shared_samplers, &shared->link);
    release_shared(shared);
    gesso_free(shared);
}

static const gso_class sampler_class = {
    .kind = GSO_SAMPLER, .size = sizeof(gso_sampler_object), .free = free_sampler};

static uint32_t count_linear_filters(const gesso_sampler_desc *desc) {
    return (uint32_t)(desc->min_filter == GESSO_FILTER_LINEAR) +
           (uint32_t)(desc->mag_filter == GESSO_FILTER_LINEAR) +
           (uint32_t)(desc->mip_filter == GESSO_FILTER_LINEAR);
}

static bool check_wrap(const char *what, gesso_wrap wrap) {
    return gso_check_enum(what, wrap, GESSO_WRAP_COUNT) &&
           gso_check_support("border wrap",
                             wrap != GESSO_WRAP_BORDER || gso_device.caps.border_wrap);
}

static bool check_enums(const gesso_sampler_desc *desc) {
    return gso_check_enum("min_filter", desc->min_filter, GESSO_FILTER_COUNT) &&
           gso_check_enum("mag_filter", desc->mag_filter, GESSO_FILTER_COUNT) &&
           gso_check_enum("mip_filter", desc->mip_filter, GESSO_FILTER_COUNT) &&
           check_wrap("wrap_u", desc->wrap_u) && check_wrap("wrap_v", desc->wrap_v) &&
           check_wrap("wrap_w", desc->wrap_w) &&
           gso_check_enum("border", desc->border, GESSO_BORDER_COUNT) &&
           gso_check_enum("compare", desc->compare, GESSO_COMPARE_COUNT);
}

/* NaN is refused too. */
static bool check_bias(const gesso_sampler_desc *desc) {
    uint32_t most = gso_device.caps.max_lod_bias;
    return gso_check_support("LOD bias", desc->lod_bias == 0 || most > 0) &&
           (fabsf(desc->lod_bias) <= (float)most ||
            gso_fail(GESSO_ERROR_LIMIT,
                     "sampler \"%s\" has lod_bias %g; the limit is %u either way",
                     gso_or_unlabelled(desc->label), (double)desc->lod_bias, most));
}

static bool resolve_desc(gesso_sampler_desc *desc) {
    const char *label = gso_or_unlabelled(desc->label);
    if (desc->anisotropy > MAX_ANISOTROPY) {
        return gso_fail(GESSO_ERROR_LIMIT, "sampler \"%s\" has anisotropy %u; the limit is %d",
                        label, desc->anisotropy, MAX_ANISOTROPY);
    }
    if (desc->anisotropy > 1 && count_linear_filters(desc) < 3) {
        return gso_fail(GESSO_ERROR_ARGUMENT,
                        "sampler \"%s\" has anisotropy %u, which needs every filter linear", label,
                        desc->anisotropy);
    }
    float max_lod = gso_float_or(desc->max_lod, INFINITY);
    if (!(desc->min_lod >= 0 && desc->min_lod <= max_lod)) {
        return gso_fail(GESSO_ERROR_ARGUMENT,
                        "sampler \"%s\" has min_lod %g and max_lod %g; they must rise from 0",
                        label, (double)desc->min_lod, (double)max_lod);
    }
    desc->anisotropy = gso_or_default(GSO_MIN(desc->anisotropy, gso_device.caps.max_anisotropy), 1);
    desc->min_lod = GSO_MIN(desc->min_lod, (float)NO_LOD_LIMIT);
    desc->max_lod = (gesso_optional_float){GSO_MIN(max_lod, (float)NO_LOD_LIMIT), true};
    return true;
}

static gso_sampler_object *create_sampler(gesso_sampler_desc desc) {
    gso_name_subject("sampler", desc.label);
    if (!check_enums(&desc) || !check_bias(&desc) || !resolve_desc(&desc)) {
        return NULL;
    }
    gso_lock();
    gso_sampler_object *sampler = gso_object_create(&sampler_class, desc.label);
    if (sampler) {
        sampler->object.unmarked = true;
        sampler->filters = count_linear_filters(&desc) > 0;
        sampler->base = share_sampler(&desc);
    }
    gso_unlock();
    if (sampler && !(sampler->base &&
                     gso_do_job(&(gso_job){
                         .run = make_sampler, .object = &sampler->object, .creates = true}))) {
        gso_object_destroy(&sampler->object);
        return NULL;
    }
    return sampler;
}

static bool create_defaults(void) {
    for (size_t filters = 0; filters < GSO_COUNT_OF(defaults); filters++) {
        gesso_filter filter = filters ? GESSO_FILTER_LINEAR : GESSO_FILTER_NEAREST;
        defaults[filters] = create_sampler((gesso_sampler_desc){
            .min_filter = filter, .mag_filter = filter, .mip_filter = filter, .label = "default"});
        if (!defaults[filters]) {
            return false;
        }
        gso_retire_handle(&defaults[filters]->object);
    }
    return true;
}

gso_sampler_object *gso_default_sampler(bool filters) {
    return defaults[filters];
}

gesso_sampler gesso_sampler_create(const gesso_sampler_desc *desc) {
    if (!gso_begin_call(__func__)) {
        return (gesso_sampler){0};
    }
    return (gesso_sampler){
        gso_end_creation(gso_check_pointer("desc", desc) ? create_sampler(*desc) : NULL)};
}

void gesso_sampler_destroy(gesso_sampler sampler) {
    gso_destroy(__func__, &sampler_class, sampler.id);
}

void gso_samplers_close(void) {
    GSO_EACH_OBJECT (gso_sampler_object, sampler, GSO_SAMPLER) {
        if (sampler->base) {
            release_shared((shared_sampler *)sampler->base);
        }
    }
}

bool gso_samplers_open(void) {
    GSO_EACH_OBJECT (gso_sampler_object, sampler, GSO_SAMPLER) {
        if (sampler->base && !make_shared(sampler)) {
            return false;
        }
    }
    return defaults[0] || create_defaults();
}

void gso_samplers_stop(void) {
    memset(defaults, 0, sizeof defaults);
}
