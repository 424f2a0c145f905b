find_program(GESSO_GLSLANG glslangValidator REQUIRED HINTS ENV VULKAN_SDK PATH_SUFFIXES bin
             DOC "Compiles the benchmark's SPIR-V (Debian: glslang-tools)")
set(compilers VERTEX_COMPILER ${GESSO_GLSLANG} -V --quiet -S vert
              FRAGMENT_COMPILER ${GESSO_GLSLANG} -V --quiet -S frag)

add_baseline(vulkan batched.c bindings.c device.c frames.c pipelines.c resources.c single.c
             textures.c)
embed_shaders(gesso_bench_vulkan single_shaders 0 VERTEX ../objects.vert FRAGMENT ../objects.frag
              ${compilers})
embed_shaders(gesso_bench_vulkan batched_shaders 1 VERTEX ../objects.vert FRAGMENT ../objects.frag
              ${compilers})
target_include_directories(gesso_bench_vulkan SYSTEM PRIVATE ${GESSO_VULKAN_INCLUDE_DIR})

add_subdirectory(../../sdl3 sdl3)
