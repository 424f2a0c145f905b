/* Programs: shaders from DXBC, or from HLSL text through the system's compiler. */
#include "internal.h"

#include <stdio.h>
#include <string.h>

static const struct {
    gso_stage stage;
    const char *prefix;
} stages[GSO_D3D11_STAGES] = {
    [GSO_D3D11_VERTEX] = {GSO_STAGE_VERTEX, "vs"},
    [GSO_D3D11_PIXEL] = {GSO_STAGE_FRAGMENT, "ps"},
    [GSO_D3D11_COMPUTE] = {GSO_STAGE_COMPUTE, "cs"},
};

static bool create_shader(gso_program *program, gso_d3d11_stage stage, gesso_bytes code) {
    ID3D11Device *device = gso_d3d11.device;
    api_program *api = &program->api;
    HRESULT result;
    if (stage == GSO_D3D11_VERTEX) {
        api->vertex_code = gso_allocate(code.size);
        if (!api->vertex_code) {
            return false;
        }
        memcpy(api->vertex_code, code.data, code.size);
        api->vertex_code_size = code.size;
        result = ID3D11Device_CreateVertexShader(device, code.data, code.size, NULL, &api->vertex);
    } else if (stage == GSO_D3D11_PIXEL) {
        result = ID3D11Device_CreatePixelShader(device, code.data, code.size, NULL, &api->pixel);
    } else {
        result =
            ID3D11Device_CreateComputeShader(device, code.data, code.size, NULL, &api->compute);
    }
    if (result == E_INVALIDARG) {
        return gso_fail(GESSO_ERROR_SHADER, "the driver refuses the %s code of shader \"%s\"",
                        stages[stage].prefix, program->label);
    }
    return gso_com_check(result, "create shader", program->label);
}

static const char *best_model(void) {
    if (gso_d3d11.level >= D3D_FEATURE_LEVEL_11_0) {
        return "5_0";
    }
    return gso_d3d11.level == D3D_FEATURE_LEVEL_10_1 ? "4_1" : "4_0";
}

static bool create_stage(gso_program *program, gso_d3d11_stage stage) {
    gesso_bytes code = program->code[stages[stage].stage];
    if (code.size == 0) {
        return true;
    }
    if (!gso_is_text(program->language)) {
        return create_shader(program, stage, code);
    }
    char profile[sizeof "vs_5_0"];
    snprintf(profile, sizeof profile, "%s_%s", stages[stage].prefix, best_model());
    gso_array compiled = {0};
    bool created = gso_d3d11_compile(program->label, code, profile, &compiled) &&
                   create_shader(program, stage, (gesso_bytes){compiled.data, compiled.size});
    gso_array_free(&compiled);
    return created;
}

static bool create_tables(gso_program *program, gso_d3d11_stage stage) {
    const gso_blob *blob = program->blob;
    gso_blob_span span = blob->tables[stages[stage].stage];
    uint32_t *words = span.size ? gso_allocate(span.size) : NULL;
    if (!words) {
        return span.size == 0;
    }
    memcpy(words, gso_blob_text(blob, span), span.size);
    memcpy(words, blob->constant_values, gso_constant_count(blob) * sizeof *words);
    const D3D11_BUFFER_DESC desc = {.ByteWidth = span.size,
                                    .Usage = D3D11_USAGE_IMMUTABLE,
                                    .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    const D3D11_SUBRESOURCE_DATA rows = {.pSysMem = words};
    HRESULT result =
        ID3D11Device_CreateBuffer(gso_d3d11.device, &desc, &rows, &program->api.tables[stage]);
    gesso_free(words);
    return gso_com_check(result, "create the constant tables of shader", program->label);
}

static uint64_t bit_if(bool used, uint32_t index) {
    return (uint64_t)used << index;
}

/* Only HLSL reads the bases in a compute stage, so the common layer leaves them out. */
static uint32_t uniform_stages(const gso_program *program, size_t slot) {
    return program->uniform_stages[slot] | (program->blob->uniforms[slot].stages & GSO_IN_COMPUTE);
}

static uint64_t used_slots(const gso_program *program, uint32_t stage_bit) {
    uint64_t slots = 0;
    for (uint32_t i = 0; i < GSO_UNIFORM_SLOTS; i++) {
        slots |= bit_if(uniform_stages(program, i) & stage_bit, GSO_D3D11_UNIFORM_BITS + i);
    }
    for (uint32_t i = 0; i < GESSO_MAX_TEXTURE_SLOTS; i++) {
        const gso_blob_texture *texture = &program->blob->textures[i];
        bool used = program->texture_stages[i] & stage_bit;
        slots |=
            bit_if(used, GSO_D3D11_TEXTURE_BITS + i) | bit_if(used, GSO_D3D11_SAMPLER_BITS + i);
        slots |= bit_if(used && texture->scalar == GSO_SCALAR_UINT,
                        GSO_D3D11_UNIFORM_BITS + GSO_HLSL_STENCIL_SLOT);
    }
    for (uint32_t i = 0; i < GESSO_MAX_STORAGE_SLOTS; i++) {
        const gso_blob_storage *storage = &program->blob->storage[i];
        bool used = storage->stages & stage_bit;
        slots |= bit_if(used, GSO_D3D11_STORAGE_BITS + i);
        slots |= bit_if(used && storage->measured, GSO_D3D11_UNIFORM_BITS + GSO_HLSL_SIZES_SLOT);
    }
    return slots;
}

bool gso_create_api_program(gso_program *program) {
    api_program *api = &program->api;
    for (gso_d3d11_stage stage = 0; stage < GSO_D3D11_STAGES; stage++) {
        if (!create_stage(program, stage) || !create_tables(program, stage)) {
            gso_destroy_api_program(program);
            return false;
        }
        api->slots[stage] =
            used_slots(program, 1U << stages[stage].stage) |
            bit_if(api->tables[stage] != NULL, GSO_D3D11_UNIFORM_BITS + GSO_HLSL_TABLES_SLOT);
    }
    for (size_t i = 0; i < GSO_UNIFORM_SLOTS; i++) {
        size_t size = uniform_stages(program, i) ? program->uniform_sizes[i] : 0;
        api->constants[i] = (uint16_t)(gso_align(size, GSO_D3D11_CONSTANT_STEP) / GSO_ROW_BYTES);
    }
    api->reads_typed_buffers = gso_is_fallback(program->language) && !api->compute;
    gso_d3d11_name(api->vertex, program->label);
    gso_d3d11_name(api->pixel, program->label);
    gso_d3d11_name(api->compute, program->label);
    return true;
}

bool gso_advance_api_program(gso_program *program) {
    (void)program;
    return true;
}

void gso_destroy_api_program(gso_program *program) {
    gso_com_release(program->api.vertex);
    gso_com_release(program->api.pixel);
    gso_com_release(program->api.compute);
    for (size_t stage = 0; stage < GSO_D3D11_STAGES; stage++) {
        gso_com_release(program->api.tables[stage]);
    }
    gesso_free(program->api.vertex_code);
    program->api = (api_program){0};
}
