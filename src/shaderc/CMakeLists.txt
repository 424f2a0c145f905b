# The shader compiler, and its two users: the command, and gesso::shaderc.
if(WIN32)
  set(system_sources dxbc/win32/dxbc.c tint/win32/process.c)
else()
  set(system_sources dxbc/posix/dxbc.c dxbc/posix/wine.c tint/posix/process.c)
  set_property(SOURCE ${system_sources} PROPERTY COMPILE_DEFINITIONS _XOPEN_SOURCE=700)
  if(APPLE)
    set_property(SOURCE dxbc/posix/wine.c APPEND PROPERTY COMPILE_DEFINITIONS SOCK_CLOEXEC=0)
  endif()
endif()
set(dependencies gesso_os gesso_spirv_cross gesso_frontend ${gesso_cxx_runtime} ${gesso_math})

# The list of front/built_in.h.
set(built_ins "")
foreach(name IN ITEMS gesso/model.glsl gesso/shadows.glsl)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/${name})
  file(READ ${PROJECT_SOURCE_DIR}/include/${name} digits HEX)
  string(LENGTH "${digits}" length)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  string(APPEND built_ins "    {\"${name}\", {(const unsigned char[]){${bytes}}, ${length} / 2}},\n")
endforeach()
file(CONFIGURE OUTPUT built_in.c @ONLY CONTENT [[
#include "shaderc/front/built_in.h"

const gso_built_in gso_built_ins[] = {
@built_ins@    {0},
};
]])

add_library(gesso_compiler OBJECT
  compiler.c host.c job.c table.c ${CMAKE_CURRENT_BINARY_DIR}/built_in.c
  front/argument_order.c front/bulk.c front/evaluate.c front/frontend.c front/limit_calls.c
  front/limit_syntax.c front/limit_values.c front/loosen_constants.c front/macros.c
  front/pragmas.c front/preprocess.c front/source.c front/tokens.c front/unused.c
  spirv/bounds.c spirv/cube_images.c spirv/expand_constants.c spirv/flow.c spirv/layout.c
  spirv/module.c spirv/module_edit.c spirv/module_index.c spirv/specialise.c spirv/split_textures.c
  reflect/constants.c reflect/limit_code.c reflect/merging.c reflect/needs.c reflect/portability.c
  reflect/ports.c reflect/provoking.c reflect/resource_names.c reflect/resources.c reflect/slots.c
  lower/builtins.c lower/continues.c lower/define_discard.c lower/define_indices.c
  lower/define_maths.c lower/define_variables.c lower/essl.c lower/halves.c lower/hlsl.c
  lower/hlsl_arguments.c lower/hlsl_arrays.c lower/hlsl_fallback.c lower/hlsl_indices.c
  lower/hlsl_tables.c lower/lower.c lower/masks.c lower/offsets.c lower/packing.c lower/padding.c
  lower/plain_flow.c lower/plain_maths.c lower/ports.c lower/rows.c lower/simplify.c
  lower/textures.c lower/wgsl.c lower/wgsl_constants.c lower/wgsl_memory.c
  lower/wgsl_textures.c
  emit/blob.c emit/c_code.c emit/c_names.c emit/c_structs.c emit/cross.c emit/essl.c emit/hlsl.c
  emit/wgsl.c tint/tint.c ${system_sources})
gesso_strict(gesso_compiler)
target_link_libraries(gesso_compiler PUBLIC gesso::headers ${dependencies})

add_executable(gesso-shaderc command/main.c)
gesso_strict(gesso-shaderc)
target_link_libraries(gesso-shaderc PRIVATE gesso_compiler)

gesso_add_layer(shaderc ABOUT "the shader compiler at run time, and hot reload"
  SOURCES library/compilation.c library/reloader.c $<TARGET_OBJECTS:gesso_compiler>)
target_link_libraries(gesso_shaderc PRIVATE ${dependencies})
