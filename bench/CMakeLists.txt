add_library(gesso_bench OBJECT main.c measure.c on_gesso.c reference.c scene.c support.c workloads.c)
gesso_strict(gesso_bench)
gesso_add_shaders(gesso_bench objects.glsl)
target_link_libraries(gesso_bench PRIVATE gesso_os m)
gesso_add_executables(gesso-bench gesso_bench)

add_subdirectory(raw)
