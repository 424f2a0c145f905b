# These join the conformance runners, and so run on every backend.
gesso_add_cases(images SOURCES dds.c files.c ktx.c pictures.c png.c textures.c)
target_link_libraries(gesso_cases_images PRIVATE gesso::asset)
