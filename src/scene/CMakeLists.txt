gesso_add_layer(scene ABOUT "the scene layer" SOURCES
  index.c objects.c plugins.c pool.c records.c renderer.c slices.c state.c subscribers.c types.c
  values.c model/model.c model/shapes.c model/sources.c)
target_link_libraries(gesso_scene PRIVATE gesso_os)

gesso_add_shaders(gesso_scene model/gso_shape.glsl)

add_subdirectory(files)
add_subdirectory(plugin)
