/* Finds a unit's blocks, textures and storage, and checks each against the fixed limits. */
#include "shaderc/reflect/shader.h"

enum { MAX_GROUP_THREADS = 1024 };
/* Above any number that has slots, so that slots.c can say which kind ran out. */
enum { MAX_RESOURCES = 64 };

static const char too_many[] = "is far past the last of the slots for blocks and textures";

static const gesso_format image_formats[] = {
    [SpvImageFormatR8] = GESSO_FORMAT_R8,
    [SpvImageFormatR8Snorm] = GESSO_FORMAT_R8_SNORM,
    [SpvImageFormatR8ui] = GESSO_FORMAT_R8_UINT,
    [SpvImageFormatR8i] = GESSO_FORMAT_R8_SINT,
    [SpvImageFormatRg8] = GESSO_FORMAT_RG8,
    [SpvImageFormatRg8Snorm] = GESSO_FORMAT_RG8_SNORM,
    [SpvImageFormatRg8ui] = GESSO_FORMAT_RG8_UINT,
    [SpvImageFormatRg8i] = GESSO_FORMAT_RG8_SINT,
    [SpvImageFormatRgba8] = GESSO_FORMAT_RGBA8,
    [SpvImageFormatRgba8Snorm] = GESSO_FORMAT_RGBA8_SNORM,
    [SpvImageFormatRgba8ui] = GESSO_FORMAT_RGBA8_UINT,
    [SpvImageFormatRgba8i] = GESSO_FORMAT_RGBA8_SINT,
    [SpvImageFormatR16] = GESSO_FORMAT_R16,
    [SpvImageFormatR16Snorm] = GESSO_FORMAT_R16_SNORM,
    [SpvImageFormatR16ui] = GESSO_FORMAT_R16_UINT,
    [SpvImageFormatR16i] = GESSO_FORMAT_R16_SINT,
    [SpvImageFormatR16f] = GESSO_FORMAT_R16F,
    [SpvImageFormatRg16] = GESSO_FORMAT_RG16,
    [SpvImageFormatRg16Snorm] = GESSO_FORMAT_RG16_SNORM,
    [SpvImageFormatRg16ui] = GESSO_FORMAT_RG16_UINT,
    [SpvImageFormatRg16i] = GESSO_FORMAT_RG16_SINT,
    [SpvImageFormatRg16f] = GESSO_FORMAT_RG16F,
    [SpvImageFormatRgba16] = GESSO_FORMAT_RGBA16,
    [SpvImageFormatRgba16Snorm] = GESSO_FORMAT_RGBA16_SNORM,
    [SpvImageFormatRgba16ui] = GESSO_FORMAT_RGBA16_UINT,
    [SpvImageFormatRgba16i] = GESSO_FORMAT_RGBA16_SINT,
    [SpvImageFormatRgba16f] = GESSO_FORMAT_RGBA16F,
    [SpvImageFormatR32ui] = GESSO_FORMAT_R32_UINT,
    [SpvImageFormatR32i] = GESSO_FORMAT_R32_SINT,
    [SpvImageFormatR32f] = GESSO_FORMAT_R32F,
    [SpvImageFormatRg32ui] = GESSO_FORMAT_RG32_UINT,
    [SpvImageFormatRg32i] = GESSO_FORMAT_RG32_SINT,
    [SpvImageFormatRg32f] = GESSO_FORMAT_RG32F,
    [SpvImageFormatRgba32ui] = GESSO_FORMAT_RGBA32_UINT,
    [SpvImageFormatRgba32i] = GESSO_FORMAT_RGBA32_SINT,
    [SpvImageFormatRgba32f] = GESSO_FORMAT_RGBA32F,
    [SpvImageFormatRgb10A2] = GESSO_FORMAT_RGB10A2,
    [SpvImageFormatR11fG11fB10f] = GESSO_FORMAT_R11G11B10F,
};

static _Noreturn void refuse(gso_job *job, const gso_resource *resource, const char *problem) {
    gso_job_fail(job, resource->declaration->place, "'%s' %s", resource->name, problem);
}

static gesso_texture_kind texture_kind(gso_job *job, const gso_resource *resource,
                                       const uint32_t *image) {
    switch (image[GSO_IMAGE_DIMENSIONS]) {
    case SpvDim2D:
        return image[GSO_IMAGE_ARRAYED] ? GESSO_TEXTURE_ARRAY : GESSO_TEXTURE_2D;
    case SpvDimCube:
        return image[GSO_IMAGE_ARRAYED] ? GESSO_TEXTURE_CUBE_ARRAY : GESSO_TEXTURE_CUBE;
    case SpvDim3D:
        return GESSO_TEXTURE_3D;
    default:
        refuse(job, resource, "is of a kind that Gesso lacks; use a 2D, array, cube or 3D texture");
    }
}

static void describe_texture(gso_job *job, const gso_unit *unit, gso_resource *resource,
                             const uint32_t *image) {
    if (image[GSO_IMAGE_MULTISAMPLED] && image[GSO_IMAGE_ARRAYED]) {
        refuse(job, resource, "is a multisampled array, which Gesso lacks; use a sampler2DMS");
    }
    resource->class = GSO_CLASS_TEXTURE;
    resource->texture = (gso_blob_texture){
        .kind = texture_kind(job, resource, image),
        .scalar = gso_layout_of(unit->module, image[GSO_IMAGE_SCALAR], (gso_place){0})->scalar,
        .shadow = image[GSO_IMAGE_DEPTH] == 1,
        .multisampled = image[GSO_IMAGE_MULTISAMPLED],
    };
}

static void describe_table(gso_job *job, const gso_unit *unit, gso_resource *resource,
                           const uint32_t *image) {
    describe_texture(job, unit, resource, image);
    gso_blob_texture *texture = &resource->texture;
    if (texture->kind != GESSO_TEXTURE_2D || texture->scalar != GSO_SCALAR_FLOAT ||
        texture->shadow || texture->multisampled) {
        refuse(job, resource, "has no length, so it is a table, which must be of plain sampler2D");
    }
    texture->table = true;
    gso_check_table(job, resource);
}

static void describe_image(gso_job *job, const gso_unit *unit, gso_resource *resource,
                           const uint32_t *image) {
    if (unit->stage == GSO_STAGE_VERTEX) {
        refuse(job, resource, "is a storage image, which the vertex stage cannot have");
    }
    if (image[GSO_IMAGE_MULTISAMPLED]) {
        refuse(job, resource, "is a multisampled image, which Gesso lacks");
    }
    uint32_t format = image[GSO_IMAGE_FORMAT];
    if (format >= GSO_COUNT_OF(image_formats) || image_formats[format] == GESSO_FORMAT_NONE) {
        refuse(job, resource, "needs a format that Gesso has, such as layout(rgba8)");
    }
    resource->class = GSO_CLASS_STORAGE;
    resource->storage = (gso_blob_storage){
        .written = !gso_is_decorated(unit->module, resource->variable, GSO_WHOLE,
                                     SpvDecorationNonWritable),
        .image_kind = texture_kind(job, resource, image),
        .image_format = image_formats[format],
    };
}

static bool is_stored_to(const gso_module *module, SpvId variable) {
    GSO_EACH(use, module->code) {
        if (gso_is_write(use) && gso_origin(module, use->operands[0])->id == variable) {
            return true;
        }
    }
    return false;
}

/* Writing needs more of a device in a draw, so there a missing `readonly` is not enough. */
static void describe_buffer(const gso_unit *unit, gso_resource *resource) {
    const gso_layout *layout = resource->layout;
    resource->class = GSO_CLASS_STORAGE;
    resource->storage.min_size = layout->size;
    resource->storage.signature = gso_layout_signature(layout);
    const gso_member *members = gso_members_of(unit->module, layout->type);
    for (uint32_t i = 0; i < layout->count && unit->stage == GSO_STAGE_COMPUTE; i++) {
        resource->storage.written |= !members[i].read_only;
    }
    resource->storage.written |=
        unit->stage == GSO_STAGE_FRAGMENT && is_stored_to(unit->module, resource->variable);
}

static void describe_block(gso_job *job, const gso_unit *unit, gso_resource *resource, SpvId type) {
    const gso_module *module = unit->module;
    gso_place place = resource->declaration->place;
    resource->layout = gso_layout_of(module, type, place);
    if (gso_is_decorated(module, type, GSO_WHOLE, SpvDecorationBufferBlock)) {
        describe_buffer(unit, resource);
        return;
    }
    bool per_draw =
        gso_is_variable(gso_definition(module, resource->variable), SpvStorageClassPushConstant);
    resource->class = per_draw ? GSO_CLASS_DRAW_DATA : GSO_CLASS_UNIFORM;
    uint32_t limit = per_draw ? GESSO_MAX_DRAW_DATA_BYTES : GESSO_MAX_UNIFORM_BYTES;
    if (resource->layout->size > limit) {
        gso_job_fail(job, place, "'%s' has %u bytes, but a %s block can have at most %u",
                     resource->name, resource->layout->size, per_draw ? "push_constant" : "uniform",
                     limit);
    }
}

static gso_resource describe(gso_job *job, const gso_unit *unit, SpvId variable) {
    const gso_module *module = unit->module;
    const gso_instruction *whole = gso_pointee(module, variable);
    const gso_instruction *type = whole;
    while (type->op == SpvOpTypeArray || type->op == SpvOpTypeRuntimeArray) {
        type = gso_definition(module, type->operands[0]);
    }
    gso_resource resource = {
        .name = gso_name_of(module, type->op == SpvOpTypeStruct ? type->id : variable, GSO_WHOLE),
        .variable = variable,
        .used = gso_is_used(module, variable),
        .set = (uint32_t)gso_decoration_of(module, variable, GSO_WHOLE, SpvDecorationDescriptorSet),
        .binding = (uint32_t)gso_decoration_of(module, variable, GSO_WHOLE, SpvDecorationBinding),
    };
    resource.declaration = gso_find_declaration(&unit->tokens, resource.name);
    resource.has_binding = resource.declaration->after_binding;

    if (whole->op == SpvOpTypeRuntimeArray && whole->operands[0] == type->id &&
        type->op == SpvOpTypeSampledImage) {
        describe_table(job, unit, &resource, gso_definition(module, type->operands[0])->operands);
        return resource;
    }
    /* split_textures.c has taken apart the arrays and separate textures that can have slots. */
    if (type != whole) {
        refuse(job, &resource,
               type->op == SpvOpTypeStruct
                   ? "is an array of blocks; declare each, or put the array inside one block"
                   : "must have one dimension of at most 16 elements, since each takes a slot; "
                     "only an array of 2D textures can have no length, and is then a table");
    }
    if (type->op == SpvOpTypeSampler ||
        (type->op == SpvOpTypeImage && type->operands[GSO_IMAGE_SAMPLED] == 1)) {
        refuse(job, &resource, too_many);
    }
    if (type->op == SpvOpTypeSampledImage) {
        describe_texture(job, unit, &resource, gso_definition(module, type->operands[0])->operands);
    } else if (type->op == SpvOpTypeImage) {
        describe_image(job, unit, &resource, type->operands);
    } else if (gso_is_variable(gso_definition(module, variable), SpvStorageClassUniformConstant)) {
        refuse(job, &resource, "must be a block, a texture, a sampler or a storage image");
    } else {
        describe_block(job, unit, &resource, type->id);
    }
    return resource;
}

bool gso_measures_storage(const gso_module *module, const gso_instruction *instruction) {
    return instruction->op == SpvOpArrayLength ||
           (instruction->op == SpvOpImageQuerySize &&
            gso_type_of(module, instruction->operands[0])->operands[GSO_IMAGE_SAMPLED] != 1);
}

/* An image that is passed to a function counts if any image of its type is so used in one. */
static bool applies_to(const gso_module *module, const gso_instruction *use, SpvId variable) {
    const gso_instruction *origin = gso_origin(module, use->operands[0]);
    return origin->id == variable || (origin->op == SpvOpFunctionParameter &&
                                      origin->type == gso_definition(module, variable)->type);
}

static void find_uses(const gso_module *module, SpvId variable, gso_blob_storage *storage) {
    GSO_EACH(use, module->code) {
        bool loads = use->op == SpvOpImageRead || use->op == SpvOpImageTexelPointer;
        storage->loaded |= loads && applies_to(module, use, variable);
        storage->measured |= gso_measures_storage(module, use) && applies_to(module, use, variable);
    }
}

typedef struct finding {
    const gso_unit *unit;
    SpvId variable;
    gso_resource resource;
} finding;

static void find_one(gso_job *job, void *argument) {
    finding *found = argument;
    found->resource = describe(job, found->unit, found->variable);
}

void gso_find_resources(gso_job *job, gso_unit *unit, gso_texture_parts parts) {
    GSO_EACH(global, unit->module->globals) {
        finding found = {.unit = unit, .variable = global->id};
        if ((gso_is_variable(global, SpvStorageClassUniform) ||
             gso_is_variable(global, SpvStorageClassUniformConstant) ||
             gso_is_variable(global, SpvStorageClassPushConstant)) &&
            job->error_count < GSO_MAX_ERRORS && gso_job_try(job, find_one, &found)) {
            if (unit->resource_count == MAX_RESOURCES) {
                refuse(job, &found.resource, too_many);
            }
            found.resource.part = gso_part_for(job, &parts, global->id);
            find_uses(unit->module, global->id, &found.resource.storage);
            *GSO_APPEND(job, unit->resources, unit->resource_count) = found.resource;
        }
    }
}

const gso_resource *gso_resource_of(const gso_unit *unit, SpvId variable) {
    for (size_t i = 0; i < unit->resource_count; i++) {
        if (unit->resources[i].variable == variable) {
            return &unit->resources[i];
        }
    }
    return NULL;
}

static void find_shared_memory(gso_job *job, gso_variant *variant, const gso_unit *unit) {
    const gso_module *module = unit->module;
    const bool *used = gso_find_used(module);
    GSO_EACH(global, module->globals) {
        if (!gso_is_variable(global, SpvStorageClassWorkgroup) || !used[global->id]) {
            continue;
        }
        const char *name = gso_name_of(module, global->id, GSO_WHOLE);
        gso_place place = gso_find_declaration(&unit->tokens, name)->place;
        const gso_layout *layout =
            gso_layout_of(module, gso_pointee(module, global->id)->id, place);
        variant->shared_memory += (uint32_t)gso_align(layout->size, layout->alignment);
        if (variant->shared_memory > GSO_MAX_SHARED_BYTES) {
            gso_job_fail(job, place, "'%s' brings shared memory to %u bytes; the limit is %d", name,
                         variant->shared_memory, GSO_MAX_SHARED_BYTES);
        }
    }
}

void gso_find_group(gso_job *job, gso_variant *variant) {
    const gso_unit *unit = &variant->units[GSO_STAGE_COMPUTE];
    uint32_t threads = 1;
    GSO_EACH(mode, unit->module->preamble) {
        if (mode->op == SpvOpExecutionMode && mode->operands[1] == SpvExecutionModeLocalSize) {
            for (size_t axis = 0; axis < GSO_COUNT_OF(variant->group_size); axis++) {
                variant->group_size[axis] = mode->operands[2 + axis];
                threads *= variant->group_size[axis];
            }
        }
    }
    if (threads > MAX_GROUP_THREADS) {
        gso_job_fail(job, unit->tokens.group_size->place,
                     "the work group has %u threads; the limit is %d", threads, MAX_GROUP_THREADS);
    }
    find_shared_memory(job, variant, unit);
}
