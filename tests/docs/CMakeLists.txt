foreach(script IN ITEMS fragments tutorial)
  add_test(NAME docs-${script} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR})
endforeach()

# The conformance case that CONTRIBUTING.md shows is built and run like any other.
set(page ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX REPLACE ".*```c\n([^`]*)```.*" "\\1" example "${text}")
file(CONFIGURE OUTPUT example.c CONTENT "@example@" @ONLY)

add_library(gesso_docs_case OBJECT ${CMAKE_CURRENT_BINARY_DIR}/example.c)
gesso_strict(gesso_docs_case)
target_link_libraries(gesso_docs_case PRIVATE gesso_harness)
gesso_add_executables(gesso-docs-case gesso_harness gesso_docs_case)
foreach(backend IN LISTS GESSO_BACKENDS)
  add_test(NAME docs-case-${backend} COMMAND gesso-docs-case-${backend} example)
endforeach()
