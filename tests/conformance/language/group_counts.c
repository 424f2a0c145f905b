/* gl_NumWorkGroups, which Direct3D has to be told. */
#include "self_checks.h"

#include "language_group_count.glsl.h"

CASE_NEEDING(language, a_dispatch_knows_its_groups, COMPUTE | INDIRECT_DRAWS) {
    const gesso_dispatch_command commands[] = {{9, 9, 9}, {5, 1, 2}};
    const uint32_t wanted[3][4] = {{2, 3, 4, 3}, {5, 1, 2, 1}, {1, 7, 1, 7}};
    gesso_buffer indirect = gesso_buffer_create(
        &(gesso_buffer_desc){.data = GESSO_BYTES(commands), .usage = GESSO_BUFFER_INDIRECT});
    gesso_buffer counts = storage_buffer(sizeof wanted);
    language_group_count_draw entries[] = {{.entry = 0}, {.entry = 1}, {.entry = 2}};

    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, make_pipeline(language_group_count_shader));
    activate_storage(pass, LANGUAGE_GROUP_COUNT_COUNTS, counts);
    gesso_dispatch(pass, 2, 3, 4, GESSO_BYTES(entries[0]));
    gesso_dispatch_indirect(pass,
                            (gesso_buffer_range){.buffer = indirect, .offset = sizeof *commands},
                            GESSO_BYTES(entries[1]));
    gesso_dispatch(pass, 1, 7, 1, GESSO_BYTES(entries[2]));
    gesso_pass_end(pass);

    uint32_t seen[3][4];
    REQUIRE(gesso_buffer_read(counts, 0, GESSO_OUTPUT(seen)));
    EXPECT_BYTES(seen, wanted, sizeof wanted);
}
