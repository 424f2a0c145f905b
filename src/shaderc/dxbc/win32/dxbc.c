/* Calls D3DCompile in this process. */
#include "shaderc/dxbc/dxbc.h"

#include "d3d/compile_flags.h"
#include "os/os.h"

#include <stdlib.h>
#include <string.h>

struct gso_dxbc_compiler {
    void *library;
    pD3DCompile compile;
    ID3DBlob *code; /* the last result */
};

static void release(ID3DBlob **blob) {
    if (*blob) {
        (*blob)->lpVtbl->Release(*blob);
    }
    *blob = NULL;
}

static gesso_bytes bytes_of(ID3DBlob *blob) {
    return (gesso_bytes){blob->lpVtbl->GetBufferPointer(blob), blob->lpVtbl->GetBufferSize(blob)};
}

gso_dxbc_compiler *gso_dxbc_open(const char *library, const char *server, gso_problem *problem) {
    (void)server;
    gso_dxbc_compiler *compiler = calloc(1, sizeof *compiler);
    if (!compiler) {
        *problem = (gso_problem){"out of memory"};
        return NULL;
    }
    char reason[128];
    compiler->library = gso_library_load(library, reason, sizeof reason);
    if (compiler->library) {
        compiler->compile = (pD3DCompile)gso_library_function(compiler->library, "D3DCompile");
    }
    if (compiler->compile) {
        return compiler;
    }
    snprintf(problem->text, sizeof problem->text,
             "the file named as d3dcompiler_47.dll cannot be used: %s",
             compiler->library ? "it has no D3DCompile; name Microsoft's DLL instead" : reason);
    gso_dxbc_close(compiler);
    return NULL;
}

/* The log has a line for each warning and error. */
static void take_first_error(const char *log, gso_problem *problem) {
    while (*log) {
        size_t length = strcspn(log, "\r\n");
        snprintf(problem->text, sizeof problem->text, "%.*s", (int)length, log);
        if (strstr(problem->text, "error") && !strstr(problem->text, "warning X")) {
            return;
        }
        log += length + strspn(log + length, "\r\n");
    }
}

bool gso_dxbc_compile(gso_dxbc_compiler *compiler, const char *hlsl, const char *profile,
                      gesso_bytes *dxbc, gso_problem *problem) {
    /* With no name at all, the compiler would make one up to put before each message. */
    static const char source_name[] = "";
    ID3DBlob *log = NULL;
    release(&compiler->code);
    HRESULT result = compiler->compile(hlsl, strlen(hlsl), source_name, NULL, NULL, "main", profile,
                                       gso_hlsl_compile_flags(hlsl), 0, &compiler->code, &log);
    if (SUCCEEDED(result)) {
        *dxbc = bytes_of(compiler->code);
    } else {
        snprintf(problem->text, sizeof problem->text, "D3DCompile failed with 0x%08lX",
                 (unsigned long)result);
        take_first_error(log ? bytes_of(log).data : "", problem);
    }
    release(&log);
    return SUCCEEDED(result);
}

void gso_dxbc_close(gso_dxbc_compiler *compiler) {
    release(&compiler->code);
    if (compiler->library) {
        gso_library_close(compiler->library);
    }
    free(compiler);
}
