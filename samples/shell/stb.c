/* The code of stb_dxt, with which the `formats` sample compresses its picture. */
#include <string.h>

#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>
