// As objects.glsl, but draws merge although their texture changes.
#pragma gesso per_draw albedo
#pragma gesso variant swapped ORDER=bgra
#pragma gesso variant reversed ORDER=abgr
#pragma gesso variant rotated ORDER=gbar
#pragma gesso variant detailed DETAILED

#pragma gesso vertex
#include "objects.vert"

#pragma gesso fragment
#include "objects.frag"
