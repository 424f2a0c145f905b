# What defines context.h.
if(WIN32)
  if("gles" IN_LIST GESSO_BACKENDS)
    message(FATAL_ERROR "The backend gles needs EGL, which Windows lacks; use gl there")
  endif()
  set(context_sources wgl/context.c wgl/library.c wgl/window.c)
  set(context_libraries gdi32 user32)
else()
  set(context_sources egl/adapters.c egl/context.c egl/display.c egl/gpus.c egl/library.c
                      egl/window.c)
  set_source_files_properties(egl/display.c egl/gpus.c PROPERTIES COMPILE_DEFINITIONS
                              _POSIX_C_SOURCE=200809L)
  set(context_headers ${GESSO_EGL_INCLUDE_DIR})
endif()

# Each of these is chosen at run time, and can be hidden through GESSO_GL_DISABLE.
set(extensions
    GL_EXT_polygon_offset_clamp
    GL_EXT_texture_compression_s3tc
    GL_EXT_texture_filter_anisotropic
    GL_KHR_parallel_shader_compile
    GL_KHR_robustness
    GL_KHR_texture_compression_astc_ldr
    # Desktop OpenGL's.
    GL_ARB_bindless_texture
    GL_ARB_buffer_storage
    GL_ARB_clip_control
    GL_ARB_derivative_control
    GL_ARB_get_texture_sub_image
    GL_ARB_indirect_parameters
    GL_ARB_robustness
    GL_ARB_shader_draw_parameters
    GL_ARB_shader_viewport_layer_array
    GL_ARB_texture_barrier
    GL_EXT_texture_sRGB
    # OpenGL ES's.
    GL_EXT_base_instance
    GL_EXT_blend_func_extended
    GL_EXT_clip_control
    GL_EXT_clip_cull_distance
    GL_EXT_color_buffer_float
    GL_EXT_copy_image
    GL_EXT_depth_clamp
    GL_EXT_disjoint_timer_query
    GL_EXT_draw_buffers_indexed
    GL_EXT_draw_elements_base_vertex
    GL_EXT_float_blend
    GL_EXT_geometry_shader
    GL_EXT_multi_draw_indirect
    GL_EXT_robustness
    GL_EXT_sRGB_write_control
    GL_EXT_texture_border_clamp
    GL_EXT_texture_compression_bptc
    GL_EXT_texture_compression_rgtc
    GL_EXT_texture_compression_s3tc_srgb
    GL_NV_sRGB_formats
    GL_EXT_texture_cube_map_array
    GL_EXT_texture_norm16
    GL_EXT_texture_view
    GL_KHR_debug
    GL_NV_image_formats
    GL_OES_copy_image
    GL_OES_draw_buffers_indexed
    GL_OES_draw_elements_base_vertex
    GL_OES_sample_variables
    GL_OES_shader_image_atomic
    GL_OES_texture_border_clamp
    GL_OES_texture_float_linear
    GL_OES_texture_view)
list(JOIN extensions "," extensions)

# One table of functions serves both dialects, and each has a loader that fills in only its own.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${GESSO_GLAD} --quiet --reproducible --merge --api gl:core=4.3,gles2=3.1
          --extensions ${extensions} --out-path ${glad} c --mx
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_custom_target(gesso_glad DEPENDS ${glad}/src/gl.c)
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

set(sources
  binaries.c bindings.c buffer.c caps.c debug.c device.c download.c draw.c formats.c framebuffer.c
  import.c loader.c native.c pass.c pipeline.c program.c query.c quirks.c sampler.c state.c surface.c
  sync.c table.c texture.c vertices.c view.c)
set(sources_of_gl
  desktop/dialect.c desktop/draw.c desktop/formats.c desktop/transfers.c)
set(sources_of_gles
  es/buffer_mirror.c es/dialect.c es/draw.c es/formats.c es/mirror.c es/packer.c es/provoking.c
  es/transfers.c)

foreach(backend gl gles)
  if(NOT backend IN_LIST GESSO_BACKENDS)
    continue()
  endif()
  gesso_add_backend(${backend} ${sources} ${sources_of_${backend}} ${context_sources}
                    ${glad}/src/gl.c)
  add_dependencies(gesso_${backend} gesso_glad)
  target_include_directories(gesso_${backend} SYSTEM PRIVATE ${glad}/include ${context_headers})
  target_link_libraries(gesso_${backend} PRIVATE ${context_libraries})
  # With --mx these are glad's only symbols. Renamed, they cannot clash with a program's own glad.
  target_compile_definitions(gesso_${backend} PRIVATE
                             gladLoadGLContext=gso_glad_load
                             gladLoadGLContextUserPtr=gso_glad_load_with
                             gladLoadGLES2Context=gso_glad_load_es
                             gladLoadGLES2ContextUserPtr=gso_glad_load_es_with)
endforeach()

# On a laptop with two GPUs, OpenGL gets the faster only if the executable exports these names. Each
# is a member of an archive, so that a program's own definition takes its place.
if(WIN32 AND "gl" IN_LIST GESSO_BACKENDS)
  add_library(gesso_hybrid STATIC wgl/prefer_amd.c wgl/prefer_nvidia.c)
  gesso_strict(gesso_hybrid)
  target_link_libraries(gesso_gl INTERFACE gesso_hybrid)
  set(in_executable "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
  foreach(name NvOptimusEnablement AmdPowerXpressRequestHighPerformance)
    target_link_options(gesso_gl INTERFACE "$<${in_executable}:${gesso_keep_symbol}${name}>")
  endforeach()
endif()
