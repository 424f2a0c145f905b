/* Writes the SPIR-V and ESSL of the blob on standard input to files in this folder. */
#include "common/seam/shader_blob.h"

#include <stdio.h>
#include <stdlib.h>

static union {
    gso_blob blob;
    char bytes[1 << 22];
} input;

static bool unpack(gso_language language, gso_path path, gso_stage stage) {
    static const char *const stages[GSO_STAGE_COUNT] = {"vert", "point", "frag", "comp"};
    gso_blob_span code = input.blob.code[language][path][stage];
    if (code.size == 0) {
        return true;
    }
    char name[32];
    snprintf(name, sizeof name, "%d.%s%s", (int)path, stages[stage],
             language == GSO_LANGUAGE_SPIRV ? ".spv" : "");
    FILE *file = fopen(name, "wb");
    if (!file) {
        return false;
    }
    bool written = fwrite(input.bytes + code.offset, code.size, 1, file) == 1;
    return fclose(file) == 0 && written;
}

int main(void) {
    size_t size = fread(input.bytes, 1, sizeof input.bytes, stdin);
    bool succeeded = size > 0 && size == input.blob.size;
    for (gso_path path = 0; path < GSO_PATH_COUNT; path++) {
        for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
            succeeded = succeeded && unpack(GSO_LANGUAGE_SPIRV, path, stage) &&
                        unpack(GSO_LANGUAGE_ESSL, path, stage);
        }
    }
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
