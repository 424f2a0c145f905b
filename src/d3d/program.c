/* Programs: shaders from DXBC, or from HLSL text through the system's compiler. */
#include "internal.h"

#include "os/os.h"

#include <d3dcompiler.h>
#include <string.h>

static const struct {
    gso_stage stage;
    const char *profile;
} stages[GSO_D3D11_STAGES] = {
    [GSO_D3D11_VERTEX] = {GSO_STAGE_VERTEX, "vs_5_0"},
    [GSO_D3D11_PIXEL] = {GSO_STAGE_FRAGMENT, "ps_5_0"},
    [GSO_D3D11_COMPUTE] = {GSO_STAGE_COMPUTE, "cs_5_0"},
};

static HMODULE compiler;

static pD3DCompile load_compiler(void) {
    if (!compiler) {
        compiler = gso_load_system_library(L"d3dcompiler_47.dll");
    }
    return compiler ? (pD3DCompile)gso_library_function(compiler, "D3DCompile") : NULL;
}

void gso_d3d11_unload_compiler(void) {
    gso_free_system_library(compiler);
    compiler = NULL;
}

/* Of the compiler's many lines, the first error says the most. */
static void report_compile_error(const gso_program *program, const char *profile, ID3DBlob *log) {
    const char *text = log ? ID3D10Blob_GetBufferPointer(log) : "it gave no reason";
    const char *error = strstr(text, "error");
    const char *line = error ? error : text;
    gso_report(GESSO_ERROR_SHADER, "D3DCompile cannot build shader '%s' for %s: %.*s",
               program->label, profile, (int)strcspn(line, "\r\n"), line);
}

static ID3DBlob *compile(const gso_program *program, gesso_bytes text, const char *profile) {
    pD3DCompile run = load_compiler();
    if (!run) {
        gso_report(GESSO_ERROR_SHADER, "shader '%s' is HLSL text, which needs d3dcompiler_47.dll",
                   program->label);
        return NULL;
    }
    /* Unless it is strict, the compiler takes it that no value is ever NaN or infinite. */
    UINT flags = D3DCOMPILE_OPTIMIZATION_LEVEL3 | D3DCOMPILE_IEEE_STRICTNESS;
    ID3DBlob *code = NULL;
    ID3DBlob *log = NULL;
    if (FAILED(
            run(text.data, text.size, NULL, NULL, NULL, "main", profile, flags, 0, &code, &log))) {
        report_compile_error(program, profile, log);
    }
    gso_com_release(log);
    return code;
}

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
        return gso_fail(GESSO_ERROR_SHADER, "the driver refuses the %s code of shader '%s'",
                        stages[stage].profile, program->label);
    }
    return gso_com_check(result, "create shader", program->label);
}

static bool create_stage(gso_program *program, gso_d3d11_stage stage) {
    gesso_bytes code = program->code[stages[stage].stage];
    if (code.size == 0) {
        return true;
    }
    if (program->language == GSO_LANGUAGE_DXBC) {
        return create_shader(program, stage, code);
    }
    ID3DBlob *compiled = compile(program, code, stages[stage].profile);
    if (!compiled) {
        return false;
    }
    code = (gesso_bytes){ID3D10Blob_GetBufferPointer(compiled), ID3D10Blob_GetBufferSize(compiled)};
    bool created = create_shader(program, stage, code);
    gso_com_release(compiled);
    return created;
}

static uint64_t bit_if(bool used, uint32_t index) {
    return (uint64_t)used << index;
}

static uint64_t used_slots(const gso_program *program, uint32_t stage_bit) {
    uint64_t slots = 0;
    for (uint32_t i = 0; i < GSO_UNIFORM_SLOTS; i++) {
        slots |= bit_if(program->uniform_stages[i] & stage_bit, GSO_D3D11_UNIFORM_BITS + i);
    }
    for (uint32_t i = 0; i < GESSO_MAX_TEXTURE_SLOTS; i++) {
        const gso_blob_texture *texture = &program->blob->textures[i];
        bool used = texture->stages & stage_bit;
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
        if (!create_stage(program, stage)) {
            gso_destroy_api_program(program);
            return false;
        }
        api->slots[stage] = used_slots(program, 1U << stages[stage].stage);
    }
    for (size_t i = 0; i < GSO_UNIFORM_SLOTS; i++) {
        size_t size = program->uniform_stages[i] ? program->uniform_sizes[i] : 0;
        api->constants[i] = (uint16_t)(gso_align(size, GSO_D3D11_CONSTANT_STEP) / GSO_ROW_BYTES);
    }
    gso_d3d11_name(api->vertex, program->label);
    gso_d3d11_name(api->pixel, program->label);
    gso_d3d11_name(api->compute, program->label);
    return true;
}

void gso_destroy_api_program(gso_program *program) {
    gso_com_release(program->api.vertex);
    gso_com_release(program->api.pixel);
    gso_com_release(program->api.compute);
    gso_free(program->api.vertex_code);
    program->api = (api_program){0};
}
