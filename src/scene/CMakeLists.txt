# It calls the public API, and so serves whichever backend the program links.
add_library(gesso_scene STATIC
  objects.c plugins.c pool.c renderer.c slices.c state.c subscribers.c types.c values.c
  model/model.c model/shapes.c model/sources.c)
add_library(gesso::scene ALIAS gesso_scene)
gesso_strict(gesso_scene)
target_link_libraries(gesso_scene PUBLIC gesso::headers PRIVATE gesso_os)
gesso_link_before_backend(gesso_scene)

gesso_add_shaders(gesso_scene model/gso_shape.glsl)

add_subdirectory(files)
add_subdirectory(plugin)
