/* The device and its pipelines, which many sequences share. */
#include "steps.h"
#include "watch.h"

#include "random_compute.glsl.h"
#include "random_per_draw.glsl.h"
#include "random_point.glsl.h"

#include <stdio.h>
#include <string.h>

repertoire device;

static struct shared_objects {
    bool open;
    gesso_shader shaders[SHADINGS];
    gesso_pipeline pipelines[SHADINGS][BLENDINGS];
} shared;

/* The periods differ, so that in time every choice meets every other. */
repertoire repertoire_of(uint32_t number) {
    static const layout layouts[][2] = {
        {WIDE, PACKED}, {SPLIT, INSTANCED}, {PACKED, INSTANCED}, {WIDE, SPLIT}, {PACKED, SPLIT}};
    repertoire made = {
        /* Only without debug do calls take their fastest paths. */
        .desc = {.debug = number % 4 != 0,
                 .no_merge = number % 3 == 2,
                 .keep_copies = stir(number, 2) % 2,
                 .frames_in_flight = 1 + stir(number, 1) % GESSO_MAX_FRAMES_IN_FLIGHT},
        .blending = number % 2 ? BY_CONSTANT : REPLACE,
        .oddity = (number + number / ODDITIES) % ODDITIES,
        .gets_lost = number % 8 == 3,
    };
    memcpy(made.layouts, layouts[number % COUNT_OF(layouts)], sizeof made.layouts);
    uint32_t gap = 1 + number / DRAW_SHADINGS % 3;
    for (uint32_t i = 0; i < COUNT_OF(made.shadings); i++) {
        made.shadings[i] = (number * COUNT_OF(made.shadings) + i * gap) % DRAW_SHADINGS;
    }
    return made;
}

bool open_device(void) {
    if (!shared.open) {
        say("gesso_init(%u frames in flight%s%s%s)", device.desc.frames_in_flight,
            device.desc.debug ? ", debug" : "", device.desc.no_merge ? ", no_merge" : "",
            device.desc.keep_copies ? ", keep_copies" : "");
        shared.open = gesso_init(&device.desc);
        succeeded(shared.open);
        if (shared.open) {
            watch_driver();
        }
    }
    return shared.open;
}

/* One report names each object with a label, and one counts the passes without. */
static unsigned count_leaks(void) {
    unsigned named = 0;
    bool unnamed = false;
    for (const object *found = model.objects; found; found = found->next) {
        bool leaked = found->live && found->kind != PIPELINE;
        named += leaked && !has(found, UNLABELLED);
        unnamed |= leaked && has(found, UNLABELLED);
    }
    return named + unnamed;
}

void close_device(void) {
    for (shading shade = 0; shade < SHADINGS; shade++) {
        gesso_shader_destroy(shared.shaders[shade]);
        for (blending blend = 0; blend < BLENDINGS; blend++) {
            gesso_pipeline_destroy(shared.pipelines[shade][blend]);
        }
    }
    announce_errors(GESSO_ERROR_LEAK, "gesso_shutdown()", count_leaks());
    gesso_shutdown();
    check_refusal(false);
    shared = (struct shared_objects){0};
    for (object *found = model.objects; found; found = found->next) {
        retire(found);
    }
    forget_objects();
}

gesso_shader shader_for(shading shade) {
    const gesso_bytes code[SHADINGS] = {
        [PLAIN] = random_point_shader,           [PER_DRAW] = random_per_draw_shader,
        [SAMPLED] = random_point_shader_sampled, [STORED] = random_point_shader_stored,
        [COUNTED] = random_point_shader_counted, [TABLED] = random_tabled_shader,
        [LAYERED] = random_point_shader_layered, [TO_BUFFER] = random_compute_shader,
        [TO_IMAGE] = random_compute_shader_image};
    if (!shared.shaders[shade].id) {
        shared.shaders[shade] = gesso_shader_create(code[shade]);
    }
    return shared.shaders[shade];
}

static gesso_pipeline create_pipeline(shading shade, blending blend) {
    gesso_pipeline_desc desc = {.shader = shader_for(shade), .topology = GESSO_POINTS};
    if (blend == ADD || blend == ADD_BEHIND) {
        desc.color[0].blend = (gesso_blend)GESSO_BLEND_ADDITIVE;
    } else if (blend == BY_CONSTANT) {
        desc.color[0].blend.color.source = GESSO_FACTOR_CONSTANT;
        desc.color[0].blend.color.target = GESSO_FACTOR_ONE_MINUS_CONSTANT;
    }
    if (blend >= NEAREST) {
        desc.depth.test = blend == NEAREST ? GESSO_LESS : GESSO_GREATER;
        desc.depth.write = blend == NEAREST;
    }
    return gesso_pipeline_create(&desc);
}

object *pipeline_for(shading shade, blending blend) {
    static const char *const shadings[SHADINGS] = {"plain",   "per_draw",  "sampled",
                                                   "stored",  "counted",   "tabled",
                                                   "layered", "to_buffer", "to_image"};
    static const char *const blendings[BLENDINGS] = {"", "_add", "_by_constant", "_nearest",
                                                     "_add_behind"};
    gesso_pipeline *pipeline = &shared.pipelines[shade][blend];
    if (!pipeline->id) {
        *pipeline = create_pipeline(shade, blend);
    }
    object *made = add_object(PIPELINE, 0);
    snprintf(made->name, sizeof made->name, "%s%s", shadings[shade], blendings[blend]);
    made->pipeline.shading = shade;
    made->pipeline.blending = blend;
    set_id(made, pipeline->id);
    return made;
}

/* The next step that needs them makes them again, perhaps in the same slots. */
void destroy_pipeline(void) {
    object *used = pick(PIPELINE, 0);
    if (!used || !one_in(8)) {
        return;
    }
    gesso_pipeline *pipeline = &shared.pipelines[used->pipeline.shading][used->pipeline.blending];
    gesso_shader *shader = &shared.shaders[used->pipeline.shading];
    say("gesso_pipeline_destroy(%s), and its shader", used->name);
    gesso_shader_destroy(*shader);
    gesso_pipeline_destroy(*pipeline);
    retire(used);
    shader->id = pipeline->id = 0;
}
