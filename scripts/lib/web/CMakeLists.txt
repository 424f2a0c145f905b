# What gesso::image needs and Emscripten lacks, out of the sources unpacked under SOURCES.
cmake_minimum_required(VERSION 3.25)
project(gesso_web_libraries LANGUAGES C)

set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")

set(zlib adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil)
list(TRANSFORM zlib REPLACE ".+" "${SOURCES}/zlib/\\0.c")
add_library(z STATIC ${zlib})

set(deflate adler32 crc32 deflate_decompress utils zlib_decompress)
list(TRANSFORM deflate REPLACE ".+" "${SOURCES}/libdeflate/lib/\\0.c")
add_library(deflate STATIC ${deflate})

# Its own build makes its headers, and would also make several programs.
set(ENABLE_SHARED OFF CACHE BOOL "")
set(WITH_SIMD OFF CACHE BOOL "")
set(WITH_TURBOJPEG OFF CACHE BOOL "")
set(jpeg ${SOURCES}/libjpeg-turbo)
add_subdirectory(${jpeg} jpeg EXCLUDE_FROM_ALL)
add_custom_target(jpeg ALL DEPENDS jpeg-static)

install(TARGETS z deflate jpeg-static)
install(FILES ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h ${SOURCES}/libdeflate/libdeflate.h
              ${jpeg}/jerror.h ${jpeg}/jmorecfg.h ${jpeg}/jpeglib.h
              ${PROJECT_BINARY_DIR}/jpeg/jconfig.h
        TYPE INCLUDE)
