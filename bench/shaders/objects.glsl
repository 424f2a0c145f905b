// Gesso's shader for scenes with one texture. Those under raw/ do the same work.
#pragma gesso variant swapped SHADING=1
#pragma gesso variant detailed SHADING=2
#pragma gesso variant reversed SHADING=3
#pragma gesso variant rotated SHADING=4

#pragma gesso vertex
#include "objects.vert"

#pragma gesso fragment
#include "objects.frag"
