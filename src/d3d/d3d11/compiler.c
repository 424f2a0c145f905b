/* HLSL text to DXBC, through the system's compiler and the cache. */
#include "internal.h"

#include "common/base/cache.h"
#include "d3d/compile_flags.h"
#include "os/os.h"

#include <string.h>

static gso_mutex mutex = GSO_MUTEX_INIT; /* for loading it, since any thread can compile */
static HMODULE library;

static pD3DCompile load_compiler(void) {
    gso_mutex_lock(&mutex);
    if (!library) {
        library = gso_load_system_library(L"d3dcompiler_47.dll");
    }
    pD3DCompile compile = library ? (pD3DCompile)gso_library_function(library, "D3DCompile") : NULL;
    gso_mutex_unlock(&mutex);
    return compile;
}

/* DXBC suits every driver, so only the compiler counts. Its linker's stamps tell its builds apart.
 */
static uint64_t cache_key(gesso_bytes text, const char *profile) {
    const IMAGE_NT_HEADERS *headers = gso_library_headers(library);
    const DWORD build[] = {headers->FileHeader.TimeDateStamp, headers->OptionalHeader.CheckSum,
                           gso_hlsl_compile_flags(text.data)};
    uint64_t key = gso_hash(0, GESSO_BYTES(build));
    key = gso_hash_text(key, profile);
    return gso_hash(key, text);
}

/* Of the compiler's many lines, the first error says the most. */
static void report_log(const char *label, const char *profile, ID3DBlob *log) {
    const char *text = log ? ID3D10Blob_GetBufferPointer(log) : "it gave no reason";
    const char *error = strstr(text, "error");
    const char *line = error ? error : text;
    gso_report(GESSO_ERROR_SHADER, "D3DCompile cannot build shader \"%s\" for %s: %.*s", label,
               profile, (int)strcspn(line, "\r\n"), line);
}

static bool copy_blob(ID3DBlob *blob, gso_array *code) {
    size_t size = ID3D10Blob_GetBufferSize(blob);
    void *room = gso_array_push(code, size);
    if (room) {
        memcpy(room, ID3D10Blob_GetBufferPointer(blob), size);
    }
    return room != NULL;
}

/* As in gesso-shaderc, a stage on which the compiler breaks down gets a try with the optimiser. */
static bool deserves_optimiser(const char *profile, ID3DBlob *log) {
    return profile[0] != 'c' && log && strstr(ID3D10Blob_GetBufferPointer(log), "internal error");
}

bool gso_d3d11_compile(const char *label, gesso_bytes text, const char *profile, gso_array *code) {
    pD3DCompile compile = load_compiler();
    if (!compile) {
        return gso_fail(GESSO_ERROR_SHADER,
                        "shader \"%s\" is HLSL text, which needs d3dcompiler_47.dll", label);
    }
    uint64_t key = cache_key(text, profile);
    if (gso_cache_load(key, code)) {
        return true;
    }
    ID3DBlob *blob = NULL;
    ID3DBlob *log = NULL;
    HRESULT result = compile(text.data, text.size, NULL, NULL, NULL, "main", profile,
                             gso_hlsl_compile_flags(text.data), 0, &blob, &log);
    if (FAILED(result) && deserves_optimiser(profile, log)) {
        gso_com_release(log);
        log = NULL;
        result = compile(text.data, text.size, NULL, NULL, NULL, "main", profile,
                         D3DCOMPILE_OPTIMIZATION_LEVEL3, 0, &blob, &log);
    }
    if (FAILED(result)) {
        report_log(label, profile, log);
    }
    bool compiled = SUCCEEDED(result) && copy_blob(blob, code);
    if (compiled) {
        gso_cache_store(key, (gesso_bytes){code->data, code->size});
    }
    gso_com_release(blob);
    gso_com_release(log);
    return compiled;
}
