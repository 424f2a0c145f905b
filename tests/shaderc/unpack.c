/* Writes the SPIR-V, ESSL and WGSL of the blob on standard input to files in this folder. */
#include "common/seam/shader_blob.h"

#include <stdio.h>
#include <stdlib.h>

static union {
    gso_blob_header header;
    char bytes[1 << 22];
} input;

static bool unpack(const gso_blob_section *section) {
    static const char *const stages[GSO_STAGE_COUNT] = {"vert", "point", "frag", "comp"};
    static const char *const endings[GSO_LANGUAGE_COUNT] = {
        [GSO_LANGUAGE_ESSL] = "", [GSO_LANGUAGE_SPIRV] = ".spv", [GSO_LANGUAGE_WGSL] = ".wgsl"};
    if (section->tag != GSO_TAG_CODE || !endings[section->language]) {
        return true;
    }
    gso_blob_span code = section->span;
    char name[32];
    snprintf(name, sizeof name, "%u.%s%s", section->path, stages[section->stage],
             endings[section->language]);
    FILE *file = fopen(name, "wb");
    if (!file) {
        return false;
    }
    bool written = fwrite(input.bytes + code.offset, code.size, 1, file) == 1;
    return fclose(file) == 0 && written;
}

int main(void) {
    size_t size = fread(input.bytes, 1, sizeof input.bytes, stdin);
    bool succeeded = size > 0 && size == input.header.size;
    for (uint32_t i = 0; succeeded && i < input.header.section_count; i++) {
        succeeded = unpack(&gso_blob_sections(&input)[i]);
    }
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
