/* The one copy of volk's code. */
#define VOLK_IMPLEMENTATION
#include "loader.h"
