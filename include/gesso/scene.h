/**
 * @file
 * Includes the whole of `gesso::scene`, an optional library of objects, levels and plug-ins.
 *
 * Its parts can each be used alone:
 * - registry.h has types that register themselves, and their objects.
 * - plugin.h loads more types from shared libraries.
 * - renderer.h calls objects to draw a frame, whole or in slices.
 * - fields.h declares the fields of a type that files hold.
 * - prototypes.h reads what objects of one kind share.
 * - world.h loads and saves levels.
 * - model_type.h is a ready-made type that draws a shape or a model.
 *
 * docs/scene.md and docs/scene-files.md are the guides.
 *
 * **Errors.** They are reported as gesso.h says, but only calls that draw need a device.
 *
 * **Threads.** The library has no locks, so only one thread at a time may call it, and it does not
 * check that. Calls that draw must be made on the device thread.
 */
#ifndef GESSO_SCENE_H
#define GESSO_SCENE_H

#include <gesso/fields.h>
#include <gesso/gesso.h>
#include <gesso/model_type.h>
#include <gesso/plugin.h>
#include <gesso/prototypes.h>
#include <gesso/registry.h>
#include <gesso/renderer.h>
#include <gesso/world.h>

#endif
