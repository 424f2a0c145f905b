/* Compiled once for each API, against that API's generated files. */
#include "shaders.h"

_Alignas(uint32_t) static const uint8_t vertex[] = {
#include "vertex.inc"
};
_Alignas(uint32_t) static const uint8_t plain[] = {
#include "fragment0.inc"
};
_Alignas(uint32_t) static const uint8_t swapped[] = {
#include "fragment1.inc"
};
_Alignas(uint32_t) static const uint8_t detailed[] = {
#include "fragment2.inc"
};

const gesso_bytes raw_vertex_shader = {vertex, sizeof vertex};
const gesso_bytes raw_fragment_shaders[SHADING_COUNT] = {
    [SHADING_PLAIN] = {plain, sizeof plain},
    [SHADING_SWAPPED] = {swapped, sizeof swapped},
    [SHADING_DETAILED] = {detailed, sizeof detailed},
};
