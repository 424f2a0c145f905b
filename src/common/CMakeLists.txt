# The common layer is compiled once for each backend, since it embeds that backend's api_ types.

# These run for each draw, index or texel.
set(hot_sources
    bindings.c chain.c convert.c draw.c fit.c geometry.c mesh.c prepare.c record.c replay.c
    texture_table.c)
# These are optimised for size.
set(cold_sources
    adapters.c arena.c attachments.c blob.c buffer.c cache.c compute.c cube_faces.c device.c
    device_buffer.c error.c formats.c frames.c grouping.c images.c indirect_bases.c interface.c
    interned.c layout.c leaks.c loss.c memory.c mips.c objects.c pass.c pass_memory.c pipeline.c
    query.c queue.c ranges.c readback.c recovery.c region.c replacement.c sampler.c segment.c
    shader.c sheets.c streaming.c streams.c submissions.c surface.c texel_copy.c texels.c
    texture.c texture_plan.c texture_recovery.c transfer.c variant.c view.c view_copies.c)

list(TRANSFORM cold_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_library(gesso_common INTERFACE)
target_sources(gesso_common INTERFACE ${hot_sources} ${cold_sources})
set_property(TARGET gesso_common PROPERTY GESSO_COLD_SOURCES ${cold_sources})
