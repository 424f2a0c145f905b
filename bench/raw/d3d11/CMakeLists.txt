get_property(shaderc GLOBAL PROPERTY GESSO_SHADERC_COMMAND)
get_property(options GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_d3d11)
if(NOT "--dxbc" IN_LIST options)
  message(FATAL_ERROR "The Direct3D benchmark needs d3dcompiler_47.dll, and Wine in a cross build. "
                      "scripts/setup d3d11 installs both.")
endif()
set(stages VERTEX objects.hlsl VERTEX_COMPILER ${shaderc} ${options} --profile vs_5_0
           FRAGMENT objects.hlsl FRAGMENT_COMPILER ${shaderc} ${options} --profile ps_5_0
           OUTPUT_OPTION --blob)

add_baseline(d3d11 batched.c frames.c objects.c single.c)
embed_shaders(gesso_bench_d3d11 single_shaders 0 ${stages})
embed_shaders(gesso_bench_d3d11 batched_shaders 1 ${stages})
target_link_libraries(gesso_bench_d3d11 PRIVATE d3d11 dxgi dxguid)
