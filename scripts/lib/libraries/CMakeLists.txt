# The parts that Gesso uses of the libraries unpacked under SOURCES, as static libraries.
cmake_minimum_required(VERSION 3.25)
project(gesso_libraries LANGUAGES C CXX)

set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# A program then links only the functions that it calls.
add_compile_options(-ffunction-sections)

add_library(yyjson STATIC ${SOURCES}/yyjson/src/yyjson.c)

add_library(spng STATIC ${SOURCES}/libspng/spng/spng.c)
target_compile_definitions(spng PRIVATE SPNG_STATIC)
# Its loops over the pixels of a row are vectorised only at this level.
target_compile_options(spng PRIVATE -O3)

file(GLOB decoder ${SOURCES}/libzstd/lib/common/*.c ${SOURCES}/libzstd/lib/decompress/*.c)
add_library(zstd STATIC ${decoder})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)

# Its codecs alone. Without exceptions, they need no C++ run-time library.
set(meshoptimizer ${SOURCES}/meshoptimizer/src)
add_library(meshoptimizer STATIC ${meshoptimizer}/indexcodec.cpp ${meshoptimizer}/vertexcodec.cpp
            ${meshoptimizer}/vertexfilter.cpp)
target_compile_options(meshoptimizer PRIVATE -fno-exceptions)

install(TARGETS yyjson spng zstd meshoptimizer)
install(FILES ${SOURCES}/yyjson/src/yyjson.h ${SOURCES}/libspng/spng/spng.h
              ${SOURCES}/libzstd/lib/zstd.h ${SOURCES}/libzstd/lib/zstd_errors.h
              ${SOURCES}/meshoptimizer/extern/cgltf.h ${meshoptimizer}/meshoptimizer.h
        TYPE INCLUDE)
