/*
 * Without its optimiser, Microsoft's compiler has each thread copy a constant table into registers
 * before it indexes it. So such tables go in a constant buffer, which the blob fills. So do
 * specialisation constants, which DXBC lacks.
 */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/flow.h"
#include "shaderc/spirv/maths.h"

enum { ROW_WORDS = 4 };

typedef struct table {
    uint32_t writes;
    SpvId constant; /* that the one write stores */
    bool read;      /* further up than the instruction in hand */
    bool placed;
    uint32_t first_row;
} table;

/* A local is always set before it is read. A global is if main does that before it calls anything.
 */
static table *find_tables(gso_module *module) {
    table *tables = GSO_NEW(module->job, table, module->id_count);
    gso_construct *open = NULL;
    bool starting = false;
    GSO_EACH(use, module->code) {
        open = gso_construct_at(module, open, use);
        starting = use->op == SpvOpFunction ? use->id == module->main
                                            : starting && use->op != SpvOpFunctionCall;
        for (uint32_t i = 1; use->op == SpvOpFunctionCall && i < use->count; i++) {
            tables[use->operands[i]].writes++;
        }
        if (use->op != SpvOpLoad && !gso_is_write(use)) {
            continue;
        }
        const gso_instruction *variable = gso_origin(module, use->operands[0]);
        table *found = &tables[variable->id];
        bool first = gso_is_variable(variable, SpvStorageClassFunction) ||
                     (gso_is_variable(variable, SpvStorageClassPrivate) && starting && !open &&
                      !found->read);
        if (use->op == SpvOpStore && use->operands[0] == variable->id && first &&
            gso_definition(module, use->operands[1])->op == SpvOpConstantComposite) {
            found->constant = use->operands[1];
        }
        found->read |= use->op == SpvOpLoad;
        found->writes += use->op != SpvOpLoad;
    }
    return tables;
}

static bool holds_numbers(const gso_module *module, const gso_instruction *array) {
    const gso_instruction *type = gso_part_type(module, array, 0);
    type = type->op == SpvOpTypeVector ? gso_part_type(module, type, 0) : type;
    return type->op == SpvOpTypeFloat || type->op == SpvOpTypeInt;
}

/* Scalars lie four to a row, and a vector has a row to itself. Returns the number of rows. */
static uint32_t lay_out(gso_module *module, SpvId constant, uint32_t **words) {
    const gso_instruction *array = gso_definition(module, constant);
    uint32_t components = gso_part_count(module, gso_type_of(module, array->operands[0]));
    uint32_t stride = components ? ROW_WORDS : 1;
    uint32_t rows = (array->count * stride + ROW_WORDS - 1) / ROW_WORDS;
    *words = GSO_NEW(module->job, uint32_t, (size_t)rows * ROW_WORDS);
    for (uint32_t i = 0; i < array->count; i++) {
        for (uint32_t c = 0; c < GSO_MAX(components, 1); c++) {
            SpvId element = array->operands[i];
            gso_constant_value(module, components ? gso_emit_part(module, element, c) : element,
                               &(*words)[i * stride + c]);
        }
    }
    return rows;
}

/* Finds the table's rows in the pool, or adds them. False if there is no room. */
static bool place(gso_module *module, gso_table_pool *pool, table *entry) {
    uint32_t *words = NULL;
    uint32_t rows = lay_out(module, entry->constant, &words);
    size_t size = (size_t)rows * GSO_ROW_BYTES;
    for (entry->first_row = pool->reserved; entry->first_row + rows <= pool->count;
         entry->first_row++) {
        if (memcmp(pool->rows[entry->first_row], words, size) == 0) {
            return true;
        }
    }
    if (pool->count + rows > GSO_MAX_CONSTANT_ROWS) {
        return false;
    }
    entry->first_row = pool->count;
    memcpy(pool->rows[pool->count], words, size);
    pool->count += rows;
    return true;
}

static SpvId emit_lookup(gso_module *module, const gso_rows *rows, const table *entry,
                         const gso_instruction *chain) {
    const gso_instruction *element = gso_part_type(module, gso_type_of(module, entry->constant), 0);
    uint32_t components = gso_part_count(module, element);
    maths in = maths_of(module, gso_uint(module, 0));
    SpvId index = cast(module, in.type, chain->operands[1]);
    SpvId component = chain->count > 2 ? chain->operands[2] : 0;
    if (!components) {
        component = with(in, SpvOpBitwiseAnd, index, ROW_WORDS - 1);
        index = with(in, SpvOpShiftRightLogical, index, 2);
    }
    SpvId row = gso_emit_row(module, rows, entry->first_row, index);
    SpvId bits = component ? GSO_EMIT(module, SpvOpVectorExtractDynamic, in.type, row, component)
                           : gso_emit(module, SpvOpVectorShuffle,
                                      gso_number_type(module, GSO_SCALAR_UINT, components),
                                      (const uint32_t[]){row, row, 0, 1, 2, 3}, 2 + components);
    return cast(module, gso_pointee(module, chain->id)->id, bits);
}

/* The chain of a load from a table at an index that is not a constant, or NULL. */
static const gso_instruction *lookup_of(const gso_module *module, const table *tables,
                                        const gso_instruction *load) {
    const gso_instruction *chain =
        load->op == SpvOpLoad ? gso_definition(module, load->operands[0]) : NULL;
    if (!chain || chain->op != SpvOpAccessChain || gso_is_constant(module, chain->operands[1])) {
        return NULL;
    }
    const table *entry = &tables[chain->operands[0]];
    const gso_instruction *type = gso_pointee(module, chain->operands[0]);
    return entry->constant && entry->writes == 1 && type->op == SpvOpTypeArray &&
                   holds_numbers(module, type)
               ? chain
               : NULL;
}

static SpvId read_constant(gso_module *module, gso_instruction *copy, const void *rows) {
    if (copy->op != SpvOpCopyObject ||
        gso_definition(module, copy->operands[0])->op != SpvOpSpecConstant) {
        return 0;
    }
    SpvId constant = copy->operands[0];
    uint32_t index = (uint32_t)gso_decoration_of(module, constant, GSO_WHOLE, SpvDecorationSpecId);
    return GSO_EMIT(module, SpvOpCompositeExtract, copy->type,
                    gso_emit_row(module, rows, index / ROW_WORDS, 0), index % ROW_WORDS);
}

void gso_lower_hlsl_tables(gso_module *module, gso_table_pool *pool) {
    table *tables = find_tables(module);
    GSO_EACH(load, module->code) {
        const gso_instruction *chain = lookup_of(module, tables, load);
        table *entry = chain ? &tables[chain->operands[0]] : NULL;
        if (entry && !entry->placed) {
            entry->placed = place(module, pool, entry);
        }
    }
    gso_rows rows = {.block =
                         gso_declare_rows(module, GSO_HLSL_TABLES_SLOT, GSO_MAX(pool->count, 1))};
    gso_replace_each(module, read_constant, &rows);
    GSO_EACH(load, module->code) {
        const gso_instruction *chain = lookup_of(module, tables, load);
        if (chain && tables[chain->operands[0]].placed) {
            module->cursor = load;
            gso_replace(module, emit_lookup(module, &rows, &tables[chain->operands[0]], chain));
        }
    }
}
