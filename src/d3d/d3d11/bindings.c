/*
 * What shaders read. Direct3D binds for each stage apart, so activating only notes a slot's
 * contents, and each draw or dispatch gives them to the stages that use them.
 */
#include "internal.h"

#include <string.h>

enum { READ_STORAGE_REGISTER = GSO_STORAGE_BINDING_BASE };
enum { RESOURCE_REGISTERS = READ_STORAGE_REGISTER + GESSO_MAX_STORAGE_SLOTS };

typedef struct storage_slot {
    gso_buffer_span span;
    bool written;
    ID3D11UnorderedAccessView *image; /* in place of the span */
} storage_slot;

/* Constants that stand in for what HLSL cannot do or ask. They are sent only if they are read. */
typedef struct hint_block {
    uint32_t rows[GESSO_MAX_STORAGE_SLOTS][4];
    uint32_t sent[GESSO_MAX_STORAGE_SLOTS][4];
    gso_buffer buffer;
} hint_block;

/* The context's calls for one stage. */
typedef struct stage_calls {
    void(STDMETHODCALLTYPE *set_constants)(ID3D11DeviceContext1 *, UINT, UINT,
                                           ID3D11Buffer *const *, const UINT *, const UINT *);
    void(STDMETHODCALLTYPE *set_whole_constants)(ID3D11DeviceContext1 *, UINT, UINT,
                                                 ID3D11Buffer *const *);
    void(STDMETHODCALLTYPE *set_resources)(ID3D11DeviceContext1 *, UINT, UINT,
                                           ID3D11ShaderResourceView *const *);
    void(STDMETHODCALLTYPE *set_samplers)(ID3D11DeviceContext1 *, UINT, UINT,
                                          ID3D11SamplerState *const *);
} stage_calls;

static struct binding_state {
    const gso_program *program;
    gso_buffer_span uniforms[GSO_UNIFORM_SLOTS];
    ID3D11ShaderResourceView *textures[GESSO_MAX_TEXTURE_SLOTS];
    ID3D11SamplerState *samplers[GESSO_MAX_TEXTURE_SLOTS];
    storage_slot storage[GESSO_MAX_STORAGE_SLOTS];

    uint64_t current[GSO_D3D11_STAGES]; /* the slots whose contents the stage has */
    uint64_t copied;                    /* those whose contents are in `copies` */
    ID3D11Buffer *copies[GSO_HLSL_SIZES_SLOT + 1];
    bool has_resources[GSO_D3D11_STAGES]; /* it has views to unbind */
    UINT output_count;                    /* of the pixel stage's exclusive storage */

    hint_block stencil; /* GSO_HLSL_STENCIL_SLOT */
    hint_block sizes;   /* GSO_HLSL_SIZES_SLOT */
    gso_buffer groups;  /* GSO_SLOT_BASES of a dispatch */
} state;

static stage_calls calls_of(gso_d3d11_stage stage) {
    const ID3D11DeviceContext1Vtbl *table = gso_d3d11.context->lpVtbl;
    if (stage == GSO_D3D11_VERTEX) {
        return (stage_calls){table->VSSetConstantBuffers1, table->VSSetConstantBuffers,
                             table->VSSetShaderResources, table->VSSetSamplers};
    }
    if (stage == GSO_D3D11_PIXEL) {
        return (stage_calls){table->PSSetConstantBuffers1, table->PSSetConstantBuffers,
                             table->PSSetShaderResources, table->PSSetSamplers};
    }
    return (stage_calls){table->CSSetConstantBuffers1, table->CSSetConstantBuffers,
                         table->CSSetShaderResources, table->CSSetSamplers};
}

bool gso_d3d11_start_bindings(void) {
    return gso_d3d11_create_constants(&state.stencil.buffer, "gesso stencil slots") &&
           gso_d3d11_create_constants(&state.sizes.buffer, "gesso storage sizes") &&
           gso_d3d11_create_constants(&state.groups, "gesso group counts");
}

void gso_d3d11_stop_bindings(void) {
    gso_destroy_api_buffer(&state.stencil.buffer);
    gso_destroy_api_buffer(&state.sizes.buffer);
    gso_destroy_api_buffer(&state.groups);
    state = (struct binding_state){0};
}

static void mark_changed(uint32_t bit) {
    for (size_t stage = 0; stage < GSO_D3D11_STAGES; stage++) {
        state.current[stage] &= ~((uint64_t)1 << bit);
    }
    state.copied &= ~((uint64_t)1 << bit);
}

/* A uniform slot is bound at the size that the program needs, since some drivers copy it all. */
void gso_d3d11_use_program(const gso_program *program) {
    const gso_program *before = state.program;
    state.program = program;
    mark_changed(GSO_D3D11_UNIFORM_BITS + GSO_HLSL_TABLES_SLOT);
    for (uint32_t slot = 0; before && slot < GSO_UNIFORM_SLOTS; slot++) {
        if (program->api.constants[slot] != before->api.constants[slot]) {
            mark_changed(GSO_D3D11_UNIFORM_BITS + slot);
        }
    }
    bool views_differ =
        before && program->api.reads_typed_buffers != before->api.reads_typed_buffers;
    for (uint32_t slot = 0; views_differ && slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        mark_changed(GSO_D3D11_STORAGE_BITS + slot);
    }
}

void gso_activate_uniforms(uint32_t slot, gso_buffer_span span) {
    state.uniforms[slot] = span;
    mark_changed(GSO_D3D11_UNIFORM_BITS + slot);
}

gso_buffer *gso_d3d11_activate_group_counts(void) {
    if (!state.program->api.constants[GSO_SLOT_BASES]) {
        return NULL;
    }
    gso_activate_uniforms(GSO_SLOT_BASES, (gso_buffer_span){&state.groups, 0, GSO_ROW_BYTES});
    return &state.groups;
}

void gso_activate_texture(uint32_t slot, gso_view *view, gso_sampler *sampler) {
    if (state.textures[slot] != view->api.sampled) {
        state.textures[slot] = view->api.sampled;
        mark_changed(GSO_D3D11_TEXTURE_BITS + slot);
    }
    if (state.samplers[slot] != sampler->api.state) {
        state.samplers[slot] = sampler->api.state;
        mark_changed(GSO_D3D11_SAMPLER_BITS + slot);
    }
    uint32_t *stencil_views = &state.stencil.rows[0][0];
    if ((view->aspect == GESSO_ASPECT_STENCIL) != ((*stencil_views >> slot) & 1)) {
        *stencil_views ^= 1U << slot;
        mark_changed(GSO_D3D11_UNIFORM_BITS + GSO_HLSL_STENCIL_SLOT);
    }
}

/* Direct3D 11 cannot index textures, so this is never called. */
void gso_activate_texture_table(const gso_sampled *entries, uint32_t count) {
    (void)entries;
    (void)count;
}

static void set_storage(uint32_t slot, storage_slot contents, const uint32_t size[4]) {
    state.storage[slot] = contents;
    memcpy(state.sizes.rows[slot], size, sizeof state.sizes.rows[slot]);
    mark_changed(GSO_D3D11_STORAGE_BITS + slot);
    mark_changed(GSO_D3D11_UNIFORM_BITS + GSO_HLSL_SIZES_SLOT);
}

void gso_activate_storage(uint32_t slot, gso_buffer_span span, bool written) {
    const uint32_t size[4] = {(uint32_t)span.size};
    set_storage(slot, (storage_slot){.span = span, .written = written}, size);
}

void gso_activate_image(uint32_t slot, gso_view *view) {
    gso_box whole = gso_d3d11_level_box(view->texture, view->range.first_level);
    const uint32_t size[4] = {whole.width, whole.height,
                              view->kind == GESSO_TEXTURE_3D ? whole.depth : view->range.layers};
    set_storage(slot, (storage_slot){.image = view->api.storage}, size);
}

static gso_buffer *send_hints(hint_block *block) {
    if (memcmp(block->sent, block->rows, sizeof block->rows) != 0) {
        memcpy(block->sent, block->rows, sizeof block->rows);
        gso_write_api_buffer(&block->buffer, 0, GESSO_BYTES(block->rows));
    }
    return &block->buffer;
}

/* The stages share one copy. */
static bool bind_copy(const stage_calls *calls, uint32_t slot, gso_buffer_span span, UINT count) {
    uint64_t bit = (uint64_t)1 << (GSO_D3D11_UNIFORM_BITS + slot);
    if (!(state.copied & bit)) {
        state.copies[slot] = gso_d3d11_copy_constants(slot, span, (size_t)count * GSO_ROW_BYTES);
        if (!state.copies[slot]) {
            return false;
        }
        state.copied |= bit;
    }
    calls->set_whole_constants(gso_d3d11.context, slot, 1, &state.copies[slot]);
    return true;
}

static bool bind_uniforms(const stage_calls *calls, gso_d3d11_stage stage, uint32_t slot) {
    if (slot == GSO_HLSL_TABLES_SLOT) {
        calls->set_whole_constants(gso_d3d11.context, slot, 1, &state.program->api.tables[stage]);
        return true;
    }
    gso_buffer_span span = {0};
    UINT count = GSO_D3D11_CONSTANT_STEP / GSO_ROW_BYTES;
    if (slot < GSO_UNIFORM_SLOTS) {
        span = state.uniforms[slot];
        count = state.program->api.constants[slot];
    } else {
        span.buffer = send_hints(slot == GSO_HLSL_STENCIL_SLOT ? &state.stencil : &state.sizes);
    }
    if (!gso_d3d11.binds_constant_spans) {
        return bind_copy(calls, slot, span, count);
    }
    UINT first = (UINT)(span.offset / GSO_ROW_BYTES);
    calls->set_constants(gso_d3d11.context, slot, 1, &span.buffer->api.buffer, &first, &count);
    return true;
}

static ID3D11UnorderedAccessView *exclusive_view(const storage_slot *storage) {
    return storage->image ? storage->image : gso_d3d11_written_view(storage->span);
}

static void set_outputs(UINT count, ID3D11UnorderedAccessView *const *views) {
    ID3D11DeviceContext1_OMSetRenderTargetsAndUnorderedAccessViews(
        gso_d3d11.context, D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, NULL, NULL,
        GSO_FRAGMENT_OUTPUTS - count, count, views, NULL);
}

/* The pixel stage takes all of its exclusive storage in one call, which lasts for the pass. */
static bool bind_outputs(void) {
    ID3D11UnorderedAccessView *views[GESSO_MAX_STORAGE_SLOTS];
    UINT count = 0;
    for (uint32_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        const gso_blob_storage *needs = &state.program->blob->storage[slot];
        if (needs->stages && gso_is_exclusive(needs)) {
            views[count] = exclusive_view(&state.storage[slot]);
            if (!views[count++]) {
                return false;
            }
        }
    }
    set_outputs(count, views);
    state.output_count = count;
    return true;
}

static bool bind_storage(const stage_calls *calls, uint32_t slot) {
    const storage_slot *storage = &state.storage[slot];
    if (!storage->image && !storage->written) {
        ID3D11ShaderResourceView *read =
            gso_d3d11_read_view(storage->span, state.program->api.reads_typed_buffers);
        calls->set_resources(gso_d3d11.context, READ_STORAGE_REGISTER + slot, 1, &read);
        return read != NULL;
    }
    if (!(state.program->blob->stages & GSO_IN_COMPUTE)) {
        return state.output_count > 0 || bind_outputs();
    }
    ID3D11UnorderedAccessView *written = exclusive_view(storage);
    ID3D11DeviceContext1_CSSetUnorderedAccessViews(gso_d3d11.context, slot, 1, &written, NULL);
    return written != NULL;
}

/* The slots of one kind in a set, as bits from 0. */
static uint32_t slots_from(uint64_t set, uint32_t first_bit) {
    return (uint16_t)(set >> first_bit);
}

static bool bind_resources(const stage_calls *calls, uint64_t missing) {
    ID3D11DeviceContext1 *context = gso_d3d11.context;
    uint32_t textures = slots_from(missing, GSO_D3D11_TEXTURE_BITS);
    uint32_t samplers = slots_from(missing, GSO_D3D11_SAMPLER_BITS);
    uint32_t storage = slots_from(missing, GSO_D3D11_STORAGE_BITS);
    for (uint32_t slot = 0; (textures | samplers | storage) >> slot; slot++) {
        uint32_t bit = 1U << slot;
        if (textures & bit) {
            calls->set_resources(context, slot, 1, &state.textures[slot]);
        }
        if (samplers & bit) {
            calls->set_samplers(context, slot, 1, &state.samplers[slot]);
        }
        if ((storage & bit) && !bind_storage(calls, slot)) {
            return false;
        }
    }
    return true;
}

bool gso_d3d11_bind(gso_d3d11_stage stage) {
    uint64_t missing = state.program->api.slots[stage] & ~state.current[stage];
    if (!missing) {
        return true;
    }
    stage_calls calls = calls_of(stage);
    uint32_t uniforms = slots_from(missing, GSO_D3D11_UNIFORM_BITS);
    for (uint32_t slot = 0; uniforms >> slot; slot++) {
        if ((uniforms & (1U << slot)) && !bind_uniforms(&calls, stage, slot)) {
            return false;
        }
    }
    if (missing != uniforms) {
        state.has_resources[stage] = true;
        if (!bind_resources(&calls, missing)) {
            return false;
        }
    }
    state.current[stage] |= missing;
    return true;
}

void gso_d3d11_unbind(void) {
    static ID3D11ShaderResourceView *const no_resources[RESOURCE_REGISTERS];
    static ID3D11UnorderedAccessView *const no_storage[GESSO_MAX_STORAGE_SLOTS];
    if (state.has_resources[GSO_D3D11_COMPUTE]) {
        ID3D11DeviceContext1_CSSetUnorderedAccessViews(gso_d3d11.context, 0,
                                                       GESSO_MAX_STORAGE_SLOTS, no_storage, NULL);
    }
    if (state.output_count > 0) {
        set_outputs(state.output_count, no_storage);
        state.output_count = 0;
    }
    for (gso_d3d11_stage stage = 0; stage < GSO_D3D11_STAGES; stage++) {
        if (state.has_resources[stage]) {
            calls_of(stage).set_resources(gso_d3d11.context, 0, RESOURCE_REGISTERS, no_resources);
        }
        state.has_resources[stage] = false;
        state.current[stage] = 0;
    }
    state.copied = 0;
    state.program = NULL;
}
