# What defines context.h.
if(WIN32)
  set(context_sources wgl/context.c wgl/library.c wgl/window.c)
  set(context_libraries gdi32 user32)
else()
  set(context_sources egl/adapters.c egl/context.c egl/library.c egl/window.c egl/x11.c)
  set(context_headers ${GESSO_EGL_INCLUDE_DIR} ${GESSO_XCB_INCLUDE_DIR})
endif()
set_source_files_properties(${context_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)

# Each of these is chosen at run time, and can be hidden through GESSO_GL_DISABLE.
set(extensions
    GL_ARB_ES3_compatibility
    GL_ARB_base_instance
    GL_ARB_bindless_texture
    GL_ARB_buffer_storage
    GL_ARB_clip_control
    GL_ARB_get_texture_sub_image
    GL_ARB_multi_draw_indirect
    GL_ARB_texture_barrier
    GL_ARB_texture_compression_bptc
    GL_ARB_texture_compression_rgtc
    GL_EXT_polygon_offset_clamp
    GL_EXT_texture_compression_s3tc
    GL_EXT_texture_filter_anisotropic
    GL_EXT_texture_sRGB
    GL_KHR_robustness
    GL_KHR_texture_compression_astc_ldr)
list(JOIN extensions "," extensions)

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${GESSO_GLAD} --quiet --reproducible --api gl:core=4.3 --extensions ${extensions}
          --out-path ${glad} c --mx
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

gesso_add_backend(gl
  binaries.c bindings.c buffer.c caps.c debug.c device.c download.c draw.c formats.c framebuffer.c
  import.c loader.c native.c pass.c pipeline.c program.c query.c sampler.c state.c surface.c sync.c
  table.c texture.c twins.c vertices.c view.c
  ${context_sources} ${glad}/src/gl.c)
target_include_directories(gesso_gl SYSTEM PRIVATE ${glad}/include ${context_headers})
target_link_libraries(gesso_gl PRIVATE ${context_libraries})

# With --mx these are glad's only symbols. Renamed, they cannot clash with a program's own glad.
target_compile_definitions(gesso_gl PRIVATE gladLoadGLContext=gso_glad_load
                           gladLoadGLContextUserPtr=gso_glad_load_with)
