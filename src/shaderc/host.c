#include "shaderc/host.h"

#include "os/os.h"
#include "shaderc/tint/tint.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Reads one byte more than the limit, if there is one, so that the caller can tell. */
static const char *read_stream(gso_host *host, FILE *stream, gesso_bytes *bytes) {
    free(host->bytes);
    host->bytes = malloc(GSO_MAX_SOURCE_BYTES + 1);
    if (!host->bytes) {
        return "out of memory";
    }
    *bytes = (gesso_bytes){host->bytes, fread(host->bytes, 1, GSO_MAX_SOURCE_BYTES + 1, stream)};
    return ferror(stream) ? strerror(errno) : NULL;
}

const char *gso_host_read(void *context, const char *path, gesso_bytes *text) {
    FILE *file = gso_file_open(path, "rb");
    if (!file) {
        return strerror(errno);
    }
    const char *problem = read_stream(context, file, text);
    fclose(file);
    return problem;
}

static const char *library_fault(const char *path) {
    /* Wine signs its own libraries just after the DOS header. */
    struct {
        char dos_header[64], signature[4];
    } start = {0};
    FILE *file = gso_file_open(path, "rb");
    if (!file) {
        return strerror(errno);
    }
    bool whole = fread(&start, sizeof start, 1, file) == 1;
    fclose(file);
    if (!whole || memcmp(start.dos_header, "MZ", 2) != 0) {
        return "it is not a DLL";
    }
    return memcmp(start.signature, "Wine", 4) == 0 ? "it is one of Wine's libraries" : NULL;
}

const char *gso_host_check_compiler(gso_host *host) {
    const char *fault = library_fault(host->dxbc_compiler);
    if (!fault) {
        return NULL;
    }
    snprintf(host->problem.text, sizeof host->problem.text,
             "%s: %s. Name Microsoft's d3dcompiler_47.dll instead, which `scripts/setup d3d11` "
             "fetches",
             host->dxbc_compiler, fault);
    return host->problem.text;
}

const char *gso_host_assemble(void *context, const char *hlsl, const char *profile,
                              gesso_bytes *dxbc) {
    gso_host *host = context;
    if (!host->opened && !gso_host_check_compiler(host)) {
        host->opened = gso_dxbc_open(host->dxbc_compiler, host->dxbc_server, &host->problem);
    }
    bool compiled =
        host->opened && gso_dxbc_compile(host->opened, hlsl, profile, dxbc, &host->problem);
    return compiled ? NULL : host->problem.text;
}

const char *gso_host_translate(void *context, gesso_bytes spirv, const char **wgsl) {
    gso_host *host = context;
    free(host->bytes);
    if (gso_run_tint(host->tint, spirv, &host->bytes)) {
        *wgsl = host->bytes;
        return NULL;
    }
    if (!host->bytes) {
        return "out of memory";
    }
    return *host->bytes ? host->bytes : "Tint gave no WGSL, and no reason";
}

void gso_host_release(gso_host *host) {
    if (host->opened) {
        gso_dxbc_close(host->opened);
    }
    free(host->bytes);
    host->opened = NULL;
    host->bytes = NULL;
}
