target_sources(gesso_image PRIVATE
  bmp.c coding.c dds.c dds_formats.c decode.c foreign.c hdr.c jpeg.c jpeg_markers.c ktx.c ktx2.c
  ktx_formats.c orient.c png.c png_texels.c png_write.c reader.c stb.c texture.c tga.c unpack.c
  warnings.c)
# stb_image declares functions that it leaves out with their formats.
set_source_files_properties(stb.c TARGET_DIRECTORY gesso_image PROPERTIES
                            COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-unused-function>)
target_compile_definitions(gesso_image PRIVATE SPNG_STATIC)
target_link_libraries(gesso_image PRIVATE
  gesso_stb gesso_deflate gesso_jpeg gesso_jerror gesso_spng gesso_zstd gesso_z)

if(GESSO_WEBP)
  target_sources(gesso_image PRIVATE webp.c)
  target_link_libraries(gesso_image PRIVATE gesso_webp)
else()
  target_sources(gesso_image PRIVATE webp_missing.c)
endif()

if(GESSO_BASIS)
  gesso_add_bridge(basisu_transcoder transcoder.cpp)
  target_sources(gesso_image PRIVATE basis.c)
  target_link_libraries(gesso_image PRIVATE gesso_basisu_transcoder_bridge ${gesso_cxx_runtime})
else()
  target_sources(gesso_image PRIVATE basis_missing.c)
endif()
