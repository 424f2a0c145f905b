/*
 * The functions that pack small numbers into a word, written out as drivers themselves lower them,
 * where the function would give another value.
 */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/maths.h"

/* A uvec4 of `first`, `first + step` and so on. */
static SpvId ramp(gso_module *module, int first, int step) {
    SpvId parts[4];
    for (int i = 0; i < 4; i++) {
        parts[i] = gso_uint(module, (uint32_t)(first + i * step));
    }
    return gso_declare_once(module, SpvOpConstantComposite,
                            gso_number_type(module, GSO_SCALAR_UINT, 4), parts, 4);
}

static SpvId pack_bytes(gso_module *module, SpvId values, bool is_signed) {
    maths floats = maths_of(module, values);
    maths bytes = maths_like(module, GSO_SCALAR_UINT, values);
    values = GSO_EMIT_STANDARD(module, floats.type, GLSLstd450FClamp, values,
                               real(floats, is_signed ? -1 : 0), real(floats, 1));
    values = binary(floats, SpvOpFMul, values, real(floats, is_signed ? 127 : 255));
    values = GSO_EMIT(module, SpvOpConvertFToS, gso_number_type(module, GSO_SCALAR_SINT, 4),
                      call(floats, GLSLstd450RoundEven, values));
    values = with(bytes, SpvOpBitwiseAnd, cast(module, bytes.type, values), 0xFF);
    values = binary(bytes, SpvOpShiftLeftLogical, values, ramp(module, 0, 8));

    SpvId word = gso_emit_part(module, values, 0);
    for (uint32_t i = 1; i < 4; i++) {
        word =
            binary(maths_of(module, word), SpvOpBitwiseOr, word, gso_emit_part(module, values, i));
    }
    return word;
}

static SpvId unpack_bytes(gso_module *module, SpvId word, bool is_signed) {
    SpvId bits = GSO_EMIT(module, SpvOpCompositeConstruct,
                          gso_number_type(module, GSO_SCALAR_UINT, 4), word, word, word, word);
    maths bytes = maths_like(module, is_signed ? GSO_SCALAR_SINT : GSO_SCALAR_UINT, bits);
    maths floats = maths_like(module, GSO_SCALAR_FLOAT, bits);
    bits =
        binary(bytes, SpvOpShiftLeftLogical, cast(module, bytes.type, bits), ramp(module, 24, -8));
    bits = with(bytes, is_signed ? SpvOpShiftRightArithmetic : SpvOpShiftRightLogical, bits, 24);
    SpvId values =
        GSO_EMIT(module, is_signed ? SpvOpConvertSToF : SpvOpConvertUToF, floats.type, bits);
    values = binary(floats, SpvOpFDiv, values, real(floats, is_signed ? 127 : 255));
    return is_signed
               ? GSO_EMIT_STANDARD(module, floats.type, GLSLstd450FMax, values, real(floats, -1))
               : values;
}

static SpvId unpack_halves(gso_module *module, const gso_instruction *unpack) {
    SpvId word = unpack->operands[2];
    SpvId top = with(maths_of(module, word), SpvOpShiftRightLogical, word, 16);
    SpvId low = GSO_EMIT_STANDARD(module, unpack->type, GLSLstd450UnpackHalf2x16, word);
    SpvId high = GSO_EMIT_STANDARD(module, unpack->type, GLSLstd450UnpackHalf2x16, top);
    return GSO_EMIT(module, SpvOpVectorShuffle, unpack->type, low, high, 0, 2);
}

/*
 * In ESSL the functions on bytes are only mediump, and NVIDIA's OpenGL unpacks a constant no better
 * than that. From SPIR-V, which WGSL also becomes, Mesa gets packSnorm4x8 of a constant wrong, and
 * in version 22 the second half of unpackHalf2x16 of one. Returns 0 to keep the call.
 */
static SpvId write_out(gso_module *module, gso_instruction *use, const void *language) {
    bool essl = *(const gso_language *)language == GSO_LANGUAGE_ESSL;
    bool spirv = !essl && *(const gso_language *)language != GSO_LANGUAGE_GLSL;
    switch (use->op == SpvOpExtInst ? use->operands[1] : GLSLstd450Bad) {
    case GLSLstd450PackSnorm4x8:
        return essl || spirv ? pack_bytes(module, use->operands[2], true) : 0;
    case GLSLstd450PackUnorm4x8:
        return essl ? pack_bytes(module, use->operands[2], false) : 0;
    case GLSLstd450UnpackSnorm4x8:
        return spirv ? 0 : unpack_bytes(module, use->operands[2], true);
    case GLSLstd450UnpackUnorm4x8:
        return spirv ? 0 : unpack_bytes(module, use->operands[2], false);
    case GLSLstd450UnpackHalf2x16:
        return spirv ? unpack_halves(module, use) : 0;
    default:
        return 0;
    }
}

void gso_lower_packing(gso_module *module, gso_language language) {
    if (language != GSO_LANGUAGE_HLSL) {
        gso_replace_each(module, write_out, &language);
    }
}
