/*
 * Reads a block from rows of one uvec4 each, wherever those are. Each load from the block becomes
 * loads of just the rows that it covers, so any layout works on any API and nothing is copied.
 */
#ifndef GSO_SHADERC_ROWS_H
#define GSO_SHADERC_ROWS_H

#include "shaderc/reflect/shader.h"

typedef struct gso_rows {
    /* Either a uniform block from gso_declare_rows, */
    SpvId block;
    SpvId draw_index; /* the input that says which draw of a table to read, or 0 */
    uint32_t rows_per_draw;

    /* or an input for each row. Inputs cannot be indexed, so rows that are get a copy too. */
    SpvId inputs[GSO_MAX_ROWS];
    SpvId copy;
    uint32_t first_copied;
} gso_rows;

uint32_t gso_row_count(const gso_layout *layout);
gso_row_use gso_find_rows(const gso_module *module, const gso_resource *block);

/* Declares `uniform { uvec4 rows[count]; }` in a uniform slot. */
SpvId gso_declare_rows(gso_module *module, uint32_t slot, uint32_t count);
/* Starts main by filling `rows->copy` with the rows that have a bit in `indexed`. */
void gso_gather_rows(gso_module *module, gso_rows *rows, uint32_t indexed);
/* Loads one row at the cursor. `extra`, unless 0, is a uint to add to `row`. */
SpvId gso_emit_row(gso_module *module, const gso_rows *rows, uint32_t row, SpvId extra);
void gso_read_from_rows(gso_module *module, const gso_resource *block, const gso_rows *rows);
/* Each uniform block of the unit, since neither HLSL nor WGSL can express every std140 layout. */
void gso_read_blocks_from_rows(gso_module *module, const gso_unit *unit);

#endif
