target_sources(gesso_webgpu PRIVATE browser/platform.c)
set(GESSO_WEBGPU_PORT "" CACHE STRING
    "A port of Emscripten's, such as emdawnwebgpu, to link in place of Gesso's own webgpu.h")
if(GESSO_WEBGPU_PORT)
  target_link_options(gesso_webgpu INTERFACE "--use-port=${GESSO_WEBGPU_PORT}")
else()
  target_sources(gesso_webgpu PRIVATE
    browser/library/commands.c browser/library/device.c browser/library/futures.c
    browser/library/names.c browser/library/passes.c browser/library/pipelines.c
    browser/library/resources.c browser/library/surface.c)
  gesso_add_script(gesso_webgpu browser/library/webgpu.js)
endif()
