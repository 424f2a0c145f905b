gesso_add_demo_data(factory prototypes.json)
if(EMSCRIPTEN) # which has no plug-ins
  return()
endif()

# The same class with another look, in a plug-in.
gesso_add_plugin(gesso_night factory/night/night.c factory/buildings.c factory/works.c)
gesso_add_shaders(gesso_night factory/night/night.glsl)
gesso_strict(gesso_night)
target_include_directories(gesso_night PRIVATE .)
target_link_libraries(gesso_night PRIVATE ${gesso_math})
add_dependencies(gesso_demo gesso_night)
