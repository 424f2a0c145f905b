/* The backend's own draws, each a small pass with one triangle over a whole target. */
#include "internal.h"

#include "gso_d3d11_cover.glsl.h"

typedef struct cover_pipeline {
    gso_blob *blob;
    gso_program program;
    gso_pipeline pipeline;
} cover_pipeline;

/* Each part is made when it is first needed. */
static struct cover_state {
    cover_pipeline pipelines[GSO_D3D11_COVER_COUNT];
    gso_buffer value;
    gso_buffer bases; /* all zero */
    gso_sampler nearest;
} state;

static void describe_program(gso_program *program, const gso_blob *blob) {
    bool compiled = blob->code[GSO_LANGUAGE_DXBC][GSO_PATH_DIRECT][GSO_STAGE_VERTEX].size > 0;
    *program = (gso_program){.blob = blob,
                             .label = "gesso cover",
                             .language = compiled ? GSO_LANGUAGE_DXBC : GSO_LANGUAGE_HLSL};
    for (size_t stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        gso_blob_span code = blob->code[program->language][GSO_PATH_DIRECT][stage];
        program->code[stage] = (gesso_bytes){gso_blob_text(blob, code), code.size};
    }
    program->texture_stages[GSO_D3D11_COVER_SOURCE] = blob->textures[GSO_D3D11_COVER_SOURCE].stages;
    for (size_t slot = 0; slot < GSO_UNIFORM_SLOTS; slot++) {
        program->uniform_stages[slot] = blob->uniforms[slot].stages;
        program->uniform_sizes[slot] = GSO_ROW_BYTES;
    }
}

/* Direct3D's state objects name no target format, so one pipeline serves every target. */
static bool create_pipeline(gso_d3d11_cover cover) {
    static const gso_vertex_input no_input;
    const gesso_bytes shaders[GSO_D3D11_COVER_COUNT] = {
        [GSO_D3D11_COVER_UINT] = gso_d3d11_cover_shader,
        [GSO_D3D11_COVER_SINT] = gso_d3d11_cover_shader_sint,
        [GSO_D3D11_COVER_DEPTH] = gso_d3d11_cover_shader_depth,
        [GSO_D3D11_COVER_FACE] = gso_d3d11_cover_shader_face,
        [GSO_D3D11_COVER_MEAN] = gso_d3d11_cover_shader_mean};
    cover_pipeline *made = &state.pipelines[cover];
    made->blob = made->blob ? made->blob : gso_load_blob(shaders[cover]);
    if (!made->blob) {
        return false;
    }
    gso_destroy_api_program(&made->program);
    describe_program(&made->program, made->blob);
    made->pipeline = (gso_pipeline){.program = &made->program,
                                    .input = &no_input,
                                    .color[0].write_mask = GESSO_CHANNEL_RGBA,
                                    .label = made->program.label};
    return gso_create_api_program(&made->program) && gso_create_api_pipeline(&made->pipeline);
}

static bool prepare(gso_d3d11_cover cover) {
    state.nearest.desc = (gesso_sampler_desc){.min_filter = GESSO_FILTER_NEAREST,
                                              .mag_filter = GESSO_FILTER_NEAREST,
                                              .mip_filter = GESSO_FILTER_NEAREST};
    return (state.nearest.api.state || gso_create_api_sampler(&state.nearest)) &&
           (state.value.api.buffer ||
            gso_d3d11_create_constants(&state.value, "gesso cover value")) &&
           (state.bases.api.buffer ||
            gso_d3d11_create_constants(&state.bases, "gesso cover bases")) &&
           (state.pipelines[cover].pipeline.api.blend || create_pipeline(cover));
}

void gso_d3d11_stop_covers(void) {
    for (size_t i = 0; i < GSO_D3D11_COVER_COUNT; i++) {
        gso_destroy_api_pipeline(&state.pipelines[i].pipeline);
        gso_destroy_api_program(&state.pipelines[i].program);
        gesso_free(state.pipelines[i].blob);
    }
    gso_destroy_api_buffer(&state.value);
    gso_destroy_api_buffer(&state.bases);
    gso_destroy_api_sampler(&state.nearest);
    state = (struct cover_state){0};
}

bool gso_d3d11_begin_cover(gso_d3d11_cover cover, const gso_view *target, gso_view *source,
                           const gso_clear_color *value) {
    if (!prepare(cover)) {
        return false;
    }
    ID3D11DeviceContext1_OMSetRenderTargets(gso_d3d11.context, 1, &target->api.color, NULL);
    gso_box whole = gso_d3d11_level_box(target->texture, target->range.first_level);
    gesso_rect area = {.width = (int32_t)whole.width, .height = (int32_t)whole.height};
    gso_set_scissor(&area);
    gso_set_viewport(
        &(gesso_viewport){.width = area.width, .height = area.height, .max_depth = GESSO_SET(1)});
    gso_activate_pipeline(&state.pipelines[cover].pipeline);
    gso_activate_uniforms(GSO_SLOT_BASES, (gso_buffer_span){.buffer = &state.bases});
    if (source) {
        gso_activate_texture(GSO_D3D11_COVER_SOURCE, source, &state.nearest);
    }
    if (value) {
        gso_write_api_buffer(&state.value, 0, GESSO_BYTES(*value));
        gso_activate_uniforms(GSO_D3D11_COVER_FILL, (gso_buffer_span){.buffer = &state.value});
    }
    return true;
}

void gso_d3d11_end_cover(void) {
    gso_end_render_pass(&(gso_render_pass){0});
}

bool gso_d3d11_draw_cover(gso_d3d11_cover cover, const gso_view *target, gso_view *source,
                          const gso_clear_color *value) {
    if (!gso_d3d11_begin_cover(cover, target, source, value)) {
        return false;
    }
    bool bound = gso_d3d11_bind_for_drawing();
    if (bound) {
        ID3D11DeviceContext1_Draw(gso_d3d11.context, 3, 0);
    }
    gso_d3d11_end_cover();
    return bound;
}
