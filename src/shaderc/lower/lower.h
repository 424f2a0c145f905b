/* From the user's SPIR-V to the code that a blob holds for one language, path and stage. */
#ifndef GSO_SHADERC_LOWER_H
#define GSO_SHADERC_LOWER_H

#include "shaderc/lower/rows.h"

/* Bits, for gso_constant. */
enum { GSO_FLOAT_HALF = 0x3F000000, GSO_FLOAT_ONE = 0x3F800000 };

/* The constant tables of one stage in HLSL, which all its paths share. */
typedef struct gso_table_pool {
    uint32_t count;
    uint32_t reserved; /* the first rows, for the specialisation constants */
    uint32_t rows[GSO_MAX_CONSTANT_ROWS][4];
} gso_table_pool;

typedef struct gso_target {
    const gso_program *program;
    const gso_variant *variant;
    const gso_unit *unit;
    gso_language language; /* HLSL stands for all of Direct3D's */
    gso_path path;
    gso_stage stage;        /* the unit's, or GSO_STAGE_POINT_VERTEX */
    bool fallback;          /* see GSO_LANGUAGE_DXBC_FALLBACK */
    bool lockstep;          /* see masks.c */
    gso_table_pool *tables; /* which HLSL adds to */
} gso_target;

/* One that costs more to copy in HLSL than it does to avoid the copy. */
static inline bool gso_is_long_array(const gso_module *module, const gso_instruction *type) {
    return type->op == SpvOpTypeArray && gso_part_count(module, type) >= 32;
}

/* lower.c: a new module that keeps to shader_blob.h. */
gso_module *gso_lower(gso_job *job, const gso_target *target);

/* simplify.c */
void gso_simplify(gso_module *module, gso_language language);

/* ports.c */
/* Gives each location that is in use a plain variable of its own, and the rest none. */
void gso_lower_ports(gso_module *module, const gso_target *target);
SpvId gso_declare_port(gso_module *module, const gso_target *target, SpvStorageClass storage,
                       uint32_t location, const gso_port *port);

/* textures.c: for a unit with a per-draw texture, on a merged path. */
void gso_lower_textures(gso_module *module, const gso_target *target, const gso_rows *rows);
const char *gso_make_bindless(gso_module *module, const gso_target *target, const char *glsl);
/* For a program's own table, on any path. The second leaves a text without one as it is. */
void gso_lower_table(gso_module *module, const gso_target *target, const gso_resource *table);
const char *gso_make_table_bindless(gso_module *module, const char *glsl);

/* builtins.c */
void gso_lower_builtins(gso_module *module, const gso_target *target);
/* The built-in's variable, which is declared if the module does not use it. */
SpvId gso_require_input(gso_module *module, SpvBuiltIn builtin, SpvId type);
/* Loads a built-in as main starts. Store what the rest of the code should see in `*seen`. */
SpvId gso_intercept_input(gso_module *module, SpvBuiltIn builtin, SpvId *seen);

/* hlsl.c, which calls the hlsl_ files. */
void gso_lower_for_hlsl(gso_module *module, const gso_target *target);
void gso_lower_hlsl_arguments(gso_module *module);
void gso_lower_hlsl_arrays(gso_module *module);
void gso_lower_hlsl_tables(gso_module *module, gso_table_pool *pool);
void gso_lower_hlsl_indices(gso_module *module);
/* Whether threads may pass values to each other through a buffer or an image. */
bool gso_shares_storage(const gso_module *module, const gso_unit *unit);

/* wgsl.c, which calls the wgsl_ files. */
void gso_lower_for_wgsl(gso_module *module, const gso_target *target);
/* Whether its flow has to be made plain. */
bool gso_is_awkward_for_wgsl(const gso_unit *unit);
void gso_lower_wgsl_textures(gso_module *module, const gso_unit *unit);
void gso_lower_wgsl_memory(gso_module *module, const gso_target *target);
void gso_hide_constants(gso_module *module);

/* plain_maths.c, plain_flow.c and masks.c, for both of those. */
void gso_make_maths_plain(gso_module *module);
void gso_make_flow_plain(gso_module *module);
/* `announce`, unless 0, is a function that each vote's result goes through. */
void gso_lower_to_masks(gso_module *module, bool lockstep, SpvId announce);

/* hlsl_fallback.c */
/* A bit for each stage whose fallback code differs from its usual HLSL. */
uint32_t gso_find_fallback_stages(const gso_variant *variant);
static inline bool gso_needs_fallback(const gso_variant *variant, const gso_unit *unit) {
    return variant->fallback_stages >> unit->stage & 1;
}
void gso_lower_for_fallback(gso_module *module, const gso_target *target);
const char *gso_edit_fallback(gso_job *job, const gso_unit *unit, const char *hlsl);

/* continues.c */
void gso_lower_continues(gso_module *module);

/* essl.c */
void gso_lower_for_essl(gso_module *module, const gso_target *target);

/* offsets.c */
/* Leaves each gather with no offset, or with one constant from -8 to 7. */
void gso_lower_gather_offsets(gso_module *module);
/* For a gather or a comparison in 2D, whose last operand is an offset: in texels of level 0. */
void gso_fold_offset(gso_module *module, gso_instruction *lookup);

/* packing.c */
void gso_lower_packing(gso_module *module, gso_language language);

/* padding.c: fills the gaps that `offset` and `align` leave, so that no block needs them. */
void gso_pad_blocks(gso_module *module, const gso_unit *unit);

/* emit/cross.c: text, by SPIRV-Cross. */
const char *gso_cross_compile(gso_module *module, const gso_target *target);
/* Puts whole lines after the #version. */
const char *gso_add_directives(gso_job *job, const char *glsl, const char *directives);
/* Also ESSL. */
const char *gso_write_glsl(gso_module *module, const gso_target *target);

/* emit/essl.c */
const char *gso_cross_compile_essl(gso_module *module, const gso_target *target);

/* emit/hlsl.c */
const char *gso_write_hlsl(gso_module *module, const gso_target *target);
/* Fails at the user's line if the compiler refuses it. The result lasts until the next is made. */
gesso_bytes gso_write_dxbc(gso_module *module, const gso_target *target);

/* emit/wgsl.c: it fails at the stage's first line if Tint refuses it. */
const char *gso_write_wgsl(gso_module *module, const gso_target *target);

#endif
