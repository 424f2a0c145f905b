# The shader compiler, and its two users: the command, and gesso::shaderc.
if(WIN32)
  set(system_sources win32/dxbc.c)
else()
  set(system_sources posix/dxbc.c posix/wine.c)
  set_property(SOURCE ${system_sources} PROPERTY COMPILE_DEFINITIONS _XOPEN_SOURCE=700)
endif()
set(dependencies gesso_os gesso_spirv_cross gesso_frontend stdc++ m)

add_library(gesso_compiler OBJECT
  blob.c bounds.c bulk.c c_code.c c_names.c c_structs.c compiler.c cross.c define_discard.c
  define_indices.c define_maths.c define_variables.c essl.c evaluate.c flow.c frontend.c hlsl.c
  host.c job.c layout.c limit_calls.c limit_code.c limit_syntax.c limit_values.c lower.c
  lower_builtins.c lower_continues.c lower_essl.c lower_hlsl.c lower_hlsl_arrays.c
  lower_hlsl_fallback.c lower_hlsl_flow.c
  lower_hlsl_indices.c lower_hlsl_maths.c lower_hlsl_tables.c
  lower_packing.c lower_padding.c lower_ports.c lower_textures.c macros.c
  merging.c module.c module_edit.c module_index.c needs.c portability.c ports.c preprocess.c
  provoking.c resources.c rows.c simplify.c slots.c source.c specialise.c table.c tokens.c
  ${system_sources})
gesso_strict(gesso_compiler)
target_link_libraries(gesso_compiler PUBLIC gesso::headers ${dependencies})

add_executable(gesso-shaderc command/main.c)
gesso_strict(gesso-shaderc)
target_link_libraries(gesso-shaderc PRIVATE gesso_compiler)

gesso_add_layer(shaderc ABOUT "the shader compiler at run time, and hot reload"
  SOURCES library/compilation.c library/reloader.c $<TARGET_OBJECTS:gesso_compiler>)
target_link_libraries(gesso_shaderc PRIVATE ${dependencies})
