/* The X screen, which the tests read, and where they stand in for the user and a window manager. */
#ifndef DEMO_SCREEN_H
#define DEMO_SCREEN_H

#include <stdbool.h>
#include <stdint.h>

/* Repeats its body, with a pause between turns, until it breaks or ten seconds have passed. */
#define PATIENTLY for (int turn = 0; turn < 500; turn++, screen_pause())
void screen_pause(void);

/* 0xRRGGBB */
uint32_t screen_pixel(int x, int y);

/* Whether no channel differs by more than 1, as encoding to sRGB may make it. */
bool colors_match(uint32_t a, uint32_t b);

/* Waits for a pixel to match `color`, and returns what it last was. */
uint32_t screen_await(int x, int y, uint32_t color);

/* Waits for a window with this title to be on the screen. */
unsigned long screen_find(const char *title);

/* Sets what programs read when they start, such as "Xft.dpi: 96". */
void screen_set_resources(const char *text);

void screen_place(unsigned long window, int x, int y, int width, int height);
void screen_focus(unsigned long window);
void screen_minimise(unsigned long window, bool minimised);
void screen_ask_to_close(unsigned long window);

/* Paints over a window's pixels, unknown to its program. */
void screen_deface(unsigned long window, uint32_t color);

void screen_cover_briefly(int x, int y, int width, int height);

void xdotool(const char *const *arguments);

#endif
