# These join the conformance runners, and so run on every backend.
gesso_add_cases(models
  SOURCES bad_files.c cameras.c codecs.c crowds.c drawing.c extensions.c lighting.c loading.c
          nodes.c poses.c repairs.c shadows.c sketch.c studio.c)
gesso_add_shaders(gesso_cases_models own_model.glsl own_rigid_model.glsl)
target_link_libraries(gesso_cases_models PRIVATE gesso::asset)
target_compile_definitions(gesso_cases_models PRIVATE OWN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
  HAS_DRACO=$<BOOL:${GESSO_DRACO}> HAS_MESHOPT=$<BOOL:${GESSO_MESHOPT}>)
