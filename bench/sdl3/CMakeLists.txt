# SDL3 GPU as a module, so that gesso-bench-vulkan neither needs SDL nor pays for loading it.
find_package(SDL3 3.4 QUIET CONFIG HINTS ${PROJECT_SOURCE_DIR}/.deps/sdl3)
if(NOT SDL3_FOUND)
  return()
endif()

add_library(gesso-bench-sdl3 MODULE device.c renderer.c ../raw/uploads.c ../support.c)
gesso_strict(gesso-bench-sdl3)
set_target_properties(gesso-bench-sdl3 PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(gesso-bench-sdl3 PRIVATE ..)
target_link_libraries(gesso-bench-sdl3 PRIVATE gesso::headers SDL3::SDL3 m)
embed_shaders(gesso-bench-sdl3 single_shaders 0 VERTEX ../raw/objects.vert FRAGMENT ../raw/objects.frag
              ${compilers} -DSDL VERTEX_COMPILER -DSDL)
embed_shaders(gesso-bench-sdl3 batched_shaders 0 VERTEX ../raw/objects.vert FRAGMENT ../raw/objects.frag
              ${compilers} -DSDL VERTEX_COMPILER -DFROM_ATTRIBUTES)

add_dependencies(gesso-bench-vulkan gesso-bench-sdl3)
set_target_properties(gesso-bench-vulkan PROPERTIES BUILD_RPATH "$ORIGIN")
