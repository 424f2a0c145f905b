#include "shaderc/reflect/shader.h"

#include <string.h>

static const char builtins[] =
    "gl_PerVertex gl_Position gl_PointSize gl_VertexIndex gl_InstanceIndex "
    "gl_Layer gl_ClipDistance gl_DrawID gl_DrawIDARB gl_PointCoord "
    "gl_FragCoord gl_FrontFacing gl_FragDepth gl_PrimitiveID gl_SampleID gl_SampleMask "
    "gl_NumWorkGroups gl_WorkGroupSize gl_WorkGroupID gl_LocalInvocationID "
    "gl_LocalInvocationIndex gl_GlobalInvocationID";

/* These change only how the source is written. */
const char *const gso_extensions[] = {"GL_GOOGLE_include_directive",
                                      "GL_GOOGLE_cpp_style_line_directive",
                                      "GL_ARB_separate_shader_objects",
                                      "GL_ARB_shading_language_420pack",
                                      "GL_EXT_control_flow_attributes",
                                      "GL_EXT_samplerless_texture_functions",
                                      NULL};

/* A shader can require these, but they have no macro, since it cannot count on all of each. */
static const char partial_extensions[] =
    "GL_ARB_shader_draw_parameters GL_ARB_derivative_control GL_ARB_shader_viewport_layer_array "
    "GL_EXT_nonuniform_qualifier";
const char gso_sized_type_extensions[] =
    "GL_EXT_shader_explicit_arithmetic_types_float16 "
    "GL_EXT_shader_explicit_arithmetic_types_float32 GL_EXT_shader_explicit_arithmetic_types_int32";
const char gso_subgroup_extensions[] =
    "GL_KHR_shader_subgroup_basic GL_KHR_shader_subgroup_vote GL_KHR_shader_subgroup_arithmetic "
    "GL_KHR_shader_subgroup_ballot GL_KHR_shader_subgroup_shuffle "
    "GL_KHR_shader_subgroup_shuffle_relative GL_KHR_shader_subgroup_quad";

typedef struct refusal {
    const char *words;
    const char *advice;
} refusal;

static const char doubles[] =
    "double dvec2 dvec3 dvec4 dmat2 dmat3 dmat4 dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 "
    "dmat4x2 dmat4x3 dmat4x4 packDouble2x32 unpackDouble2x32";

static const refusal refused_words[] = {
    {doubles, "use 32-bit floats"},
    {"interpolateAtCentroid interpolateAtSample interpolateAtOffset sample",
     "interpolate at the centre or the centroid"},
    {"textureSamples", "pass the count in a block"},
    {"gl_CullDistance", "use gl_ClipDistance"},
    {NULL, NULL},
};

static const refusal refused_qualifiers[] = {
    {"local_size_x_id local_size_y_id local_size_z_id",
     "Direct3D fixes a group's size as it is compiled, so use '#pragma gesso variant'"},
    {"component", "give each variable its own location"},
    {"input_attachment_index", "sample a texture"},
    {"xfb_buffer xfb_offset xfb_stride", "write buffers from a compute shader"},
    {"pixel_center_integer", "subtract 0.5 from gl_FragCoord"},
    {NULL, NULL},
};

/* What a shader can use as long as no backend that lacks it is being built. */
typedef struct partial_feature {
    const char *backends; /* those that have it */
    const char *reason;   /* why the others do not */
    const char *advice;
} partial_feature;

static const partial_feature level_query = {
    "gl vulkan", "OpenGL ES and WebGPU have no such function, and Direct3D's gives other values",
    "work the level out from dFdx, dFdy and textureSize"};
static const partial_feature shadow_levels = {
    "gl gles vulkan",
    "Direct3D and WebGPU compare only at level 0, or at the level that derivatives choose",
    "use texture(), or a constant level or gradient of 0"};
static const partial_feature sprites = {"gl gles vulkan",
                                        "points are always one pixel in Direct3D and WebGPU",
                                        "draw a quad for each instance"};
static const partial_feature fine_derivatives = {"gl vulkan d3d11 webgpu", "OpenGL ES has none",
                                                 "use dFdx, dFdy or fwidth"};
static const partial_feature integer_lookups = {
    "gl gles vulkan", "Direct3D 11 and WebGPU cannot sample integers", "use texelFetch"};
static const partial_feature subgroups = {
    "vulkan", "Direct3D 11 has none, and Gesso does not use the extensions of OpenGL and WebGPU",
    "use shared memory"};
static const partial_feature halves = {
    "vulkan", "the other APIs have them only as a hint, or by an extension", "use 32-bit floats"};
static const partial_feature layers = {
    "gl vulkan d3d11", "OpenGL ES lets only a geometry shader choose a layer, and WebGPU lets none",
    "draw a pass for each layer"};
static const partial_feature tables = {
    "gl vulkan", "Direct3D 11, OpenGL ES and WebGPU cannot choose a texture as the shader runs",
    "use an array texture"};
static const partial_feature image_atomics = {
    "gl gles vulkan d3d11", "WebGPU has atomics only in buffers and shared memory",
    "use a storage buffer"};
static const partial_feature early_tests = {
    "gl gles vulkan d3d11", "WebGPU cannot be made to test depth before the stage runs",
    "leave it out"};

static void refuse(gso_job *job, gso_place place, const char *what, const char *advice) {
    gso_job_note(job, place, "%s does not work on every backend%s%s", what, *advice ? "; " : "",
                 advice);
}

/* The first backend that is being built and lacks the feature, or NULL. */
static const char *backend_without(const gso_job *job, const partial_feature *feature) {
    const gso_backend_languages *backend = gso_backends;
    while (backend->name && (!(backend->languages & job->languages) ||
                             gso_is_listed(feature->backends, backend->name))) {
        backend++;
    }
    return backend->name;
}

static void check_feature(gso_job *job, gso_place place, const char *what,
                          const partial_feature *feature) {
    const char *backend = backend_without(job, feature);
    if (backend) {
        gso_job_note(job, place,
                     "%s does not work on %s: %s. Either %s, or write '#pragma gesso only %s'",
                     what, backend, feature->reason, feature->advice, feature->backends);
    }
}

static const partial_feature *feature_named(const gso_token *token) {
    if (gso_token_is(token, "gl_Layer")) {
        return &layers;
    }
    if (gso_token_is(token, "gl_PointCoord")) {
        return &sprites;
    }
    if (gso_is_listed("dFdxFine dFdyFine fwidthFine", token->text)) {
        return &fine_derivatives;
    }
    if (gso_starts_with(token->text, "gl_Subgroup") || gso_token_is(token, "gl_NumSubgroups")) {
        return &subgroups;
    }
    return gso_token_is(token, "textureQueryLod") ? &level_query : NULL;
}

void gso_check_pragmas(gso_job *job, const gso_source *source) {
    if (source->sprites.file) {
        check_feature(job, source->sprites, "'#pragma gesso sprites'", &sprites);
    }
}

void gso_check_table(gso_job *job, const gso_resource *table) {
    check_feature(job, table->declaration->place,
                  gso_job_format(job, "the table '%s'", table->name), &tables);
}

/* The one for all sizes has other types too, which stay undeclared. */
bool gso_gives_sized_types(const gso_token *extension) {
    return gso_is_listed(gso_sized_type_extensions, extension->text) ||
           gso_token_is(extension, "GL_EXT_shader_explicit_arithmetic_types");
}

void gso_check_extension(gso_job *job, const gso_token *name) {
    bool allowed = gso_token_is(name, "all") || gso_is_listed(partial_extensions, name->text) ||
                   gso_is_listed(gso_subgroup_extensions, name->text) ||
                   gso_gives_sized_types(name);
    for (const char *const *extension = gso_extensions; *extension; extension++) {
        allowed |= gso_token_is(name, *extension);
    }
    if (!allowed) {
        refuse(job, name->place, gso_job_format(job, "'%s'", name->text), "");
        gso_job_fail_again(job); /* since each use of it would be an error too */
    }
}

/* NULL if the token is allowed. */
static const char *advice_on(const gso_token *token) {
    const refusal *entry = token->role == GSO_TOKEN_QUALIFIER ? refused_qualifiers : refused_words;
    for (; entry->words; entry++) {
        if (gso_is_listed(entry->words, token->text)) {
            return entry->advice;
        }
    }
    if (gso_is_listed("gl_VertexID gl_InstanceID gl_FragColor gl_FragData", token->text)) {
        return "write Vulkan's GLSL, with gl_VertexIndex, gl_InstanceIndex and declared outputs";
    }
    bool builtin = gso_starts_with(token->text, "gl_") && !gso_starts_with(token->text, "gl_Max");
    return builtin && !gso_is_listed(builtins, token->text) ? "" : NULL;
}

/* The textures and images that resources.c refuses by their type alone. */
static bool is_lacking_type(gso_stage stage, const char *name) {
    const char *stem = name + (*name == 'u' || (*name == 'i' && name[1] != 'm'));
    size_t size = gso_starts_with(stem, "image") ? strlen("image") : 0;
    if (size) {
        return gso_is_listed("1D 1DArray 2DRect Buffer 2DMS 2DMSArray", stem + size) ||
               (stage == GSO_STAGE_VERTEX &&
                gso_is_listed("2D 2DArray 3D Cube CubeArray", stem + size));
    }
    return (gso_starts_with(stem, "sampler") || gso_starts_with(stem, "texture")) &&
           gso_is_listed("1D 1DArray 1DShadow 1DArrayShadow 2DRect 2DRectShadow Buffer 2DMSArray",
                         stem + strlen("sampler"));
}

bool gso_is_refused(const gso_job *job, gso_stage stage, const gso_token *token) {
    if (!gso_is_name(token)) {
        return false;
    }
    const partial_feature *feature = feature_named(token);
    return feature ? backend_without(job, feature) != NULL
                   : advice_on(token) || is_lacking_type(stage, token->text);
}

gso_verdict gso_check_tokens(gso_job *job, gso_tokens tokens) {
    gso_verdict verdict = GSO_ALLOWED;
    for (const gso_token *token = tokens.items; token < tokens.items + tokens.count; token++) {
        const partial_feature *feature = feature_named(token);
        const char *advice = gso_is_name(token) ? advice_on(token) : NULL;
        if (gso_token_is(token, "gl_PerVertex")) {
            token += token[1].extent; /* to list a member is not to use it */
        } else if (feature) {
            check_feature(job, token->place, gso_job_format(job, "'%s'", token->text), feature);
        } else if (advice) {
            refuse(job, token->place, gso_job_format(job, "'%s'", token->text), advice);
            verdict = GSO_MAX(verdict,
                              gso_is_listed(doubles, token->text) ? GSO_UNREADABLE : GSO_REFUSED);
        }
    }
    return verdict;
}

static bool is_zero(const gso_module *module, SpvId id) {
    const gso_instruction *constant = gso_definition(module, id);
    if (constant->op == SpvOpConstantComposite) {
        bool zero = true;
        for (uint32_t i = 0; i < constant->count; i++) {
            zero &= is_zero(module, constant->operands[i]);
        }
        return zero;
    }
    return constant->op == SpvOpConstant && constant->operands[0] == 0;
}

static void check_comparison(gso_job *job, const gso_module *module, const gso_instruction *call) {
    enum { MASK = 3 }; /* after the texture, the coordinate and the reference */
    uint32_t mask = call->count > MASK ? call->operands[MASK] : 0;
    uint32_t values = mask & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask) ? 1 : 0;
    values = mask & SpvImageOperandsGradMask ? 2 : values;
    for (uint32_t i = 1; i <= values; i++) {
        if ((mask & SpvImageOperandsBiasMask) || !is_zero(module, call->operands[MASK + i])) {
            check_feature(job, call->place, "a shadow lookup with a bias, level or gradient",
                          &shadow_levels);
        }
    }
}

static const gso_instruction *scalar_type(const gso_module *module, SpvId id) {
    const gso_instruction *type = gso_definition(module, id);
    while (type->op == SpvOpTypeVector || type->op == SpvOpTypeMatrix) {
        type = gso_definition(module, type->operands[0]);
    }
    return type;
}

static void check_lookup(gso_job *job, const gso_module *module, const gso_instruction *call) {
    if (scalar_type(module, call->type)->op == SpvOpTypeInt && call->op != SpvOpImageFetch) {
        check_feature(job, call->place, "sampling an integer texture", &integer_lookups);
    }
    switch (call->op) {
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleDrefExplicitLod:
    case SpvOpImageSampleProjDrefImplicitLod:
    case SpvOpImageSampleProjDrefExplicitLod:
        check_comparison(job, module, call);
        break;
    default:
        break;
    }
}

/* glslang takes a specialisation constant here, where the APIs need the number itself. */
static void check_literals(gso_job *job, const gso_module *module, const gso_instruction *call) {
    enum { COMPONENT = 2 };
    uint32_t mask = gso_is_literal(call->op, 2) ? 2 : 3;
    bool has_offset = call->count > mask && call->operands[mask] & SpvImageOperandsConstOffsetMask;
    if ((has_offset && !gso_is_constant(module, call->operands[call->count - 1])) ||
        (call->op == SpvOpImageGather && !gso_is_constant(module, call->operands[COMPONENT]))) {
        refuse(job, call->place, "a specialisation constant as a texel offset or a component",
               "use a plain constant");
    }
}

/* GLSL 460 has these with no extension. */
static bool is_vote(SpvOp op) {
    return op == SpvOpGroupAll || op == SpvOpGroupAny ||
           (op >= SpvOpSubgroupAllKHR && op <= SpvOpSubgroupAllEqualKHR);
}

static void check_clip_distances(gso_job *job, const gso_module *module) {
    SpvId input = gso_find_builtin(module, SpvBuiltInClipDistance);
    GSO_EACH(use, module->code) {
        if (input && (use->op == SpvOpLoad || use->op == SpvOpAccessChain) &&
            use->operands[0] == input) {
            refuse(job, use->place, "reading gl_ClipDistance in the fragment stage",
                   "pass it in a varying too");
        }
    }
}

static void check_subgroups(gso_job *job, const gso_unit *unit) {
    const gso_module *module = unit->module;
    if (!gso_capability(module, SpvCapabilityGroupNonUniform)) {
        return;
    }
    gso_place first = {0};
    GSO_EACH(use, module->code) {
        if (use->op >= SpvOpGroupNonUniformElect && use->op <= SpvOpGroupNonUniformQuadSwap) {
            first = first.file ? first : use->place;
        }
    }
    first = first.file ? first : unit->tokens.start.place;
    check_feature(job, first, "a subgroup operation", &subgroups);
    if (unit->stage == GSO_STAGE_VERTEX) {
        gso_job_note(job, first, "only compute and fragment shaders can use subgroups");
    }
}

static void check_halves(gso_job *job, const gso_unit *unit) {
    const gso_module *module = unit->module;
    const gso_instruction *use = module->code.next;
    while (use != &module->code && gso_float_width(module, use->type) != 16) {
        use = use->next;
    }
    gso_place first = use == &module->code ? unit->tokens.start.place : use->place;
    for (SpvCapability storage = SpvCapabilityStorageBuffer16BitAccess;
         storage <= SpvCapabilityStorageInputOutput16; storage++) {
        if (gso_capability(module, storage)) {
            refuse(job, first, "a 16-bit float in a block, an input or an output",
                   "convert it, or use packFloat2x16");
        }
    }
    if (gso_capability(module, SpvCapabilityFloat16)) {
        check_feature(job, first, "a 16-bit float", &halves);
    }
}

/* Testing early makes no difference to a stage that only sets colours. */
static void check_early_tests(gso_job *job, const gso_unit *unit) {
    const gso_module *module = unit->module;
    bool shows = gso_has_instruction(module, SpvOpKill) ||
                 gso_find_builtin(module, SpvBuiltInFragDepth) ||
                 gso_find_builtin(module, SpvBuiltInSampleMask);
    for (size_t i = 0; i < unit->resource_count; i++) {
        shows |= unit->resources[i].used && unit->resources[i].storage.written;
    }
    if (shows && gso_execution_mode(module, SpvExecutionModeEarlyFragmentTests)) {
        check_feature(job, unit->tokens.start.place,
                      "early_fragment_tests, in a stage that writes storage, discards, or sets its "
                      "depth or mask,",
                      &early_tests);
    }
}

void gso_check_code(gso_job *job, const gso_unit *unit) {
    const gso_module *module = unit->module;
    SpvId layer = gso_find_builtin(module, SpvBuiltInLayer);
    check_clip_distances(job, module);
    check_subgroups(job, unit);
    check_halves(job, unit);
    check_early_tests(job, unit);
    GSO_EACH(instruction, module->code) {
        SpvOp op = instruction->op;
        if (gso_float_width(module, instruction->type) > 32) {
            refuse(job, instruction->place, "double precision", "use 32-bit floats");
        }
        if (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageDrefGather) {
            check_literals(job, module, instruction);
            check_lookup(job, module, instruction);
        }
        if (unit->stage == GSO_STAGE_FRAGMENT && op == SpvOpLoad &&
            instruction->operands[0] == layer) {
            refuse(job, instruction->place, "reading gl_Layer in the fragment stage",
                   "pass it in a flat varying too");
        }
        if (op == SpvOpImageTexelPointer) {
            check_feature(job, instruction->place, "an atomic on an image", &image_atomics);
        }
        if (is_vote(op)) {
            refuse(job, instruction->place, "a vote among threads", "use shared memory");
        }
        if (unit->stage == GSO_STAGE_VERTEX && gso_is_write(instruction)) {
            const gso_instruction *origin = gso_origin(module, instruction->operands[0]);
            if (gso_is_variable(origin, SpvStorageClassUniform)) {
                gso_job_note(job, instruction->place, "the vertex stage cannot write to a buffer");
            }
        }
        if (unit->stage != GSO_STAGE_COMPUTE && op == SpvOpMemoryBarrier) {
            gso_job_note(job, instruction->place, "only a compute shader can have a barrier");
        }
    }
}
