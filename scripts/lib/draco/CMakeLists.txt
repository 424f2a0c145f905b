# The decoder of Draco, from the folder SOURCES, as a static library. Draco's own build would also
# compile the encoder and the tools, which takes several times as long.
cmake_minimum_required(VERSION 3.25)
project(draco LANGUAGES CXX)

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

set(features POINT_CLOUD_COMPRESSION MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER
             PREDICTIVE_EDGEBREAKER BACKWARDS_COMPATIBILITY)
list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
file(WRITE ${PROJECT_BINARY_DIR}/draco/draco_features.h "#pragma once\n" ${features})

set(folders attributes compression core mesh metadata point_cloud)
list(TRANSFORM folders REPLACE ".+" "${SOURCES}/src/draco/\\0/*.cc")
file(GLOB_RECURSE sources ${folders})
list(FILTER sources EXCLUDE REGEX "(test|encod|builder|cleanup|stripifier|equivalent|timer)[^/]*$")

add_library(draco STATIC ${sources})
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
target_include_directories(draco PRIVATE ${SOURCES}/src ${PROJECT_BINARY_DIR})

install(TARGETS draco)
install(DIRECTORY ${SOURCES}/src/draco TYPE INCLUDE FILES_MATCHING PATTERN *.h)
install(FILES ${PROJECT_BINARY_DIR}/draco/draco_features.h DESTINATION include/draco)
