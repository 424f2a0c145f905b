if(EMSCRIPTEN)
  set(platform browser)
else()
  set(platform native)
endif()

gesso_add_backend(webgpu
  adapters.c bind_groups.c buffer.c bundles.c cache.c caps.c device.c download.c draw.c errors.c
  formats.c layouts.c pass.c pipeline.c program.c query.c quirks.c rings.c submit.c surface.c
  texture.c view.c)
target_include_directories(gesso_webgpu PRIVATE ${platform})
target_include_directories(gesso_webgpu SYSTEM PRIVATE ${GESSO_WEBGPU_INCLUDE_DIR})
include(${platform}/platform.cmake)
