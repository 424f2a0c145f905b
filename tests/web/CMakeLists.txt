# scripts/test web builds this folder, and runs its tests.
add_library(gesso_page_puppet OBJECT puppet.c)
gesso_strict(gesso_page_puppet)
target_compile_definitions(gesso_page_puppet PRIVATE GLFW_INCLUDE_NONE _XOPEN_SOURCE=700)
target_link_libraries(gesso_page_puppet PRIVATE gesso::window)
gesso_add_executables(gesso-page-puppet gesso_page_puppet)

# Optimising a whole program again takes minutes, and these gain nothing by it.
foreach(program IN ITEMS conformance page-puppet random)
  target_link_options(gesso-${program}-webgpu PRIVATE -O1)
endforeach()

# Each case runs below a setjmp.
set_property(TARGET gesso-conformance-webgpu PROPERTY GESSO_ASYNCIFY ON)

# The cases name these folders by their paths on this machine.
foreach(folder IN ITEMS asset/images/specimens asset/models scene/files/fixtures)
  set(path "${PROJECT_SOURCE_DIR}/tests/${folder}")
  target_link_options(gesso-conformance-webgpu PRIVATE "--embed-file=${path}@${path}")
endforeach()
get_property(definitions TARGET gesso_cases_scene_files PROPERTY COMPILE_DEFINITIONS)
target_sources(gesso-conformance-webgpu PRIVATE folders.c)
target_compile_definitions(gesso-conformance-webgpu PRIVATE ${definitions})

add_custom_target(gesso_web_tests ALL)
add_dependencies(gesso_web_tests gesso-conformance-webgpu gesso-random-webgpu gesso-gallery)

function(add_web_test name)
  add_test(NAME web-${name} COMMAND ${ARGN})
  set_tests_properties(web-${name} PROPERTIES LABELS web)
endfunction()

set(native "${PROJECT_SOURCE_DIR}/build/linux")
set(run node "${PROJECT_SOURCE_DIR}/scripts/lib/browser/run.js")
set(bin "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_web_test(conformance ${run} chromium "${bin}/gesso-conformance-webgpu.html")
add_web_test(pages "${CMAKE_CURRENT_SOURCE_DIR}/pages.sh" "${native}" "${PROJECT_BINARY_DIR}")
add_web_test(samples env "GESSO_BUILD=${native}" "GESSO_WEB_BUILD=${PROJECT_BINARY_DIR}"
             node "${CMAKE_CURRENT_SOURCE_DIR}/samples.mjs")
add_web_test(tutorial "${PROJECT_SOURCE_DIR}/tests/docs/tutorial.sh" "${native}"
             "${PROJECT_BINARY_DIR}")
add_web_test(firefox ${run} firefox "${bin}/gesso-conformance-webgpu.html" meshes merging compute)
add_web_test(random ${run} chromium "${bin}/gesso-random-webgpu.html" --count 30)
