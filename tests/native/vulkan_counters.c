/* The driver's own count buffers, which a quirk keeps the other cases from on lavapipe. */
#include "common/device/device.h"
#include "harness/harness.h"
#include "vulkan/context.h"

/* The two commands are the square's triangles. Nothing is drawn after them. */
CASE(vulkan_counters, are_given_to_the_driver) {
    if (!gso_vk.counts_draws || !gesso_get_caps()->multi_draw) {
        SKIP("the device lacks drawIndirectCount");
    }
    gso_device.caps.native_draw_counts = true;
    const gesso_mesh square = square_mesh();
    gesso_mesh_range range;
    const gesso_mesh group =
        gesso_mesh_group(&(gesso_mesh_group_desc){.meshes = &square, .count = 1, .ranges = &range});
    const struct {
        gesso_indexed_draw_command commands[2];
        uint32_t counter;
    } words = {
        {{3, 1, range.first, range.base_vertex, 0}, {3, 1, range.first + 3, range.base_vertex, 0}},
        1};
    const gesso_buffer buffer = gesso_buffer_create(
        &(gesso_buffer_desc){.data = GESSO_BYTES(words), .usage = GESSO_BUFFER_INDIRECT});
    const solid shape = solid_at(WHOLE, RED, 0);
    const gesso_texture target = usual_target();

    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    gesso_draw_indirect(
        pass, &(gesso_indirect_desc){.geometry.mesh = group,
                                     .commands.buffer = buffer,
                                     .counter = {.buffer = buffer, .offset = sizeof words.commands},
                                     .data = GESSO_BYTES(shape)});
    const picture drawn = end_and_read(pass, target);
    EXPECT_AREA(drawn, AREA(0, 0, 7, 7), RED);
    EXPECT_AREA(drawn, AREA(9, 9, 7, 7), NOTHING);
}
