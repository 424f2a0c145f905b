# The common layer is compiled once for each backend, since it embeds that backend's api_ types.
# Its folders are layers, from the lowest up: see docs/architecture.md.
add_library(gesso_common INTERFACE)
target_sources(gesso_common INTERFACE
  base/cache.c base/device_memory.c base/error.c base/imports.c base/interned.c base/lock.c
  base/map.c base/memory.c base/ranges.c base/tasks.c
  seam/formats.c
  device/adapters.c device/calls.c device/convert.c device/device.c device/device_buffer.c
  device/format_support.c device/holds.c device/jobs.c device/layout.c device/objects.c
  device/rings.c device/scratch.c device/submissions.c device/uploads.c
  buffer/arena.c buffer/buffer.c buffer/copies.c buffer/mesh.c buffer/mesh_group.c
  buffer/mesh_writes.c buffer/scratch.c buffer/transient.c
  shader/blob.c shader/constants.c shader/fit.c shader/pipeline.c shader/programs.c
  shader/reflection.c shader/replacement.c shader/shader.c shader/variant.c shader/warming.c
  texture/blit.c texture/buffer_copies.c texture/cover.c texture/cube_faces.c texture/host_copy.c
  texture/images.c texture/mips.c texture/readback.c texture/region.c texture/rendering.c
  texture/sampler.c texture/scratch.c texture/sheets.c texture/stand_ins.c texture/table.c
  texture/texture.c texture/transfer.c texture/view.c texture/view_desc.c texture/writes.c
  pass/attachments.c pass/awaits.c pass/batch.c pass/binding_checks.c pass/bundle.c
  pass/bundle_segments.c pass/compute.c pass/counters.c pass/draw.c pass/exclusive.c
  pass/fast_paths.c pass/geometry.c pass/grouping.c pass/indirect_bases.c pass/lease.c pass/pass.c
  pass/prepare.c pass/query.c pass/queue.c pass/record.c pass/replay.c pass/resume.c pass/script.c
  pass/segment.c pass/sheet_choice.c pass/state.c pass/survey.c pass/texture_table.c
  pass/usual_draws.c
  runtime/frames.c runtime/modules.c runtime/recovery.c runtime/startup.c runtime/surface.c)

# Only XCB's headers are needed: its library and Wayland's are found at run time.
find_path(GESSO_XCB_INCLUDE_DIR xcb/xcb.h)
if(WIN32)
  target_sources(gesso_common INTERFACE seam/panes/win32.c seam/panes/no_turns.c)
elseif(APPLE)
  target_sources(gesso_common INTERFACE seam/panes/metal.c seam/panes/no_turns.c)
elseif(EMSCRIPTEN)
  target_sources(gesso_common INTERFACE seam/panes/canvas.c seam/panes/no_turns.c)
elseif(GESSO_XCB_INCLUDE_DIR)
  target_sources(gesso_common INTERFACE seam/panes/unix.c seam/panes/wayland.c seam/panes/x11.c)
  target_include_directories(gesso_common SYSTEM INTERFACE ${GESSO_XCB_INCLUDE_DIR})
else()
  target_sources(gesso_common INTERFACE seam/panes/none.c seam/panes/no_turns.c)
  message(STATUS "Gesso is headless: it needs the headers of XCB to show windows")
endif()
