# The runner is a program with a glad of its own, under glad's usual names.
set(glad ${PROJECT_BINARY_DIR}/src/gl/glad)
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)
target_sources(${runner} PRIVATE ${native}_twins.c ${glad}/src/gl.c)
gesso_add_shaders(${runner} ${native}_fetch.glsl)
target_include_directories(${runner} PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(${runner} SYSTEM PRIVATE ${glad}/include)

if(WIN32)
  target_sources(${runner} PRIVATE ${native}_wgl.c)
  return()
endif()

find_package(X11 REQUIRED)
target_sources(${runner} PRIVATE ${native}_cache.c ${native}_egl.c ${native}_extensions.c
               ${native}_windows.c)
target_compile_definitions(${runner} PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(${runner} PRIVATE X11::X11)

# The suite again, on the other side of each choice. Compressed formats stay, as it requires them.
set(hidden
    EGL_EXT_platform_device
    GL_ARB_base_instance
    GL_ARB_bindless_texture
    GL_ARB_buffer_storage
    GL_ARB_clip_control
    GL_ARB_get_texture_sub_image
    GL_ARB_multi_draw_indirect
    GL_ARB_texture_barrier
    GL_EXT_polygon_offset_clamp
    GL_EXT_texture_filter_anisotropic
    GL_KHR_robustness)
list(JOIN hidden "," hidden)
add_test(NAME conformance-gl-fallbacks COMMAND ${runner})
set_tests_properties(conformance-gl-fallbacks PROPERTIES ENVIRONMENT GESSO_GL_DISABLE=${hidden})
