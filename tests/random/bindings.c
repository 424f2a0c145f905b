/* Steps that set a pass's state. */
#include "steps.h"

enum { BOUND_WORDS = GESSO_STORAGE_ALIGNMENT / WORD };

static const attachments *attachments_of(const object *pass) {
    return &pass->pass.root->pass.attached;
}

static shading shading_of(const object *pass) {
    return pass->pass.bound.pipeline ? pass->pass.bound.pipeline->pipeline.shading : SAMPLED;
}

static bool reads_tint(shading shade) {
    return shade == SAMPLED || shade == PER_DRAW || shade == TO_IMAGE;
}

static bool reads_texture(shading shade) {
    return reads_tint(shade) || shade == LAYERED;
}

static bool reads_source(shading shade) {
    return shade == STORED || shade == TO_BUFFER;
}

void activate_pipeline(object *pass, shading shade, blending blend) {
    const object *pipeline = pass->pass.bound.pipeline = pipeline_for(shade, blend);
    say("gesso_pipeline_activate(%s, %s)", pass->name, pipeline->name);
    gesso_pipeline_activate(HANDLE(pass, pass), HANDLE(pipeline, pipeline));
}

/* Sums, and the nearest of depths that all differ, are the same in any order. */
static blending blending_for(const attachments *attached) {
    bool writes_depth = attached->depth && !attached->desc.depth.read_only;
    if (attached->desc.any_order) {
        return writes_depth ? NEAREST : ADD;
    }
    if (attached->depth && !one_in(4)) {
        return writes_depth && !one_in(4) ? NEAREST : ADD_BEHIND;
    }
    return one_in(2) ? ADD : device.blending;
}

static void change_pipeline(object *pass) {
    shading shade = device.shadings[below(COUNT_OF(device.shadings))];
    if (shade == STORED && !gesso_get_caps()->fragment_storage) {
        shade = SAMPLED;
    }
    activate_pipeline(pass, shade, blending_for(attachments_of(pass)));
}

static void set_tint(object *pass) {
    bindings *bound = &pass->pass.bound;
    bound->has_tint = true;
    bound->leaves &= ~(uint32_t)LEAVES_TINT;
    bound->tint = below(4);
    const uint32_t words[4] = {[3] = bound->tint};
    say("gesso_uniforms_set(%s, tint %u)", pass->name, bound->tint);
    gesso_uniforms_set(HANDLE(pass, pass), TINT_SLOT, GESSO_BYTES(words));
}

static bool shows(const object *texture, const image *attached) {
    for (uint32_t i = 0; attached && i < LEVELS * LAYERS; i++) {
        if (texture->texture.images[i / LAYERS][i % LAYERS] == attached) {
            return true;
        }
    }
    return false;
}

static uint32_t sampled_traits(const object *pass) {
    return (shading_of(pass) == LAYERED ? ARRAY : FLAT) | ONE_SAMPLE | ARRIVED |
           (device.oddity == SAMPLES_DEPTH ? 0U : COLOR);
}

static bool can_sample(const object *pass, const object *texture, const object *written) {
    const attachments *attached = attachments_of(pass);
    bool shares_depth =
        attached->desc.depth.read_only && gesso_get_caps()->read_only_depth_sampling;
    return texture && has(texture, sampled_traits(pass)) && texture->owner != written &&
           !shows(texture, attached->color_image) &&
           (shares_depth || !shows(texture, attached->depth_image));
}

static void bind_texture(object *pass, const object *written) {
    /* Only textures of no other use share an array, and so a batch. */
    uint32_t traits =
        sampled_traits(pass) | (shading_of(pass) == PER_DRAW && one_in(2) ? ONLY_SAMPLED : 0U);
    object *texture = pick(TEXTURE, traits);
    if (!can_sample(pass, texture, written)) {
        texture = new_texture(traits, 0, 0);
    }
    const object *sampler = some_sampler();
    pass->pass.bound.leaves &= ~(uint32_t)LEAVES_TEXTURE;
    pass->pass.bound.texture = texture;
    pass->pass.bound.wrap = sampler->wrap;
    mark_bound(texture, pass);
    say("gesso_texture_activate(%s, %s, %s)", pass->name, texture->name, sampler->name);
    gesso_texture_activate(HANDLE(pass, pass), IMAGE_SLOT, HANDLE(texture, texture),
                           HANDLE(sampler, sampler));
}

static void append_source(object *pass) {
    pass_model *recorder = &pass->pass;
    if (!recorder->appended) {
        recorder->appended = allocate((size_t)MAX_APPENDED * WORD);
    }
    uint32_t words = between(1, 4);
    gesso_bytes added = {recorder->appended + recorder->appended_words, (size_t)words * WORD};
    fill_with_words(recorder->appended + recorder->appended_words, added.size, UINT32_MAX);
    say("gesso_storage_append(%s, %u words)", pass->name, words);
    uint32_t first = UINT32_MAX;
    gesso_storage_append(HANDLE(pass, pass), SOURCE_SLOT, added, WORD, &first);
    if (first != recorder->appended_words) {
        fail("the words went in at %u, but in the model at %u", first, recorder->appended_words);
    }
    recorder->appended_words += words;
    recorder->bound.source_buffer = NULL;
    recorder->bound.source = (const uint8_t *)recorder->appended;
    recorder->bound.source_words = recorder->appended_words;
}

static void bind_source(object *pass, const object *written) {
    if (pass->kind == PASS && pass->pass.appended_words + 4 <= MAX_APPENDED && one_in(2)) {
        append_source(pass);
        return;
    }
    object *buffer = some_buffer(GESSO_BUFFER_STORAGE);
    buffer = buffer == written ? new_buffer(GESSO_BUFFER_STORAGE) : buffer;
    supply source =
        supply_from(buffer, (size_t)below(2) * GESSO_STORAGE_ALIGNMENT, (size_t)BOUND_WORDS * WORD);
    source.range.length = one_in(2) ? source.range.length : (gesso_optional_size){0};
    mark_bound(buffer, pass);
    pass->pass.bound.leaves &= ~(uint32_t)LEAVES_SOURCE;
    pass->pass.bound.source_buffer = buffer;
    pass->pass.bound.source = source.bytes;
    pass->pass.bound.source_words = BOUND_WORDS;
    say("gesso_storage_activate(%s, source, {%s, %zu, %zu})", pass->name, buffer->name,
        source.range.offset, (size_t)source.range.length.value);
    gesso_storage_activate(HANDLE(pass, pass), SOURCE_SLOT, source.range);
}

void bind_missing(object *pass, const object *written) {
    const bindings *bound = &pass->pass.bound;
    shading shade = shading_of(pass);
    if (reads_tint(shade) && !bound->has_tint && !(bound->leaves & LEAVES_TINT)) {
        set_tint(pass);
    }
    /* One texture of the pass could not serve both kinds of shader. */
    bool left = bound->leaves & LEAVES_TEXTURE && shade != LAYERED;
    if (reads_texture(shade) && !left && !can_sample(pass, bound->texture, written)) {
        bind_texture(pass, written);
    }
    if (reads_source(shade) && !(bound->leaves & LEAVES_SOURCE) &&
        (!bound->source || (written && bound->source_buffer == written))) {
        bind_source(pass, written);
    }
}

void mark_bindings_used(object *pass) {
    const bindings *bound = &pass->pass.bound;
    if (reads_texture(shading_of(pass)) && bound->texture) {
        mark_used(bound->texture, pass, false);
    }
    if (reads_source(shading_of(pass)) && bound->source_buffer) {
        mark_used(bound->source_buffer, pass, false);
    }
}

bool could_sample(object *pass, const bindings *bundled) {
    const object *own = pass->pass.bound.pipeline;
    pass->pass.bound.pipeline = bundled->pipeline;
    bool could = !reads_texture(shading_of(pass)) || !bundled->texture ||
                 can_sample(pass, bundled->texture, NULL);
    pass->pass.bound.pipeline = own;
    return could;
}

void bind_for_bundle(object *pass, const bindings *bundled) {
    bindings *bound = &pass->pass.bound;
    const object *own = bound->pipeline;
    bound->pipeline = bundled->pipeline;
    bound->leaves = ~bundled->leaves;
    if (shading_of(pass) != LAYERED) {
        bind_missing(pass, NULL);
    }
    bound->leaves = 0;
    bound->pipeline = own;
}

void inherit_bindings(object *pass, bindings *bundled) {
    const bindings *bound = &pass->pass.bound;
    shading shade = bundled->pipeline->pipeline.shading;
    bundled->viewport = bound->viewport;
    bundled->scissor = bound->scissor;
    bundled->constant = bound->constant;
    bundled->tint = bundled->leaves & LEAVES_TINT ? bound->tint : bundled->tint;
    if (reads_texture(shade) && bundled->leaves & LEAVES_TEXTURE) {
        bundled->texture = bound->texture;
        bundled->wrap = bound->wrap;
        mark_used(bound->texture, pass, false);
    }
    if (reads_source(shade) && bundled->leaves & LEAVES_SOURCE) {
        bundled->source = bound->source;
        if (bound->source_buffer) {
            mark_used(bound->source_buffer, pass, false);
        }
    }
}

void prepare_to_draw(object *pass) {
    if (!pass->pass.bound.pipeline) {
        change_pipeline(pass);
    }
    bind_missing(pass, NULL);
}

static gesso_rect some_area(uint32_t least_size) {
    gesso_rect area;
    area.x = (int32_t)below(5) - 2;
    area.y = (int32_t)below(5) - 2;
    area.width = (int32_t)between(least_size, SIDE + 2);
    area.height = (int32_t)between(least_size, SIDE + 2);
    return area;
}

/* Changes just one side, as often as not, since that is the change most easily overlooked. */
static gesso_rect other_area(gesso_rect area, uint32_t least_size) {
    gesso_rect other = some_area(least_size);
    uint32_t side = below(8);
    return side >= 4 ? other
                     : (gesso_rect){side == 0 ? other.x : area.x, side == 1 ? other.y : area.y,
                                    side == 2 ? other.width : area.width,
                                    side == 3 ? other.height : area.height};
}

static void set_scissor(object *pass) {
    gesso_rect area = other_area(pass->pass.bound.scissor, one_in(8) ? 0 : 4);
    pass->pass.bound.scissor = area;
    say("gesso_scissor_set(%s, {%d, %d, %d, %d})", pass->name, area.x, area.y, area.width,
        area.height);
    gesso_scissor_set(HANDLE(pass, pass), area);
}

static void set_viewport(object *pass) {
    gesso_rect area = pass->pass.bound.viewport = other_area(pass->pass.bound.viewport, 3);
    say("gesso_viewport_set(%s, {%d, %d, %d, %d})", pass->name, area.x, area.y, area.width,
        area.height);
    gesso_viewport_set(HANDLE(pass, pass),
                       (gesso_viewport){area.x, area.y, area.width, area.height, .min_depth = 0});
}

static void set_constant(object *pass) {
    uint32_t ones = roll() & 0x01010101;
    pass->pass.bound.constant = ones * 0xFF;
    say("gesso_blend_constant_set(%s, 0x%08x)", pass->name, ones * 0xFF);
    gesso_blend_constant_set(HANDLE(pass, pass),
                             (gesso_color){(float)(ones & 1), (float)(ones >> 8 & 1),
                                           (float)(ones >> 16 & 1), (float)(ones >> 24)});
}

static void set_stencil_reference(object *pass) {
    uint8_t reference = (uint8_t)below(2);
    say("gesso_stencil_reference_set(%s, %u)", pass->name, reference);
    gesso_stencil_reference_set(HANDLE(pass, pass), reference);
}

/* Mostly of what the pipeline reads, but a slot that it does not read must keep its binding too. */
void change_binding(object *pass) {
    shading shade = one_in(4) ? below(SHADINGS) : shading_of(pass);
    if (reads_source(shade) && has_storage()) {
        bind_source(pass, NULL);
    } else if (reads_tint(shade) && one_in(3)) {
        set_tint(pass);
    } else if (reads_texture(shade)) {
        bind_texture(pass, NULL);
    }
}

void change_draw_state(object *pass) {
    static void (*const changes[])(object * pass) = {
        set_scissor,    set_viewport,   set_constant,    set_stencil_reference,
        change_binding, change_binding, change_pipeline, change_pipeline};
    enum { DYNAMIC_STATES = 4 };
    changes[between(pass->kind == BUNDLE ? DYNAMIC_STATES : 0, COUNT_OF(changes) - 1)](pass);
}

void change_state(void) {
    change_draw_state(some_pass(RENDERS));
}
