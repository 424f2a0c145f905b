find_library(GESSO_EGL_LIBRARY EGL REQUIRED DOC "For the benchmark (Debian: libegl-dev)")

add_baseline(gl SOURCES context.c renderer.c VERTEX objects.vert FRAGMENT ../objects.frag)
target_link_libraries(gesso_bench_gl PRIVATE ${GESSO_EGL_LIBRARY})
