# A project of its own, so that test.sh can build it with each compiler. The registry is compiled
# along with the types, which lets link-time optimisation see both.
cmake_minimum_required(VERSION 3.25)
project(linking C)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../../..)
include(${root}/cmake/GessoTypes.cmake)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
add_compile_options(-O1 -ffunction-sections -fdata-sections -Wall -Wextra -Wpedantic -Werror)
add_link_options(LINKER:--gc-sections)
include_directories(${root}/include ${root}/src)

add_library(program OBJECT main.c)
add_library(registry STATIC ${root}/src/scene/index.c ${root}/src/scene/records.c
            ${root}/src/scene/types.c)
add_library(signs STATIC ../plugins/plain.c ../plugins/single.c)

# The library comes by three routes at once, and must be linked once.
add_library(engine INTERFACE)
gesso_link_types(engine signs)
add_executable(kept)
target_link_libraries(kept PRIVATE program signs engine registry)
gesso_link_types(kept signs)

# Here it comes ready built.
add_library(built_signs STATIC IMPORTED)
set_target_properties(built_signs PROPERTIES IMPORTED_LOCATION ${PROJECT_BINARY_DIR}/libsigns.a)
add_executable(faulty faulty.c)
add_dependencies(faulty signs)
target_link_libraries(faulty PRIVATE program registry)
gesso_link_types(faulty built_signs)
