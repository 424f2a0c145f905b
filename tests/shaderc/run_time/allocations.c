/* Each allocation of a reload fails in turn. */
#include "files.h"

#include <stdlib.h>

static size_t blocks;
static size_t until_failure; /* 0 if none is planned */
static int memory_errors;

static void *reallocate(void *memory, size_t size, void *user) {
    (void)user;
    if (until_failure > 0 && --until_failure == 0) {
        return NULL;
    }
    blocks += memory == NULL;
    return realloc(memory, size);
}

static void deallocate(void *memory, void *user) {
    (void)user;
    blocks--;
    free(memory);
}

static void count_error(const gesso_error *error, void *user) {
    (void)user;
    memory_errors += EXPECT_EQ(error->code, GESSO_ERROR_MEMORY);
}

static bool reload_once(gesso_shader shader, const char *path) {
    gesso_reloader *reloader = gesso_reloader_create();
    gesso_compile_desc desc = {.path = path, .defines = (const char *[]){"ALPHA", NULL}};
    bool replaced = reloader && gesso_reloader_watch(reloader, shader, &desc) &&
                    gesso_reloader_update(reloader) == 1;
    gesso_reloader_destroy(reloader);
    return replaced;
}

CASE_WITHOUT_DEVICE(reload, a_failed_allocation_changes_and_leaks_nothing) {
    const char *path = save("green.glsl", FILL("0, 1, 0, ALPHA"));
    REQUIRE(gesso_set_allocator(
        &(gesso_allocator){.reallocate = reallocate, .deallocate = deallocate}));
    start_device((gesso_desc){0});
    gesso_shader shader = shader_from(FILL("1, 0, 0, 1"));
    gesso_pipeline pipeline = pipeline_of(shader);
    bool replaced = false;
    for (size_t at = 1; !replaced; at++) {
        note("allocation %zu", at);
        EXPECT_FILLED(cover_with(pipeline), RED);
        memory_errors = 0;
        until_failure = at;
        gesso_set_error_handler(count_error, NULL);
        replaced = reload_once(shader, path);
        watch_errors();
        REQUIRE(replaced ? until_failure > 0 && at > 1 : memory_errors > 0);
        until_failure = 0;
    }
    EXPECT_FILLED(cover_with(pipeline), GREEN);
    gesso_shutdown();
    EXPECT_EQ(blocks, 0);
    EXPECT(gesso_set_allocator(NULL));
}
