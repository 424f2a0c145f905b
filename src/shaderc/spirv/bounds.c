#include "shaderc/spirv/bounds.h"

#include "shaderc/spirv/flow.h"

#define UNKNOWN UINT32_MAX

/* Below this, a counter cannot overflow on its way to its limit. */
enum { LARGEST_COUNT = 1 << 24 };

/* What is known of one id. */
typedef struct fact {
    uint32_t highest; /* of a value, or of what a variable holds at the instruction in hand */

    /* Of a variable. Whatever else can write to it counts as more stores than are followed. */
    uint32_t store_count;
    const gso_instruction *stores[2];
    bool stored; /* further up than the instruction in hand */

    /* Of a block. */
    bool ends_counted_loop;
    SpvId counter; /* whose bound begins or ends here */
    uint32_t counter_highest;
} fact;

struct gso_bounds {
    const gso_module *module;
    fact *facts;
    size_t count;
};

uint32_t gso_highest(const gso_bounds *bounds, SpvId value) {
    return value < bounds->count ? bounds->facts[value].highest : UNKNOWN;
}

bool gso_is_counted(const gso_bounds *bounds, const gso_instruction *loop) {
    return bounds->facts[loop->operands[GSO_MERGE_BLOCK]].ends_counted_loop;
}

bool gso_is_constant_without(const gso_module *module, SpvId value, uint32_t bits) {
    const gso_instruction *constant = gso_definition(module, value);
    if (constant->op != SpvOpConstantComposite) {
        return constant->op == SpvOpConstant && constant->operands[0] != bits;
    }
    bool without = true;
    for (uint32_t i = 0; i < constant->count; i++) {
        without &= gso_is_constant_without(module, constant->operands[i], bits);
    }
    return without;
}

static void count_stores(gso_bounds *bounds, const gso_instruction *use) {
    const gso_module *module = bounds->module;
    if (use->op == SpvOpStore && gso_definition(module, use->operands[0])->op == SpvOpVariable) {
        fact *variable = &bounds->facts[use->operands[0]];
        variable->stores[variable->store_count++ > 0] = use;
        return;
    }
    bool may_write = gso_is_write(use) || use->op == SpvOpFunctionCall;
    for (uint32_t i = 0; may_write && i < use->count; i++) {
        SpvId id = use->operands[i];
        if (!gso_is_literal(use->op, i) && gso_definition(module, id)->type &&
            gso_type_of(module, id)->op == SpvOpTypePointer) {
            bounds->facts[gso_origin(module, id)->id].store_count += 3;
        }
    }
}

static uint32_t saturated(uint64_t value) {
    return value > INT32_MAX ? UNKNOWN : (uint32_t)value;
}

static uint32_t highest_operand(const gso_bounds *bounds, const SpvId *operands, uint32_t count) {
    uint32_t highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        highest = GSO_MAX(highest, gso_highest(bounds, operands[i]));
    }
    return highest;
}

static uint32_t bound_function(const gso_bounds *bounds, const gso_instruction *call) {
    const SpvId *arguments = call->operands + 2;
    switch (call->operands[1]) {
    case GLSLstd450UMin:
        return GSO_MIN(gso_highest(bounds, arguments[0]), gso_highest(bounds, arguments[1]));
    case GLSLstd450UClamp:
    case GLSLstd450SClamp:
        return saturated(highest_operand(bounds, arguments + 1, 2));
    default:
        return UNKNOWN;
    }
}

static uint32_t bound_arithmetic(const gso_bounds *bounds, const gso_instruction *operation) {
    uint32_t a = gso_highest(bounds, operation->operands[0]);
    uint32_t b = gso_highest(bounds, operation->operands[1]);
    bool constant = gso_definition(bounds->module, operation->operands[1])->op == SpvOpConstant;
    bool positive = constant && b > 0 && b <= INT32_MAX;
    bool natural = a <= INT32_MAX;
    switch (operation->op) {
    case SpvOpIAdd:
        return saturated((uint64_t)a + b);
    case SpvOpIMul:
        return saturated((uint64_t)a * b);
    case SpvOpBitwiseAnd:
        return GSO_MIN(a, b);
    case SpvOpUDiv:
    case SpvOpSDiv:
        return positive && (natural || operation->op == SpvOpUDiv) ? a / b : UNKNOWN;
    case SpvOpUMod:
    case SpvOpSMod:
        return positive && (natural || operation->op == SpvOpUMod) ? b - 1 : UNKNOWN;
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return positive && (natural || operation->op == SpvOpShiftRightLogical) ? a >> b % 32
                                                                                : UNKNOWN;
    default:
        return UNKNOWN;
    }
}

static uint32_t bound_value(const gso_bounds *bounds, const gso_instruction *value) {
    switch (value->op) {
    case SpvOpConstant:
        return value->operands[0];
    case SpvOpConstantComposite:
    case SpvOpCompositeConstruct:
        return highest_operand(bounds, value->operands, value->count);
    case SpvOpVectorShuffle:
        return highest_operand(bounds, value->operands, 2);
    case SpvOpLoad:
        return gso_highest(bounds, gso_origin(bounds->module, value->id)->id);
    case SpvOpBitcast:
    case SpvOpCompositeExtract:
        return gso_highest(bounds, value->operands[0]);
    case SpvOpSelect:
        return highest_operand(bounds, value->operands + 1, 2);
    case SpvOpExtInst:
        return bound_function(bounds, value);
    default:
        return value->op >= SpvOpIAdd && value->op <= SpvOpBitwiseAnd && value->count == 2
                   ? bound_arithmetic(bounds, value)
                   : UNKNOWN;
    }
}

/* The variable that a value is loaded from, or 0. */
static SpvId source_of(const gso_module *module, SpvId value) {
    const gso_instruction *load = gso_definition(module, value);
    return load->op == SpvOpLoad ? load->operands[0] : 0;
}

/* Whether the variable is set once, and otherwise only grows by a constant as this loop goes on. */
static bool is_counter(const gso_bounds *bounds, SpvId variable, const gso_instruction *loop) {
    const gso_module *module = bounds->module;
    const fact *counter = &bounds->facts[variable];
    if (counter->store_count != 2 || !counter->stored ||
        !gso_is_variable(gso_definition(module, variable), SpvStorageClassFunction)) {
        return false;
    }
    const gso_instruction *step = gso_definition(module, counter->stores[1]->operands[1]);
    const gso_instruction *block = gso_definition(module, loop->operands[GSO_CONTINUE_BLOCK]);
    return gso_highest(bounds, counter->stores[0]->operands[1]) < LARGEST_COUNT &&
           step == block->next->next && step->next == counter->stores[1] && step->op == SpvOpIAdd &&
           source_of(module, step->operands[0]) == variable &&
           gso_is_constant_without(module, step->operands[1], 0) &&
           gso_highest(bounds, step->operands[1]) < LARGEST_COUNT;
}

/* `branch` is the test at the top of `loop`. A counter is below its limit throughout the body. */
static void bound_counter(gso_bounds *bounds, const gso_instruction *loop,
                          const gso_instruction *branch) {
    const gso_instruction *test = gso_definition(bounds->module, branch->operands[0]);
    bool below = test->op == SpvOpSLessThan || test->op == SpvOpULessThan;
    if (!below && test->op != SpvOpSLessThanEqual && test->op != SpvOpULessThanEqual) {
        return;
    }
    SpvId counter = source_of(bounds->module, test->operands[0]);
    uint32_t limit = gso_highest(bounds, test->operands[1]);
    if (counter && limit > 0 && limit < LARGEST_COUNT && is_counter(bounds, counter, loop)) {
        fact *body = &bounds->facts[branch->operands[1]];
        fact *step = &bounds->facts[loop->operands[GSO_CONTINUE_BLOCK]];
        body->counter = step->counter = counter;
        body->counter_highest = limit - below;
        step->counter_highest = UNKNOWN;
        bounds->facts[loop->operands[GSO_MERGE_BLOCK]].ends_counted_loop = true;
    }
}

/* A variable that is stored to once holds that value or, before then, zero. */
static void follow_store(gso_bounds *bounds, const gso_instruction *store) {
    const gso_instruction *target = gso_definition(bounds->module, store->operands[0]);
    fact *variable = &bounds->facts[target->id];
    variable->stored = true;
    if (gso_is_variable(target, SpvStorageClassFunction) && target->count == 1 &&
        variable->store_count == 1) {
        variable->highest = gso_highest(bounds, store->operands[1]);
    }
}

static void follow_code(gso_bounds *bounds, gso_module *module) {
    gso_construct *open = NULL;
    GSO_EACH(at, module->code) {
        open = gso_construct_at(module, open, at);
        const fact *own = &bounds->facts[at->id];
        if (at->op == SpvOpLabel && own->counter) {
            bounds->facts[own->counter].highest = own->counter_highest;
        } else if (at->op == SpvOpStore) {
            follow_store(bounds, at);
        } else if (at->op == SpvOpBranchConditional && open && open->merge->op == SpvOpLoopMerge &&
                   at->operands[2] == open->merge->operands[GSO_MERGE_BLOCK] &&
                   gso_definition(module, at->operands[1]) == at->next) {
            bound_counter(bounds, open->merge, at);
        } else if (at->type) {
            bounds->facts[at->id].highest = bound_value(bounds, at);
        }
    }
}

static uint32_t bound_input(const gso_module *module, SpvId input, const uint32_t size[3]) {
    switch (gso_decoration_of(module, input, GSO_WHOLE, SpvDecorationBuiltIn)) {
    case SpvBuiltInLocalInvocationId:
        return GSO_MAX(size[0], GSO_MAX(size[1], size[2])) - 1;
    case SpvBuiltInLocalInvocationIndex:
        return size[0] * size[1] * size[2] - 1;
    default:
        return UNKNOWN;
    }
}

const gso_bounds *gso_find_bounds(gso_module *module, const uint32_t group_size[3]) {
    gso_bounds *bounds = GSO_NEW(module->job, gso_bounds, 1);
    *bounds = (gso_bounds){module, GSO_NEW(module->job, fact, module->id_count), module->id_count};
    for (size_t id = 0; id < bounds->count; id++) {
        bounds->facts[id].highest = UNKNOWN;
    }
    GSO_EACH(global, module->globals) {
        bounds->facts[global->id].highest = gso_is_variable(global, SpvStorageClassInput)
                                                ? bound_input(module, global->id, group_size)
                                                : bound_value(bounds, global);
    }
    GSO_EACH(use, module->code) {
        count_stores(bounds, use);
    }
    follow_code(bounds, module);
    return bounds;
}
