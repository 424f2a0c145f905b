# The transcoder of Basis Universal, from the folder SOURCES, as a static library.
cmake_minimum_required(VERSION 3.25)
project(basis LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_library(basisu_transcoder STATIC ${SOURCES}/transcoder/basisu_transcoder.cpp)
target_compile_options(basisu_transcoder PRIVATE -fno-strict-aliasing -ffunction-sections
                       -fdata-sections)
# Gesso has no such formats, and undoes zstd itself.
foreach(feature IN ITEMS ATC FXT1 KTX2_ZSTD PVRTC1 PVRTC2)
  target_compile_definitions(basisu_transcoder PRIVATE BASISD_SUPPORT_${feature}=0)
endforeach()

install(TARGETS basisu_transcoder)
install(DIRECTORY ${SOURCES}/transcoder DESTINATION include/basisu FILES_MATCHING PATTERN *.h)
