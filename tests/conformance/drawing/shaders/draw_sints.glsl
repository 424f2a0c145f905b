#define TYPE ivec4

#pragma gesso vertex
#include "attribute_vertex.glsl"

#pragma gesso fragment
#include "value_fragment.glsl"
