gesso_find_headers(stb stb_image.h libstb-dev)
gesso_find_library(spng spng.h libspng-dev)
gesso_find_library(zstd zstd.h libzstd-dev)

# A Windows program should need no DLL beside it.
set(ZLIB_USE_STATIC_LIBS ${WIN32})
find_package(ZLIB GLOBAL)
if(NOT ZLIB_FOUND)
  gesso_missing(zlib zlib1g-dev)
endif()

target_sources(gesso_asset PRIVATE
  bmp.c coding.c dds.c dds_formats.c decode.c hdr.c ktx.c ktx_formats.c orient.c png_jpeg.c
  png_write.c reader.c stb.c texture.c tga.c unpack.c)
# stb_image declares functions that it leaves out with their formats.
set_source_files_properties(stb.c TARGET_DIRECTORY gesso_asset PROPERTIES
                            COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU,Clang>:-Wno-unused-function>)
target_compile_definitions(gesso_asset PRIVATE SPNG_STATIC)
target_link_libraries(gesso_asset PRIVATE gesso_stb gesso_spng gesso_zstd ZLIB::ZLIB)
