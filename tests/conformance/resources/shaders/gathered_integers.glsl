#pragma gesso only gl gles vulkan
#pragma gesso variant signed SAMPLER=isampler2D

#pragma gesso vertex
#include "cover.glsl"

#pragma gesso fragment
#ifndef SAMPLER
#define SAMPLER usampler2D
#endif
#include "gathered_channels.glsl"
