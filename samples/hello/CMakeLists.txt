cmake_minimum_required(VERSION 3.25)
project(hello C)

if(GESSO_URL) # a git repository to build Gesso from, in place of an installed one
  include(FetchContent)
  FetchContent_Declare(gesso GIT_REPOSITORY "${GESSO_URL}" GIT_TAG HEAD)
  FetchContent_MakeAvailable(gesso)
else()
  find_package(gesso 0.1 REQUIRED)
endif()

add_library(program OBJECT main.c)
gesso_add_shaders(program cube.glsl)
target_link_libraries(program PRIVATE gesso::window gesso::image)
gesso_add_executables(hello program) # hello-gl, hello-vulkan and so on
