/* The one thing that capability_table.c must ask of each backend's own API. */
#ifndef NATIVE_DRIVER_NAME_H
#define NATIVE_DRIVER_NAME_H

#include <stddef.h>

/* Writes the name and version of the driver that the present device runs on. */
void name_driver(char *name, size_t size);

#endif
