/* A SPIR-V module as lists of instructions, to read and to edit. It is glslang's, so well formed.
 */
#ifndef GSO_SHADERC_MODULE_H
#define GSO_SHADERC_MODULE_H

#include "shaderc/front/source.h"

#include <GLSL.std.450.h>
#include <spirv.h>

enum { GSO_UNDECORATED = -1, GSO_WHOLE = -1 };

/* The operands of OpTypeImage. */
enum {
    GSO_IMAGE_SCALAR,
    GSO_IMAGE_DIMENSIONS,
    GSO_IMAGE_DEPTH,
    GSO_IMAGE_ARRAYED,
    GSO_IMAGE_MULTISAMPLED,
    GSO_IMAGE_SAMPLED,
    GSO_IMAGE_FORMAT
};

typedef struct gso_instruction {
    struct gso_instruction *previous, *next;
    SpvOp op;
    SpvId type; /* or 0 */
    SpvId id;   /* or 0 */
    uint32_t *operands;
    uint32_t count;
    gso_place place; /* of code; elsewhere its file is NULL */
    /* For module_index.c. */
    struct gso_instruction *next_alike;
    bool removed;
} gso_instruction;

typedef struct gso_module {
    gso_job *job;
    /* Each list is a ring through its head, in the order of the file. */
    gso_instruction preamble, names, decorations, globals, code;
    gso_instruction **definitions; /* by id */
    size_t id_count;
    SpvId main;
    SpvId standard;          /* the GLSL.std.450 instructions */
    gso_instruction *cursor; /* new code goes before this */
    /* For module_index.c. */
    gso_table declarations;
    struct gso_likes *annotations; /* by id */
    size_t annotated_count;
} gso_module;

/* The instruction in hand can be removed, and others can be put before it. */
#define GSO_EACH(name, list) \
    for (gso_instruction * (name) = (list).next; (name) != &(list); (name) = (name)->next)

/* Gives a list of words, then their number. */
#define GSO_WORDS(...) \
    (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

/* Reading: module.c */

gso_module *gso_module_parse(gso_job *job, const gso_source *source, gesso_bytes spirv);
/* Leaves out what the code does not use, and lists the inputs and outputs that remain. */
gesso_bytes gso_module_write(gso_module *module);

static inline gso_instruction *gso_definition(const gso_module *module, SpvId id) {
    return module->definitions[id];
}

/* The definition of the type of a value, and of what a pointer points to. */
gso_instruction *gso_type_of(const gso_module *module, SpvId value);
gso_instruction *gso_pointee(const gso_module *module, SpvId pointer);
/* The variable or parameter that a pointer or a loaded texture comes from. */
gso_instruction *gso_origin(const gso_module *module, SpvId id);
bool gso_is_variable(const gso_instruction *instruction, SpvStorageClass storage);
/* Each walks all the code, so ask the second about many variables. Its answers are by id. */
bool gso_is_used(const gso_module *module, SpvId variable);
const bool *gso_find_used(const gso_module *module);
bool gso_has_instruction(const gso_module *module, SpvOp op);
/* The instruction that declares it, or NULL. */
gso_instruction *gso_capability(const gso_module *module, SpvCapability capability);
gso_instruction *gso_execution_mode(const gso_module *module, SpvExecutionMode mode);
/* The bits in each number of a float, vector or matrix type. It is 0 for any other, or for 0. */
uint32_t gso_float_width(const gso_module *module, SpvId type);
/* Whether the instruction writes through its first operand. */
bool gso_is_write(const gso_instruction *instruction);
bool gso_is_constant(const gso_module *module, SpvId id);
bool gso_constant_value(const gso_module *module, SpvId id, uint32_t *value);
/* The members, elements, columns or components of a type. A scalar and an open array count 0. */
uint32_t gso_part_count(const gso_module *module, const gso_instruction *type);
gso_instruction *gso_part_type(const gso_module *module, const gso_instruction *type,
                               uint32_t part);

/* Looking up: module_index.c. The target of a name or decoration must not be edited in place. */

/* gso_insert calls this. */
void gso_index(gso_module *module, gso_instruction *instruction);
/* `member` can be GSO_WHOLE. A missing name is empty, and a decoration with no value gives 0. */
const char *gso_name_of(const gso_module *module, SpvId id, int member);
int64_t gso_decoration_of(const gso_module *module, SpvId id, int member, SpvDecoration decoration);
bool gso_is_decorated(const gso_module *module, SpvId id, int member, SpvDecoration decoration);

/* What the names and decorations say of each member of a struct, from one walk of them. */
typedef struct gso_member {
    const char *name;
    int64_t offset;         /* or GSO_UNDECORATED */
    uint32_t matrix_stride; /* or 0 */
    bool row_major, read_only;
} gso_member;
const gso_member *gso_members_of(const gso_module *module, SpvId type);

/* Editing: module_edit.c */

/* Adds an instruction before `next`, with no id yet. */
gso_instruction *gso_insert(gso_module *module, gso_instruction *next, SpvOp op, SpvId type,
                            const uint32_t *operands, size_t count);
SpvId gso_give_id(gso_module *module, gso_instruction *instruction);
void gso_remove(gso_instruction *instruction);
void gso_move_before(gso_instruction *instruction, gso_instruction *next);

/* Adds code at the cursor. It has a result, which is returned, unless `type` is 0. */
SpvId gso_emit(gso_module *module, SpvOp op, SpvId type, const uint32_t *operands, size_t count);
#define GSO_EMIT(module, op, type, ...) gso_emit(module, op, type, GSO_WORDS(__VA_ARGS__))
#define GSO_EMIT_STANDARD(module, type, ...) \
    GSO_EMIT(module, SpvOpExtInst, type, (module)->standard, __VA_ARGS__)
SpvId gso_emit_load(gso_module *module, SpvId pointer);
/* That of a constant is a constant. */
SpvId gso_emit_part(gso_module *module, SpvId value, uint32_t part);
/* Removes the instruction at the cursor, whose users then get `value`. */
void gso_replace(gso_module *module, SpvId value);
/* Calls `rule` with the cursor at each instruction. It gives the replacement, or 0 for none. */
typedef SpvId gso_rule(gso_module *module, gso_instruction *instruction, const void *argument);
void gso_replace_each(gso_module *module, gso_rule *rule, const void *argument);
/* Puts the cursor where main's code starts, or that of an OpFunction or OpFunctionParameter. */
void gso_move_to_start(gso_module *module);
void gso_move_to_start_of(gso_module *module, gso_instruction *function);
/* Calls `emit` with the cursor at each return from main. */
void gso_at_each_exit(gso_module *module, void (*emit)(gso_module *module, const void *argument),
                      const void *argument);

/* Adds a type, constant or variable. The second gives an equal one instead, if there is one. */
SpvId gso_declare(gso_module *module, SpvOp op, SpvId type, const uint32_t *operands, size_t count);
SpvId gso_declare_once(gso_module *module, SpvOp op, SpvId type, const uint32_t *operands,
                       size_t count);
SpvId gso_number_type(gso_module *module, gso_scalar scalar, uint32_t components);
SpvId gso_bool_type(gso_module *module, uint32_t components);
SpvId gso_pointer_type(gso_module *module, SpvStorageClass storage, SpvId pointee);
/* A constant with the same bits in each component. */
SpvId gso_constant(gso_module *module, gso_scalar scalar, uint32_t components, uint32_t bits);
SpvId gso_zero(gso_module *module, SpvId type);
SpvId gso_bool(gso_module *module, bool value);
SpvId gso_uint(gso_module *module, uint32_t value);
SpvId gso_variable(gso_module *module, SpvStorageClass storage, SpvId type);
/* Moves a global to the end, with a new type and operands, so that it follows all that it names. */
void gso_redeclare(gso_module *module, SpvId id, SpvId type, const uint32_t *operands,
                   size_t count);
/* Turns an input, an output or a local into an ordinary global variable. */
void gso_make_private(gso_module *module, SpvId variable);

void gso_require_capability(gso_module *module, SpvCapability capability);
void gso_require_extension(gso_module *module, const char *name);

void gso_set_name(gso_module *module, SpvId id, const char *name);
#define GSO_DECORATE(module, ...) \
    gso_insert(module, &(module)->decorations, SpvOpDecorate, 0, GSO_WORDS(__VA_ARGS__))
#define GSO_DECORATE_MEMBER(module, ...) \
    gso_insert(module, &(module)->decorations, SpvOpMemberDecorate, 0, GSO_WORDS(__VA_ARGS__))
void gso_remove_decoration(gso_module *module, SpvId id, SpvDecoration unwanted);
void gso_set_binding(gso_module *module, SpvId variable, uint32_t set, uint32_t binding);

/* specialise.c */
/* Whether an operand is no id, for the instructions that glslang puts in a function. */
bool gso_is_literal(SpvOp op, uint32_t operand);
/* Afterwards no call has the variable or constant as an argument; callees name it themselves. */
void gso_stop_passing(gso_module *module, SpvId variable);

/* expand_constants.c */
typedef struct gso_named_constant {
    const char *name;
    gso_place place;         /* only in a variant's list */
    gso_blob_constant facts; /* less the name */
    bool is_half;
    bool is_in_length; /* as a part of an expression, which is not worked out */
    SpvId id;
    SpvId bits; /* a uint OpSpecConstant with no SpecId yet, or 0 if it is not read */
} gso_named_constant;

typedef struct gso_named_constants {
    gso_named_constant *items;
    size_t count;
} gso_named_constants;

/*
 * Afterwards the only specialisation constants are those `bits`, which the code reads by
 * OpCopyObject alone. Arrays have the lengths that the defaults give.
 */
gso_named_constants gso_expand_constants(gso_module *module);

/* cube_images.c: it follows gso_split_textures. */
void gso_flatten_cube_images(gso_module *module);

/* split_textures.c */
/* What a variable stands for, of a separate texture or an array of textures or images. */
typedef struct gso_texture_part {
    const char *sampler; /* NULL unless the texture is separate; empty if it has none */
    uint32_t element;
    uint32_t length; /* 0 unless it is of an array */
} gso_texture_part;

typedef gso_table gso_texture_parts;
/* Replaces those by plain combined samplers and images, with the same names and bindings. */
gso_texture_parts gso_split_textures(gso_module *module);
gso_texture_part gso_part_for(gso_job *job, gso_texture_parts *parts, SpvId variable);

#endif
