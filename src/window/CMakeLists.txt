if(WIN32)
  set(system win32)
elseif(APPLE)
  set(system cocoa)
else()
  set(system unix)
endif()

gesso_add_layer(window ABOUT "windows and input"
                SOURCES display.c input.c window.c native_${system}.c)
target_compile_definitions(gesso_window PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(gesso_window PUBLIC glfw PRIVATE gesso_os)
