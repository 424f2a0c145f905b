if(GESSO_BASIS OR GESSO_DRACO)
  enable_language(CXX)
endif()

# gesso::asset decodes a model's images through these exports.
gesso_add_layer(image ABOUT "texture files" SOURCES file.c
                EXPORTS gso_decode_image gso_read_file gso_reads_basis gso_reads_webp)
add_subdirectory(image)
# The maths library comes last, since a static libspng needs it.
target_link_libraries(gesso_image PRIVATE gesso_os ${gesso_math})

if(GESSO_ASSET)
  gesso_add_layer(asset ABOUT "glTF models")
  target_link_libraries(gesso_asset PUBLIC gesso_image PRIVATE gesso_os ${gesso_math})
  add_subdirectory(model)
endif()
