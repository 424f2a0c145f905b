/*
 * gesso::scene, a layer on the public API whose parts can each be used alone. Errors are as
 * gesso.h describes them, but only calls that draw need a device.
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
