#include "scene/renderer.h"

#include "scene/index.h"

#include <gesso/error.h>
#include <gesso/memory.h>

#include <inttypes.h>

struct gso_renderer {
    gso_index_entry by_id;
    gso_subscribers subscribers;
    bool drawing;
    uint32_t frame_length; /* how many of the entries are in the frame that is being drawn */
    gso_renderer *next, **leads_here;
};

static gso_renderer *renderers;
static gso_index ids;
static uint64_t last_id;

static gso_renderer *resolve(const char *call, gesso_renderer handle) {
    gso_renderer *found = gso_index_find(&ids, handle.id);
    if (!found) {
        gesso_report(GESSO_ERROR_HANDLE, call, "the renderer %s",
                     handle.id ? "has been destroyed, or was never made" : "is a zero handle");
    }
    return found;
}

static gso_renderer *resolve_idle(const char *call, gesso_renderer handle) {
    gso_renderer *renderer = resolve(call, handle);
    if (renderer && renderer->drawing) {
        gesso_report(GESSO_ERROR_STATE, call, "the renderer is in the middle of a frame");
        return NULL;
    }
    return renderer;
}

gesso_renderer gesso_renderer_create(void) {
    gso_renderer *renderer = gesso_allocate(1, sizeof *renderer);
    if (!renderer) {
        gesso_report(GESSO_ERROR_MEMORY, __func__, "out of memory");
        return (gesso_renderer){0};
    }
    *renderer = (gso_renderer){.next = renderers, .leads_here = &renderers};
    if (renderers) {
        renderers->leads_here = &renderer->next;
    }
    renderers = renderer;
    gso_index_add(&ids, &renderer->by_id, ++last_id, renderer);
    return (gesso_renderer){last_id};
}

void gesso_renderer_destroy(gesso_renderer renderer) {
    gso_renderer *gone = renderer.id ? resolve_idle(__func__, renderer) : NULL;
    if (!gone) {
        return;
    }
    *gone->leads_here = gone->next;
    if (gone->next) {
        gone->next->leads_here = gone->leads_here;
    }
    gso_index_remove(&ids, &gone->by_id);
    gso_subscribers_free(&gone->subscribers);
    gesso_free(gone);
}

static void leave(gso_renderer *renderer, gso_subscriber who) {
    gso_subscribers_remove(&renderer->subscribers, who);
    if (!renderer->drawing) {
        gso_subscribers_tidy(&renderer->subscribers);
    }
}

bool gso_renderer_subscribe(const char *call, gesso_renderer handle, gso_subscriber who) {
    gso_renderer *renderer = resolve(call, handle);
    if (!renderer) {
        return false;
    }
    if (!who.draw) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call, "the draw function is null");
    }
    return gso_subscribers_add(&renderer->subscribers, who) ||
           gesso_report(GESSO_ERROR_MEMORY, call, "out of memory");
}

void gso_renderer_unsubscribe(const char *call, gesso_renderer handle, gso_subscriber who) {
    gso_renderer *renderer = resolve(call, handle);
    if (renderer && who.draw) {
        leave(renderer, who);
    }
}

bool gso_renderer_has_subscribed(const char *call, gesso_renderer handle, gso_subscriber who) {
    const gso_renderer *renderer = resolve(call, handle);
    return renderer && who.draw && gso_subscribers_contain(&renderer->subscribers, who);
}

void gso_renderers_forget(gso_subscriber who) {
    for (gso_renderer *each = renderers; each && who.draw; each = each->next) {
        leave(each, who);
    }
}

bool gesso_renderer_subscribe(gesso_renderer renderer, gesso_render_function *draw, void *self) {
    return gso_renderer_subscribe(__func__, renderer, (gso_subscriber){draw, self});
}

void gesso_renderer_unsubscribe(gesso_renderer renderer, gesso_render_function *draw, void *self) {
    gso_renderer_unsubscribe(__func__, renderer, (gso_subscriber){draw, self});
}

bool gesso_renderer_has_subscribed(gesso_renderer renderer, gesso_render_function *draw,
                                   void *self) {
    return gso_renderer_has_subscribed(__func__, renderer, (gso_subscriber){draw, self});
}

size_t gesso_renderer_count(gesso_renderer renderer) {
    const gso_renderer *found = resolve(__func__, renderer);
    return found ? found->subscribers.length - found->subscribers.gaps : 0;
}

static const float *or_identity(const float matrix[16]) {
    static const float IDENTITY[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    for (int i = 0; i < 16; i++) {
        if (matrix[i] != 0) {
            return matrix;
        }
    }
    return IDENTITY;
}

/*
 * Stretches the slice's part of clip space over the whole of it. A thin slice of a poster
 * magnifies rounding thousands of times, so the sums are in double precision.
 */
static void aim_at_slice(gesso_slice *slice) {
    const gesso_frame *frame = slice->frame;
    const double scale[4] = {(double)frame->width / slice->width,
                             (double)frame->height / slice->height, 1, 1};
    const double shift[4] = {scale[0] - 1 - 2.0 * slice->x / slice->width,
                             1 - scale[1] + 2.0 * slice->y / slice->height, 0, 0};
    const float *whole = or_identity(frame->projection);
    const float *view = or_identity(frame->view);

    double narrowed[16];
    for (int i = 0; i < 16; i++) {
        int row = i % 4;
        narrowed[i] = scale[row] * whole[i] + shift[row] * whole[i - row + 3];
        slice->projection[i] = (float)narrowed[i];
    }
    for (int i = 0; i < 16; i++) {
        int row = i % 4;
        double sum = 0;
        for (int k = 0; k < 4; k++) {
            sum += narrowed[4 * k + row] * view[i - row + k];
        }
        slice->view_projection[i] = (float)sum;
    }
}

gso_renderer *gso_frame_begin(const char *call, gesso_renderer handle, const gesso_frame *frame) {
    if (!frame) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "the frame is null");
        return NULL;
    }
    if (frame->width == 0 || frame->height == 0) {
        gesso_report(GESSO_ERROR_LIMIT, call,
                     "the frame is %" PRIu32 "x%" PRIu32 "; it needs at least one pixel",
                     frame->width, frame->height);
        return NULL;
    }
    gso_renderer *renderer = resolve_idle(call, handle);
    if (renderer) {
        renderer->drawing = true;
        renderer->frame_length = renderer->subscribers.length;
    }
    return renderer;
}

void gso_frame_draw(gso_renderer *renderer, gesso_slice slice) {
    aim_at_slice(&slice);
    gesso_render_function *previous = NULL;
    uint32_t length = renderer->frame_length;
    for (uint32_t i = 0; i < length; i++) {
        /* A draw that subscribes something can move the array. */
        gso_subscriber each = renderer->subscribers.entries[i];
        if (each.draw) {
            slice.continues = each.draw == previous;
            previous = each.draw;
            each.draw(each.self, &slice);
        }
    }
}

void gso_frame_end(gso_renderer *renderer) {
    renderer->drawing = false;
    gso_subscribers_tidy(&renderer->subscribers);
}

bool gesso_renderer_draw(gesso_renderer renderer, gesso_pass pass, const gesso_frame *frame) {
    if (!pass.id) {
        return gesso_report(GESSO_ERROR_HANDLE, __func__, "the pass is a zero handle");
    }
    gso_renderer *drawing = gso_frame_begin(__func__, renderer, frame);
    if (!drawing) {
        return false;
    }
    gso_frame_draw(
        drawing, (gesso_slice){
                     .pass = pass, .width = frame->width, .height = frame->height, .frame = frame});
    gso_frame_end(drawing);
    return true;
}
