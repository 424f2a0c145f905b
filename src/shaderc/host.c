#include "host.h"

#include "os/os.h"
#include "process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DXBC_BYTES = 16 << 20 };

/* Reads one byte more than `limit`, if there is one, so that the caller can tell. */
static const char *read_stream(gso_host *host, FILE *stream, size_t limit, gesso_bytes *bytes) {
    free(host->bytes);
    host->bytes = malloc(limit + 1);
    if (!host->bytes) {
        return "out of memory";
    }
    *bytes = (gesso_bytes){host->bytes, fread(host->bytes, 1, limit + 1, stream)};
    return ferror(stream) ? strerror(errno) : NULL;
}

const char *gso_host_read(void *context, const char *path, gesso_bytes *text) {
    FILE *file = gso_file_open(path, "rb");
    if (!file) {
        return strerror(errno);
    }
    const char *problem = read_stream(context, file, GSO_MAX_SOURCE_BYTES, text);
    fclose(file);
    return problem;
}

/* The compiler's first complaint that is no warning, or failing that `otherwise`. */
static const char *explain(gso_host *host, FILE *errors, const char *otherwise) {
    char line[256];
    rewind(errors);
    while (fgets(line, sizeof line, errors)) {
        if (!strstr(line, ": W")) {
            line[strcspn(line, "\r\n")] = '\0';
            otherwise = line;
            break;
        }
    }
    snprintf(host->problem, sizeof host->problem, "%s: %s", host->dxbc_compiler, otherwise);
    return host->problem;
}

static const char *assemble(gso_host *host, FILE *const streams[3], const char *hlsl,
                            const char *profile, gesso_bytes *dxbc) {
    if (!streams[0] || !streams[1] || !streams[2] || fputs(hlsl, streams[0]) == EOF ||
        fseek(streams[0], 0, SEEK_SET) != 0) {
        return "a temporary file could not be written";
    }
    const char *arguments[] = {host->dxbc_compiler, "-x", "hlsl",  "-b",
                               "dxbc-tpf",          "-p", profile, NULL};
    const char *problem = gso_run_process(arguments, streams);
    if (!problem) {
        rewind(streams[1]);
        problem = read_stream(host, streams[1], MAX_DXBC_BYTES, dxbc);
    }
    if (!problem &&
        (dxbc->size < 4 || dxbc->size > MAX_DXBC_BYTES || memcmp(dxbc->data, "DXBC", 4) != 0)) {
        problem = "its output is not DXBC";
    }
    return problem ? explain(host, streams[2], problem) : NULL;
}

const char *gso_host_assemble(void *context, const char *hlsl, const char *profile,
                              gesso_bytes *dxbc) {
    FILE *const streams[3] = {tmpfile(), tmpfile(), tmpfile()};
    const char *problem = assemble(context, streams, hlsl, profile, dxbc);
    for (size_t i = 0; i < 3; i++) {
        if (streams[i]) {
            fclose(streams[i]);
        }
    }
    return problem;
}
