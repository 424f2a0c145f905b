/*
 * Buffers and shared variables that WGSL's vectors and matrices cannot describe. In those, each
 * vector and matrix becomes an array of scalars, at the same bytes. All others stay as they are.
 */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/layout.h"

enum { SCALAR_BYTES = 4 };

/* A part of a variable. */
typedef struct place {
    const gso_layout *layout;
    SpvId *path; /* the operands of an access chain, as they were for the variable's old type */
    uint32_t count;
    bool transposed; /* it is in a row-major matrix */
    bool in_vector;
    uint32_t structs; /* how many it is in, with the block */
} place;

static bool is_row_major(const gso_layout *layout) {
    return layout->shape == GSO_SHAPE_MATRIX && layout->stride == SCALAR_BYTES;
}

static place part_of(gso_module *module, place whole, SpvId index) {
    place part = {.path = GSO_NEW(module->job, SpvId, whole.count + 1),
                  .count = whole.count + 1,
                  .transposed = whole.transposed || is_row_major(whole.layout),
                  .in_vector = whole.layout->shape == GSO_SHAPE_VECTOR,
                  .structs = whole.structs + (whole.layout->shape == GSO_SHAPE_STRUCT)};
    uint32_t member = 0;
    gso_constant_value(module, index, &member);
    part.layout = gso_layout_part(whole.layout, member).layout;
    for (uint32_t i = 0; i < part.count; i++) {
        part.path[i] = i < whole.count ? whole.path[i] : index;
    }
    return part;
}

static place place_of(gso_module *module, place variable, SpvId pointer) {
    const gso_instruction *chain = gso_definition(module, pointer);
    if (chain->op != SpvOpAccessChain) {
        return variable;
    }
    place found = place_of(module, variable, chain->operands[0]);
    for (uint32_t i = 1; i < chain->count; i++) {
        found = part_of(module, found, chain->operands[i]);
    }
    return found;
}

static bool accesses(const gso_module *module, const gso_instruction *use, place variable) {
    return (use->op == SpvOpLoad || gso_is_write(use)) &&
           gso_origin(module, use->operands[0])->id == variable.path[0];
}

static SpvStorageClass storage_of(const gso_module *module, place part) {
    return gso_definition(module, part.path[0])->operands[0];
}

/* ---- Which variables ---- */

/* glslang can give a shared array the type of one in a block, whose stride Tint then refuses. */
static bool has_odd_stride(const gso_module *module, const gso_layout *layout, bool is_shared) {
    if (layout->shape == GSO_SHAPE_MATRIX) {
        return layout->stride != layout->element->alignment;
    }
    if (layout->shape == GSO_SHAPE_ARRAY) {
        return (is_shared &&
                gso_is_decorated(module, layout->type, GSO_WHOLE, SpvDecorationArrayStride)) ||
               has_odd_stride(module, layout->element, is_shared);
    }
    bool found = false;
    for (uint32_t i = 0; layout->shape == GSO_SHAPE_STRUCT && i < layout->count; i++) {
        found |= has_odd_stride(module, layout->fields[i].layout, is_shared);
    }
    return found;
}

/* Whether any stage asks the length of the buffer's array. */
static bool is_measured(const gso_variant *variant, uint32_t slot) {
    bool measured = false;
    for (const gso_unit *unit = variant->units; unit < variant->units + GSO_STAGE_COUNT; unit++) {
        for (size_t i = 0; i < unit->resource_count; i++) {
            measured |= unit->resources[i].slot == slot && unit->resources[i].storage.measured;
        }
    }
    return measured;
}

/* WebGPU wants a block's padding to be bound too, and would count it in the array's length. */
static bool miscounts(const gso_variant *variant, const gso_resource *block) {
    gso_field array = block->layout->fields[block->layout->count - 1];
    return is_measured(variant, block->slot) &&
           (array.offset + array.layout->stride) % block->layout->alignment != 0;
}

/*
 * A component cannot be atomic, and a store to one may rewrite the others, which threads that pick
 * a component each would notice. Tint also goes wrong on an atomic in a type that is used
 * elsewhere too, and these types are all new.
 */
static bool has_odd_write(gso_module *module, place variable, bool is_shared) {
    GSO_EACH(use, module->code) {
        if (!gso_is_write(use) || !accesses(module, use, variable)) {
            continue;
        }
        place written = place_of(module, variable, use->operands[0]);
        bool is_picked = !gso_is_constant(module, written.path[written.count - 1]);
        if (use->op == SpvOpStore ? written.in_vector && is_picked
                                  : written.in_vector || written.structs > 1 || is_shared) {
            return true;
        }
    }
    return false;
}

/* ---- Their new types ---- */

typedef struct builder {
    gso_module *module;
    bool has_offsets; /* as in a buffer */
} builder;

/* A `count` of 0 leaves it open. */
static SpvId array_of(builder with, SpvId element, uint32_t count, uint32_t stride) {
    gso_module *module = with.module;
    SpvId type =
        count ? gso_declare(module, SpvOpTypeArray, 0, GSO_WORDS(element, gso_uint(module, count)))
              : gso_declare(module, SpvOpTypeRuntimeArray, 0, GSO_WORDS(element));
    if (with.has_offsets) {
        GSO_DECORATE(module, type, SpvDecorationArrayStride, stride);
    }
    return type;
}

static SpvId scalar_form(builder with, const gso_layout *layout) {
    gso_module *module = with.module;
    if (layout->shape == GSO_SHAPE_SCALAR) {
        return layout->type;
    }
    if (is_row_major(layout)) {
        const gso_layout *column = layout->element;
        SpvId row = array_of(with, column->element->type, layout->count, SCALAR_BYTES);
        return array_of(with, row, column->count, column->stride);
    }
    if (layout->shape != GSO_SHAPE_STRUCT) {
        return array_of(with, scalar_form(with, layout->element), layout->count, layout->stride);
    }
    SpvId *members = GSO_NEW(module->job, SpvId, layout->count);
    for (uint32_t i = 0; i < layout->count; i++) {
        members[i] = scalar_form(with, layout->fields[i].layout);
    }
    SpvId type = gso_declare(module, SpvOpTypeStruct, 0, members, layout->count);
    for (uint32_t i = 0; i < layout->count && with.has_offsets; i++) {
        GSO_DECORATE_MEMBER(module, type, i, SpvDecorationOffset, layout->fields[i].offset);
    }
    return type;
}

static void redeclare(gso_module *module, place variable) {
    SpvStorageClass storage = storage_of(module, variable);
    const gso_layout *layout = variable.layout;
    builder with = {module, storage != SpvStorageClassWorkgroup};
    SpvId type = scalar_form(with, layout);
    if (with.has_offsets) {
        GSO_DECORATE(module, type, SpvDecorationBufferBlock);
        const gso_member *members = gso_members_of(module, layout->type);
        for (uint32_t i = 0; i < layout->count; i++) {
            if (members[i].read_only) {
                GSO_DECORATE_MEMBER(module, type, i, SpvDecorationNonWritable);
            }
        }
    }
    gso_redeclare(module, variable.path[0], gso_pointer_type(module, storage, type),
                  GSO_WORDS(storage));
}

/* ---- The code that uses them ---- */

static SpvId point_to(gso_module *module, place scalar) {
    if (scalar.count == 1) {
        return scalar.path[0];
    }
    SpvId type = gso_pointer_type(module, storage_of(module, scalar), scalar.layout->type);
    SpvId chain = gso_emit(module, SpvOpAccessChain, type, scalar.path, scalar.count);
    if (scalar.transposed) {
        SpvId *path = gso_definition(module, chain)->operands;
        path[scalar.count - 2] = scalar.path[scalar.count - 1];
        path[scalar.count - 1] = scalar.path[scalar.count - 2];
    }
    return chain;
}

static SpvId load(gso_module *module, place from) {
    if (from.layout->shape == GSO_SHAPE_SCALAR) {
        return gso_emit_load(module, point_to(module, from));
    }
    SpvId *parts = GSO_NEW(module->job, SpvId, from.layout->count);
    for (uint32_t i = 0; i < from.layout->count; i++) {
        parts[i] = load(module, part_of(module, from, gso_uint(module, i)));
    }
    return gso_emit(module, SpvOpCompositeConstruct, from.layout->type, parts, from.layout->count);
}

static void store(gso_module *module, place to, SpvId value) {
    if (to.layout->shape == GSO_SHAPE_SCALAR) {
        GSO_EMIT(module, SpvOpStore, 0, point_to(module, to), value);
    }
    for (uint32_t i = 0; i < to.layout->count; i++) {
        store(module, part_of(module, to, gso_uint(module, i)), gso_emit_part(module, value, i));
    }
}

static const gso_layout *layout_of(const gso_module *module, SpvId variable) {
    return gso_layout_of(module, gso_pointee(module, variable)->id, (gso_place){0});
}

static void lower_variable(gso_module *module, SpvId id, bool is_odd) {
    const gso_layout *layout = layout_of(module, id);
    place variable = {.layout = layout, .path = &id, .count = 1};
    bool is_shared = storage_of(module, variable) == SpvStorageClassWorkgroup;
    if (!is_odd && !has_odd_stride(module, layout, is_shared) &&
        !has_odd_write(module, variable, is_shared)) {
        return;
    }
    redeclare(module, variable);
    GSO_EACH(use, module->code) {
        module->cursor = use;
        if (use->op == SpvOpAccessChain && gso_origin(module, use->id)->id == id) {
            gso_remove(use);
        } else if (!accesses(module, use, variable)) {
            continue;
        } else if (use->op == SpvOpLoad) {
            gso_replace(module, load(module, place_of(module, variable, use->operands[0])));
        } else if (use->op == SpvOpStore) {
            store(module, place_of(module, variable, use->operands[0]), use->operands[1]);
            gso_remove(use);
        } else {
            use->operands[0] = point_to(module, place_of(module, variable, use->operands[0]));
        }
    }
}

/* An index past the array that ends a buffer is not clamped, so WGSL must not know its length. */
static void open_last_array(gso_module *module, SpvId variable) {
    const gso_instruction *block = gso_pointee(module, variable);
    uint32_t last = block->count - 1;
    const gso_layout *array = layout_of(module, variable)->fields[last].layout;
    if (array->shape != GSO_SHAPE_ARRAY || array->count == 0) {
        return;
    }
    GSO_EACH(chain, module->code) {
        /* simplify.c has left nothing that uses a pointer to a whole array. */
        if (chain->op == SpvOpAccessChain && chain->operands[0] == variable && chain->count == 2 &&
            gso_pointee(module, chain->id)->id == array->type) {
            gso_remove(chain);
        }
    }
    block->operands[last] =
        array_of((builder){module, true}, array->element->type, 0, array->stride);
    gso_move_before(gso_definition(module, block->operands[last]),
                    gso_definition(module, block->id));
}

void gso_lower_wgsl_memory(gso_module *module, const gso_target *target) {
    const gso_unit *unit = target->unit;
    const bool *used = gso_find_used(module);
    for (SpvId id = 0, count = (SpvId)module->id_count; id < count; id++) {
        if (used[id] && gso_is_variable(gso_definition(module, id), SpvStorageClassWorkgroup)) {
            lower_variable(module, id, false);
        }
    }
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *block = &unit->resources[i];
        if (block->class == GSO_CLASS_STORAGE && block->layout && used[block->variable]) {
            open_last_array(module, block->variable);
            lower_variable(module, block->variable, miscounts(target->variant, block));
        }
    }
}
