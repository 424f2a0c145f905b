/*
 * Slower forms of what feature level 10 lacks and what Wine's own Direct3D gets wrong. They go in a
 * second copy of the code, so that other devices pay nothing for them.
 */
#include "shaderc/lower/define.h"
#include "shaderc/spirv/flow.h"
#include "shaderc/spirv/maths.h"

static bool is_only_read(const gso_resource *resource) {
    return resource->class == GSO_CLASS_STORAGE && !gso_is_exclusive(&resource->storage);
}

static bool reads_buffers_in_draws(const gso_unit *unit) {
    for (size_t i = 0; i < unit->resource_count && unit->stage != GSO_STAGE_COMPUTE; i++) {
        if (is_only_read(&unit->resources[i]) && unit->resources[i].used) {
            return true;
        }
    }
    return false;
}

static bool finds_highest_bit(const gso_instruction *use) {
    return use->op == SpvOpExtInst &&
           (use->operands[1] == GLSLstd450FindSMsb || use->operands[1] == GLSLstd450FindUMsb);
}

static bool is_signed_extreme(const gso_module *module, const gso_instruction *use) {
    return (use->op == SpvOpAtomicSMin || use->op == SpvOpAtomicSMax) &&
           gso_definition(module, use->operands[0])->op != SpvOpImageTexelPointer;
}

static bool carries_w(const gso_variant *variant) {
    return gso_reads_w(variant->units[GSO_STAGE_FRAGMENT].module);
}

static bool needs_fallback(const gso_unit *unit) {
    GSO_EACH(use, unit->module->code) {
        if (finds_highest_bit(use) || is_signed_extreme(unit->module, use)) {
            return true;
        }
    }
    return reads_buffers_in_draws(unit) || gso_derives_after_discard(unit->module) ||
           gso_find_builtin(unit->module, SpvBuiltInSampleMask);
}

uint32_t gso_find_fallback_stages(const gso_variant *variant) {
    uint32_t stages = carries_w(variant) ? GSO_IN_VERTEX | GSO_IN_FRAGMENT : 0;
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        const gso_unit *unit = &variant->units[stage];
        stages |= unit->module && needs_fallback(unit) ? 1U << stage : 0;
    }
    return stages;
}

/* Wine numbers the bit from the other end than Windows does, so this counts the bits below it. */
static SpvId highest_bit(gso_module *module, const gso_instruction *search) {
    maths in = maths_like(module, GSO_SCALAR_UINT, search->operands[2]);
    SpvId bits = cast(module, in.type, search->operands[2]);
    if (search->operands[1] == GLSLstd450FindSMsb) {
        SpvId sign = with(in, SpvOpShiftRightLogical, bits, 31);
        bits = binary(in, SpvOpBitwiseXor, bits, binary(in, SpvOpISub, number(in, 0), sign));
    }
    for (uint32_t shift = 1; shift < 32; shift *= 2) {
        bits = binary(in, SpvOpBitwiseOr, bits, with(in, SpvOpShiftRightLogical, bits, shift));
    }
    SpvId count = GSO_EMIT(module, SpvOpBitCount, in.type, bits);
    return cast(module, search->type, with(in, SpvOpISub, count, 1));
}

/* Wine takes memory to be unsigned, so a signed minimum or maximum becomes a loop. */
static SpvId extreme_by_exchange(gso_module *module, const gso_instruction *atomic) {
    enum { POINTER, SCOPE, SEMANTICS, VALUE };
    const uint32_t *operands = atomic->operands;
    SpvId seen = gso_variable(module, SpvStorageClassPrivate, atomic->type);
    SpvId header = gso_new_label(module);
    SpvId body = gso_new_label(module);
    SpvId again = gso_new_label(module);
    SpvId after = gso_new_label(module);
    GSO_EMIT(module, SpvOpStore, 0, seen, gso_emit_load(module, operands[POINTER]));
    GSO_EMIT(module, SpvOpBranch, 0, header);
    gso_emit_label(module, header);
    GSO_EMIT(module, SpvOpLoopMerge, 0, after, again, SpvLoopControlMaskNone);
    GSO_EMIT(module, SpvOpBranch, 0, body);

    gso_emit_label(module, body);
    SpvId expected = gso_emit_load(module, seen);
    uint32_t function = atomic->op == SpvOpAtomicSMin ? GLSLstd450SMin : GLSLstd450SMax;
    SpvId wanted = GSO_EMIT_STANDARD(module, atomic->type, function, expected, operands[VALUE]);
    SpvId found =
        GSO_EMIT(module, SpvOpAtomicCompareExchange, atomic->type, operands[POINTER],
                 operands[SCOPE], operands[SEMANTICS], operands[SEMANTICS], wanted, expected);
    GSO_EMIT(module, SpvOpStore, 0, seen, found);
    SpvId done = GSO_EMIT(module, SpvOpIEqual, gso_bool_type(module, 1), found, expected);
    GSO_EMIT(module, SpvOpBranchConditional, 0, done, after, again);

    gso_emit_label(module, again);
    GSO_EMIT(module, SpvOpBranch, 0, header);
    gso_emit_label(module, after);
    return gso_emit_load(module, seen);
}

static void write_w(gso_module *module, const void *argument) {
    SpvId varying = *(const SpvId *)argument;
    SpvId position = gso_emit_load(module, gso_find_builtin(module, SpvBuiltInPosition));
    SpvId w =
        GSO_EMIT(module, SpvOpCompositeExtract, gso_pointee(module, varying)->id, position, 3);
    GSO_EMIT(module, SpvOpStore, 0, varying, w);
}

/* SV_Position.w is w on Windows and 1 / w under Wine, so w travels after the other varyings. */
static void carry_w(gso_module *module, const gso_target *target) {
    bool vertex = target->unit->stage == GSO_STAGE_VERTEX;
    SpvId varying =
        gso_declare_port(module, target, vertex ? SpvStorageClassOutput : SpvStorageClassInput,
                         GSO_MAX_VARYINGS, &(gso_port){.components = 1});
    if (vertex) {
        gso_at_each_exit(module, write_w, &varying);
        return;
    }
    SpvId coordinate = 0;
    SpvId given = gso_intercept_input(module, SpvBuiltInFragCoord, &coordinate);
    SpvId w = gso_emit_load(module, varying);
    SpvId inverse = GSO_EMIT(module, SpvOpFDiv, gso_type_of(module, w)->id,
                             gso_constant(module, GSO_SCALAR_FLOAT, 1, GSO_FLOAT_ONE), w);
    given =
        GSO_EMIT(module, SpvOpCompositeInsert, gso_type_of(module, given)->id, inverse, given, 3);
    GSO_EMIT(module, SpvOpStore, 0, coordinate, given);
}

void gso_lower_for_fallback(gso_module *module, const gso_target *target) {
    GSO_EACH(use, module->code) {
        module->cursor = use;
        if (finds_highest_bit(use)) {
            gso_replace(module, highest_bit(module, use));
        } else if (is_signed_extreme(module, use)) {
            gso_replace(module, extreme_by_exchange(module, use));
        }
    }
    if (carries_w(target->variant)) {
        carry_w(module, target);
    }
}

/* Raw buffers are optional below level 11_0. Each call of a Load method becomes one of these. */
static const char *use_typed_buffers(gso_job *job, const gso_unit *unit, const char *hlsl) {
    static const char loads[] =
        "uint gso_Load(Buffer<uint> b, uint at) { return b[at >> 2]; }\n"
        "uint2 gso_Load2(Buffer<uint> b, uint at) { at >>= 2; return uint2(b[at], b[at + 1]); }\n"
        "uint3 gso_Load3(Buffer<uint> b, uint at) {\n"
        "    at >>= 2; return uint3(b[at], b[at + 1], b[at + 2]);\n"
        "}\n"
        "uint4 gso_Load4(Buffer<uint> b, uint at) {\n"
        "    at >>= 2; return uint4(b[at], b[at + 1], b[at + 2], b[at + 3]);\n"
        "}\n";
    static const char *const methods[] = {"Load", "Load2", "Load3", "Load4"};
    if (!reads_buffers_in_draws(unit)) {
        return hlsl;
    }
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *buffer = &unit->resources[i];
        for (size_t m = 0; m < GSO_COUNT_OF(methods) && is_only_read(buffer); m++) {
            /* SPIRV-Cross names a variable that has no name by its id. */
            hlsl = gso_replace_all(
                job, hlsl, gso_job_format(job, "_%u.%s(", buffer->variable, methods[m]),
                gso_job_format(job, "gso_%s(_%u, ", methods[m], buffer->variable));
        }
    }
    hlsl = gso_replace_all(job, hlsl, "ByteAddressBuffer", "Buffer<uint>");
    return gso_job_format(job, "%s%s", loads,
                          gso_replace_all(job, hlsl, "RWBuffer<uint>", "RWByteAddressBuffer"));
}

const char *gso_edit_fallback(gso_job *job, const gso_unit *unit, const char *hlsl) {
    /* Like the OpenGL below it, Wine ignores the mask on a target with one sample. */
    if (gso_find_builtin(unit->module, SpvBuiltInSampleMask)) {
        hlsl = gso_replace_all(
            job, hlsl, "    frag_main();\n",
            "    frag_main();\n"
            "    if (GetRenderTargetSampleCount() <= 1 && (gl_SampleMask & 1) == 0) clip(-1);\n");
    }
    return use_typed_buffers(job, unit, hlsl);
}
