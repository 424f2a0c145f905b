#include "common/runtime/surface.h"

#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/submissions.h"
#include "common/texture/images.h"
#include "common/texture/stand_ins.h"
#include "os/os.h"

#include <string.h>

typedef struct surface_object {
    gso_object object;
    gso_surface base;
    bool made;
    uint32_t width, height; /* of the window; 0 while it is minimised */
    gesso_format format;    /* for the 8-bit mode */
    gesso_format depth_format;
    gso_texture_object *color;
    gso_texture_object *depth;
    bool vsync;
    gesso_hidden_test *is_hidden;
    void *user;
    uint64_t drawn_version, shown_version; /* of `color`, as the last frame left it */
} surface_object;

/* What a frame has done for its windows. */
typedef struct showing {
    gso_surface *pacer;
    bool drew; /* to one of them */
    bool seen; /* one of them shows the picture */
    bool any_open, any_minimised;
    bool failed;
} showing;

enum { UNSEEN_FRAME_NS = 1000 * 1000 * 1000 / 60 };

static const struct {
    const char *name;
    gesso_format format;
} MODES[GESSO_COLOR_MODE_COUNT] = {
    [GESSO_COLOR_MODE_10_BIT] = {"10-bit colour", GESSO_FORMAT_RGB10A2},
    [GESSO_COLOR_MODE_HDR10] = {"HDR10", GESSO_FORMAT_RGB10A2},
    [GESSO_COLOR_MODE_SCRGB] = {"scRGB", GESSO_FORMAT_RGBA16F},
};

static gso_array shown; /* of gso_surface *, for one present */
static uint64_t last_frame_ns;

static void unmake_surface(surface_object *surface) {
    if (surface->made) {
        gso_destroy_api_surface(&surface->base);
        surface->made = false;
    }
    surface->shown_version = 0;
}

static void free_surface(gso_object *object) {
    surface_object *surface = (surface_object *)object;
    unmake_surface(surface);
    gso_pane_close(&surface->base.pane);
}

static bool make_surface(surface_object *surface) {
    memset(&surface->base.api, 0, sizeof surface->base.api);
    surface->base.pane.lost_mode = false;
    surface->made = gso_pane_look(&surface->base.pane) && gso_create_api_surface(&surface->base);
    return surface->made;
}

/* A change of mode that failed has left the window with no surface of the API's. */
static bool look(surface_object *surface) {
    return surface->made ? gso_pane_look(&surface->base.pane) : make_surface(surface);
}

static const gso_class surface_class = {
    .kind = GSO_SURFACE, .size = sizeof(surface_object), .free = free_surface};

static gesso_format format_in_mode(const surface_object *surface, gesso_format in_8_bits) {
    gesso_color_mode mode = surface->base.pane.mode;
    return mode == GESSO_COLOR_MODE_8_BIT ? in_8_bits : MODES[mode].format;
}

static gso_texture_object *create_target(const surface_object *surface, gesso_format format,
                                         uint32_t width, uint32_t height) {
    gso_texture_object *texture =
        gso_texture_create(&(gesso_texture_desc){.format = format,
                                                 .width = gso_or_default(width, 1),
                                                 .height = gso_or_default(height, 1),
                                                 .usage = GESSO_TEXTURE_TARGET,
                                                 .label = gso_label(&surface->object)});
    if (texture) {
        texture->of_surface = true;
    }
    return texture;
}

static void destroy_targets(surface_object *surface) {
    if (surface->color) {
        gso_texture_destroy(surface->color);
    }
    if (surface->depth) {
        gso_texture_destroy(surface->depth);
    }
    surface->color = NULL;
    surface->depth = NULL;
}

static bool resize(surface_object *surface, uint32_t width, uint32_t height) {
    bool minimised = width == 0 || height == 0;
    const gso_texture_object *old = surface->color;
    gesso_format format = format_in_mode(surface, surface->format);
    width = old && minimised ? old->info.width : width;
    height = old && minimised ? old->info.height : height;
    bool differs = old && (width != old->info.width || height != old->info.height ||
                           format != old->info.format);
    /* On a lost device it waits for the recovery. */
    if (!old || (differs && !gso_get_loss())) {
        gso_texture_object *color = create_target(surface, format, width, height);
        if (!color) {
            return false;
        }
        destroy_targets(surface);
        surface->color = color;
        surface->drawn_version = surface->shown_version = color->version;
    }
    surface->width = minimised ? 0 : width;
    surface->height = minimised ? 0 : height;
    return true;
}

static bool query(surface_object *surface, gesso_surface_features *features) {
    *features = (gesso_surface_features){.modes[GESSO_COLOR_MODE_8_BIT] = true};
    if (!look(surface) || !gso_query_api_surface(&surface->base, features)) {
        return false;
    }
    for (size_t mode = GESSO_COLOR_MODE_10_BIT; mode < GESSO_COLOR_MODE_COUNT; mode++) {
        features->modes[mode] &= gso_format_features(MODES[mode].format)->render;
    }
    return true;
}

/* On failure it keeps its mode and its textures. */
static bool change_mode(surface_object *surface, gesso_color_mode mode) {
    gesso_color_mode before = surface->base.pane.mode;
    if (!gso_wait_for_submission(gso_current_submission() - 1)) {
        return false;
    }
    unmake_surface(surface);
    surface->base.pane.mode = mode;
    if (make_surface(surface) && resize(surface, surface->width, surface->height)) {
        return true;
    }
    unmake_surface(surface);
    surface->base.pane.mode = before;
    return false;
}

static bool set_mode(surface_object *surface, gesso_color_mode mode) {
    gesso_surface_features features;
    if (mode == surface->base.pane.mode) {
        return true;
    }
    if (mode == GESSO_COLOR_MODE_8_BIT) {
        return change_mode(surface, mode);
    }
    if (!gso_check_enum("the colour mode", mode, GESSO_COLOR_MODE_COUNT) ||
        !query(surface, &features)) {
        return false;
    }
    return features.modes[mode]
               ? change_mode(surface, mode)
               : gso_fail(GESSO_ERROR_UNSUPPORTED,
                          "surface \"%s\" cannot show %s with this monitor and driver",
                          gso_label(&surface->object), MODES[mode].name);
}

static bool check_desc(const gesso_surface_desc *desc) {
    if (gso_device.desc.display.kind == GESSO_DISPLAY_NONE) {
        return gso_fail(GESSO_ERROR_DISPLAY,
                        "the device is headless; name the window's display in gesso_desc");
    }
    if (desc->window == 0) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "window is 0");
    }
    if (desc->format && !gso_formats_alike(GESSO_FORMAT_RGBA8, desc->format)) {
        return gso_fail(GESSO_ERROR_ARGUMENT,
                        "format is %s, not RGBA8 or RGBA8_SRGB; for more bits, set a colour mode",
                        gesso_format_describe(desc->format)->name);
    }
    const gesso_format_info *depth = gesso_format_describe(desc->depth_format);
    return !desc->depth_format || depth->depth ||
           gso_fail(GESSO_ERROR_ARGUMENT, "depth_format is %s, which has no depth", depth->name);
}

static void discard(surface_object *surface) {
    destroy_targets(surface);
    gso_retire_handle(&surface->object);
    gso_object_free(&surface->object);
}

gesso_surface gesso_surface_create(const gesso_surface_desc *desc) {
    if (!gso_enter(__func__) || !gso_check_pointer("desc", desc) || !check_desc(desc)) {
        return (gesso_surface){0};
    }
    surface_object *surface =
        gso_object_create(&surface_class, desc->label ? desc->label : "window");
    if (!surface) {
        return (gesso_surface){0};
    }
    surface->vsync = !desc->no_vsync;
    surface->is_hidden = desc->is_hidden;
    surface->user = desc->user;
    surface->format = desc->format ? desc->format : GESSO_FORMAT_RGBA8_SRGB;
    surface->depth_format = desc->depth_format ? desc->depth_format : GESSO_FORMAT_DEPTH32F;
    surface->base =
        (gso_surface){.pane = {.display = gso_device.desc.display, .window = desc->window},
                      .srgb = surface->format == GESSO_FORMAT_RGBA8_SRGB,
                      .low_latency = gso_device.desc.frames_in_flight == 1};
    if (!resize(surface, desc->width, desc->height) || !make_surface(surface) ||
        !set_mode(surface, desc->color_mode)) {
        discard(surface);
        return (gesso_surface){0};
    }
    return (gesso_surface){gso_id(&surface->object)};
}

static surface_object *enter_surface(const char *call, gesso_surface surface) {
    return gso_enter_even_if_lost(call)
               ? gso_resolve(GSO_SURFACE, sizeof(surface_object), surface.id)
               : NULL;
}

/* Not deferred: the window may be gone as soon as this returns. */
void gesso_surface_destroy(gesso_surface surface) {
    surface_object *found = surface.id ? enter_surface(__func__, surface) : NULL;
    if (!found) {
        return;
    }
    if (gso_get_loss()) {
        gso_submissions_drain();
    } else {
        gso_wait_for_submission(gso_current_submission() - 1);
    }
    discard(found);
}

bool gesso_surface_resize(gesso_surface surface, uint32_t width, uint32_t height) {
    surface_object *found = enter_surface(__func__, surface);
    return found && resize(found, width, height);
}

gesso_surface_features gesso_surface_query(gesso_surface surface) {
    surface_object *found = enter_surface(__func__, surface);
    gesso_surface_features features;
    return found && gso_check_not_lost() && query(found, &features) ? features
                                                                    : (gesso_surface_features){0};
}

bool gesso_surface_set_color_mode(gesso_surface surface, gesso_color_mode mode) {
    surface_object *found = enter_surface(__func__, surface);
    return found && gso_check_not_lost() && set_mode(found, mode);
}

gesso_color_mode gesso_surface_color_mode(gesso_surface surface) {
    const surface_object *found = enter_surface(__func__, surface);
    return found ? found->base.pane.mode : GESSO_COLOR_MODE_8_BIT;
}

void gesso_surface_set_vsync(gesso_surface surface, bool vsync) {
    surface_object *found = enter_surface(__func__, surface);
    if (found) {
        found->vsync = vsync;
    }
}

bool gesso_surface_is_behind(gesso_surface surface) {
    const surface_object *found = enter_surface(__func__, surface);
    return found && found->base.missed;
}

gesso_texture gesso_surface_texture(gesso_surface surface) {
    const surface_object *found = enter_surface(__func__, surface);
    return gso_texture_handle(found ? found->color : NULL);
}

gesso_texture gesso_surface_depth(gesso_surface surface) {
    surface_object *found = enter_surface(__func__, surface);
    if (found && !found->depth && gso_check_not_lost()) {
        const gesso_texture_info *color = &found->color->info;
        found->depth = create_target(found, found->depth_format, color->width, color->height);
    }
    return gso_texture_handle(found ? found->depth : NULL);
}

static bool add_to_present(surface_object *surface, showing *frame) {
    gso_texture_object *color = surface->color;
    gesso_format plain = format_in_mode(surface, GESSO_FORMAT_RGBA8);
    const gso_shape bytes = {
        .kind = GESSO_TEXTURE_2D, .format = plain, .range = gso_all_images(color)};
    gso_texture_object *source =
        gso_device.caps.native_views ? color : gso_texture_in_shape(color, &bytes);
    surface->base.view = source ? gso_attachment_view(source, plain, 0, 0) : NULL;
    if (!surface->base.view || !gso_images_use(source, bytes.range, GSO_ACCESS_COPY_SOURCE)) {
        return false;
    }
    gso_surface **entry = gso_array_push(&shown, sizeof(gso_surface *));
    if (!entry) {
        return false;
    }
    *entry = &surface->base;
    surface->base.vsync = surface->vsync && !gso_pane_takes_turns(&surface->base.pane);
    surface->base.paces = surface->vsync && !frame->pacer;
    frame->pacer = surface->base.paces ? &surface->base : frame->pacer;
    return true;
}

/* A picture stays due until it is shown, or its window has failed. */
static void consider(surface_object *surface, showing *frame) {
    uint64_t version = surface->color->version;
    frame->drew |= version != surface->drawn_version;
    frame->any_open |= surface->width > 0;
    frame->any_minimised |= surface->width == 0;
    surface->drawn_version = version;
    surface->base.missed = false;
    if (surface->is_hidden && surface->is_hidden(surface->user)) {
        surface->shown_version = 0; /* a hidden Wayland window forgets its picture */
        return;
    }
    if (surface->width == 0 || version == surface->shown_version) {
        return;
    }
    if (!look(surface)) {
        surface->shown_version = version;
        frame->failed = true;
    } else if (!surface->base.pane.hidden) {
        frame->failed |= !add_to_present(surface, frame);
    }
}

static size_t count_shown(void) {
    return shown.size / sizeof(gso_surface *);
}

static surface_object *shown_at(size_t index) {
    gso_surface *base = ((gso_surface **)shown.data)[index];
    return (surface_object *)((uint8_t *)base - offsetof(surface_object, base));
}

/* One window with vsync that is in sight sets the pace for all. Returns whether any is in sight. */
static bool await_turn(void) {
    bool in_sight = false;
    for (size_t i = 0; i < count_shown(); i++) {
        surface_object *surface = shown_at(i);
        if (!surface->vsync) {
            in_sight |= gso_pane_gets_turns(&surface->base.pane);
        } else if (gso_pane_await_turn(&surface->base.pane)) {
            return true;
        }
    }
    return in_sight;
}

/*
 * The frame's work is sent first, so that the GPU is busy during the wait. For low latency the wait
 * is for this frame to be shown, and otherwise for the one before it.
 */
static bool present_in_turn(bool waits, bool *in_sight) {
    bool low_latency = gso_device.desc.frames_in_flight == 1;
    if (waits && !low_latency && !gso_send_submission(NULL, 0)) {
        return false;
    }
    *in_sight = low_latency || await_turn();
    for (size_t i = 0; i < count_shown(); i++) {
        gso_pane_ask_for_turn(&shown_at(i)->base.pane);
    }
    bool sent = gso_send_submission((gso_surface *const *)shown.data, count_shown());
    *in_sight = low_latency ? await_turn() : *in_sight;
    return sent;
}

static void present(showing *frame) {
    bool in_sight = true;
    frame->failed |= count_shown() > 0 && gso_pane_takes_turns(&shown_at(0)->base.pane)
                         ? !present_in_turn(frame->pacer != NULL, &in_sight)
                         : !gso_send_submission((gso_surface *const *)shown.data, count_shown());
    for (size_t i = 0; i < count_shown(); i++) {
        surface_object *surface = shown_at(i);
        if (!surface->base.missed) {
            surface->shown_version = surface->drawn_version;
            frame->seen = in_sight;
        } else if (surface->base.pane.lost_mode) {
            frame->failed |= !change_mode(surface, GESSO_COLOR_MODE_8_BIT);
        }
    }
}

/* With no window to wait for, a program that draws in a loop would run flat out. */
static void rest_if_unseen(const showing *frame) {
    bool idles = frame->any_minimised && !frame->any_open && gso_device.stats.passes == 0;
    uint64_t lasted = gso_clock_ns() - last_frame_ns;
    if ((idles || (frame->drew && !frame->seen)) && lasted < UNSEEN_FRAME_NS) {
        gso_thread_sleep(UNSEEN_FRAME_NS - lasted);
    }
    last_frame_ns = gso_clock_ns();
}

bool gso_surfaces_present(void) {
    showing frame = {0};
    shown.size = 0;
    GSO_EACH_OBJECT (surface_object, surface, GSO_SURFACE) {
        consider(surface, &frame);
    }
    present(&frame);
    rest_if_unseen(&frame);
    return !frame.failed;
}

void gso_surfaces_stop(void) {
    gso_array_free(&shown);
}

void gso_surfaces_close(void) {
    GSO_EACH_OBJECT (surface_object, surface, GSO_SURFACE) {
        free_surface(&surface->object);
    }
}

/* The new device may lack the mode, and only a surface can tell. */
static bool reopen(surface_object *surface) {
    gso_pane *pane = &surface->base.pane;
    gesso_color_mode mode = pane->mode;
    gesso_surface_features features;
    if (mode != GESSO_COLOR_MODE_8_BIT) {
        pane->mode = GESSO_COLOR_MODE_8_BIT;
        bool known = query(surface, &features);
        unmake_surface(surface);
        pane->mode = known && !features.modes[mode] ? GESSO_COLOR_MODE_8_BIT : mode;
        if (!known) {
            return false;
        }
    }
    return make_surface(surface);
}

bool gso_surfaces_open(void) {
    GSO_EACH_OBJECT (surface_object, surface, GSO_SURFACE) {
        if (!reopen(surface) || !resize(surface, surface->width, surface->height)) {
            return false;
        }
    }
    return true;
}
