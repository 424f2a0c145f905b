#include "shaderc/spirv/layout.h"

#include "common/base/hash.h"

#include <string.h>

enum { SCALAR_BYTES = 4, MAX_TYPE_BYTES = 1 << 30 };

/* What a member's decorations say about any matrices in it. */
typedef struct context {
    const gso_module *module;
    gso_place place;
    uint32_t matrix_stride;
    bool row_major;
} context;

static const gso_layout *describe(context within, SpvId type, uint32_t scalar_stride);

static uint32_t checked_size(context within, uint64_t size) {
    if (size > MAX_TYPE_BYTES) {
        gso_job_fail(within.module->job, within.place, "this type is larger than %d bytes",
                     MAX_TYPE_BYTES);
    }
    return (uint32_t)size;
}

static void describe_run(context within, gso_layout *layout, const gso_layout *element,
                         uint32_t stride) {
    layout->element = element;
    layout->scalar = element->scalar;
    layout->alignment = element->alignment;
    layout->stride = stride ? stride : (uint32_t)gso_align(element->size, element->alignment);
    uint64_t last = GSO_MAX(layout->count, 1) - 1;
    layout->size = checked_size(within, last * layout->stride + element->size);
}

static uint32_t vector_alignment(uint32_t components) {
    return (components == 2 ? 2 : 4) * SCALAR_BYTES;
}

static void describe_matrix(context within, gso_layout *layout, SpvId column) {
    uint32_t stride = within.matrix_stride;
    describe_run(within, layout, describe(within, column, within.row_major ? stride : SCALAR_BYTES),
                 within.row_major ? SCALAR_BYTES : stride);
    layout->matrix_stride = stride;
    if (within.row_major) {
        layout->alignment = vector_alignment(layout->count);
    }
}

static uint32_t decoration_or(int64_t value, size_t otherwise) {
    return value == GSO_UNDECORATED ? (uint32_t)otherwise : (uint32_t)value;
}

static void describe_struct(context within, gso_layout *layout, const gso_instruction *type) {
    const gso_module *module = within.module;
    layout->name = gso_name_of(module, type->id, GSO_WHOLE);
    layout->count = type->count;
    layout->fields = GSO_NEW(module->job, gso_field, type->count);
    const gso_member *members = gso_members_of(module, type->id);
    for (uint32_t i = 0; i < type->count; i++) {
        within.matrix_stride = members[i].matrix_stride;
        within.row_major = members[i].row_major;
        const gso_layout *field = describe(within, type->operands[i], SCALAR_BYTES);
        uint32_t offset =
            decoration_or(members[i].offset, gso_align(layout->size, field->alignment));
        layout->fields[i] = (gso_field){members[i].name, offset, field};
        layout->size = GSO_MAX(layout->size, checked_size(within, (uint64_t)offset + field->size));
        layout->alignment = GSO_MAX(layout->alignment, field->alignment);
    }
}

static const gso_layout *describe(context within, SpvId type, uint32_t scalar_stride) {
    const gso_instruction *definition = gso_definition(within.module, type);
    const uint32_t *operands = definition->operands;
    gso_layout *layout = GSO_NEW(within.module->job, gso_layout, 1);
    *layout = (gso_layout){.type = type, .alignment = SCALAR_BYTES};
    switch (definition->op) {
    case SpvOpTypeVector:
        layout->shape = GSO_SHAPE_VECTOR;
        layout->count = operands[1];
        describe_run(within, layout, describe(within, operands[0], 0), scalar_stride);
        layout->alignment = vector_alignment(layout->count);
        break;
    case SpvOpTypeMatrix:
        layout->shape = GSO_SHAPE_MATRIX;
        layout->count = operands[1];
        describe_matrix(within, layout, operands[0]);
        break;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        layout->shape = GSO_SHAPE_ARRAY;
        if (definition->op == SpvOpTypeArray) {
            gso_constant_value(within.module, operands[1], &layout->count);
        }
        describe_run(
            within, layout, describe(within, operands[0], SCALAR_BYTES),
            decoration_or(
                gso_decoration_of(within.module, type, GSO_WHOLE, SpvDecorationArrayStride), 0));
        break;
    case SpvOpTypeStruct:
        layout->shape = GSO_SHAPE_STRUCT;
        describe_struct(within, layout, definition);
        break;
    default:
        layout->size = SCALAR_BYTES;
        if (definition->op != SpvOpTypeFloat) {
            bool is_signed = definition->op == SpvOpTypeInt && operands[1];
            layout->scalar = is_signed ? GSO_SCALAR_SINT : GSO_SCALAR_UINT;
        }
    }
    return layout;
}

const gso_layout *gso_layout_of(const gso_module *module, SpvId type, gso_place place) {
    return describe((context){.module = module, .place = place}, type, SCALAR_BYTES);
}

gso_field gso_layout_part(const gso_layout *layout, uint32_t index) {
    if (layout->shape == GSO_SHAPE_STRUCT) {
        return layout->fields[index];
    }
    return (gso_field){"", index * layout->stride, layout->element};
}

static uint32_t mix(uint32_t hash, uint32_t value) {
    return (uint32_t)gso_hash_word(hash, value);
}

uint32_t gso_layout_signature(const gso_layout *layout) {
    uint32_t hash =
        mix(mix(mix(mix(1, layout->shape), layout->scalar), layout->count), layout->stride);
    if (layout->element) {
        return mix(hash, gso_layout_signature(layout->element));
    }
    for (uint32_t i = 0; i < layout->count; i++) {
        const gso_field *field = &layout->fields[i];
        for (const char *letter = field->name; *letter; letter++) {
            hash = mix(hash, (uint8_t)*letter);
        }
        hash = mix(mix(hash, field->offset), gso_layout_signature(field->layout));
    }
    return hash;
}

static bool fields_equal(const gso_field *a, const gso_field *b) {
    return strcmp(a->name, b->name) == 0 && a->offset == b->offset &&
           gso_layouts_equal(a->layout, b->layout);
}

bool gso_layouts_equal(const gso_layout *a, const gso_layout *b) {
    if (a->shape != b->shape || a->scalar != b->scalar || a->count != b->count ||
        a->stride != b->stride) {
        return false;
    }
    if (a->shape != GSO_SHAPE_STRUCT) {
        return a->shape == GSO_SHAPE_SCALAR || gso_layouts_equal(a->element, b->element);
    }
    for (uint32_t i = 0; i < a->count; i++) {
        if (!fields_equal(&a->fields[i], &b->fields[i])) {
            return false;
        }
    }
    return true;
}

/* Where the next member can start: arrays, matrices and structs are padded. */
static size_t end_of(gso_field field) {
    const gso_layout *layout = field.layout;
    size_t step = layout->shape == GSO_SHAPE_ARRAY    ? layout->stride
                  : layout->shape == GSO_SHAPE_MATRIX ? layout->matrix_stride
                  : layout->shape == GSO_SHAPE_STRUCT ? GSO_ROW_BYTES
                                                      : SCALAR_BYTES;
    return field.offset + (layout->size + step - 1) / step * step;
}

/* The member of `block` that overlaps `field` or has its name, or NULL. */
static const gso_field *rival_of(const gso_layout *block, gso_field field) {
    for (const gso_field *other = block->fields; other < block->fields + block->count; other++) {
        if ((other->offset < end_of(field) && field.offset < end_of(*other)) ||
            strcmp(other->name, field.name) == 0) {
            return other;
        }
    }
    return NULL;
}

static bool has_field(const gso_layout *block, const gso_field *field) {
    for (uint32_t i = 0; i < block->count; i++) {
        if (block->fields[i].offset == field->offset) {
            return fields_equal(&block->fields[i], field);
        }
    }
    return false;
}

const gso_layout *gso_unite_layouts(gso_job *job, const gso_layout *a, const gso_layout *b,
                                    gso_field clash[2]) {
    gso_layout *united = gso_job_copy(job, a, sizeof *a);
    united->size = GSO_MAX(a->size, b->size);
    united->alignment = GSO_MAX(a->alignment, b->alignment);
    united->fields = GSO_NEW(job, gso_field, a->count + b->count);
    memcpy(united->fields, a->fields, a->count * sizeof *a->fields);
    for (const gso_field *field = b->fields; field < b->fields + b->count; field++) {
        if (has_field(a, field)) {
            continue;
        }
        const gso_field *rival = rival_of(a, *field);
        if (rival) {
            clash[0] = *rival;
            clash[1] = *field;
            return NULL;
        }
        united->fields[united->count++] = *field;
    }
    return united;
}
