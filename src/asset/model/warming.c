/*
 * Every renderer warms the pipelines of every model, whichever of the two is made first. A model
 * knows what its materials need, and a renderer knows its targets and its views.
 */
#include "asset/model/maths.h"
#include "asset/model/renderer.h"
#include "os/os.h"

#include <stdatomic.h>

static const uint32_t SHAPES[] = {0, GSO_PIPELINE_CLOCKWISE, GSO_PIPELINE_DEFORMED,
                                  GSO_PIPELINE_CLOCKWISE | GSO_PIPELINE_DEFORMED};
enum { SHAPE_COUNT = sizeof SHAPES / sizeof SHAPES[0] };

/* How many models need each pipeline. */
static atomic_uint users[GSO_PIPELINE_COUNT];

/* It guards the list, and each renderer's `warmed`. */
static gso_mutex lock = GSO_MUTEX_INIT;
static gesso_model_renderer *renderers;

static bool holds(const gso_pipeline_set *set, uint32_t number) {
    return set->words[number / 32] >> number % 32 & 1;
}

static void add(gso_pipeline_set *set, uint32_t number) {
    set->words[number / 32] |= 1U << number % 32;
}

/* A failure is reported, but fails nothing else: the first draw will try again. */
static void warm(gesso_model_renderer *renderer, uint32_t number) {
    if (holds(&renderer->warmed, number)) {
        return;
    }
    add(&renderer->warmed, number);
    const gesso_model_renderer_desc *own = &renderer->desc;
    gesso_warm_desc desc = {.color[0] = own->color, .depth = own->depth, .samples = own->samples};
    if (gso_shading_of(number) == GSO_SHADING_CASTER) {
        desc = (gesso_warm_desc){.depth = GSO_SHADOW_FORMAT};
    }
    if (gso_shading_of(number) != GSO_SHADING_BACKDROP) {
        desc.mesh = renderer->layout;
    }
    gesso_pipeline_warm(renderer->pipelines[number], &desc);
}

static void warm_each_use(gesso_model_renderer *renderer, uint32_t need) {
    const gesso_model_renderer_desc *desc = &renderer->desc;
    if (gso_shading_of(need) == GSO_SHADING_CASTER) {
        if (desc->shadows) {
            warm(renderer, need);
        }
        return;
    }
    uint32_t number = gso_pipeline_in_view(renderer, need, false, desc->reversed_depth);
    bool has_sides = !(need & (GSO_PIPELINE_LINES | GSO_PIPELINE_POINTS));
    uint32_t mirrored = number ^ (desc->mirroring && has_sides ? GSO_PIPELINE_CLOCKWISE : 0U);
    uint32_t fade = desc->fading ? GSO_PIPELINE_BLENDS : 0U;
    warm(renderer, number);
    warm(renderer, number | fade);
    warm(renderer, mirrored);
    warm(renderer, mirrored | fade);
}

bool gso_warm_renderer(gesso_model_renderer *renderer) {
    const gesso_model_renderer_desc *desc = &renderer->desc;
    renderer->layout =
        gesso_mesh_create(&(gesso_mesh_desc){.layout = gso_model_layout, .label = "model layout"});
    if (!renderer->layout.id) {
        return false;
    }
    if (desc->background) {
        warm(renderer,
             gso_pipeline_in_view(renderer, GSO_SHADING_BACKDROP, false, desc->reversed_depth));
    }
    gso_mutex_lock(&lock);
    for (uint32_t need = 0; need < GSO_PIPELINE_COUNT; need++) {
        if (users[need] > 0) {
            warm_each_use(renderer, need);
        }
    }
    renderer->next = renderers;
    renderers = renderer;
    gso_mutex_unlock(&lock);
    return true;
}

bool gesso_model_renderer_ready(const gesso_model_renderer *renderer) {
    if (!renderer) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the renderer is NULL");
    }
    bool ready = true;
    gso_mutex_lock(&lock);
    for (uint32_t number = 0; ready && number < GSO_PIPELINE_COUNT; number++) {
        ready =
            !holds(&renderer->warmed, number) || gesso_pipeline_ready(renderer->pipelines[number]);
    }
    gso_mutex_unlock(&lock);
    return ready;
}

void gso_forget_renderer(const gesso_model_renderer *renderer) {
    gso_mutex_lock(&lock);
    gesso_model_renderer **link = &renderers;
    while (*link && *link != renderer) {
        link = &(*link)->next;
    }
    if (*link) {
        *link = renderer->next;
    }
    gso_mutex_unlock(&lock);
    gesso_mesh_destroy(renderer->layout);
}

static void add_needs(gesso_model *model, const gesso_model_primitive *primitive, uint32_t shape) {
    for (uint32_t i = 0; i <= primitive->variant_material_count; i++) {
        uint32_t index = i ? primitive->variant_materials[i - 1].material : primitive->material;
        const gesso_model_material *material = &model->data->materials[index];
        add(&model->needs, gso_surface_pipeline(material, primitive->topology, shape));
        uint32_t caster = gso_caster_pipeline(material, primitive->topology, shape);
        if (caster != GSO_NO_PIPELINE) {
            add(&model->needs, caster);
        }
    }
}

/* Many parts can share a primitive with many variants, so each of its shapes is taken once. */
static bool find_needs(gesso_model *model) {
    const gesso_model_data *data = model->data;
    bool(*seen)[SHAPE_COUNT] = gesso_allocate(data->primitive_count, sizeof *seen);
    if (!seen) {
        return gesso_report(GESSO_ERROR_MEMORY, "gesso_model_create", "%s: out of memory",
                            data->name);
    }
    const gesso_model_instance at_rest = {.model = model};
    for (uint32_t i = 0; i < data->part_count; i++) {
        gso_item item;
        uint32_t shape = gso_place_item(&item, &at_rest, gso_identity, data->parts[i]);
        bool drawable = gesso_get_caps()->vertex_storage || !(shape & GSO_PIPELINE_DEFORMED);
        for (int j = 0; drawable && j < SHAPE_COUNT; j++) {
            if (SHAPES[j] == shape && !seen[item.part.primitive][j]) {
                seen[item.part.primitive][j] = true;
                add_needs(model, &data->primitives[item.part.primitive], shape);
            }
        }
    }
    gesso_free(seen);
    return true;
}

bool gso_warm_for_model(gesso_model *model) {
    if (!find_needs(model)) {
        return false;
    }
    gso_mutex_lock(&lock);
    for (uint32_t need = 0; need < GSO_PIPELINE_COUNT; need++) {
        if (!holds(&model->needs, need)) {
            continue;
        }
        users[need]++;
        for (gesso_model_renderer *each = renderers; each; each = each->next) {
            warm_each_use(each, need);
        }
    }
    gso_mutex_unlock(&lock);
    return true;
}

void gso_forget_model(const gesso_model *model) {
    for (uint32_t need = 0; need < GSO_PIPELINE_COUNT; need++) {
        if (holds(&model->needs, need)) {
            users[need]--;
        }
    }
}
