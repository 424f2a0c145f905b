/*
 * What the compiler learns about a shader, and the steps that learn it, in the order that they run.
 * A unit is one stage of one variant.
 */
#ifndef GSO_SHADERC_SHADER_H
#define GSO_SHADERC_SHADER_H

#include "shaderc/front/tokens.h"
#include "shaderc/spirv/layout.h"

enum { GSO_MAX_VARYINGS = 15, GSO_MAX_PORTS = GESSO_MAX_VERTEX_ATTRIBUTES, GSO_MAX_PORT_DEPTH = 8 };
enum { GSO_MAX_SHARED_BYTES = 32768 };

typedef enum gso_class {
    GSO_CLASS_UNIFORM,
    GSO_CLASS_TEXTURE,
    GSO_CLASS_STORAGE,
    GSO_CLASS_DRAW_DATA
} gso_class;

typedef struct gso_resource {
    gso_class class;
    const char *name; /* of a block, or else of the variable */
    const gso_token *declaration;
    SpvId variable;
    bool used;
    gso_texture_part part;
    bool has_binding;
    uint32_t set, binding;
    bool displaced; /* another resource has a better claim to its binding's slot */
    bool has_slot;
    uint32_t slot;
    const gso_layout *layout; /* NULL for a texture or an image */
    const gso_layout *united; /* with the members that other stages and variants declare */
    /* The one of these that suits its class, less the name and stages. */
    gso_blob_texture texture;
    gso_blob_storage storage;
} gso_resource;

/* One location of a stage's inputs or outputs: a scalar or vector inside a variable. */
typedef struct gso_port {
    SpvId variable; /* 0 if the location is free */
    bool used;
    const char *name;
    const gso_layout *whole; /* the variable's type */
    const gso_token *declaration;
    uint32_t path[GSO_MAX_PORT_DEPTH]; /* the indices that lead to it */
    uint32_t depth;
    gso_scalar scalar;
    uint32_t components;
    bool is_second_source;  /* it has index 1 of location 0, and is kept at location 1 */
    uint32_t interpolation; /* a bit for each SpvDecoration that applies */
} gso_port;

/* A bit for each row of the per-draw data. */
typedef struct gso_row_use {
    uint32_t read;
    uint32_t indexed; /* those that can be reached by an index that is not a constant */
} gso_row_use;

typedef struct gso_unit {
    gso_stage stage;
    gso_outline tokens;
    gesso_bytes spirv;
    gso_module *module; /* NULL if the shader lacks the stage; never edited */
    gso_named_constants constants;
    gso_resource *resources;
    size_t resource_count;
    gso_port inputs[GSO_MAX_PORTS], outputs[GSO_MAX_PORTS];
    gso_port *unplaced; /* the variables with no location, in order of declaration */
    size_t unplaced_count;
    gso_row_use rows; /* the texture row among them */
    bool has_per_draw_texture;
} gso_unit;

/* How per-draw data reaches each stage on the merged path. */
typedef struct gso_merge_plan {
    bool possible;
    gso_merging merging;
    bool fragment_reads_table; /* and its first varying is the draw's index, in place of rows */
    uint32_t attributes[GSO_MAX_ROWS]; /* as gso_blob's row_locations */
    uint32_t varyings[GSO_MAX_ROWS];
} gso_merge_plan;

typedef struct gso_variant {
    const gso_macro_set *macros;
    gso_unit units[GSO_STAGE_COUNT];
    gso_merge_plan plan;
    gso_named_constants constants; /* as its blob lists them */
    uint32_t per_draw_slots;       /* a bit for each texture slot that the texture row serves */
    uint32_t fallback_stages;      /* see gso_find_fallback_stages */
    uint32_t group_size[3];
    uint32_t shared_memory;
    gesso_bytes blob;
} gso_variant;

typedef struct gso_program {
    gso_source source;
    gso_variant *variants; /* as many as the source has */
    /* One for each name of each class in any unit, in order of declaration. An array is one. */
    gso_resource *resources;
    size_t resource_count;
    const gso_layout *draw_data; /* or NULL */
} gso_program;

/* Every unit of a program, including those of stages that it lacks, by one index. */
static inline size_t gso_unit_count(const gso_program *program) {
    return program->source.variant_count * GSO_STAGE_COUNT;
}

static inline gso_unit *gso_unit_at(const gso_program *program, size_t index) {
    return &program->variants[index / GSO_STAGE_COUNT].units[index % GSO_STAGE_COUNT];
}

/* portability.c: these refuse what cannot be done alike on every backend. */
extern const char *const gso_extensions[]; /* those that are allowed, up to a NULL */
/* These count only if a shader names them. Each is a list with spaces between. */
extern const char gso_subgroup_extensions[], gso_sized_type_extensions[];
bool gso_gives_sized_types(const gso_token *extension);
void gso_check_extension(gso_job *job, const gso_token *name);
void gso_check_pragmas(gso_job *job, const gso_source *source);
bool gso_is_refused(const gso_job *job, gso_stage stage, const gso_token *token);
/* Text is unreadable if the limits cannot measure it, so that glslang must not be given it. */
typedef enum gso_verdict { GSO_ALLOWED, GSO_REFUSED, GSO_UNREADABLE } gso_verdict;
gso_verdict gso_check_tokens(gso_job *job, gso_tokens tokens);
void gso_check_table(gso_job *job, const gso_resource *table);
void gso_check_code(gso_job *job, const gso_unit *unit);

/* resources.c */
void gso_find_resources(gso_job *job, gso_unit *unit, gso_texture_parts parts);
void gso_find_group(gso_job *job, gso_variant *variant);
/* The resource that a variable is, or NULL. */
const gso_resource *gso_resource_of(const gso_unit *unit, SpvId variable);
/* Whether the instruction is .length() of a buffer's open array, or imageSize. */
bool gso_measures_storage(const gso_module *module, const gso_instruction *instruction);

/* ports.c */
void gso_find_ports(gso_job *job, gso_unit *unit);
/* Gives a location to what has none, and leaves the same varyings in use in both stages. */
void gso_link_ports(gso_job *job, gso_program *program);
/* The built-in's variable, or 0 if the module does not use it. */
SpvId gso_find_builtin(const gso_module *module, SpvBuiltIn builtin);

/* resource_names.c: afterwards, resources have the same name only if they are to share a slot. */
void gso_name_resources(gso_job *job, gso_program *program);
/* Removes the resources of all units for which `unwanted` holds. */
typedef bool gso_resource_test(const gso_resource *resource, const void *argument);
void gso_drop_resources(gso_program *program, gso_resource_test *unwanted, const void *argument);

/* constants.c */
void gso_link_constants(gso_job *job, gso_program *program);
/* The number of the variant's constants, if none has the name. */
uint32_t gso_constant_index(const gso_variant *variant, const char *name);

/* slots.c */
void gso_assign_slots(gso_job *job, gso_program *program);

/* merging.c */
void gso_plan_merging(gso_job *job, gso_program *program);
/* The rows of the push_constant block, and so the index of the texture row. */
uint32_t gso_user_rows(const gso_program *program);

/* needs.c: what a shader asks of a device beyond the least one. */
typedef struct gso_shader_model {
    uint32_t number;    /* a GSO_SHADER_MODEL_ */
    const char *reason; /* empty for 4.0 */
} gso_shader_model;
gso_shader_model gso_find_shader_model(const gso_variant *variant, gso_path path);
/* Sets the blob's flags for the built-in variables and functions that the unit uses. */
void gso_note_needs(const gso_unit *unit, gso_blob *blob);
/* The member of gl_PerVertex that a chain starts with, or GSO_UNDECORATED. */
int64_t gso_vertex_output_of(const gso_module *module, const gso_instruction *chain);
/* NULL if gl_ClipDistance is not used. */
const gso_instruction *gso_clip_distance_type(const gso_module *vertex);
/* Its length, or 0. The module can be NULL. */
uint32_t gso_count_clip_distances(const gso_module *vertex);
/* The varyings whose room those and gl_Layer take. */
uint32_t gso_builtin_registers(const gso_variant *variant);
bool gso_draws_sprites(const gso_program *program, const gso_variant *variant);
/* Whether gl_FragCoord.w is read. The module can be NULL. */
bool gso_reads_w(const gso_module *fragment);

/* provoking.c: false only if it cannot matter which vertex of a primitive gives flat varyings. */
bool gso_flat_outputs_can_differ(const gso_unit *vertex);

/* emit/blob.c */
void gso_build_blob(gso_job *job, const gso_program *program, gso_variant *variant);

#endif
