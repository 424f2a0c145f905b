/* A canvas as a window, as canvas.js defines it. Each is known by a number that is never reused. */
#ifndef GSO_WINDOW_CANVAS_H
#define GSO_WINDOW_CANVAS_H

#include <stdbool.h>

/* canvas.js has the same numbers. */
typedef enum gso_canvas_event_kind {
    GSO_CANVAS_KEY = 0,       /* GLFW's key, and its action */
    GSO_CANVAS_CHARACTER = 1, /* the code point */
    GSO_CANVAS_BUTTON = 2,    /* GLFW's button, and its action */
    GSO_CANVAS_MOTION = 3,    /* the position in pixels */
    GSO_CANVAS_ENTER = 4,     /* whether the pointer is now inside */
    GSO_CANVAS_WHEEL = 5      /* the notches */
} gso_canvas_event_kind;

/* The members of these two are all doubles, so that JavaScript can write them as an array. */
typedef struct gso_canvas_event {
    double kind;
    double first, second;
    double modifiers;
} gso_canvas_event;

typedef struct gso_canvas_state {
    double width, height; /* in pixels */
    double scale;
    double focused;
} gso_canvas_state;

/* One that `fills` shares the page with the others, in proportion to its width. */
void gso_canvas_open(int canvas, int width, int height, bool scaled, bool fills);
void gso_canvas_close(int canvas);
void gso_canvas_set_title(int canvas, const char *title);
void gso_canvas_measure(int canvas, gso_canvas_state *state);

/* Lets events arrive. It lasts while the tab is hidden, and then until there is one, or a wake. */
void gso_canvas_wait(double most_seconds);
void gso_canvas_wake(void);
bool gso_canvas_next_event(int canvas, gso_canvas_event *event);

#endif
