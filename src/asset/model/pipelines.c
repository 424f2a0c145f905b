/* The renderer's resources, and which of its pipelines draws what. */
#include "asset/model/renderer.h"

#include "gso_backdrop.glsl.h"
#include "gso_caster.glsl.h"

static bool has_map(const gesso_model_material *material, int kind) {
    return material->maps[kind].image != GESSO_MODEL_NONE;
}

static uint32_t shader_bits(const gesso_model_material *material) {
    bool layered = material->clearcoat > 0 || has_map(material, GESSO_MAP_SPECULAR) ||
                   has_map(material, GESSO_MAP_SPECULAR_COLOR);
    uint32_t shading = layered ? GSO_SHADING_LAYERED : GSO_SHADING_AMBIENT;
    if (material->alpha_mode == GESSO_ALPHA_MASK) {
        return shading | GSO_PIPELINE_CUTOUT;
    }
    bool mapped = layered;
    for (int kind = 0; kind <= GESSO_MAP_EMISSIVE; kind++) {
        mapped |= has_map(material, kind);
    }
    return shading | (mapped ? GSO_PIPELINE_MAPPED : 0U);
}

uint32_t gso_surface_pipeline(const gesso_model_material *material, gesso_topology topology,
                              uint32_t shape) {
    uint32_t number = shader_bits(material);
    if (material->alpha_mode == GESSO_ALPHA_BLEND || material->transmission > 0) {
        number |= GSO_PIPELINE_BLENDS;
    }
    if (topology != GESSO_TRIANGLES) {
        return number | (shape & GSO_PIPELINE_DEFORMED) |
               (topology == GESSO_LINES ? GSO_PIPELINE_LINES : GSO_PIPELINE_POINTS);
    }
    return number | shape | (material->double_sided ? 0U : GSO_PIPELINE_CULLS);
}

uint32_t gso_caster_pipeline(const gesso_model_material *material, gesso_topology topology,
                             uint32_t shape) {
    if (topology != GESSO_TRIANGLES || material->transmission > 0.5F) {
        return GSO_NO_PIPELINE;
    }
    return GSO_SHADING_CASTER | (shape & GSO_PIPELINE_DEFORMED) |
           (material->alpha_mode == GESSO_ALPHA_OPAQUE ? 0U : GSO_PIPELINE_CUTOUT);
}

/* A renderer that was warmed for lights keeps to those pipelines in a view that has none. */
uint32_t gso_pipeline_in_view(const gesso_model_renderer *renderer, uint32_t number, bool lights,
                              bool reversed_depth) {
    if (gso_shading_of(number) == GSO_SHADING_AMBIENT && (lights || renderer->desc.lights)) {
        number |= GSO_SHADING_LIT;
    }
    return number | (reversed_depth ? GSO_PIPELINE_REVERSED : 0U);
}

static bool create_shaders(gesso_model_renderer *renderer) {
    /* For each shading, rigid and then deformed: plain, mapped and cutout. */
    static const gesso_bytes *const COMPILED[][4] = {
        {&gso_surface_shader, &gso_surface_shader_mapped, &gso_surface_shader_cutout},
        {&gso_surface_shader_deformed, &gso_surface_shader_deformed_mapped,
         &gso_surface_shader_deformed_cutout},
        {&gso_surface_shader_lit, &gso_surface_shader_lit_mapped, &gso_surface_shader_lit_cutout},
        {&gso_surface_shader_lit_deformed, &gso_surface_shader_lit_deformed_mapped,
         &gso_surface_shader_lit_deformed_cutout},
        {NULL, &gso_surface_shader_layered, &gso_surface_shader_layered_cutout},
        {NULL, &gso_surface_shader_layered_deformed, &gso_surface_shader_layered_deformed_cutout},
        {&gso_caster_shader, NULL, &gso_caster_shader_cutout},
        {&gso_caster_shader_deformed, NULL, &gso_caster_shader_deformed_cutout},
        {&gso_backdrop_shader},
    };
    for (uint32_t i = 0; i < GSO_SHADER_COUNT; i++) {
        const gesso_bytes *compiled = COMPILED[i / 4][i % 4];
        bool deformed = i * GSO_PIPELINE_MAPPED & GSO_PIPELINE_DEFORMED;
        if (!compiled || (deformed && !gesso_get_caps()->vertex_storage)) {
            continue;
        }
        renderer->shaders[i] = gesso_shader_create(*compiled);
        if (!renderer->shaders[i].id) {
            return false;
        }
    }
    return true;
}

static gesso_pipeline create_pipeline(gesso_shader shader, uint32_t number) {
    gesso_pipeline_desc desc = {
        .shader = shader,
        .topology = number & GSO_PIPELINE_LINES ? GESSO_LINES : GESSO_TRIANGLES,
        .cull = number & GSO_PIPELINE_CULLS ? GESSO_CULL_BACK : GESSO_CULL_NONE,
        .clockwise = number & GSO_PIPELINE_CLOCKWISE,
        .depth.test = number & GSO_PIPELINE_REVERSED ? GESSO_GREATER_EQUAL : GESSO_LESS_EQUAL,
        .depth.write = !(number & GSO_PIPELINE_BLENDS),
    };
    if (number & GSO_PIPELINE_POINTS) {
        desc.topology = GESSO_POINTS;
    }
    if (number & GSO_PIPELINE_BLENDS) {
        desc.color[0].blend = (gesso_blend)GESSO_BLEND_PREMULTIPLIED;
    }
    return gesso_pipeline_create(&desc);
}

/* Whether the functions above can give this number. */
static bool is_used(uint32_t number) {
    uint32_t state = number % GSO_PIPELINE_MAPPED;
    if (gso_shading_of(number) == GSO_SHADING_CASTER) {
        return state == 0;
    }
    if (gso_shading_of(number) == GSO_SHADING_BACKDROP) {
        return state == 0 || state == GSO_PIPELINE_REVERSED;
    }
    uint32_t form = number % GSO_PIPELINE_BLENDS;
    return form <= GSO_PIPELINE_LINES || form == GSO_PIPELINE_POINTS;
}

static bool create_pipelines(gesso_model_renderer *renderer) {
    for (uint32_t number = 0; number < GSO_PIPELINE_COUNT; number++) {
        gesso_shader shader = renderer->shaders[number / GSO_PIPELINE_MAPPED];
        if (!shader.id || !is_used(number)) {
            continue;
        }
        renderer->pipelines[number] = create_pipeline(shader, number);
        if (!renderer->pipelines[number].id) {
            return false;
        }
    }
    return true;
}

static bool check_target(gesso_format format, bool depth, uint32_t samples, const char *call) {
    gesso_format_features features = gesso_format_query(format);
    const gesso_format_info *info = gesso_format_describe(format);
    bool counted = (samples & (samples - 1)) == 0 && features.sample_counts & samples;
    return (features.render && counted && info->depth == depth) ||
           gesso_report(GESSO_ERROR_UNSUPPORTED, call,
                        "this device has no %s target of %s with %u samples",
                        depth ? "depth" : "colour", info->name, samples);
}

static bool start_renderer(gesso_model_renderer *renderer, const char *call) {
    static const uint8_t WHITE[4] = {255, 255, 255, 255};
    gesso_model_renderer_desc *desc = &renderer->desc;
    desc->color = desc->color ? desc->color : GESSO_FORMAT_RGBA8_SRGB;
    desc->depth = desc->depth ? desc->depth : GESSO_FORMAT_DEPTH32F;
    desc->samples = desc->samples ? desc->samples : 1;
    desc->lights = desc->lights || desc->shadows;
    renderer->white = gesso_texture_create(&(gesso_texture_desc){
        .width = 1, .height = 1, .data = GESSO_BYTES(WHITE), .label = "no map"});
    if (!renderer->white.id || !check_target(desc->color, false, desc->samples, call) ||
        !check_target(desc->depth, true, desc->samples, call)) {
        return false;
    }
    renderer->no_shadows =
        gesso_shadows_create(&(gesso_shadows_desc){.cascades = 1, .size = GESSO_MIN_SHADOW_SIZE});
    if (renderer->no_shadows && !desc->own_environment) {
        renderer->studio = gesso_environment_create(NULL);
    }
    return renderer->no_shadows && (desc->own_environment || renderer->studio.id) &&
           create_shaders(renderer) && create_pipelines(renderer) && gso_warm_renderer(renderer);
}

static gesso_model_renderer *create(const gesso_model_renderer_desc *desc, const char *call) {
    gesso_model_renderer *renderer = gesso_allocate(1, sizeof *renderer);
    if (!renderer) {
        gesso_report(GESSO_ERROR_MEMORY, call, "out of memory");
        return NULL;
    }
    renderer->mutex = (gso_mutex)GSO_MUTEX_INIT;
    if (desc) {
        renderer->desc = *desc;
    }
    if (!start_renderer(renderer, call)) {
        gesso_model_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

gesso_model_renderer *gesso_model_renderer_create_with(const gesso_model_renderer_desc *desc) {
    return create(desc, __func__);
}

gesso_model_renderer *gesso_model_renderer_create(void) {
    return create(NULL, __func__);
}

void gesso_model_renderer_destroy(gesso_model_renderer *renderer) {
    if (!renderer) {
        return;
    }
    gso_forget_renderer(renderer);
    for (int i = 0; i < GSO_PIPELINE_COUNT; i++) {
        gesso_pipeline_destroy(renderer->pipelines[i]);
    }
    for (int i = 0; i < GSO_SHADER_COUNT; i++) {
        gesso_shader_destroy(renderer->shaders[i]);
    }
    gesso_texture_destroy(renderer->studio);
    gesso_texture_destroy(renderer->white);
    gesso_shadows_destroy(renderer->no_shadows);
    gso_free_workspaces(renderer);
    gesso_free(renderer);
}
