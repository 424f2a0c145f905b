/* Checks of what a backend asks of its driver. CMake picks watch_vulkan.c or watch_nothing.c. */
#ifndef RANDOM_WATCH_H
#define RANDOM_WATCH_H

/* For a device that has just been made or recovered. */
void watch_driver(void);

#endif
