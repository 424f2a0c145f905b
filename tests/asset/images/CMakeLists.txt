# These join the conformance runners, and so run on every backend.
gesso_add_cases(images
  SOURCES basis.c dds.c files.c jpeg.c ktx.c pictures.c png.c saving.c specimens.c textures.c
          webp.c
  SHADERS shaders/images_fetch.glsl)
target_link_libraries(gesso_cases_images PRIVATE gesso::asset)
target_compile_definitions(gesso_cases_images PRIVATE OWN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
