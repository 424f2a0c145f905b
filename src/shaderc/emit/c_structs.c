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
    if (layout->shape == GSO_SHAPE_STRUCT) {
        size_t step = owner->class == GSO_CLASS_UNIFORM ? GSO_ROW_BYTES : layout->alignment;
        size = size ? size : (uint32_t)gso_align(layout->size, step);
        return (c_type){struct_name(out, owner, layout, size), "", size};
    }
    if (size == 0) {
        bool padded = layout->shape == GSO_SHAPE_MATRIX && layout->matrix_stride;
        size = padded ? (uint32_t)gso_align(layout->size, layout->matrix_stride) : layout->size;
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

/* With their C names, in order of offset, which explicit offsets can make any order. */
static gso_field *c_fields(gso_c_writer *out, const gso_resource *owner, const gso_layout *layout) {
    gso_field *fields = gso_job_copy(out->job, layout->fields, layout->count * sizeof *fields);
    gso_table taken = {0};
    for (uint32_t i = 0; i < layout->count; i++) {
        fields[i].name = gso_c_field_name(out->job, fields[i].name);
        const gso_field *other = gso_table_get(&taken, fields[i].name);
        if (other) {
            gso_job_fail(out->job, owner->declaration->place,
                         "'%s' and '%s' would both be '%s' in C; rename one", other->name,
                         layout->fields[i].name, fields[i].name);
        }
        gso_table_set(out->job, &taken, fields[i].name, &layout->fields[i]);
    }
    qsort(fields, layout->count, sizeof *fields, by_offset);
    return fields;
}

void gso_c_write_struct(gso_c_writer *out, const gso_resource *owner, const char *name,
                        const gso_layout *layout, uint32_t size) {
    const gso_field *fields = c_fields(out, owner, layout);
    gso_text body = gso_text_new(out->job);
    gso_text checks = gso_text_new(out->job);
    uint32_t end = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        c_type type = type_for(out, owner, fields[i].layout, 0);
        pad(&body, end, fields[i].offset);
        gso_text_print(&body, "    %s %s%s;\n", type.type, fields[i].name, type.extents);
        gso_text_print(&checks, "GESSO_STATIC_ASSERT(offsetof(%s, %s) == %u, \"as in GLSL\");\n",
                       name, fields[i].name, fields[i].offset);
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
