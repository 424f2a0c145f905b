/* A shorthand for the passes that emit arithmetic, on scalars or vectors of one type. */
#ifndef GSO_SHADERC_MATHS_H
#define GSO_SHADERC_MATHS_H

#include "shaderc/spirv/module.h"

#include <string.h>

enum { FLOAT_INFINITY = 0x7F800000, FLOAT_MAGNITUDE = 0x7FFFFFFF };

typedef struct maths {
    gso_module *module;
    gso_scalar scalar;
    uint32_t components;
    SpvId type;
} maths;

/* With as many components as `value` has. */
static inline maths maths_like(gso_module *module, gso_scalar scalar, SpvId value) {
    const gso_instruction *type = gso_type_of(module, value);
    uint32_t components = type->op == SpvOpTypeVector ? type->operands[1] : 1;
    return (maths){module, scalar, components, gso_number_type(module, scalar, components)};
}

/* In the very type of `value`. */
static inline maths maths_of(gso_module *module, SpvId value) {
    const gso_instruction *type = gso_type_of(module, value);
    type = type->op == SpvOpTypeVector ? gso_definition(module, type->operands[0]) : type;
    if (type->op == SpvOpTypeFloat) {
        return maths_like(module, GSO_SCALAR_FLOAT, value);
    }
    return maths_like(module, type->operands[1] ? GSO_SCALAR_SINT : GSO_SCALAR_UINT, value);
}

static inline SpvId number(maths in, uint32_t bits) {
    return gso_constant(in.module, in.scalar, in.components, bits);
}

static inline SpvId real(maths in, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return number(in, bits);
}

static inline SpvId binary(maths in, SpvOp op, SpvId a, SpvId b) {
    return GSO_EMIT(in.module, op, in.type, a, b);
}

/* With a constant as the second operand. */
static inline SpvId with(maths in, SpvOp op, SpvId a, uint32_t bits) {
    return binary(in, op, a, number(in, bits));
}

static inline SpvId call(maths in, enum GLSLstd450 function, SpvId a) {
    return GSO_EMIT_STANDARD(in.module, in.type, function, a);
}

/* A comparison, or a logical operation on the results of two. */
static inline SpvId test(maths in, SpvOp op, SpvId a, SpvId b) {
    return GSO_EMIT(in.module, op, gso_bool_type(in.module, in.components), a, b);
}

static inline SpvId choose(maths in, SpvId condition, SpvId if_true, SpvId if_false) {
    return GSO_EMIT(in.module, SpvOpSelect, in.type, condition, if_true, if_false);
}

static inline SpvId cast(gso_module *module, SpvId type, SpvId value) {
    return gso_type_of(module, value)->id == type ? value
                                                  : GSO_EMIT(module, SpvOpBitcast, type, value);
}

#endif
