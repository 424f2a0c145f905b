# The common layer is compiled once for each backend, since it embeds that backend's api_ types.
add_library(gesso_common INTERFACE)
target_sources(gesso_common INTERFACE
  base/cache.c base/error.c base/interned.c base/loss.c base/memory.c base/ranges.c
  device/adapters.c device/convert.c device/device.c device/device_buffer.c device/formats.c
  device/layout.c device/objects.c device/streams.c device/submissions.c
  buffer/arena.c buffer/buffer.c buffer/mesh.c
  shader/blob.c shader/fit.c shader/interface.c shader/pipeline.c shader/replacement.c
  shader/shader.c shader/variant.c
  texture/cube_faces.c texture/images.c texture/mips.c texture/readback.c texture/region.c
  texture/sampler.c texture/streaming.c texture/texel_copy.c texture/texels.c texture/texture.c
  texture/texture_plan.c texture/texture_recovery.c texture/transfer.c texture/view.c
  texture/view_copies.c
  pass/attachments.c pass/bindings.c pass/chain.c pass/compute.c pass/draw.c pass/geometry.c
  pass/grouping.c pass/indirect_bases.c pass/pass.c pass/pass_memory.c pass/prepare.c pass/query.c
  pass/queue.c pass/record.c pass/replay.c pass/segment.c pass/sheets.c pass/texture_table.c
  runtime/frames.c runtime/leaks.c runtime/recovery.c runtime/surface.c)
