gesso_add_cases(registry SOURCES objects.c types.c)
target_link_libraries(gesso_cases_registry PRIVATE gesso::scene)
target_compile_definitions(gesso_cases_registry PRIVATE SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")

# One source is both in the runners, from a static library, and a plug-in.
add_library(gesso_test_plain STATIC plugins/plain.c)
gesso_strict(gesso_test_plain)
target_link_libraries(gesso_test_plain PRIVATE gesso::scene)
gesso_link_types(gesso_cases_registry gesso_test_plain)

if(EMSCRIPTEN) # which has no plug-ins
  return()
endif()
target_sources(gesso_cases_registry PRIVATE plugins.c)
gesso_add_plugin(gesso_test_clash plugins/plain.c plugins/extras.c)
gesso_add_plugin(gesso_test_neon plugins/neon.c plugins/extras.c)
gesso_add_plugin(gesso_test_single plugins/single.c)
gesso_add_shaders(gesso_test_neon plugins/neon.glsl)
add_library(gesso_test_future MODULE plugins/future.c)
add_library(gesso_test_stranger MODULE plugins/future.c)
target_compile_definitions(gesso_test_stranger PRIVATE gesso_plugin_entry=some_other_function)
set_target_properties(gesso_test_future gesso_test_stranger PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)

# Away from the demo's plug-ins, and in a folder whose name is not ASCII.
gesso_programs_folder(programs)
foreach(name IN ITEMS clash future neon single stranger)
  gesso_strict(gesso_test_${name})
  target_link_libraries(gesso_test_${name} PRIVATE gesso::headers)
  set_target_properties(gesso_test_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY "${programs}/test plug-ins/größe")
  foreach(backend IN LISTS GESSO_BACKENDS)
    add_dependencies(gesso-conformance-${backend} gesso_test_${name})
  endforeach()
endforeach()

if(LINUX AND NOT GESSO_SANITIZE)
  foreach(compiler IN ITEMS gcc clang mingw)
    add_test(NAME scene-linking-${compiler}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/linking/test.sh ${compiler})
  endforeach()
endif()
