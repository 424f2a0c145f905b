if(NOT GESSO_DXBC_COMPILER)
  message(FATAL_ERROR "The Direct3D benchmark needs vkd3d-compiler; scripts/setup d3d11 fetches it")
endif()
set(compile ${GESSO_DXBC_COMPILER} -x hlsl -b dxbc-tpf)
set(stages VERTEX objects.hlsl VERTEX_COMPILER ${compile} -p vs_5_0 -e vertex
           FRAGMENT objects.hlsl FRAGMENT_COMPILER ${compile} -p ps_5_0 -e fragment)

add_baseline(d3d11 batched.c frames.c objects.c single.c)
embed_shaders(gesso_bench_d3d11 single_shaders 0 ${stages})
embed_shaders(gesso_bench_d3d11 batched_shaders 1 ${stages})
target_link_libraries(gesso_bench_d3d11 PRIVATE d3d11 dxgi dxguid)
