set(samples ${PROJECT_SOURCE_DIR}/samples)
add_library(gesso_bench_scene OBJECT
  frames.c loading.c main.c ../support.c ../system_${system}.c
  ${samples}/factory/buildings.c ${samples}/factory/day.c ${samples}/factory/works.c)
gesso_add_shaders(gesso_bench_scene ${samples}/factory/factory_day.glsl)
gesso_strict(gesso_bench_scene)
if(NOT WIN32)
  set_source_files_properties(../system_posix.c PROPERTIES COMPILE_DEFINITIONS _XOPEN_SOURCE=700)
endif()
target_include_directories(gesso_bench_scene PRIVATE .. ${samples} ${PROJECT_SOURCE_DIR}/tests)
if(MSVC)
  target_sources(gesso_bench_scene PRIVATE heap_msvc.c)
else()
  target_sources(gesso_bench_scene PRIVATE ${PROJECT_SOURCE_DIR}/tests/footprint/heap.c)
  target_link_options(gesso_bench_scene INTERFACE
                      LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
endif()
target_link_libraries(gesso_bench_scene PRIVATE gesso::scene gesso_os gesso_yyjson ${gesso_math})
gesso_add_executables(gesso-bench-scene gesso_bench_scene)
