# The shader compiler: a library and its command.
add_library(gesso_shaderc STATIC
  blob.c c_code.c c_names.c c_structs.c compiler.c cross.c essl.c frontend.c hlsl.c job.c layout.c
  lower.c lower_builtins.c lower_casts.c lower_essl.c lower_hlsl.c lower_maths.c lower_padding.c
  lower_ports.c lower_textures.c lower_vkd3d.c merging.c module.c module_edit.c needs.c
  portability.c ports.c provoking.c resources.c rows.c slots.c source.c specialise.c tokens.c)
gesso_strict(gesso_shaderc)
target_include_directories(gesso_shaderc PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gesso_shaderc PUBLIC gesso::headers
                      PRIVATE gesso_spirv_cross gesso_frontend stdc++ m)

add_executable(gesso-shaderc command/main.c command/host.c)
gesso_strict(gesso-shaderc)
target_link_libraries(gesso-shaderc PRIVATE gesso_shaderc gesso_os)
if(WIN32)
  target_sources(gesso-shaderc PRIVATE command/win32/process.c)
else()
  target_sources(gesso-shaderc PRIVATE command/posix/process.c)
  target_compile_definitions(gesso-shaderc PRIVATE _POSIX_C_SOURCE=200809L)
endif()
