# WGSL has no preprocessor, so it goes through that of C.
set(preprocess ${CMAKE_C_COMPILER} -E -P -x c)
set(stages VERTEX objects.wgsl VERTEX_COMPILER ${preprocess}
           FRAGMENT objects.wgsl FRAGMENT_COMPILER ${preprocess})

add_baseline(webgpu batched.c frames.c objects.c pipelines.c single.c)
embed_shaders(gesso_bench_webgpu single_shaders 0 ${stages})
embed_shaders(gesso_bench_webgpu batched_shaders 1 ${stages})

# It calls the functions that the backend has loaded, on the backend's device.
target_include_directories(gesso_bench_webgpu SYSTEM PRIVATE
                           $<TARGET_PROPERTY:gesso_webgpu,INCLUDE_DIRECTORIES>)
