#include "common/device/calls.h"

#include "common/device/device.h"
#include "common/device/jobs.h"
#include "common/device/submissions.h"
#include "os/os.h"

_Atomic uint64_t gso_interruptions = 1;
_Atomic uint64_t gso_rearrangements;

/* Under gso_lock. */
static bool admits_calls;
static unsigned running_calls;
static _Atomic(gso_object *) destroyed;

/* The most is a cube and its faces. */
static _Thread_local gso_object *kept[GESSO_CUBE_FACES + 1];
static _Thread_local size_t kept_count;

void gso_admit_calls(void) {
    gso_lock();
    admits_calls = true;
    gso_unlock();
}

void gso_refuse_calls(void) {
    gso_lock();
    admits_calls = false;
    while (running_calls > 0) {
        gso_unlock();
        gso_thread_sleep(GSO_NAP_NS);
        gso_lock();
    }
    gso_unlock();
    gso_release_destroyed();
}

void gso_keep_for_call(gso_object *object) {
    if (!gso_on_device_thread()) {
        gso_retain(object);
        kept[kept_count++] = object;
    }
}

static bool begin_off_device_thread(const char *call) {
    gso_name_call(call);
    gso_lock();
    bool admitted = admits_calls;
    running_calls += admitted;
    gso_unlock();
    return admitted || gso_fail_for_no_device();
}

bool gso_begin_call(const char *call) {
    return gso_on_device_thread() ? gso_enter_caught_up(call) : begin_off_device_thread(call);
}

bool gso_begin_even_if_lost(const char *call) {
    if (!gso_on_device_thread()) {
        return begin_off_device_thread(call);
    }
    gso_name_call(call);
    gso_catch_up();
    return true;
}

void *gso_resolve_for_call(const gso_class *class, uint64_t id) {
    if (gso_on_device_thread()) {
        return gso_resolve(class->kind, class->size, id);
    }
    gso_lock();
    gso_object *object = gso_find(class->kind, class->size, id);
    if (object) {
        gso_keep_for_call(object);
    }
    gso_unlock();
    if (!object) {
        gso_report_handle(class->kind, id);
    }
    return object;
}

bool gso_end_call(bool result) {
    if (gso_on_device_thread()) {
        return result;
    }
    gso_lock();
    while (kept_count > 0) {
        gso_release(kept[--kept_count]);
    }
    running_calls--;
    gso_unlock();
    return result;
}

uint64_t gso_end_creation(const void *created) {
    uint64_t id = created ? gso_handle_id(created) : 0;
    gso_end_call(true);
    return id;
}

static size_t unpaced_bytes(const gso_object *object) {
    const gso_class *class = object->class;
    return GSO_OBJECT_BYTES + (class->unpaced_bytes ? class->unpaced_bytes(object) : 0);
}

void gso_release_and_pace(gso_object *object) {
    size_t bytes = unpaced_bytes(object);
    gso_release(object);
    if (!gso_get_loss()) {
        gso_pace(bytes);
    }
}

static void release_later(gso_object *object) {
    gso_lock();
    object->next = destroyed;
    destroyed = object;
    gso_unlock();
}

void gso_destroy(const char *call, const gso_class *class, uint64_t id) {
    if (id == 0 || !gso_begin_even_if_lost(call)) {
        return;
    }
    gso_object *object = gso_resolve_for_call(class, id);
    if (object && (!class->check_destroy || class->check_destroy(object)) &&
        gso_retire_handle(object)) {
        /* gesso_draw does not look up the mesh that it drew last. */
        if (class->kind == GSO_MESH) {
            gso_interrupt_draws();
        }
        (gso_on_device_thread() ? gso_release_and_pace : release_later)(object);
    }
    gso_end_call(true);
}

void gso_release_destroyed(void) {
    if (!atomic_load_explicit(&destroyed, memory_order_relaxed)) {
        return;
    }
    gso_lock();
    while (destroyed) {
        gso_object *object = destroyed;
        destroyed = object->next;
        gso_count_unsent(unpaced_bytes(object));
        gso_release(object);
    }
    gso_unlock();
}
