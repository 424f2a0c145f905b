add_library(gesso_model_shaders OBJECT)
gesso_strict(gesso_model_shaders)
gesso_add_shaders(gesso_model_shaders shaders/gso_backdrop.glsl shaders/gso_surface.glsl)
target_link_libraries(gesso_model_shaders PRIVATE gesso::headers)

target_sources(gesso_asset PRIVATE
  accessors.c animate.c animations.c cameras.c deformation.c gltf.c images.c lights.c load.c
  loader.c materials.c maths.c meshes.c nodes.c parse.c pose.c references.c store.c uris.c
  variants.c warnings.c)

# The renderer.
target_sources(gesso_asset PRIVATE draws.c environment.c items.c model.c radiance.c renderer.c)
target_link_libraries(gesso_asset PRIVATE gesso_cgltf gesso_yyjson
                                          $<BUILD_INTERFACE:gesso_model_shaders>)
