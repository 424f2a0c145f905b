/* The event loop. */
#include "os/os.h"
#include "shell/run.h"

#include <math.h>

static const float LONGEST_STEP = 0.25F;
static const double POLL_SECONDS = 0.002;

typedef struct loop {
    const sample *shown;
    sample_context *context;
    uint64_t clock;
    bool on_demand, paused, no_vsync;
} loop;

static void open_window(loop *state, const options *chosen, const char *name, uint32_t width) {
    char title[128];
    snprintf(title, sizeof title, "Gesso: %s (%s)", name, gesso_backend());
    state->context->views[state->context->view_count] = (sample_view){
        .index = state->context->view_count,
        .window = gesso_window_create(&(gesso_window_desc){
            .title = title,
            .width = width,
            .height = chosen->height,
            .exact_pixels = chosen->sized,
        }),
    };
    state->context->view_count++;
}

static bool wants_drawing(const loop *state, const sample_view *view) {
    gesso_window_info info = gesso_window_describe(view->window);
    return state->on_demand ? info.needs_redraw : info.width > 0;
}

/* Sleeps while there is nothing to draw. */
static void take_events(loop *state) {
    bool idle = true;
    for (uint32_t i = 0; i < state->context->view_count && !state->on_demand; i++) {
        idle = idle && !wants_drawing(state, &state->context->views[i]);
    }
    if (idle) {
        gesso_events_wait(state->context->waiting ? POLL_SECONDS : INFINITY);
    } else {
        gesso_events_poll();
    }
}

/* False when it is time to quit. */
static bool follow_keys(loop *state) {
    for (uint32_t i = 0; i < state->context->view_count; i++) {
        gesso_window window = state->context->views[i].window;
        if (gesso_window_describe(window).closing || gesso_key_pressed(window, GESSO_KEY_ESCAPE)) {
            return false;
        }
        state->paused = state->paused != gesso_key_pressed(window, ' ');
        if (gesso_key_pressed(window, 'V')) {
            state->no_vsync = !state->no_vsync;
            for (uint32_t k = 0; k < state->context->view_count; k++) {
                gesso_surface surface = gesso_window_surface(state->context->views[k].window);
                gesso_surface_set_vsync(surface, !state->no_vsync);
            }
        }
    }
    return true;
}

static void advance(loop *state) {
    sample_context *context = state->context;
    uint64_t now = gso_clock_ns();
    float step = fminf((float)(now - state->clock) * 1e-9F, LONGEST_STEP);
    state->clock = now;
    context->step = state->paused ? 0 : step;
    context->time += context->step;

    gesso_window first = context->views[0].window;
    context->camera.yaw += context->camera.drift * context->step;
    if (context->camera.distance > 0 && orbit_steer(&context->camera, first, step)) {
        gesso_window_request_redraw(first);
    }
    for (uint32_t i = 0; i < state->context->view_count; i++) {
        sample_view *view = &context->views[i];
        view->color = gesso_surface_texture(gesso_window_surface(view->window));
        gesso_texture_info info = gesso_texture_describe(view->color);
        view->width = info.width;
        view->height = info.height;
    }
    aim_view(context);
}

/* False if no window wanted drawing, so that there was no frame. */
static bool draw_frame(loop *state) {
    sample_context *context = state->context;
    if (state->shown->update) {
        state->shown->update(context);
    }
    bool drawn = false;
    for (uint32_t i = 0; i < state->context->view_count; i++) {
        if (wants_drawing(state, &context->views[i])) {
            state->shown->draw(context, &context->views[i]);
            drawn = true;
        }
    }
    if (drawn) {
        gesso_frame_end();
    } else {
        gesso_poll();
    }
    return drawn;
}

void run_in_windows(const options *chosen, sample_context *context) {
    loop state = {
        .shown = chosen->sample,
        .context = context,
        /* A count of frames must run out by itself. */
        .on_demand = chosen->sample->on_demand && chosen->frames == 0,
    };
    open_window(&state, chosen, state.shown->name, chosen->width);
    if (!run_failed() && state.shown->second_view) {
        open_window(&state, chosen, state.shown->second_view, (chosen->width + 1) / 2);
    }

    state.clock = gso_clock_ns();
    uint32_t frames = 0;
    while (!run_failed() && (chosen->frames == 0 || frames < chosen->frames)) {
        take_events(&state);
        if (!follow_keys(&state)) {
            break;
        }
        advance(&state);
        if (draw_frame(&state)) {
            lose_device_if_asked(chosen, ++frames);
        }
    }
}
