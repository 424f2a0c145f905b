include(${PROJECT_SOURCE_DIR}/cmake/GessoDependencies.cmake)
gesso_find_glfw()

if(WIN32)
  set(system win32)
else()
  set(system x11)
endif()

# It calls the public API, and so serves whichever backend the program links.
add_library(gesso_window STATIC display.c input.c window.c native_${system}.c)
add_library(gesso::window ALIAS gesso_window)
gesso_strict(gesso_window)
target_compile_definitions(gesso_window PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(gesso_window PUBLIC gesso::headers glfw)
gesso_link_before_backend(gesso_window)

if(NOT WIN32)
  gesso_find_headers(xlib X11/Xlib.h libx11-dev)
  target_link_libraries(gesso_window PRIVATE $<BUILD_INTERFACE:gesso_xlib>)
endif()
