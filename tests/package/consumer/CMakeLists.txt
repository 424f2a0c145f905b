# A user's project that asks more of Gesso than hello does.
cmake_minimum_required(VERSION 3.25)
project(consumer C CXX)

if(GESSO_FOLDER)
  add_subdirectory("${GESSO_FOLDER}" gesso)
elseif(PROJECT_IS_TOP_LEVEL)
  find_package(gesso REQUIRED COMPONENTS asset canvas scene)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(strict -pedantic-errors -Wall -Wextra -Wconversion -Werror)

add_library(from_cpp OBJECT cpp.cpp)
gesso_add_shaders(from_cpp tint.glsl)
target_compile_options(from_cpp PRIVATE ${strict})
target_compile_definitions(from_cpp PRIVATE PACKAGE_VERSION="${gesso_VERSION}")
target_link_libraries(from_cpp PRIVATE gesso::canvas gesso::scene)

add_library(forest STATIC type.c)
target_compile_definitions(forest PRIVATE TYPE_NAME="linked")
target_link_libraries(forest PRIVATE gesso::scene)
gesso_link_types(from_cpp forest)
gesso_add_executables(cpp from_cpp)

gesso_add_plugin(winter type.c)
target_compile_definitions(winter PRIVATE TYPE_NAME="loaded")

# The program's own copies of the libraries that Gesso uses.
find_program(GLAD glad REQUIRED)
add_custom_command(OUTPUT glad/src/gl.c glad/include/glad/gl.h VERBATIM
  COMMAND "${GLAD}" --quiet --reproducible --api gl:core=3.3 --extensions= --out-path glad c --mx)
add_library(beside OBJECT neighbours.c neighbours_code.c glad/src/gl.c)
target_include_directories(beside SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/glad/include")
foreach(header IN ITEMS cgltf.h stb/stb_image.h volk.h)
  find_path(FOLDER_OF_${header} ${header} REQUIRED)
  target_include_directories(beside SYSTEM PRIVATE "${FOLDER_OF_${header}}")
endforeach()
foreach(name IN ITEMS yyjson spng zstd)
  find_library(OWN_${name} NAMES lib${name}.a ${name} REQUIRED)
  target_link_libraries(beside PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${OWN_${name}}>")
endforeach()
target_compile_definitions(beside PRIVATE SPNG_STATIC)
target_link_libraries(beside PRIVATE gesso::asset z m ${CMAKE_DL_LIBS})
gesso_add_executables(neighbours beside)

add_custom_target(consumer_headers DEPENDS glad/include/glad/gl.h from_cpp_shaders/tint.glsl.h)

if(TARGET gesso::shaderc)
  list(GET GESSO_BACKENDS_FOUND 0 backend)
  add_executable(compiles compiles.c)
  target_link_libraries(compiles PRIVATE gesso::shaderc gesso::${backend})
endif()
