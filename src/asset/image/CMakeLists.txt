target_sources(gesso_image PRIVATE
  bmp.c coding.c dds.c dds_formats.c decode.c hdr.c jpeg.c jpeg_markers.c ktx.c ktx_formats.c
  orient.c png.c png_write.c reader.c stb.c texture.c tga.c unpack.c)
# stb_image declares functions that it leaves out with their formats.
set_source_files_properties(stb.c TARGET_DIRECTORY gesso_image PROPERTIES
                            COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU,Clang>:-Wno-unused-function>)
target_compile_definitions(gesso_image PRIVATE SPNG_STATIC)
target_link_libraries(gesso_image PRIVATE
  gesso_stb gesso_deflate gesso_jpeg gesso_jerror gesso_spng gesso_zstd gesso_z)
