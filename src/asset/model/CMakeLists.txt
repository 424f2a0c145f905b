add_library(gesso_model_shaders OBJECT)
gesso_strict(gesso_model_shaders)
gesso_add_shaders(gesso_model_shaders shaders/gso_backdrop.glsl shaders/gso_caster.glsl
                  shaders/gso_surface.glsl)
target_link_libraries(gesso_model_shaders PRIVATE gesso::headers)

target_sources(gesso_asset PRIVATE
  accessors.c animate.c animations.c buffers.c cameras.c deformation.c extensions.c frustum.c gltf.c images.c
  instances.c lights.c load.c loader.c materials.c maths.c meshes.c nodes.c parse.c pose.c
  references.c rules.c scene.c store.c targets.c uris.c variants.c vertices.c warnings.c workspace.c)

if(GESSO_MESHOPT)
  target_sources(gesso_asset PRIVATE meshopt.c)
  target_link_libraries(gesso_asset PRIVATE gesso_meshoptimizer)
else()
  target_sources(gesso_asset PRIVATE meshopt_missing.c)
endif()

if(GESSO_DRACO)
  gesso_add_bridge(draco draco_decoder.cpp)
  target_sources(gesso_asset PRIVATE draco.c)
  target_link_libraries(gesso_asset PRIVATE gesso_draco_bridge ${gesso_cxx_runtime})
else()
  target_sources(gesso_asset PRIVATE draco_missing.c)
endif()

# The renderer.
target_sources(gesso_asset PRIVATE
  draws.c environment.c items.c lamps.c model.c pipelines.c posing.c radiance.c renderer.c
  shadows.c warming.c)
target_link_libraries(gesso_asset PRIVATE gesso_cgltf gesso_yyjson
                                          $<BUILD_INTERFACE:gesso_model_shaders>)
