/* C types with the same offsets as the GLSL's. */
#include "shaderc/emit/c_code.h"

#include <stdlib.h>

enum { WORD_BYTES = 4 };

/* `type NAME extents` declares `size` bytes. */
typedef struct c_type {
    const char *type;
    const char *extents;
    uint32_t size;
} c_type;

static const char *struct_name(gso_c_writer *out, const gso_resource *owner,
                               const gso_layout *layout, uint32_t size) {
    /* One GLSL struct can have a different layout in each block. */
    const char *names[] = {
        gso_c_name_for(out, layout->name),
        gso_c_name_for(out, gso_job_format(out->job, "%s in %s", layout->name, owner->name)),
    };
    const char *name = NULL;
    for (size_t i = 0; i < GSO_COUNT_OF(names); i++) {
        name = names[i];
        const gso_c_name *known = gso_c_find_name(out, name);
        if (!known) {
            break;
        }
        if (known->layout && known->size == size && gso_layouts_equal(known->layout, layout)) {
            return name;
        }
    }
    const char *meaning = gso_job_format(out->job, "the struct '%s'", layout->name);
    gso_c_claim(out, (gso_c_name){name, meaning, layout, size}, owner->declaration->place);
    gso_c_write_struct(out, owner, name, layout, size);
    return name;
}

/* The bytes of a member that is no element of an array, with the padding that GLSL gives it. */
static uint32_t size_of(const gso_resource *owner, const gso_layout *layout) {
    if (layout->shape == GSO_SHAPE_ARRAY) {
        return layout->count * layout->stride;
    }
    if (layout->shape == GSO_SHAPE_STRUCT) {
        size_t step = owner->class == GSO_CLASS_UNIFORM ? GSO_ROW_BYTES : layout->alignment;
        return (uint32_t)gso_align(layout->size, step);
    }
    bool padded = layout->shape == GSO_SHAPE_MATRIX && layout->matrix_stride;
    return padded ? (uint32_t)gso_align(layout->size, layout->matrix_stride) : layout->size;
}

/* Empty for a row-major matrix, which a library's type would read transposed. */
static const char *glsl_name_of(gso_job *job, const gso_layout *layout) {
    static const char *const scalars[] = {
        [GSO_SCALAR_FLOAT] = "float", [GSO_SCALAR_UINT] = "uint", [GSO_SCALAR_SINT] = "int"};
    const char *scalar = scalars[layout->scalar];
    if (layout->shape == GSO_SHAPE_VECTOR) {
        return gso_job_format(job, "%.*svec%u", layout->scalar != GSO_SCALAR_FLOAT, scalar,
                              layout->count);
    }
    if (layout->shape != GSO_SHAPE_MATRIX) {
        return layout->shape == GSO_SHAPE_STRUCT ? layout->name : scalar;
    }
    if (layout->stride == WORD_BYTES) {
        return "";
    }
    return layout->count == layout->element->count
               ? gso_job_format(job, "mat%u", layout->count)
               : gso_job_format(job, "mat%ux%u", layout->count, layout->element->count);
}

/* The program's own type for `subject`, which has to fill `size` bytes; or NULL. */
static const char *own_type(gso_c_writer *out, const char *subject, uint32_t size) {
    gso_c_type *own = gso_table_get(out->own_types, subject);
    if (!own) {
        return NULL;
    }
    if (own->asserted_size != size) {
        own->asserted_size = size;
        gso_text_print(&out->header,
                       "GESSO_STATIC_ASSERT(sizeof(%s) == %u, \"the c_type of %s needs %u "
                       "bytes\");\n",
                       own->type, size, subject, size);
    }
    return own->type;
}

/* `size` is the stride if this is an element of an array, and otherwise 0. */
static c_type type_for(gso_c_writer *out, const gso_resource *owner, const gso_layout *layout,
                       uint32_t size) {
    static const char *const scalars[] = {[GSO_SCALAR_FLOAT] = "float",
                                          [GSO_SCALAR_UINT] = "uint32_t",
                                          [GSO_SCALAR_SINT] = "int32_t"};
    if (layout->shape == GSO_SHAPE_ARRAY) {
        c_type element = type_for(out, owner, layout->element, layout->stride);
        return (c_type){element.type,
                        gso_job_format(out->job, "[%u]%s", layout->count, element.extents),
                        layout->count * layout->stride};
    }
    size = size ? size : size_of(owner, layout);
    /* A library's types fit neither padded elements nor a vertex, which is packed. */
    if (owner->layout && size == size_of(owner, layout)) {
        const char *own = own_type(out, glsl_name_of(out->job, layout), size);
        if (own) {
            return (c_type){own, "", size};
        }
    }
    if (layout->shape == GSO_SHAPE_STRUCT) {
        return (c_type){struct_name(out, owner, layout, size), "", size};
    }
    const char *extents =
        size == WORD_BYTES ? "" : gso_job_format(out->job, "[%u]", size / WORD_BYTES);
    return (c_type){scalars[layout->scalar], extents, size};
}

static void pad(gso_text *body, uint32_t from, uint32_t to) {
    if (to > from) {
        gso_text_print(body, "    uint32_t gso_padding_%u[%u];\n", from, (to - from) / WORD_BYTES);
    }
}

static int by_offset(const void *a, const void *b) {
    uint32_t left = ((const gso_field *)a)->offset;
    uint32_t right = ((const gso_field *)b)->offset;
    return (left > right) - (left < right);
}

/* In order of offset, which explicit offsets can make any order. */
static gso_field *sorted_fields(gso_c_writer *out, const gso_resource *owner,
                                const gso_layout *layout) {
    gso_field *fields = gso_job_copy(out->job, layout->fields, layout->count * sizeof *fields);
    gso_table taken = {0};
    for (uint32_t i = 0; i < layout->count; i++) {
        const char *name = gso_c_field_name(out->job, fields[i].name);
        const gso_field *other = gso_table_get(&taken, name);
        if (other) {
            gso_job_fail(out->job, owner->declaration->place,
                         "'%s' and '%s' would both be '%s' in C; rename one", other->name,
                         fields[i].name, name);
        }
        gso_table_set(out->job, &taken, name, &fields[i]);
    }
    qsort(fields, layout->count, sizeof *fields, by_offset);
    return fields;
}

static c_type field_type(gso_c_writer *out, const gso_resource *owner, const char *holder,
                         gso_field field) {
    uint32_t size = size_of(owner, field.layout);
    const char *own = own_type(out, gso_job_format(out->job, "%s.%s", holder, field.name), size);
    return own ? (c_type){own, "", size} : type_for(out, owner, field.layout, 0);
}

void gso_c_write_struct(gso_c_writer *out, const gso_resource *owner, const char *name,
                        const gso_layout *layout, uint32_t size) {
    const gso_field *fields = sorted_fields(out, owner, layout);
    gso_text body = gso_text_new(out->job);
    gso_text checks = gso_text_new(out->job);
    uint32_t end = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        c_type type = field_type(out, owner, layout->name, fields[i]);
        const char *field = gso_c_field_name(out->job, fields[i].name);
        pad(&body, end, fields[i].offset);
        gso_text_print(&body, "    %s %s%s;\n", type.type, field, type.extents);
        gso_text_print(&checks, "GESSO_STATIC_ASSERT(offsetof(%s, %s) == %u, \"as in GLSL\");\n",
                       name, field, fields[i].offset);
        end = fields[i].offset + type.size;
    }
    pad(&body, end, size);
    gso_text_print(&out->header, "typedef struct %s {\n%s} %s;\n%s", name, body.data, name,
                   checks.data);
    gso_text_print(&out->header, "GESSO_STATIC_ASSERT(sizeof(%s) == %u, \"as in GLSL\");\n\n", name,
                   GSO_MAX(end, size));
}

void gso_c_write_element(gso_c_writer *out, const gso_resource *owner, const char *name,
                         const gso_layout *array) {
    c_type type = type_for(out, owner, array->element, array->stride);
    gso_text_print(&out->header, "typedef %s %s%s;\n\n", type.type, name, type.extents);
}

static bool is_built_in_type(const char *name) {
    return gso_is_listed("float int uint vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 mat2 "
                         "mat3 mat4 mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3",
                         name);
}

void gso_c_check_types(gso_job *job, const gso_source *source) {
    for (size_t i = 0; i < source->c_type_count; i++) {
        const gso_c_type *own = source->c_types[i];
        if (!own->asserted_size && !own->in_include && !is_built_in_type(own->subject)) {
            gso_job_fail(job, own->place,
                         "the header has no '%s'; name a type such as mat4, a struct, "
                         "BLOCK.MEMBER or vertex.INPUT",
                         own->subject);
        }
    }
}
