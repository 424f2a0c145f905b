/* Vulkan's functions, which volk finds at run time and keeps under names of our own. */
#ifndef GSO_VK_LOADER_H
#define GSO_VK_LOADER_H

#include <volk_names.h>

#include <volk.h>

#endif
