find_program(GESSO_GLSLANG glslangValidator REQUIRED HINTS ENV VULKAN_SDK PATH_SUFFIXES bin
             DOC "Compiles the benchmark's SPIR-V (Debian: glslang-tools)")

set(compile ${GESSO_GLSLANG} -V --quiet)
add_baseline(vulkan SOURCES device.c pipelines.c renderer.c resources.c
             VERTEX objects.vert VERTEX_COMPILER ${compile} -S vert
             FRAGMENT ../objects.frag FRAGMENT_COMPILER ${compile} -S frag)
target_include_directories(gesso_bench_vulkan SYSTEM PRIVATE ${GESSO_VULKAN_INCLUDE_DIR})
