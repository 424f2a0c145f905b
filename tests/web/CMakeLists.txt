# scripts/test web builds this folder, and runs its tests.
add_library(gesso_page_puppet OBJECT puppet.c)
gesso_strict(gesso_page_puppet)
target_compile_definitions(gesso_page_puppet PRIVATE GLFW_INCLUDE_NONE _XOPEN_SOURCE=700)
target_link_libraries(gesso_page_puppet PRIVATE gesso::window)
gesso_add_executables(gesso-page-puppet gesso_page_puppet)

# Optimising a whole program again takes minutes, and these gain nothing by it.
foreach(program IN ITEMS conformance page-puppet)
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
add_dependencies(gesso_web_tests gesso-conformance-webgpu gesso-gallery gesso_plugin)

# `part` is that of scripts/test.
function(add_web_test part name)
  add_test(NAME web-${name} COMMAND ${ARGN})
  set_tests_properties(web-${name} PROPERTIES LABELS ${part})
endfunction()

set(native "${PROJECT_SOURCE_DIR}/build/linux")
set(run node "${PROJECT_SOURCE_DIR}/scripts/lib/browser/run.js")
set(bin "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(suite "${bin}/gesso-conformance-webgpu.html")
add_web_test(web conformance ${run} chromium "${suite}")
set_tests_properties(web-conformance PROPERTIES TIMEOUT 1200 COST 100) # so it starts first
add_web_test(web firefox ${run} firefox "${suite}" blending compute meshes readback)
add_web_test(web pages "${CMAKE_CURRENT_SOURCE_DIR}/pages.sh" "${native}" "${PROJECT_BINARY_DIR}")
# Chromium draws with SwiftShader, so Vulkan must too: other drivers place edges more finely.
add_web_test(web samples env "GESSO_BUILD=${native}" "GESSO_WEB_BUILD=${PROJECT_BINARY_DIR}"
             "${PROJECT_SOURCE_DIR}/scripts/with-swiftshader"
             node "${CMAKE_CURRENT_SOURCE_DIR}/samples.mjs")
add_web_test(web-long tutorial "${PROJECT_SOURCE_DIR}/tests/docs/tutorial.sh" "${native}"
             "${PROJECT_BINARY_DIR}")
foreach(workload IN ITEMS same-mesh many-textures game)
  add_web_test(web-long ${workload} ${run} chromium "${bin}/gesso-bench-webgpu.html" --check
               ${workload})
endforeach()
