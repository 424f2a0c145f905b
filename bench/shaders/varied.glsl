// Gesso's shader for scenes whose texture changes from draw to draw.
#pragma gesso per_draw albedo
#pragma gesso variant swapped SHADING=1
#pragma gesso variant detailed SHADING=2
#pragma gesso variant reversed SHADING=3
#pragma gesso variant rotated SHADING=4

#pragma gesso vertex
#include "objects.vert"

#pragma gesso fragment
#include "objects.frag"
