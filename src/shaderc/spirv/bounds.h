/* What can be proved of the integers in a module, so that a check which cannot fail is left out. */
#ifndef GSO_SHADERC_BOUNDS_H
#define GSO_SHADERC_BOUNDS_H

#include "shaderc/spirv/module.h"

typedef struct gso_bounds gso_bounds;

/* They hold for as long as the module is edited only in ways that keep each id's value. */
const gso_bounds *gso_find_bounds(gso_module *module, const uint32_t group_size[3]);

/* No component of the value is more than this, as unsigned. So up to INT32_MAX, none is negative.
 */
uint32_t gso_highest(const gso_bounds *bounds, SpvId value);

/* Whether an OpLoopMerge is that of a `for` which counts up to a known limit. */
bool gso_is_counted(const gso_bounds *bounds, const gso_instruction *loop);

/* Whether a value is a constant with no component that has these bits. */
bool gso_is_constant_without(const gso_module *module, SpvId value, uint32_t bits);

#endif
