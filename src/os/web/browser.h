/*
 * Waiting in a browser, as browser.js defines it. The page runs only while the program waits, so
 * events and the GPU's results arrive only then.
 */
#ifndef GSO_OS_BROWSER_H
#define GSO_OS_BROWSER_H

/* Lets the browser do what is due. With 0 it then returns at once. */
void gso_browser_sleep(double milliseconds);

/* Lasts for as long as the tab is hidden, and otherwise as short a time as a sleep of 0. */
void gso_browser_await_sight(void);

/* Lasts until the browser wants its next frame, which a hidden tab never does. */
void gso_browser_await_frame(void);

/* The first time that a missing file is named, copies it from beside the page, if it is there. */
void gso_browser_fetch(const char *path);

#endif
