# The runner is a program with a glad of its own, under glad's usual names.
set(glad ${PROJECT_BINARY_DIR}/src/gl/glad)
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)
target_sources(${runner} PRIVATE ${native}_calls.c ${native}_driver.c ${native}_limits.c
               ${native}_support.c ${native}_twins.c ${glad}/src/gl.c)
gesso_add_shaders(${runner} ${native}_columns.glsl ${native}_fetch.glsl ${native}_hoard.glsl
                  ${native}_marked.glsl ${native}_reversing.glsl ${native}_tinted.glsl
                  ${CMAKE_CURRENT_LIST_DIR}/picking.glsl)
target_include_directories(${runner} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/gl)
target_include_directories(${runner} SYSTEM PRIVATE ${glad}/include)

if(WIN32)
  target_sources(${runner} PRIVATE ${native}_wgl.c)
  return()
endif()

find_package(X11 REQUIRED)
target_sources(${runner} PRIVATE ${native}_cache.c ${native}_egl.c ${native}_extensions.c
               ${native}_windows.c ${native}_color_modes.c ${CMAKE_CURRENT_LIST_DIR}/color_modes.c
               ${CMAKE_CURRENT_LIST_DIR}/color_modes_x11.c)
target_compile_definitions(${runner} PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(${runner} PRIVATE X11::X11 X11::X11_xcb)

# Vulkan has no such test, since lavapipe cannot blit to the format of that screen.
add_test(NAME ten-bit-${backend} COMMAND xvfb-run -a -s "-screen 0 640x480x30"
                                         $<TARGET_FILE:${runner}> color_modes/a_deep_screen_*)

# The suite again, with no extension and the least limits.
add_test(NAME conformance-${backend}-minimal COMMAND ${runner} --minimum-caps)
set_tests_properties(conformance-${backend}-minimal PROPERTIES LABELS gl-minimal)
