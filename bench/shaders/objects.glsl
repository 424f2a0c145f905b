// Gesso's shader for draws with one texture. Those under raw/ do the same work.
#pragma gesso variant swapped ORDER=bgra
#pragma gesso variant reversed ORDER=abgr
#pragma gesso variant rotated ORDER=gbar
#pragma gesso variant detailed DETAILED
#pragma gesso variant placed PLACED

#pragma gesso vertex
#include "objects.vert"

#pragma gesso fragment
#include "objects.frag"
