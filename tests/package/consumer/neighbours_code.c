/* The program's own volk, stb_image and cgltf, with every name that they usually have. */
#define VOLK_IMPLEMENTATION
#include <volk.h>

#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>

#define CGLTF_IMPLEMENTATION
#include <cgltf.h>
