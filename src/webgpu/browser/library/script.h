/*
 * This folder is the part of webgpu.h that Gesso calls, on the browser's WebGPU. C reads the
 * structures, so that their layout and the values of enums come from the header alone. It builds
 * their JavaScript twins through the functions here, which webgpu.js defines.
 *
 * A handle, of whatever type, is the number of a JavaScript value, and NULL stands for none.
 */
#ifndef GSO_WEBGPU_SCRIPT_H
#define GSO_WEBGPU_SCRIPT_H

#include "names.h"

#include <stdbool.h>
#include <string.h>

/*
 * Each of these adds a value: as the member `key` of the open object, or with NEXT to the end of
 * the open array, or else to the arguments of the next call. Keys and names are constants, which
 * JavaScript remembers by their address. A NULL name or handle gives `undefined`.
 */
#define NEXT NULL
void gso_js_number(const char *key, double value);
void gso_js_flag(const char *key, bool value);
void gso_js_name(const char *key, const char *name);
void gso_js_handle(const char *key, const void *handle);
void gso_js_utf8(const char *key, const char *text, size_t length);
/* The bytes are not copied, so nothing may be allocated before the call. */
void gso_js_bytes(const char *key, const void *bytes, size_t size);
/* A number whose key is no constant. */
void gso_js_entry(const char *key, size_t key_length, double value);
/* These two stay open until gso_js_end. */
void gso_js_object(const char *key);
void gso_js_array(const char *key);
void gso_js_end(void);

/* They call a method with those arguments. What it throws becomes an uncaptured error. */
void gso_js_call(const void *self, const char *method);
void *gso_js_make(const void *self, const char *method);
bool gso_js_ask(const void *self, const char *method);
/* As gso_js_make, but an exception only makes the result NULL. */
void *gso_js_try(const void *self, const char *method);
void gso_js_release(const void *handle);

/* A path is names with dots between them. It starts at the global object if `self` is NULL. */
void *gso_js_get(const void *self, const char *path);
/* `absent` if there is no such value. */
double gso_js_get_number(const void *self, const char *path, double absent);
/* To be freed. It is empty if there is no such value, and NULL only for lack of memory. */
char *gso_js_get_text(const void *self, const char *path);
void gso_js_set_number(const void *self, const char *key, double value);
void gso_js_copy_out(const void *array_buffer, void *bytes);

/*
 * Takes a promise. The result gains `settled`, along with either `value` or `failure`. A wait lasts
 * until one more has settled.
 */
void *gso_js_watch(void *promise);
void gso_js_wait(double most_milliseconds);

/* From the first call on, a device's uncaptured errors are kept for the second. */
void gso_js_follow_device(WGPUDevice device);
void *gso_js_next_error(WGPUDevice device);

/* The calls that can come with each draw go straight through. A size of -1 means all the rest. */
void gso_js_set_vertex_buffer(WGPURenderPassEncoder pass, uint32_t slot, WGPUBuffer buffer,
                              double offset, double size);
void gso_js_set_index_buffer(WGPURenderPassEncoder pass, WGPUBuffer buffer, bool wide,
                             double offset, double size);
void gso_js_draw_indirect(WGPURenderPassEncoder pass, WGPUBuffer buffer, double offset);
void gso_js_draw_indexed_indirect(WGPURenderPassEncoder pass, WGPUBuffer buffer, double offset);

static inline size_t gso_length_of(WGPUStringView text) {
    return text.length == WGPU_STRLEN ? strlen(text.data) : text.length;
}

/* NULL gives an empty one. */
static inline WGPUStringView gso_view_of(const char *text) {
    return (WGPUStringView){text, text ? strlen(text) : 0};
}

static inline void gso_js_text(const char *key, WGPUStringView text) {
    if (text.data) {
        gso_js_utf8(key, text.data, gso_length_of(text));
    } else {
        gso_js_name(key, NULL);
    }
}

/* The header marks a count or a size that is left out with all ones. */
static inline void gso_js_count(const char *key, uint32_t count) {
    if (count != UINT32_MAX) {
        gso_js_number(key, count);
    }
}

static inline void gso_js_size(const char *key, uint64_t size) {
    if (size != UINT64_MAX) {
        gso_js_number(key, (double)size);
    }
}

/* A descriptor is an object with a label, and mostly the only argument of its call. */
static inline void gso_js_descriptor(WGPUStringView label) {
    gso_js_object(NEXT);
    gso_js_text("label", label);
}

static inline void *gso_js_create(const void *self, const char *method) {
    gso_js_end();
    return gso_js_make(self, method);
}

static inline void gso_js_extent(const char *key, const WGPUExtent3D *size) {
    gso_js_array(key);
    gso_js_number(NEXT, size->width);
    gso_js_number(NEXT, size->height);
    gso_js_number(NEXT, size->depthOrArrayLayers);
    gso_js_end();
}

static inline void gso_js_formats(const char *key, const WGPUTextureFormat *formats, size_t count) {
    gso_js_array(key);
    for (size_t i = 0; i < count; i++) {
        gso_js_name(NEXT, gso_js_format(formats[i]));
    }
    gso_js_end();
}

static inline void gso_js_color(const char *key, const WGPUColor *color) {
    gso_js_array(key);
    gso_js_number(NEXT, color->r);
    gso_js_number(NEXT, color->g);
    gso_js_number(NEXT, color->b);
    gso_js_number(NEXT, color->a);
    gso_js_end();
}

#define GSO_DEFINE_RELEASE(Type, handle) \
    void wgpu##Type##Release(WGPU##Type handle) { \
        gso_js_release(handle); \
    }

#endif
