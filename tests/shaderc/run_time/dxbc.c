/* Microsoft's compiler, which runs under Wine as a child of the program. */
#include "files.h"

#include "common/seam/shader_blob.h"
#include "os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>

static void compile_to_dxbc(void *result) {
    *(gesso_compilation **)result = gesso_compile(
        &(gesso_compile_desc){.source = FILL("1"), .backend = "d3d11", .d3dcompiler = D3DCOMPILER});
}

static bool holds_dxbc(const gesso_compilation *result) {
    if (!result || !result->blob.size) {
        return false;
    }
    const gso_blob_header *blob = result->blob.data;
    gso_blob_span code = {0};
    for (uint32_t i = 0; i < blob->section_count; i++) {
        const gso_blob_section *section = &gso_blob_sections(blob)[i];
        if (section->tag == GSO_TAG_CODE && section->language == GSO_LANGUAGE_DXBC &&
            section->path == GSO_PATH_DIRECT && section->stage == GSO_STAGE_FRAGMENT) {
            code = section->span;
        }
    }
    return code.size > 4 && memcmp((const char *)blob + code.offset, "DXBC", 4) == 0;
}

static int count_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < 1024; descriptor++) {
        count += fcntl(descriptor, F_GETFD) != -1;
    }
    return count;
}

CASE_WITHOUT_DEVICE(dxbc, threads_compile_at_once_and_leave_no_child_or_descriptor) {
    gesso_compilation *results[4] = {0};
    gso_thread threads[COUNT_OF(results)];
    int descriptors = count_descriptors();
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        threads[i] = (gso_thread){.run = compile_to_dxbc, .argument = &results[i]};
        REQUIRE(gso_thread_start(&threads[i]));
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        gso_thread_join(&threads[i]);
        EXPECT(holds_dxbc(results[i]));
        gesso_compilation_free(results[i]);
    }
    EXPECT_EQ(count_descriptors(), descriptors);
    EXPECT(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
}

CASE_WITHOUT_DEVICE(dxbc, a_program_in_place_of_the_library_is_a_diagnostic) {
    gesso_compilation *result = gesso_compile(&(gesso_compile_desc){
        .source = FILL("1"), .backend = "d3d11", .d3dcompiler = save("tool", "#!/bin/sh\n")});
    REQUIRE(result && result->diagnostic_count == 1);
    EXPECT(strstr(result->diagnostics->message, "Name Microsoft's d3dcompiler_47.dll") != NULL);
    gesso_compilation_free(result);
}
