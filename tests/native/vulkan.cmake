# vulkan.c is a program with a volk of its own. The others reach the backend's, to play the driver.
target_sources(${runner} PRIVATE ${native}_commands.c ${native}_driver.c ${native}_failures.c
                                 ${native}_memory.c ${native}_table.c)
gesso_add_shaders(${runner} ${native}_doubling.glsl ${native}_marked.glsl ${native}_tinted.glsl)
target_compile_definitions(${runner} PRIVATE VK_NO_PROTOTYPES _POSIX_C_SOURCE=200809L)
target_include_directories(${runner} PRIVATE ${PROJECT_SOURCE_DIR}/src/vulkan)
target_include_directories(${runner} SYSTEM PRIVATE ${GESSO_VOLK_INCLUDE_DIR}
                                                    ${PROJECT_BINARY_DIR}/src/vulkan)
if(NOT WIN32)
  find_package(X11 REQUIRED)
  target_sources(${runner} PRIVATE ${native}_cache.c ${native}_windows.c)
  target_link_libraries(${runner} PRIVATE X11::X11 X11::X11_xcb)
endif()
