#include "common/pass/query.h"

#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/submissions.h"
#include "common/pass/queue.h"

typedef struct measurement {
    gso_query base;
    gso_query_object *query;
    uint64_t submission;
    bool last; /* of its issue */
    struct measurement *next;
} measurement;

static measurement *oldest;
static measurement *newest;
static measurement *spares[GESSO_QUERY_KIND_COUNT];
static measurement *counting; /* or NULL */

static void free_query(gso_object *object) {
    (void)object;
}

static const gso_class query_class = {
    .kind = GSO_QUERY, .size = sizeof(gso_query_object), .free = free_query};

static gso_query_object *create_query(const gesso_query_desc *desc) {
    if (!gso_check_pointer("desc", desc) ||
        !gso_check_enum("kind", desc->kind, GESSO_QUERY_KIND_COUNT) ||
        !gso_check_support("timestamps",
                           desc->kind != GESSO_QUERY_TIMESTAMP || gso_device.caps.timestamps)) {
        return NULL;
    }
    gso_query_object *query = gso_object_create(&query_class, desc->label);
    if (query) {
        query->kind = desc->kind;
    }
    return query;
}

gesso_query gesso_query_create(const gesso_query_desc *desc) {
    return (gesso_query){gso_begin_call(__func__) ? gso_end_creation(create_query(desc)) : 0};
}

void gesso_query_destroy(gesso_query query) {
    gso_destroy(__func__, &query_class, query.id);
}

gso_query_object *gso_query_of(gesso_query query, gesso_query_kind kind) {
    gso_query_object *found = gso_resolve(GSO_QUERY, sizeof *found, query.id);
    if (found && found->kind != kind) {
        gso_report(GESSO_ERROR_USAGE, "query \"%s\" is not %s query", gso_label(&found->object),
                   kind == GESSO_QUERY_OCCLUSION ? "an occlusion" : "a timestamp");
        return NULL;
    }
    return found;
}

static measurement *take_measurement(gesso_query_kind kind) {
    measurement *taken = spares[kind];
    if (taken) {
        spares[kind] = taken->next;
        return taken;
    }
    taken = gso_allocate(sizeof *taken);
    if (!taken) {
        return NULL;
    }
    taken->base.kind = kind;
    if (!gso_create_api_query(&taken->base)) {
        gesso_free(taken);
        return NULL;
    }
    return taken;
}

/* The query outlasts it: both wait for the same submission, and measurements are fetched first. */
static bool add_measurement(gso_query_object *query) {
    measurement *added = take_measurement(query->kind);
    if (!added) {
        return false;
    }
    added->query = query;
    added->submission = gso_current_submission();
    added->last = true;
    added->next = NULL;
    *(oldest ? &newest->next : &oldest) = added;
    newest = added;
    return true;
}

bool gso_start_counting(gso_query_object *query) {
    counting = add_measurement(query) ? newest : NULL;
    if (counting) {
        gso_begin_occlusion(&counting->base);
    }
    return counting != NULL;
}

void gso_stop_counting(bool last) {
    if (counting) {
        gso_end_occlusion(&counting->base);
        counting->last = last;
        counting = NULL;
    }
}

void gso_take_time(gso_query_object *query, bool in_render_pass) {
    if (add_measurement(query)) {
        gso_write_timestamp(&newest->base, in_render_pass);
    }
}

void gesso_timestamp(gesso_query query) {
    gso_query_object *found =
        gso_enter_between_passes(__func__) ? gso_query_of(query, GESSO_QUERY_TIMESTAMP) : NULL;
    if (found) {
        gso_take_time(found, false);
    }
}

bool gesso_query_result(gesso_query query, uint64_t *result) {
    const gso_query_object *found =
        gso_enter(__func__) ? gso_resolve(GSO_QUERY, sizeof *found, query.id) : NULL;
    if (!found || !gso_check_pointer("result", result) || !found->has_result) {
        return false;
    }
    *result = found->result;
    return true;
}

static void fetch(measurement *done) {
    gso_query_object *query = done->query;
    uint64_t value = 0;
    bool valid = gso_fetch_api_query(&done->base, &value);
    query->sum += valid ? value : 0;
    if (done->last) {
        bool counts = query->kind == GESSO_QUERY_TIMESTAMP || gso_device.caps.exact_occlusion;
        uint64_t total = counts ? query->sum : query->sum != 0;
        query->result = valid ? total : query->result;
        query->has_result |= valid;
        query->sum = 0;
    }
}

static void destroy_measurements(measurement **list) {
    while (*list) {
        measurement *destroyed = *list;
        *list = destroyed->next;
        gso_destroy_api_query(&destroyed->base);
        gesso_free(destroyed);
    }
}

void gso_queries_collect(uint64_t finished) {
    while (oldest && oldest->submission <= finished) {
        measurement *done = oldest;
        oldest = done->next;
        fetch(done);
        done->next = spares[done->base.kind];
        spares[done->base.kind] = done;
    }
    for (size_t kind = 0; kind < GESSO_QUERY_KIND_COUNT; kind++) {
        measurement **link = &spares[kind];
        while (*link && finished < (*link)->submission + GSO_IDLE_SUBMISSIONS) {
            link = &(*link)->next;
        }
        destroy_measurements(link);
    }
}

void gso_queries_close(void) {
    destroy_measurements(&oldest);
    for (size_t kind = 0; kind < GESSO_QUERY_KIND_COUNT; kind++) {
        destroy_measurements(&spares[kind]);
    }
    GSO_EACH_OBJECT (gso_query_object, query, GSO_QUERY) {
        query->sum = 0;
    }
}
