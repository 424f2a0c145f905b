# Gesso as its users take it in. Each script works in a folder of its own, outside the checkout.

find_package(PNG REQUIRED)
add_executable(gesso-same-picture same_picture.c)
gesso_strict(gesso-same-picture)
target_link_libraries(gesso-same-picture PRIVATE PNG::PNG)

# The scripts build these again. Here they get the commands and the headers that lint needs.
add_library(gesso_hello OBJECT ${PROJECT_SOURCE_DIR}/samples/hello/main.c)
gesso_strict(gesso_hello)
gesso_add_shaders(gesso_hello ${PROJECT_SOURCE_DIR}/samples/hello/cube.glsl)
add_subdirectory(consumer EXCLUDE_FROM_ALL)
add_dependencies(gesso_hello consumer_headers)

foreach(script IN ITEMS headers enums reference installed fetched)
  add_test(NAME package-${script}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR})
endforeach()
