#include "shaderc/lower/rows.h"

enum { WORD_BYTES = 4, ROW_WORDS = 4 };

/* The indices of an access chain. glslang makes one chain for each load, from the block itself. */
typedef struct indices {
    const SpvId *ids;
    uint32_t count;
} indices;

/* Where a value starts: a constant number of bytes, plus uints that are known at run time. */
typedef struct address {
    uint32_t bytes;
    SpvId rows;  /* or 0 */
    SpvId words; /* or 0; needed only if some stride is not whole rows */
    bool words_cross_rows;
} address;

uint32_t gso_row_count(const gso_layout *layout) {
    return (layout->size + GSO_ROW_BYTES - 1) / GSO_ROW_BYTES;
}

static bool is_in_one_row(const gso_layout *layout, uint32_t offset) {
    return offset % GSO_ROW_BYTES + layout->size <= GSO_ROW_BYTES;
}

static bool loads_from(const gso_module *module, const gso_instruction *load, SpvId variable,
                       indices *path) {
    if (load->op != SpvOpLoad || gso_origin(module, load->id)->id != variable) {
        return false;
    }
    const gso_instruction *chain = gso_definition(module, load->operands[0]);
    *path = (indices){chain->operands + 1, chain->op == SpvOpAccessChain ? chain->count - 1 : 0};
    return true;
}

static void mark_rows(const gso_module *module, gso_row_use *use, gso_field at, indices path,
                      bool indexed) {
    if (at.layout->shape == GSO_SHAPE_SCALAR) {
        uint32_t bit = 1U << (at.offset / GSO_ROW_BYTES);
        use->read |= bit;
        use->indexed |= indexed ? bit : 0;
        return;
    }
    uint32_t chosen = 0;
    bool constant = path.count > 0 && gso_constant_value(module, path.ids[0], &chosen);
    indexed |=
        path.count > 0 && !constant && at.layout->count > 1 && !is_in_one_row(at.layout, at.offset);
    indices rest = path.count > 0 ? (indices){path.ids + 1, path.count - 1} : path;
    for (uint32_t i = 0; i < at.layout->count; i++) {
        if (!constant || i == chosen) {
            gso_field part = gso_layout_part(at.layout, i);
            part.offset += at.offset;
            mark_rows(module, use, part, rest, indexed);
        }
    }
}

gso_row_use gso_find_rows(const gso_module *module, const gso_resource *block) {
    gso_row_use use = {0};
    GSO_EACH(load, module->code) {
        indices path;
        if (loads_from(module, load, block->variable, &path)) {
            mark_rows(module, &use, (gso_field){.layout = block->layout}, path, false);
        }
    }
    return use;
}

static SpvId uint_type(gso_module *module, uint32_t components) {
    return gso_number_type(module, GSO_SCALAR_UINT, components);
}

static SpvId row_array(gso_module *module, uint32_t count) {
    return gso_declare(module, SpvOpTypeArray, 0,
                       GSO_WORDS(uint_type(module, ROW_WORDS), gso_uint(module, count)));
}

SpvId gso_declare_rows(gso_module *module, uint32_t slot, uint32_t count) {
    SpvId array = row_array(module, count);
    SpvId block = gso_declare(module, SpvOpTypeStruct, 0, GSO_WORDS(array));
    GSO_DECORATE(module, array, SpvDecorationArrayStride, GSO_ROW_BYTES);
    GSO_DECORATE(module, block, SpvDecorationBlock);
    GSO_DECORATE_MEMBER(module, block, 0, SpvDecorationOffset, 0);
    SpvId variable = gso_variable(module, SpvStorageClassUniform, block);
    gso_set_binding(module, variable, 0, slot);
    return variable;
}

static SpvId copied_row(gso_module *module, const gso_rows *rows, SpvId index) {
    SpvId pointer = gso_pointer_type(module, SpvStorageClassPrivate, uint_type(module, ROW_WORDS));
    return GSO_EMIT(module, SpvOpAccessChain, pointer, rows->copy, index);
}

void gso_gather_rows(gso_module *module, gso_rows *rows, uint32_t indexed) {
    if (!indexed) {
        return;
    }
    uint32_t count = 0;
    while (!(indexed & (1U << rows->first_copied))) {
        rows->first_copied++;
    }
    while (indexed >> (rows->first_copied + count)) {
        count++;
    }
    rows->copy = gso_variable(module, SpvStorageClassPrivate, row_array(module, count));
    gso_move_to_start(module);
    for (uint32_t i = 0; i < count; i++) {
        if (indexed & (1U << (rows->first_copied + i))) {
            SpvId value = gso_emit_load(module, rows->inputs[rows->first_copied + i]);
            GSO_EMIT(module, SpvOpStore, 0, copied_row(module, rows, gso_uint(module, i)), value);
        }
    }
}

/* Either can be 0, for nothing. */
static SpvId add(gso_module *module, SpvId a, SpvId b) {
    return a && b ? GSO_EMIT(module, SpvOpIAdd, uint_type(module, 1), a, b) : a + b;
}

static SpvId add_constant(gso_module *module, SpvId a, uint32_t value) {
    return a && !value ? a : add(module, a, gso_uint(module, value));
}

static SpvId apply(gso_module *module, SpvOp op, SpvId a, uint32_t value) {
    if (op == SpvOpIMul && value == 1) {
        return a;
    }
    return GSO_EMIT(module, op, uint_type(module, 1), a, gso_uint(module, value));
}

SpvId gso_emit_row(gso_module *module, const gso_rows *rows, uint32_t row, SpvId extra) {
    if (!rows->block && !extra) {
        return gso_emit_load(module, rows->inputs[row]);
    }
    if (!rows->block) {
        SpvId index = add_constant(module, extra, row - rows->first_copied);
        return gso_emit_load(module, copied_row(module, rows, index));
    }
    if (rows->draw_index) {
        SpvId draw = gso_emit_load(module, rows->draw_index);
        extra = add(module, extra, apply(module, SpvOpIMul, draw, rows->rows_per_draw));
    }
    SpvId index = add_constant(module, extra, row);
    SpvId pointer = gso_pointer_type(module, SpvStorageClassUniform, uint_type(module, ROW_WORDS));
    return gso_emit_load(module, GSO_EMIT(module, SpvOpAccessChain, pointer, rows->block,
                                          gso_uint(module, 0), index));
}

/* The bits of a scalar, or of a vector that lies in one row. */
static SpvId load_words(gso_module *module, const gso_rows *rows, address at, uint32_t count) {
    uint32_t row = at.bytes / GSO_ROW_BYTES;
    uint32_t first = at.bytes % GSO_ROW_BYTES / WORD_BYTES;
    SpvId type = uint_type(module, count);
    if (at.words) {
        SpvId word = add_constant(module, at.words, first);
        if (at.words_cross_rows) {
            at.rows = add(module, at.rows, apply(module, SpvOpShiftRightLogical, word, 2));
        }
        SpvId value = gso_emit_row(module, rows, row, at.rows);
        SpvId component = apply(module, SpvOpBitwiseAnd, word, ROW_WORDS - 1);
        return GSO_EMIT(module, SpvOpVectorExtractDynamic, type, value, component);
    }
    SpvId value = gso_emit_row(module, rows, row, at.rows);
    if (count == ROW_WORDS) {
        return value;
    }
    if (count == 1) {
        return GSO_EMIT(module, SpvOpCompositeExtract, type, value, first);
    }
    const uint32_t operands[] = {value, value, first, first + 1, first + 2};
    return gso_emit(module, SpvOpVectorShuffle, type, operands, 2 + count);
}

static SpvId load_value(gso_module *module, const gso_rows *rows, const gso_layout *layout,
                        address at) {
    bool packed = layout->shape == GSO_SHAPE_VECTOR && layout->stride == WORD_BYTES && !at.words;
    if (packed || layout->shape == GSO_SHAPE_SCALAR) {
        SpvId bits = load_words(module, rows, at, GSO_MAX(layout->count, 1));
        return layout->scalar == GSO_SCALAR_UINT
                   ? bits
                   : GSO_EMIT(module, SpvOpBitcast, layout->type, bits);
    }
    SpvId *parts = GSO_NEW(module->job, SpvId, layout->count);
    for (uint32_t i = 0; i < layout->count; i++) {
        gso_field part = gso_layout_part(layout, i);
        address inner = at;
        inner.bytes += part.offset;
        parts[i] = load_value(module, rows, part.layout, inner);
    }
    return gso_emit(module, SpvOpCompositeConstruct, layout->type, parts, layout->count);
}

static void add_index(gso_module *module, address *at, const gso_layout *run, SpvId index) {
    if (gso_type_of(module, index)->id != uint_type(module, 1)) {
        index = GSO_EMIT(module, SpvOpBitcast, uint_type(module, 1), index);
    }
    if (run->stride % GSO_ROW_BYTES == 0) {
        at->rows =
            add(module, at->rows, apply(module, SpvOpIMul, index, run->stride / GSO_ROW_BYTES));
    } else {
        at->words =
            add(module, at->words, apply(module, SpvOpIMul, index, run->stride / WORD_BYTES));
        at->words_cross_rows |= !is_in_one_row(run, at->bytes);
    }
}

void gso_read_from_rows(gso_module *module, const gso_resource *block, const gso_rows *rows) {
    GSO_EACH(load, module->code) {
        indices path;
        if (!loads_from(module, load, block->variable, &path)) {
            continue;
        }
        module->cursor = load;
        const gso_layout *layout = block->layout;
        address at = {0};
        for (uint32_t i = 0; i < path.count; i++) {
            uint32_t constant = 0;
            if (!gso_constant_value(module, path.ids[i], &constant) && layout->count != 1) {
                add_index(module, &at, layout, path.ids[i]);
            }
            gso_field part = gso_layout_part(layout, constant);
            at.bytes += part.offset;
            layout = part.layout;
        }
        gso_replace(module, load_value(module, rows, layout, at));
    }
    GSO_EACH(chain, module->code) {
        if (chain->op == SpvOpAccessChain && chain->operands[0] == block->variable) {
            gso_remove(chain);
        }
    }
}

void gso_read_blocks_from_rows(gso_module *module, const gso_unit *unit) {
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *block = &unit->resources[i];
        if (block->class == GSO_CLASS_UNIFORM) {
            gso_rows rows = {
                .block = gso_declare_rows(module, block->slot, gso_row_count(block->layout))};
            gso_read_from_rows(module, block, &rows);
        }
    }
}
