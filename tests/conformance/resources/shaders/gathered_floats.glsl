#pragma gesso vertex
#include "cover.glsl"

#pragma gesso fragment
#define SAMPLER sampler2D
#include "gathered_channels.glsl"
