/* A shader as a tree, together with the data that it runs on. */
#ifndef DIFFERENTIAL_PROGRAM_H
#define DIFFERENTIAL_PROGRAM_H

#include "doubt.h"
#include "operations.h"
#include "protocol.h"

enum { MAX_GLOBALS = 32, MAX_FUNCTIONS = 6, MAX_PARAMETERS = 3, MAX_ARGUMENTS = 6 };

/* The globals that every program starts with: `run`, which is its number, `floats` and `uints`. */
enum { FIXTURES = 3 };

typedef enum stage { VERTEX, FRAGMENT, COMPUTE } stage;

/* Those up to BLOCK_COUNT are the members of a `block`. */
typedef enum storage {
    VARYING = BLOCK_COUNT,
    OUTPUT,
    CONSTANT,
    GLOBAL,
    SHARED,
    LOCAL,
    COUNTER, /* a local that only its loop changes */
    IN,
    OUT,
    INOUT
} storage;

typedef struct expression expression;
typedef struct statement statement;

typedef struct variable {
    char name[24];
    const type *type;
    uint32_t storage; /* or a block */
    bool row_major;
    bool open;               /* an array that ends its buffer, and is declared with no length */
    expression *initialiser; /* of a global or a constant; for a varying, in the vertex stage */
    cell *given[RUNS];       /* to a block's member */
    cell *cells;             /* while it is evaluated; nothing recurses, so one copy will do */
} variable;

typedef struct function {
    char name[24];
    const type *result; /* NULL for void */
    variable *parameters[MAX_PARAMETERS];
    uint32_t parameter_count;
    bool pure;
    statement *body;
} function;

typedef enum expression_kind {
    LITERAL,
    VARIABLE,
    INDEX,
    MEMBER,
    SWIZZLE,
    LENGTH,
    CONSTRUCTOR,
    OPERATION,
    CALL,
    CHOICE,
    AND,
    OR,
    COMMA,
    ASSIGNMENT, /* a compound one has an operation */
    PREFIX,     /* ++ or --, by its operation; the second operand is the 1 */
    POSTFIX
} expression_kind;

struct expression {
    expression_kind kind;
    const type *type; /* NULL for void */
    expression *operands[MAX_ARGUMENTS];
    uint32_t count;
    variable *variable;
    const operation *operation;
    const function *function;
    uint8_t picks[4]; /* the member, or a swizzle's components */
    cell *value;      /* a literal's, and for the others the latest that they gave */
};

typedef enum statement_kind {
    DECLARATION,
    EFFECT,
    IF,
    FOR,   /* declares its variable as 0 */
    WHILE, /* as does this */
    DO,    /* and this */
    SWITCH,
    CASE, /* with no expression, the default */
    BREAK,
    CONTINUE,
    RETURN,
    DISCARD
} statement_kind;

struct statement {
    statement_kind kind;
    variable *variable;
    expression *expression; /* the value, condition or label, if there is one */
    expression *step;
    statement *body, *otherwise;
    statement *next;
};

typedef struct program {
    stage stage;
    bool merged;
    bool ported; /* written as for Vulkan alone: version 460, sets, constant_id, no locations */
    rules rules;
    bool clips;
    uint32_t features; /* but for CLIP_DISTANCES, which changes none of the random code */
    variable *globals[MAX_GLOBALS];
    uint32_t global_count;
    /* Each calls only earlier ones, and the last is main. */
    function *functions[MAX_FUNCTIONS];
    uint32_t function_count;
    /* In a compute shader, one thread runs this before a barrier, and another main after it. */
    function *prepare;
} program;

/* Where the results are: in the work buffer, or in the stage's outputs. */
uint32_t result_storage(const program *subject);
bool has_work_buffer(const program *subject);

expression *new_expression(expression_kind kind, const type *of, expression *first,
                           expression *second);
expression *mention(variable *subject);
/* Every cell has the value. */
expression *uniform_literal(const type *of, double value);
void add_operand(expression *subject, expression *added);

/* The variable that an expression is, or is a part of; NULL if there is none. */
variable *root_of(const expression *subject);
/* Whether the operand must be something that can be assigned to. */
bool is_written(const expression *subject, uint32_t index);
/* Whether glslang might fold it. */
bool is_constant(const expression *subject);
bool is_loop(const statement *subject);

/* Stops, and returns true, as soon as `visit` does. An expression comes before its operands. */
typedef bool visitor(expression *visited, const void *context);
bool visit_statements(const statement *first, visitor *visit, const void *context);
bool visit_program(const program *subject, visitor *visit, const void *context);

#endif
