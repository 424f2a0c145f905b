# The common layer is compiled once for each backend, since it embeds that backend's api_ types.
add_library(gesso_common INTERFACE)
target_sources(gesso_common INTERFACE
  arena.c
  attachments.c
  bindings.c
  blob.c
  buffer.c
  cache.c
  chain.c
  compute.c
  convert.c
  cube_faces.c
  device.c
  device_buffer.c
  draw.c
  error.c
  fit.c
  formats.c
  frames.c
  geometry.c
  images.c
  indirect_bases.c
  interned.c
  layout.c
  memory.c
  mesh.c
  mips.c
  objects.c
  pass.c
  pass_memory.c
  pipeline.c
  prepare.c
  query.c
  queue.c
  ranges.c
  readback.c
  record.c
  region.c
  replay.c
  sampler.c
  segment.c
  shader.c
  sheets.c
  streaming.c
  streams.c
  submissions.c
  surface.c
  texels.c
  texture.c
  texture_plan.c
  texture_table.c
  transfer.c
  variant.c
  view.c)

add_library(gesso_common_shaders OBJECT)
gesso_add_shaders(gesso_common_shaders gso_mips.glsl)
