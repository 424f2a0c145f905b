if(NOT TARGET gesso-shaderc)
  return()
endif()

add_executable(gesso-shaderc-tests diagnostics.c merging.c needs.c reflection.c sources.c
                                   support.c hosts.c limits.c preprocessor.c definitions.c hlsl.c
                                   interface.c wgsl.c)
add_executable(gesso-shaderc-unpack unpack.c)

# The tests read blobs with the core's loader, which a shared core does not export.
set(common ${PROJECT_SOURCE_DIR}/src/common)
target_sources(gesso-shaderc-tests PRIVATE blobs.c
  ${common}/shader/blob.c ${common}/base/error.c ${common}/base/memory.c)

foreach(target IN ITEMS gesso-shaderc-tests gesso-shaderc-unpack)
  gesso_strict(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE gesso::headers)
endforeach()
set_property(SOURCE hosts.c PROPERTY COMPILE_DEFINITIONS _XOPEN_SOURCE=700)
target_link_libraries(gesso-shaderc-tests PRIVATE gesso_compiler PkgConfig::criterion)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(compiler $<TARGET_FILE:gesso-shaderc>)
add_test(NAME shaderc-library COMMAND gesso-shaderc-tests)
add_test(NAME shaderc-command COMMAND ${here}/command.sh ${compiler})
add_test(NAME shaderc-dxbc COMMAND ${here}/dxbc.sh ${compiler})
add_test(NAME shaderc-output
         COMMAND ${here}/output.sh ${compiler} $<TARGET_FILE:gesso-shaderc-unpack>)
add_test(NAME shaderc-no-tint COMMAND ${here}/no_tint.sh ${compiler})
get_property(tint GLOBAL PROPERTY GESSO_TINT)
if(tint)
  add_test(NAME shaderc-webgpu
           COMMAND ${here}/wgsl.sh ${compiler} $<TARGET_FILE:gesso-shaderc-unpack> ${tint})
endif()
add_test(NAME shaderc-rebuild COMMAND ${here}/rebuild.sh ${compiler} ${CMAKE_COMMAND})

get_property(others GLOBAL PROPERTY GESSO_COMPONENTS)
list(REMOVE_ITEM others shaderc)
list(TRANSFORM others REPLACE .+ "$<TARGET_FILE:gesso_\\0>")
add_test(NAME shaderc-symbols COMMAND ${here}/symbols.sh $<TARGET_FILE:gesso_shaderc> ${others})

add_subdirectory(run_time)
