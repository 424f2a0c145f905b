#include "shaderc/tint/tint.h"

#include "shaderc/tint/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_BYTES = 512 };

static char *read_whole(FILE *file) {
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *text = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
    if (text) {
        text[fread(text, 1, (size_t)size, file)] = '\0';
    }
    return text;
}

static bool cannot_run(const char *program, char **text) {
    const char *reason = strerror(errno);
    *text = malloc(MESSAGE_BYTES);
    if (*text) {
        snprintf(*text, MESSAGE_BYTES, "cannot run %.300s: %s. `scripts/setup webgpu` fetches Tint",
                 program, reason);
    }
    return false;
}

static bool translate(const char *program, gesso_bytes spirv, FILE *const *streams, char **text) {
    /* Derivatives in a branch are left to the driver, as in every other language. */
    static const char *const options[] = {
        "--input-format", "spirv", "--format", "wgsl", "--allow-non-uniform-derivatives",
        "true",           "-",     NULL};
    FILE *input = streams[GSO_INPUT];
    bool ready = input && streams[GSO_OUTPUT] && streams[GSO_ERRORS] &&
                 fwrite(spirv.data, spirv.size, 1, input) == 1 && fseek(input, 0, SEEK_SET) == 0 &&
                 fflush(input) == 0;
    int status = ready ? gso_run_program(program, options, streams) : GSO_NOT_STARTED;
    if (status == GSO_NOT_STARTED) {
        return cannot_run(program, text);
    }
    *text = read_whole(streams[GSO_OUTPUT]);
    if (*text && status == 0 && strstr(*text, "fn main(")) {
        return true;
    }
    free(*text);
    *text = read_whole(streams[GSO_ERRORS]);
    return false;
}

bool gso_run_tint(const char *program, gesso_bytes spirv, char **text) {
    program = program ? program : getenv("GESSO_TINT");
    FILE *streams[GSO_STREAM_COUNT];
    for (size_t i = 0; i < GSO_STREAM_COUNT; i++) {
        streams[i] = gso_scratch_file();
    }
    bool translated = translate(program && *program ? program : "tint", spirv, streams, text);
    for (size_t i = 0; i < GSO_STREAM_COUNT; i++) {
        if (streams[i]) {
            fclose(streams[i]);
        }
    }
    return translated;
}
