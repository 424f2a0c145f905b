find_library(GESSO_EGL_LIBRARY EGL REQUIRED DOC "For the benchmark (Debian: libegl-dev)")

add_baseline(gl batched.c context.c frames.c resources.c single.c)
embed_shaders(gesso_bench_gl single_shaders 0 VERTEX ../objects.vert FRAGMENT ../objects.frag)
embed_shaders(gesso_bench_gl batched_shaders 1 VERTEX ../objects.vert FRAGMENT ../objects.frag)
target_link_libraries(gesso_bench_gl PRIVATE ${GESSO_EGL_LIBRARY})
